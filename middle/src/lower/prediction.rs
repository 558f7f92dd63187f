//! Chooses the kinds of operand for which generic arithmetic gets a case inline.

use super::body::{Body, Operand};
use crate::flow::prediction::Prediction;
use smallvec::SmallVec;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, Operation};

/// Some of fixnum and flonum, in the order in which to test for them.
pub type Cases = SmallVec<[Kinds; 2]>;

impl Body<'_, '_, '_> {
    pub fn cases(&self, operand: Operand, other: Operand) -> Cases {
        let likely = self.unit.types.prediction(operand.node).kinds;
        let may_be_float = self.may_be_float(operand, other);
        let is_only_float = likely & Kinds::REAL == Kinds::FLONUM && !self.was_often_slow();
        let mut cases = Cases::new();
        cases.extend((!is_only_float).then_some(Kinds::FIXNUM));
        cases.extend(may_be_float.then_some(Kinds::FLONUM));
        if self.expects_flonum(operand) || self.expects_flonum(other) {
            cases.reverse();
        }
        cases.retain(|kind| operand.kinds.contains(*kind));
        cases
    }

    pub fn expects_flonum(&self, operand: Operand) -> bool {
        self.unit.types.expects_flonums(operand.node)
            || operand.kinds & Kinds::RATIONAL == Kinds::NONE
    }

    /// Whether only a number of a kind that is not predicted can give a test this outcome.
    pub fn is_unexpected(&self, test: &Expr, outcome: bool) -> bool {
        let ExprKind::Operation(Operation::Is(kinds), operands) = &test.kind else { return false };
        if *kinds == Kinds::FALSE {
            return self.is_unexpected(&operands[0], !outcome);
        }
        let passing = if outcome { *kinds } else { !*kinds };
        let Prediction { kinds: likely, is_firm } = self.unit.types.prediction(operands[0].id);
        let is_settled = is_firm || likely == Kinds::FLONUM;

        Kinds::NUMBER.contains(*kinds | likely) && is_settled && !likely.intersects(passing)
    }

    /// Input is as likely to be a float when it meets a float, or more input.
    fn may_be_float(&self, operand: Operand, other: Operand) -> bool {
        let is_open = |operand: Operand| {
            let prediction = self.unit.types.prediction(operand.node);
            operand.kinds.contains(Kinds::FLONUM) && !prediction.is_firm
        };
        let is_users = self.unit.cx.sources.user_span(self.builder.origin).is_some();
        self.expects_flonum(operand)
            || self.expects_flonum(other)
            || self.was_often_slow()
            || (is_users && self.unit.types.is_predicted() && is_open(operand) && is_open(other))
    }

    /// The only calls that arithmetic makes are those of its slow path.
    fn was_often_slow(&self) -> bool {
        self.unit.cx.has_hot_calls(self.builder.origin)
    }
}
