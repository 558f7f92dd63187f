//! `vivace build --report`.
