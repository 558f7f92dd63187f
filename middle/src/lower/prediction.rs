//! Chooses the kinds of operand for which generic arithmetic gets a case inline.

use super::body::{Body, Operand};
use smallvec::SmallVec;
use vivace_frontend::hir::Kinds;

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
