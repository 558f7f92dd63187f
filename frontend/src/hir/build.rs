//! Shorthands for making expressions.

use super::{Expr, ExprKind, Operation, Primitive, VariableId};
use crate::source::Origin;

impl Expr {
    pub fn variable(variable: VariableId, origin: Origin) -> Self {
        Self::new(ExprKind::Variable(variable), origin)
    }

    pub fn operation(operation: impl Into<Operation>, operands: Vec<Self>, origin: Origin) -> Self {
        Self::new(ExprKind::Operation(operation.into(), operands), origin)
    }

    pub fn call(procedure: VariableId, operands: Vec<Self>, origin: Origin) -> Self {
        Self::new(ExprKind::Call(Box::new(Self::variable(procedure, origin)), operands), origin)
    }

    /// It has the origin of its test.
    pub fn conditional(test: Self, consequent: Self, alternative: Self) -> Self {
        let origin = test.origin;
        Self::new(ExprKind::If(Box::new([test, consequent, alternative])), origin)
    }
}

impl From<Primitive> for Operation {
    fn from(primitive: Primitive) -> Self {
        Self::Primitive(primitive)
    }
}
