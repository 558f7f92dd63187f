//! Evaluates an operation at compile time, where its operands allow and it cannot fail.

use crate::target::Target;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use vivace_frontend::hir::{Constant, Constants, Expr, ExprKind, Kinds, Operation, Primitive};

/// Keeps a chain of folded multiplications from building a huge number.
const LARGEST_OPERAND_BITS: u64 = 256;

pub fn fold(
    operation: Operation,
    operands: &[Expr],
    constants: &Constants,
    target: &Target,
) -> Option<Constant> {
    let constant_id = |operand: &Expr| match operand.kind {
        ExprKind::Constant(id) => Some(id),
        _ => None,
    };
    let ids: Vec<_> = operands.iter().map(constant_id).collect::<Option<_>>()?;
    let primitive = match operation {
        Operation::Is(kinds) => {
            let is_member = kinds.contains(exact_kind(&constants[ids[0]], target));
            return Some(Constant::Boolean(is_member));
        }
        Operation::IsRecord(_) => return Some(Constant::Boolean(false)),
        Operation::Primitive(primitive) => primitive,
        _ => return None,
    };
    let signature = primitive.signature();
    let is_accepted =
        |(index, &id)| signature.operand(index).contains(exact_kind(&constants[id], target));
    if !ids.iter().enumerate().all(is_accepted) {
        return None;
    }
    let result = match (primitive, ids.as_slice()) {
        (Primitive::FixnumBits, []) => Constant::Integer(target.fixnum_bits().into()),
        (Primitive::Eq | Primitive::Eqv, [a, b]) => Constant::Boolean(a == b),
        (_, &[id]) => unary(primitive, &constants[id])?,
        (_, &[a, b]) => match (&constants[a], &constants[b]) {
            (Constant::Integer(a), Constant::Integer(b)) => integers(primitive, a, b, target)?,
            (&Constant::Flonum(a), &Constant::Flonum(b)) => {
                flonums(primitive, f64::from_bits(a), f64::from_bits(b))?
            }
            _ => return None,
        },
        _ => return None,
    };
    // A fixnum operation that leaves the fixnums is on a path that cannot run, or wraps.
    signature.result.contains(exact_kind(&result, target)).then_some(result)
}

/// The kind of a constant on this target.
pub fn exact_kind(constant: &Constant, target: &Target) -> Kinds {
    match constant {
        Constant::Integer(_) if as_fixnum(constant, target).is_some() => Kinds::FIXNUM,
        Constant::Integer(_) => Kinds::BIGNUM,
        other => other.kinds(),
    }
}

pub fn as_fixnum(constant: &Constant, target: &Target) -> Option<i64> {
    let Constant::Integer(integer) = constant else { return None };
    i64::try_from(integer).ok().filter(|n| (target.fixnum_min()..=target.fixnum_max()).contains(n))
}

fn unary(primitive: Primitive, operand: &Constant) -> Option<Constant> {
    use Primitive::*;
    match (primitive, operand) {
        (CharToInteger, &Constant::Char(it)) => Some(Constant::Integer(u32::from(it).into())),
        (IntegerToChar, Constant::Integer(code)) => {
            char::from_u32(code.to_u32()?).map(Constant::Char)
        }
        (StringLength, Constant::String(text)) => {
            Some(Constant::Integer(text.chars().count().into()))
        }
        (VectorLength, Constant::Vector(elements)) => {
            Some(Constant::Integer(elements.len().into()))
        }
        (Inexact | FixnumToFlonum, Constant::Integer(integer)) => flonum(integer.to_i32()?.into()),
        (FlNegate, &Constant::Flonum(bits)) => flonum(-f64::from_bits(bits)),
        (FlAbs, &Constant::Flonum(bits)) => flonum(f64::from_bits(bits).abs()),
        (FlSqrt, &Constant::Flonum(bits)) => flonum(f64::from_bits(bits).sqrt()),
        _ => None,
    }
}

fn integers(primitive: Primitive, a: &BigInt, b: &BigInt, target: &Target) -> Option<Constant> {
    use Primitive::*;
    if a.bits().max(b.bits()) > LARGEST_OPERAND_BITS {
        return None;
    }
    let number = |result| Some(Constant::Integer(result));
    let truth = |result| Some(Constant::Boolean(result));
    let overflows = |result| truth(as_fixnum(&Constant::Integer(result), target).is_none());
    let shift = b.to_u32().filter(|&count| u64::from(count) < target.fixnum_bits());
    match primitive {
        Add | FxAdd => number(a + b),
        Subtract | FxSubtract => number(a - b),
        Multiply | FxMultiply => number(a * b),
        FxAddOverflows => overflows(a + b),
        FxSubtractOverflows => overflows(a - b),
        FxMultiplyOverflows => overflows(a * b),
        Quotient | FxQuotient if !b.is_zero() => number(a / b),
        Remainder | FxRemainder if !b.is_zero() => number(a % b),
        Modulo | FxModulo if !b.is_zero() => number(a.mod_floor(b)),
        Divide if !b.is_zero() && a.is_multiple_of(b) => number(a / b),
        BitwiseAnd | FxAnd => number(a & b),
        BitwiseOr | FxOr => number(a | b),
        BitwiseXor | FxXor => number(a ^ b),
        Shift => {
            let count = b.magnitude().to_u64().filter(|&count| count <= LARGEST_OPERAND_BITS)?;
            number(if *b < BigInt::ZERO { a >> count } else { a << count })
        }
        FxShiftLeft => number(a << shift?),
        FxShiftRight => number(a >> shift?),
        NumberEqual | FxEqual => truth(a == b),
        Less | FxLess => truth(a < b),
        LessOrEqual | FxLessOrEqual => truth(a <= b),
        Greater => truth(a > b),
        GreaterOrEqual => truth(a >= b),
        FxIsIndex if *b >= BigInt::ZERO => truth((&BigInt::ZERO..b).contains(&a)),
        _ => None,
    }
}

fn flonums(primitive: Primitive, a: f64, b: f64) -> Option<Constant> {
    use Primitive::*;
    let truth = |result| Some(Constant::Boolean(result));
    match primitive {
        Add | FlAdd => flonum(a + b),
        Subtract | FlSubtract => flonum(a - b),
        Multiply | FlMultiply => flonum(a * b),
        Divide | FlDivide => flonum(a / b),
        NumberEqual | FlEqual => truth(a == b),
        Less | FlLess => truth(a < b),
        LessOrEqual | FlLessOrEqual => truth(a <= b),
        Greater => truth(a > b),
        GreaterOrEqual => truth(a >= b),
        _ => None,
    }
}

/// The bits of a NaN are the target's business.
fn flonum(value: f64) -> Option<Constant> {
    (!value.is_nan()).then_some(Constant::Flonum(value.to_bits()))
}
