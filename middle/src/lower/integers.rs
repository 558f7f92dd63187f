//! The inline cases of generic arithmetic that only integers have.

use super::body::{Body, Destination, Operand};
use crate::mir::{BlockId, Check, Heat, Literal, Test, Value};
use num_bigint::Sign;
use vivace_frontend::hir::{Constant, Kinds, Primitive};

impl Body<'_, '_, '_> {
    pub fn shift_fixnum(&mut self, [n, count]: [Value; 2], slow: BlockId, to: Destination) {
        use Primitive::{FxEqual, FxIsIndex, FxLess, FxShiftLeft, FxShiftRight, FxSubtract};
        let bits = self.unit.cx.options.target.fixnum_bits() as i64;
        let [zero, bits] = [0, bits].map(|n| self.builder.fixnum(n));
        let rightward = self.builder.check(Check::Range, Test::Primitive(FxLess), &[zero, count]);
        self.require(FxIsIndex, [count, bits], true, slow);
        let shifted = self.builder.primitive(FxShiftLeft, &[n, count]);
        let restored = self.builder.primitive(FxShiftRight, &[shifted, count]);
        self.require(FxEqual, [restored, n], true, slow);
        self.deliver(shifted, Kinds::FIXNUM, to);

        self.builder.block = rightward;
        let limit = self.builder.primitive(FxSubtract, &[zero, bits]);
        self.require(FxLess, [limit, count], true, slow);
        let distance = self.builder.primitive(FxSubtract, &[zero, count]);
        let shifted = self.builder.primitive(FxShiftRight, &[n, distance]);
        self.deliver(shifted, Kinds::FIXNUM, to);
    }

    /// The literal operand of a conjunction that always gives a fixnum.
    pub fn fixnum_mask(&self, primitive: Primitive, operands: &[Operand]) -> Option<Value> {
        let is_mask = |&value: &Value| {
            matches!(self.builder.function.values[value].literal, Some(Literal::Fixnum(0..)))
        };
        let mut values = operands.iter().map(|operand| operand.value);
        values.find(is_mask).filter(|_| primitive == Primitive::BitwiseAnd)
    }

    /// Every fixnum is on the same side of a literal bignum. Goes on where the operand is no fixnum.
    pub fn compare_with_bignum(
        &mut self,
        primitive: Primitive,
        operands: &[Operand],
        to: Destination,
    ) {
        let is_ascending = match primitive {
            Primitive::Less | Primitive::LessOrEqual => true,
            Primitive::Greater | Primitive::GreaterOrEqual => false,
            _ => return,
        };
        let is_positive = |operand: &Operand| match self.builder.function.values[operand.value]
            .literal?
        {
            Literal::Datum(id) if let Constant::Integer(n) = &self.unit.tables.constants[id] => {
                Some(n.sign() == Sign::Plus)
            }
            _ => None,
        };
        let (other, first_is_less) = match (is_positive(&operands[0]), is_positive(&operands[1])) {
            (None, Some(is_positive)) => (operands[0], is_positive),
            (Some(is_positive), None) => (operands[1], !is_positive),
            _ => return,
        };
        let large =
            self.builder.check_kinds(Check::Number, other.value, other.kinds, Kinds::FIXNUM);
        self.deliver_boolean(first_is_less == is_ascending, to);
        self.builder.block = large;
        if other.kinds.contains(Kinds::FIXNUM) {
            self.builder.cool(Heat::Rare);
        }
    }
}
