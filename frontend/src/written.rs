//! The procedure calls as the user wrote them. Open coding leaves no trace of a call in the tree,
//! and remarks have to speak of it.

use crate::hir::Kinds;
use crate::source::{Origin, Span};
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct WrittenCall {
    pub origin: Origin,
    /// The name under which the operator was defined, if it is a variable.
    pub name: Option<String>,
    /// Whether the operator comes from the standard library.
    pub is_standard: bool,
    pub operands: Vec<WrittenOperand>,
    /// How many operands the operator's open-coded form takes, if it has one.
    pub open_coded_counts: Option<RangeInclusive<usize>>,
}

#[derive(Clone, Debug)]
pub struct WrittenOperand {
    pub span: Span,
    pub form: OperandForm,
}

#[derive(Clone, Debug)]
pub enum OperandForm {
    Call,
    Variable {
        name: String,
        binding: Span,
    },
    Constant(Kinds),
    /// A special form or a macro use.
    Other,
}

impl WrittenCall {
    /// Whether it calls one of these procedures of the standard library.
    pub fn is_of(&self, names: &[&str]) -> bool {
        self.is_standard && self.name.as_deref().is_some_and(|name| names.contains(&name))
    }
}
