//! The kinds of a primitive's result, given those of its operands. Monotone in both.

use super::graph::{AbstractValue, Form};
use vivace_frontend::hir::{Hook, Kinds, Primitive};

/// A primitive of one operand is given it twice.
pub fn result_kinds(primitive: Primitive, a: Kinds, b: Kinds) -> Kinds {
    let signature = primitive.signature();
    let (a, b) = (a & signature.operand(0), b & signature.operand(signature.operands.len() - 1));
    if a.is_empty() || b.is_empty() {
        return Kinds::NONE;
    }
    let when = |condition: bool, kinds: Kinds| if condition { kinds } else { Kinds::NONE };
    let both = |kinds: Kinds| a.intersects(kinds) && b.intersects(kinds);
    let either = |kind: Kinds, other: Kinds| (a | b).contains(kind) && both(other);
    let inexact_or_complex = when(either(Kinds::FLONUM, Kinds::REAL), Kinds::FLONUM)
        | when(either(Kinds::COMPNUM, Kinds::NUMBER), Kinds::NUMBER);
    match primitive {
        Primitive::Add | Primitive::Subtract | Primitive::Multiply => {
            when(both(Kinds::INTEGER), Kinds::INTEGER)
                | when(either(Kinds::RATNUM, Kinds::RATIONAL), Kinds::RATIONAL)
                | inexact_or_complex
        }
        Primitive::Divide => when(both(Kinds::RATIONAL), Kinds::RATIONAL) | inexact_or_complex,
        Primitive::Quotient => when(both(Kinds::INTEGER), Kinds::INTEGER) | inexact_or_complex,
        Primitive::Remainder | Primitive::Modulo => {
            when(both(Kinds::INTEGER), Kinds::FIXNUM | (b & Kinds::BIGNUM)) | inexact_or_complex
        }
        Primitive::BitwiseAnd | Primitive::BitwiseOr | Primitive::BitwiseXor => {
            Kinds::FIXNUM | a | b
        }
        Primitive::Inexact => when(a.intersects(Kinds::REAL), Kinds::FLONUM) | (a & Kinds::COMPNUM),
        Primitive::Eq | Primitive::Eqv => {
            let is_one_value = a == b && is_singleton(a);
            when(a.intersects(b), Kinds::TRUE) | when(!is_one_value, Kinds::FALSE)
        }
        _ => signature.result,
    }
}

/// Like [`result_kinds`], if nothing overflows and a complex number stays complex.
pub fn likely_kinds(primitive: Primitive, a: Kinds, b: Kinds) -> Kinds {
    let possible = result_kinds(primitive, a, b);
    if matches!(primitive, Primitive::RealPart | Primitive::ImaginaryPart) {
        return possible & Kinds::FLONUM;
    }
    let of_reals = result_kinds(primitive, a - Kinds::COMPNUM, b - Kinds::COMPNUM);
    (of_reals - Kinds::BIGNUM) | (possible - Kinds::REAL) | (possible & (a | b) & Kinds::BIGNUM)
}

/// Whether a test must fail for a reason that the kinds do not show.
pub fn is_never_true(
    primitive: Primitive,
    form: Form,
    a: &AbstractValue,
    b: &AbstractValue,
) -> bool {
    match primitive {
        Primitive::FlLess => form == Form::SecondIsZero && !a.may_be_negative,
        Primitive::Eq | Primitive::Eqv => {
            a.kinds & b.kinds == Kinds::SYMBOL && a.symbols.0 & b.symbols.0 == 0
        }
        _ => false,
    }
}

/// Signs matter because the square root of what cannot be negative is never complex.
pub fn may_be_negative(
    primitive: Primitive,
    form: Form,
    a: &AbstractValue,
    b: &AbstractValue,
) -> bool {
    use Primitive::*;
    match primitive {
        _ if (a.kinds | b.kinds).contains(Kinds::COMPNUM) => true,
        Multiply | FlMultiply if form == Form::SameVariable => false,
        FlAbs => false,
        Add | Multiply | Divide | Inexact | FlAdd | FlMultiply | FlDivide | FlSqrt | Single => {
            a.may_be_negative || b.may_be_negative
        }
        _ => true,
    }
}

/// Whether just one value has these kinds.
pub fn is_singleton(kinds: Kinds) -> bool {
    let singletons = Kinds::IMMEDIATE - Kinds::FIXNUM - Kinds::CHAR;
    kinds.bits().is_power_of_two() && singletons.contains(kinds)
}

/// The hook behind a generic primitive, and whether it takes the operands in reverse.
pub fn hook(primitive: Primitive) -> Option<(Hook, bool)> {
    Some(match primitive {
        Primitive::Add => (Hook::Add, false),
        Primitive::Subtract => (Hook::Subtract, false),
        Primitive::Multiply => (Hook::Multiply, false),
        Primitive::Divide => (Hook::Divide, false),
        Primitive::Quotient => (Hook::Quotient, false),
        Primitive::Remainder => (Hook::Remainder, false),
        Primitive::Modulo => (Hook::Modulo, false),
        Primitive::BitwiseAnd => (Hook::BitwiseAnd, false),
        Primitive::BitwiseOr => (Hook::BitwiseOr, false),
        Primitive::BitwiseXor => (Hook::BitwiseXor, false),
        Primitive::Shift => (Hook::Shift, false),
        Primitive::NumberEqual => (Hook::NumberEqual, false),
        Primitive::Less => (Hook::Less, false),
        Primitive::LessOrEqual => (Hook::LessOrEqual, false),
        Primitive::Greater => (Hook::Less, true),
        Primitive::GreaterOrEqual => (Hook::LessOrEqual, true),
        Primitive::Inexact => (Hook::Inexact, false),
        Primitive::Eqv => (Hook::Eqv, false),
        _ => return None,
    })
}

/// Whether the primitive can make a bignum of fixnums, by a result that is one too large.
pub fn can_overflow(primitive: Primitive) -> bool {
    use Primitive::*;
    matches!(primitive, Add | Subtract | Multiply | Quotient)
}

/// The numbers that arithmetic has no inline case for.
pub const SLOW_NUMBERS: Kinds = BOXED_NUMBERS.difference(Kinds::FLONUM);

/// The numbers that can be `eqv?` without being the same word.
pub const BOXED_NUMBERS: Kinds = Kinds::NUMBER.difference(Kinds::FIXNUM);
