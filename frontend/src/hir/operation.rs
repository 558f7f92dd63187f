//! Everything that is applied to operands without being a procedure call.

use super::{Effect, ForeignId, Kinds, Primitive, Tables};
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
    /// A call to C, or an access to its memory.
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
            Self::Foreign(function) => tables.foreign[function].parameters[index].operand_kinds(),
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
            Self::Foreign(function) => tables.foreign[function].result.result_kinds(),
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
