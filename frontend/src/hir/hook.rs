//! The library procedures that compiled code calls without the program naming them.
//!
//! `(vivace internal hooks)` exports each under the name given here, and every program loads it.

macro_rules! hooks {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Hook {
            $($(#[$doc])* $variant,)*
        }

        impl Hook {
            pub const ALL: &[(Hook, &str)] = &[$((Hook::$variant, $name),)*];
        }
    };
}

hooks! {
    /// `(start thunk)` runs the program, before any variable without a literal value is defined.
    Start "start",
    /// `(restart)` goes on with an escape once the native stack has been dropped.
    Restart "restart",
    /// `(run-callback)` runs the Scheme procedure that C has called, and returns to C.
    Callback "run-callback",
    /// `(save-frame frame)` adds a frame to the continuation being captured.
    SaveFrame "save-frame",
    /// `(capture receiver)` is `call/cc` in its full generality.
    Capture "capture",
    /// `(continuation-to catcher)` makes a continuation that returns to the frame with that number.
    ContinuationTo "continuation-to",
    /// `(fail site message irritants)` raises the error of a failed check.
    Fail "fail",
    /// `(report-uncaught raised site)` ends the program. What only it reaches is compiled cheaply.
    ReportUncaught "report-uncaught",
    // Generic arithmetic past its inline cases. Each takes numbers of any kind that the primitive
    // of the same name accepts.
    Add "generic-add",
    Subtract "generic-subtract",
    Multiply "generic-multiply",
    Divide "generic-divide",
    Quotient "generic-quotient",
    Remainder "generic-remainder",
    Modulo "generic-modulo",
    BitwiseAnd "generic-and",
    BitwiseOr "generic-or",
    BitwiseXor "generic-xor",
    Shift "generic-shift",
    NumberEqual "generic-equal?",
    Less "generic-less?",
    LessOrEqual "generic-less-or-equal?",
    Inexact "generic-inexact",
    /// Compares two numbers that are not the same word.
    Eqv "generic-eqv?",
}
