//! Builds under hard conditions: odd names, build tools, interrupts, a full disk and a fault.
