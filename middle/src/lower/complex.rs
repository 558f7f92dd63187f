//! Lowers arithmetic on inexact complex numbers, where flow analysis expects some, to arithmetic on
//! their parts. `flatten` then keeps those in registers. Each case gives the bits that the library
//! gives, which never lends a real number a zero imaginary part.

use super::arithmetic::Generic;
use super::body::{Body, Operand};
use crate::mir::{Check, Heat, Literal, Op, Shape, Test, Value};
use Primitive::{Add, Divide, FlAbs, FlAdd, FlDivide, FlMultiply, FlSubtract, Multiply, Subtract};
use vivace_frontend::hir::{Kinds, Primitive};

#[derive(Clone, Copy)]
enum Number {
    Real(Value),
    Complex([Value; 2]),
}

impl Body<'_, '_, '_> {
    pub(super) fn has_complex_case(&self, primitive: Primitive, operands: &[Operand]) -> bool {
        matches!(primitive, Add | Subtract | Multiply | Divide)
            && self.unit.cx.sources.user_span(self.builder.origin).is_some()
            && operands.iter().any(|&operand| self.expects_complex(operand))
    }

    /// A number that is as likely to be a fraction is simply unknown.
    fn expects_complex(&self, operand: Operand) -> bool {
        self.likely(operand) & (Kinds::COMPNUM | Kinds::RATNUM) == Kinds::COMPNUM
    }

    fn likely(&self, operand: Operand) -> Kinds {
        self.unit.types.prediction(operand.node).kinds
    }

    /// Emits the cases with a complex operand, and goes on where neither is one.
    pub(super) fn complex_cases(&mut self, generic: Generic) -> Generic {
        let [a, b] = generic.operands;
        let reals = [Kinds::FLONUM, Kinds::FIXNUM];
        let otherwise = self.builder.check_kinds(Check::Number, a.value, a.kinds, Kinds::COMPNUM);
        let first = self.number(generic, a, Kinds::COMPNUM);
        self.dispatch(b, &[Kinds::COMPNUM, reals[0], reals[1]], generic.slow, |body, kind| {
            let second = body.number(generic, b, kind);
            body.complex_case(generic, first, second);
        });

        self.builder.block = otherwise;
        let a = Operand { kinds: a.kinds - Kinds::COMPNUM, ..a };
        let otherwise = self.builder.check_kinds(Check::Number, b.value, b.kinds, Kinds::COMPNUM);
        let second = self.number(generic, b, Kinds::COMPNUM);
        self.dispatch(a, &reals, generic.slow, |body, kind| {
            let first = body.number(generic, a, kind);
            body.complex_case(generic, first, second);
        });

        self.builder.block = otherwise;
        if [a, b].iter().any(|&operand| self.likely(operand) == Kinds::COMPNUM) {
            self.builder.cool(Heat::Rare);
        }
        Generic { operands: [a, Operand { kinds: b.kinds - Kinds::COMPNUM, ..b }], ..generic }
    }

    /// An operand of the given kind, as doubles. What has no such form takes the slow path.
    fn number(&mut self, generic: Generic, operand: Operand, kind: Kinds) -> Number {
        let is_likely = match kind {
            Kinds::COMPNUM => self.expects_complex(operand),
            _ => self.likely(operand).intersects(Kinds::REAL),
        };
        if !is_likely {
            self.builder.cool(Heat::Rare);
        }
        match kind {
            Kinds::FLONUM => Number::Real(operand.value),
            Kinds::FIXNUM => {
                // An exact zero has no sign, and cannot be divided by.
                if matches!(generic.primitive, Subtract | Divide) {
                    let operands = [operand.value, self.builder.fixnum(0)];
                    self.require(Primitive::FxEqual, operands, false, generic.slow);
                }
                Number::Real(self.convert_to_flonum(operand.value))
            }
            _ => Number::Complex([0, 1].map(|field| {
                let load = Op::Load(Shape::Compnum, field);
                let part = self.builder.emit(load, &[operand.value], Kinds::REAL);
                let exact =
                    self.builder.check_kinds(Check::Number, part, Kinds::REAL, Kinds::FLONUM);
                self.builder.in_block(exact, |builder| builder.jump(generic.slow, &[]));
                part
            })),
        }
    }

    fn complex_case(&mut self, generic: Generic, first: Number, second: Number) {
        use Number::{Complex, Real};
        let [zero, minus_one] =
            [0.0, -1.0].map(|x: f64| self.builder.literal(Literal::Flonum(x.to_bits())));
        let mut apply = |primitive, x, y| self.builder.primitive(primitive, &[x, y]);
        let parts = match (generic.primitive, first, second) {
            (Add, Complex([a, b]), Complex([c, d])) => [apply(FlAdd, a, c), apply(FlAdd, b, d)],
            (Add, Complex([a, b]), Real(x)) | (Add, Real(x), Complex([a, b])) => {
                [apply(FlAdd, a, x), b]
            }
            (Subtract, Complex([a, b]), Complex([c, d])) => {
                [apply(FlSubtract, a, c), apply(FlSubtract, b, d)]
            }
            (Subtract, Complex([a, b]), Real(x)) => [apply(FlSubtract, a, x), b],
            (Subtract, Real(x), Complex([c, d])) => {
                [apply(FlSubtract, x, c), apply(FlMultiply, minus_one, d)]
            }
            (Multiply, Complex([a, b]), Complex([c, d])) => {
                let [ac, bd, ad, bc] =
                    [(a, c), (b, d), (a, d), (b, c)].map(|(x, y)| apply(FlMultiply, x, y));
                [apply(FlSubtract, ac, bd), apply(FlAdd, ad, bc)]
            }
            (Multiply, Complex(z), Real(x)) | (Multiply, Real(x), Complex(z)) => {
                z.map(|part| apply(FlMultiply, part, x))
            }
            (Divide, Complex(z), Real(x)) => z.map(|part| apply(FlDivide, part, x)),
            (Divide, Complex(z), Complex(w)) => self.complex_quotient(z, w),
            (Divide, Real(x), Complex(w)) => self.complex_quotient([x, zero], w),
            _ => unreachable!("one operand of an arithmetic operation is complex"),
        };
        let result = self.builder.make(Shape::Compnum, &parts);
        self.deliver(result, Kinds::COMPNUM, generic.to);
    }

    /// Smith's method, which scales by the divisor's larger part so that no square can overflow.
    fn complex_quotient(&mut self, [a, b]: [Value; 2], [c, d]: [Value; 2]) -> [Value; 2] {
        let builder = &mut self.builder;
        let join = builder.new_block();
        let sizes = [d, c].map(|part| builder.primitive(FlAbs, &[part]));
        let imaginary_is_larger = builder.branch(Test::Primitive(Primitive::FlLessOrEqual), &sizes);
        for (block, is_real_larger) in [(builder.block, true), (imaginary_is_larger, false)] {
            builder.block = block;
            let mut apply = |primitive, x, y| builder.primitive(primitive, &[x, y]);
            let (larger, smaller) = if is_real_larger { (c, d) } else { (d, c) };
            let ratio = apply(FlDivide, smaller, larger);
            let [scaled_a, scaled_b, scaled] = [a, b, smaller].map(|x| apply(FlMultiply, x, ratio));
            let scale = apply(FlAdd, larger, scaled);
            let numerators = match is_real_larger {
                true => [apply(FlAdd, a, scaled_b), apply(FlSubtract, b, scaled_a)],
                false => [apply(FlAdd, scaled_a, b), apply(FlSubtract, scaled_b, a)],
            };
            let parts = numerators.map(|numerator| apply(FlDivide, numerator, scale));
            builder.jump(join, &parts);
        }
        builder.block = join;
        [(); 2].map(|()| builder.add_param(join, Kinds::FLONUM))
    }
}
