//! What crosses between Scheme and C, as the machine sees it.
//!
//! The runtime's functions and the program's own are described alike. The checks and conversions
//! that give the program's their Scheme face are macros in `lib/vivace/foreign/`.

use super::{Kinds, Tables};
use crate::source::Origin;
use cranelift_entity::entity_impl;
use std::sync::Arc;

/// A callback finds its number in slot 0, where it leaves its result, and its arguments after that.
pub const CALLBACK_SLOT_BYTES: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ForeignId(u32);
entity_impl!(ForeignId, "foreign");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForeignFunction {
    /// The C symbol, or a description for listings where the action names none.
    pub name: Arc<str>,
    pub action: ForeignAction,
    /// One for each operand.
    pub parameters: Vec<ForeignType>,
    pub result: ForeignType,
    /// The form by which the program asked for the symbol.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ForeignAction {
    /// Calls a function of the runtime, which never collects.
    CallRuntime,
    /// Calls one of the program's. For a variadic one, `named` counts the parameters before `...`.
    Call { named: Option<usize> },
    /// The same, with the function's address as the first operand.
    CallPointer { named: Option<usize> },
    /// Takes an address and an offset in bytes.
    Load,
    /// Takes an address, an offset in bytes and the value.
    Store,
    /// Gives the address of the symbol.
    Locate,
    /// Takes a number below `count`, and gives the address of a C function of this type that runs
    /// the callback with that number.
    Entry { count: u32, parameters: Vec<ForeignType>, result: ForeignType },
}

impl Tables {
    /// C can keep a callback, so in a program that makes any, every call may lead to one.
    pub fn can_call_back(&self, function: ForeignId) -> bool {
        use ForeignAction::{Call, CallPointer, Entry};
        matches!(self.foreign[function].action, Call { .. } | CallPointer { .. })
            && self.foreign.values().any(|it| matches!(it.action, Entry { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForeignType {
    /// A fixnum, as `intptr_t`.
    Int,
    /// A C integer that always fits in a fixnum.
    Small(CInteger),
    /// One that may not. An operand gives its low bits. A result that is no fixnum is `#f`, and
    /// waits in `vv_wide_result`.
    Wide(CInteger),
    /// A fixnum, as plain `char`, whose sign depends on the target.
    Char,
    Float,
    Double,
    LongDouble,
    /// Parameter only: any value, as `vv_value`. C may read it, and write its raw bytes.
    Object,
    /// Parameter only: the address of the bytes of a bytevector or a narrow string.
    Bytes,
    /// Parameter only: as `Bytes`, or an exact integer that is the address itself.
    Address,
    /// Result only, like those below.
    Void,
    /// A C `bool`.
    Bool,
    /// A `vv_value` that is a fixnum or a bignum.
    Integer,
    /// A `vv_value` that is a bytevector outside the heap.
    Bytevector,
    /// A `char *`, as `#f` or a copy that is valid until the next one. It is copied at once, since
    /// it may point into an operand, which the next allocation can move.
    Text,
    /// The function does not return.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CInteger {
    pub bits: u32,
    pub is_signed: bool,
}

impl CInteger {
    /// The least and the greatest value.
    pub fn range(self) -> (i128, i128) {
        let least = if self.is_signed { -(1 << (self.bits - 1)) } else { 0 };
        (least, least + (1 << self.bits) - 1)
    }
}

impl ForeignType {
    /// The types of `%c-call`.
    pub const NAMES: &[(&str, Self)] = &[
        ("int", Self::Int),
        ("double", Self::Double),
        ("object", Self::Object),
        ("bytes", Self::Bytes),
        ("address", Self::Address),
        ("void", Self::Void),
        ("bool", Self::Bool),
        ("integer", Self::Integer),
        ("bytevector", Self::Bytevector),
        ("never", Self::Never),
    ];

    pub fn operand_kinds(self) -> Kinds {
        match self {
            Self::Wide(_) => Kinds::INTEGER,
            _ => self.result_kinds(),
        }
    }

    pub fn result_kinds(self) -> Kinds {
        match self {
            Self::Int | Self::Small(_) | Self::Char => Kinds::FIXNUM,
            Self::Wide(_) => Kinds::FIXNUM | Kinds::FALSE,
            Self::Float | Self::Double | Self::LongDouble => Kinds::FLONUM,
            Self::Object | Self::Bytes | Self::Address => Kinds::ANY,
            Self::Void => Kinds::UNSPECIFIED,
            Self::Bool => Kinds::BOOLEAN,
            Self::Integer => Kinds::INTEGER,
            Self::Bytevector => Kinds::BYTEVECTOR,
            Self::Text => Kinds::BYTEVECTOR | Kinds::FALSE,
            Self::Never => Kinds::NONE,
        }
    }
}
