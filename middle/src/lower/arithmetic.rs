//! Lowers generic arithmetic to the cases that the operands' types make likely.
//!
//! Fixnums and flonums are handled inline where they are predicted. All else, overflow included,
//! goes through one call on a cold path. The tests are ordinary branches, so
//! `specialize` can later keep the paths apart and make each test only once.

use super::body::{Body, Destination, Operand};
use super::prediction::Cases;
use super::stubs::Stub;
use crate::checks::Checks;
use crate::flow::transfer::BOXED_NUMBERS;
use crate::mir::{BlockId, Callee, Check, Heat, Literal, Op, Test, Value};
use vivace_frontend::hir::{Expr, Hook, Kinds, Primitive};

/// Every integer up to this magnitude is a double.
const LARGEST_EXACT_DOUBLE: i64 = 1 << 53;

/// One use of a generic primitive of two operands.
#[derive(Clone, Copy)]
pub struct Generic {
    pub primitive: Primitive,
    pub operands: [Operand; 2],
    pub slow: BlockId,
    pub to: Destination,
}

impl Body<'_, '_, '_> {
    pub fn generic(
        &mut self,
        expr: &Expr,
        primitive: Primitive,
        operands: &[Operand],
        to: Destination,
    ) {
        if primitive == Primitive::Eqv {
            return self.eqv(operands[0], operands[1], to);
        }
        self.compare_with_bignum(primitive, operands, to);
        let slow = self.builder.new_block();
        let has_real_case =
            |operand: &Operand| operand.kinds.intersects(Kinds::FIXNUM | Kinds::FLONUM);
        let has_complex_case = self.has_complex_case(primitive, operands);
        if has_complex_case || operands.iter().all(has_real_case) {
            self.builder.function.blocks[slow].heat = Heat::Cold;
        }
        match *operands {
            [a, b] if has_complex_case => {
                let reals = self.complex_cases(Generic { primitive, operands: [a, b], slow, to });
                self.dispatch_both(reals);
            }
            [a, b] => self.dispatch_both(Generic { primitive, operands: [a, b], slow, to }),
            _ => self.inexact(operands[0], slow, to),
        }
        self.builder.block = slow;
        let mut arguments = vec![self.unit.site(&mut self.builder)];
        arguments.extend(operands.iter().map(|operand| operand.value));
        let stub = Callee::Direct(self.unit.stub(Stub::Generic(primitive)));
        let mask = self.fixnum_mask(primitive, operands);
        let kinds = self.unit.types.kinds(expr.id) & mask.map_or(Kinds::ANY, |_| Kinds::FIXNUM);
        let mut result = self.builder.emit(Op::Call(stub), &arguments, kinds);
        if let Some(mask) = mask {
            // This changes nothing, but tells `specialize` the range.
            result = self.builder.primitive(Primitive::FxAnd, &[result, mask]);
        }
        self.deliver(result, kinds, to);
    }

    /// Emits `case` for each of `kinds` that the operand can be, and sends the rest to `slow`.
    pub(super) fn dispatch(
        &mut self,
        operand: Operand,
        kinds: &[Kinds],
        slow: BlockId,
        mut case: impl FnMut(&mut Self, Kinds),
    ) {
        let mut remaining = operand.kinds;
        for &kind in kinds.iter().filter(|&&kind| operand.kinds.contains(kind)) {
            let otherwise = self.builder.check_kinds(Check::Number, operand.value, remaining, kind);
            case(self, kind);
            self.builder.block = otherwise;
            remaining -= kind;
        }
        self.builder.jump(slow, &[]);
    }

    fn dispatch_both(&mut self, generic: Generic) {
        let [a, b] = generic.operands;
        let [first, second] =
            [(a, b), (b, a)].map(|(operand, other)| match flonum_primitive(generic.primitive) {
                Some(_) => self.cases(operand, other),
                None => Cases::from_elem(Kinds::FIXNUM, 1),
            });
        self.dispatch(a, &first, generic.slow, |body, first| {
            body.dispatch(b, &second, generic.slow, |body, second| match [first, second] {
                [Kinds::FIXNUM, Kinds::FIXNUM] => body.fixnum_case(generic),
                kinds => body.flonum_case(generic, kinds),
            });
        });
    }

    /// Goes on where the test has the given outcome, and otherwise takes the slow path.
    pub(super) fn require(
        &mut self,
        test: Primitive,
        operands: [Value; 2],
        outcome: bool,
        slow: BlockId,
    ) {
        use Primitive::{FxAddOverflows, FxMultiplyOverflows, FxSubtractOverflows};
        let check = match test {
            FxAddOverflows | FxSubtractOverflows | FxMultiplyOverflows => Check::Overflow,
            _ => Check::Range,
        };
        let mut otherwise = self.builder.check(check, Test::Primitive(test), &operands);
        if !outcome {
            std::mem::swap(&mut self.builder.block, &mut otherwise);
        }
        self.builder.in_block(otherwise, |builder| builder.jump(slow, &[]));
    }

    fn fixnum_case(&mut self, Generic { primitive, operands, slow, to }: Generic) {
        use Primitive::*;
        let values = operands.map(|operand| operand.value);
        let (guard, fixnum_primitive) = match primitive {
            Add => (Some(FxAddOverflows), FxAdd),
            Subtract => (Some(FxSubtractOverflows), FxSubtract),
            Multiply => (Some(FxMultiplyOverflows), FxMultiply),
            Quotient | Divide => (None, FxQuotient),
            Remainder => (None, FxRemainder),
            Modulo => (None, FxModulo),
            BitwiseAnd => (None, FxAnd),
            BitwiseOr => (None, FxOr),
            BitwiseXor => (None, FxXor),
            Shift => return self.shift_fixnum(values, slow, to),
            NumberEqual => return self.compare(primitive, FxEqual, values, to),
            Less | Greater => return self.compare(primitive, FxLess, values, to),
            LessOrEqual | GreaterOrEqual => {
                return self.compare(primitive, FxLessOrEqual, values, to);
            }
            _ => unreachable!("{primitive:?} is not generic arithmetic"),
        };
        match guard {
            Some(_) if self.unit.cx.drops(Checks::OVERFLOW, self.builder.origin) => {}
            Some(overflows) => self.require(overflows, values, false, slow),
            None if matches!(fixnum_primitive, FxAnd | FxOr | FxXor) => {}
            None => {
                let zero = self.builder.fixnum(0);
                self.require(FxLess, [zero, values[1]], true, slow);
                if primitive == Divide {
                    let remainder = self.builder.primitive(FxRemainder, &values);
                    self.require(FxEqual, [remainder, zero], true, slow);
                }
            }
        }
        let result = self.builder.primitive(fixnum_primitive, &values);
        self.deliver(result, Kinds::FIXNUM, to);
    }

    /// At least one operand is a flonum, and the other a flonum or a fixnum.
    fn flonum_case(
        &mut self,
        Generic { primitive, operands, slow, to }: Generic,
        kinds: [Kinds; 2],
    ) {
        let flonum_primitive = flonum_primitive(primitive).expect("flonums were predicted");
        let is_comparison = flonum_primitive.signature().result == Kinds::BOOLEAN;
        let mut values = operands.map(|operand| operand.value);
        if let Some(index) = kinds.iter().position(|&kind| kind == Kinds::FIXNUM) {
            let fixnum = values[index];
            if self.expects_flonum(operands[index]) {
                self.builder.cool(Heat::Rare);
            }
            if is_comparison {
                let limit = LARGEST_EXACT_DOUBLE.min(self.unit.cx.options.target.fixnum_max());
                let [low, high] = [-limit, limit].map(|bound| self.builder.fixnum(bound));
                self.require(Primitive::FxLessOrEqual, [low, fixnum], true, slow);
                self.require(Primitive::FxLessOrEqual, [fixnum, high], true, slow);
            } else if primitive == Primitive::Divide && index == 1 {
                let zero = self.builder.fixnum(0);
                self.require(Primitive::FxEqual, [fixnum, zero], false, slow);
            }
            values[index] = self.convert_to_flonum(fixnum);
        }
        if is_comparison {
            return self.compare(primitive, flonum_primitive, values, to);
        }
        let result = self.builder.primitive(flonum_primitive, &values);
        self.deliver(result, Kinds::FLONUM, to);
    }

    pub(super) fn convert_to_flonum(&mut self, fixnum: Value) -> Value {
        match self.builder.function.values[fixnum].literal {
            Some(Literal::Fixnum(n)) => self.builder.literal(Literal::Flonum((n as f64).to_bits())),
            _ => self.builder.primitive(Primitive::FixnumToFlonum, &[fixnum]),
        }
    }

    fn compare(
        &mut self,
        generic: Primitive,
        test: Primitive,
        mut values: [Value; 2],
        to: Destination,
    ) {
        if matches!(generic, Primitive::Greater | Primitive::GreaterOrEqual) {
            values.reverse();
        }
        self.deliver_test(Test::Primitive(test), &values, to);
    }

    fn inexact(&mut self, operand: Operand, slow: BlockId, to: Destination) {
        self.dispatch(operand, &[Kinds::FIXNUM, Kinds::FLONUM], slow, |body, kind| {
            let value = match kind {
                Kinds::FIXNUM => body.convert_to_flonum(operand.value),
                _ => operand.value,
            };
            body.deliver(value, Kinds::FLONUM, to);
        });
    }

    fn eqv(&mut self, a: Operand, b: Operand, to: Destination) {
        let values = [a.value, b.value];
        let different = self.builder.branch(Test::Primitive(Primitive::Eq), &values);
        self.deliver_boolean(true, to);
        self.builder.block = different;
        let boxed = a.kinds & b.kinds & BOXED_NUMBERS;
        for operand in [a, b] {
            let otherwise =
                self.builder.check_kinds(Check::Number, operand.value, operand.kinds, boxed);
            let numbers = std::mem::replace(&mut self.builder.block, otherwise);
            self.deliver_boolean(false, to);
            self.builder.block = numbers;
        }
        self.builder.cool(Heat::Cold);
        let hook = Callee::Direct(self.unit.hook(Hook::Eqv, 2));
        let result = self.builder.emit(Op::Call(hook), &values, Kinds::BOOLEAN);
        self.deliver(result, Kinds::BOOLEAN, to);
    }
}

fn flonum_primitive(generic: Primitive) -> Option<Primitive> {
    use Primitive::*;
    Some(match generic {
        Add => FlAdd,
        Subtract => FlSubtract,
        Multiply => FlMultiply,
        Divide => FlDivide,
        NumberEqual => FlEqual,
        Less | Greater => FlLess,
        LessOrEqual | GreaterOrEqual => FlLessOrEqual,
        _ => return None,
    })
}
