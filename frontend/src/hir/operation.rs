//! Everything that is applied to operands without being a procedure call.

use super::{Effect, Kinds, Primitive, Tables};
use cranelift_entity::entity_impl;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Primitive(Primitive),
    Is(Kinds),
    /// Takes every field, in order.
    MakeRecord(RecordId),
    IsRecord(RecordId),
    /// Checks the record's type, as `RecordSet` does.
    RecordRef(RecordId, u32),
    RecordSet(RecordId, u32),
    /// `(%c-call "name" (PARAMETER-TYPE …) RESULT-TYPE operand …)`. The callee cannot collect.
    Foreign(ForeignId),
}

impl Operation {
    pub fn effect(self) -> Effect {
        match self {
            Self::Primitive(primitive) => primitive.signature().effect,
            Self::Is(_) | Self::IsRecord(_) => Effect::Pure,
            Self::MakeRecord(_) => Effect::Allocates,
            Self::RecordRef(..) => Effect::Reads,
            Self::RecordSet(..) | Self::Foreign(_) => Effect::Writes,
        }
    }

    /// The kinds that the operand at `index` is checked to have.
    pub fn operand_kinds(self, index: usize, tables: &Tables) -> Kinds {
        match self {
            Self::Primitive(primitive) => primitive.signature().operand(index),
            Self::RecordRef(..) | Self::RecordSet(..) if index == 0 => Kinds::RECORD,
            Self::Foreign(function) => tables.foreign[function].parameters[index].kinds(),
            _ => Kinds::ANY,
        }
    }

    pub fn result_kinds(self, tables: &Tables) -> Kinds {
        match self {
            Self::Primitive(primitive) => primitive.signature().result,
            Self::Is(_) | Self::IsRecord(_) => Kinds::BOOLEAN,
            Self::MakeRecord(_) => Kinds::RECORD,
            Self::RecordRef(..) => Kinds::ANY,
            Self::RecordSet(..) => Kinds::UNSPECIFIED,
            Self::Foreign(function) => tables.foreign[function].result.kinds(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(u32);
entity_impl!(RecordId, "record");

/// One `define-record-type` form. One that is not at top level may be evaluated many times; its
/// records then carry, in a field of their own, a token that tells the evaluations apart.
#[derive(Clone, Debug)]
pub struct RecordType {
    pub name: Rc<str>,
    pub fields: Vec<RecordField>,
}

#[derive(Clone, Debug)]
pub struct RecordField {
    /// The procedures' names, for messages.
    pub accessor: Rc<str>,
    pub modifier: Option<Rc<str>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ForeignId(u32);
entity_impl!(ForeignId, "foreign");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForeignFunction {
    pub name: Rc<str>,
    pub parameters: Vec<ForeignType>,
    pub result: ForeignType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForeignType {
    /// A fixnum, as `intptr_t`.
    Int,
    Double,
    /// Parameter only: any value, as `vv_value`. C may read it, and write its raw bytes.
    Object,
    /// Parameter only: the address of the bytes of a bytevector or a narrow string.
    Bytes,
    /// Result only, like those below.
    Void,
    /// A C `bool`.
    Bool,
    /// A `vv_value` that is a fixnum or a bignum.
    Integer,
    /// A `vv_value` that is a bytevector outside the heap.
    Bytevector,
    /// The function does not return.
    Never,
}

impl ForeignType {
    pub const NAMES: &[(&str, Self)] = &[
        ("int", Self::Int),
        ("double", Self::Double),
        ("object", Self::Object),
        ("bytes", Self::Bytes),
        ("void", Self::Void),
        ("bool", Self::Bool),
        ("integer", Self::Integer),
        ("bytevector", Self::Bytevector),
        ("never", Self::Never),
    ];

    pub fn kinds(self) -> Kinds {
        match self {
            Self::Int => Kinds::FIXNUM,
            Self::Double => Kinds::FLONUM,
            Self::Object | Self::Bytes => Kinds::ANY,
            Self::Void => Kinds::UNSPECIFIED,
            Self::Bool => Kinds::BOOLEAN,
            Self::Integer => Kinds::INTEGER,
            Self::Bytevector => Kinds::BYTEVECTOR,
            Self::Never => Kinds::NONE,
        }
    }
}
