//! Evaluates an operation at compile time, where its operands allow and it cannot fail.

use crate::target::Target;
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
        Operation::Primitive(primitive) => primitive,
        _ => return None,
    };
    match (primitive, ids.as_slice()) {
        (Primitive::FixnumBits, []) => Some(Constant::Integer(target.fixnum_bits().into())),
        (Primitive::Eq | Primitive::Eqv, [a, b]) => Some(Constant::Boolean(a == b)),
        (Primitive::CharToInteger, &[id]) => match constants[id] {
            Constant::Char(character) => Some(Constant::Integer(u32::from(character).into())),
            _ => None,
        },
        (_, &[a, b]) => arithmetic(primitive, &constants[a], &constants[b]),
        _ => None,
    }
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

fn arithmetic(primitive: Primitive, a: &Constant, b: &Constant) -> Option<Constant> {
    match (a, b) {
        (Constant::Integer(a), Constant::Integer(b))
            if a.bits().max(b.bits()) <= LARGEST_OPERAND_BITS =>
        {
            Some(match primitive {
                Primitive::Add => Constant::Integer(a + b),
                Primitive::Subtract => Constant::Integer(a - b),
                Primitive::Multiply => Constant::Integer(a * b),
                Primitive::NumberEqual => Constant::Boolean(a == b),
                Primitive::Less => Constant::Boolean(a < b),
                Primitive::LessOrEqual => Constant::Boolean(a <= b),
                Primitive::Greater => Constant::Boolean(a > b),
                Primitive::GreaterOrEqual => Constant::Boolean(a >= b),
                _ => return None,
            })
        }
        (&Constant::Flonum(a), &Constant::Flonum(b)) => {
            let (a, b) = (f64::from_bits(a), f64::from_bits(b));
            let result = match primitive {
                Primitive::Add => a + b,
                Primitive::Subtract => a - b,
                Primitive::Multiply => a * b,
                Primitive::Divide => a / b,
                _ => return None,
            };
            // The bits of a NaN are the target's business.
            (!result.is_nan()).then_some(Constant::Flonum(result.to_bits()))
        }
        _ => None,
    }
}
