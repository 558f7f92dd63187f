//! Lowers `(modulo (+ (* a b) c) m)` and its like as one operation on double words, so that hash
//! functions and random number generators make no bignum when the product leaves the fixnums.

use super::body::{Body, Destination};
use crate::mir::{Check, Heat, Test};
use vivace_frontend::hir::{Effect, Expr, ExprKind, Kinds, Operation, Primitive};

impl Body<'_, '_, '_> {
    /// Emits the case in which all are fixnums, if the expression has that form. It leaves the
    /// builder on the path of the other cases, where the operands have yet to be evaluated.
    pub fn modular_product(
        &mut self,
        expr: &Expr,
        operation: Operation,
        operands: &[Expr],
        to: Destination,
    ) {
        let fused = match operation {
            Operation::Primitive(Primitive::Modulo) => Primitive::FxProductModulo,
            Operation::Primitive(Primitive::Remainder) => Primitive::FxProductRemainder,
            _ => return,
        };
        let Some((factors, addend)) = as_product(&operands[0]) else { return };
        let modulus = &operands[1];
        let parts = || factors.iter().chain(addend).chain([modulus]);
        let is_likely_fixnum = |part: &Expr| {
            self.unit.types.kinds(part.id).contains(Kinds::FIXNUM)
                && !self.unit.types.expects_flonums(part.id)
        };
        if !is_atom(modulus) || !parts().all(is_likely_fixnum) {
            return;
        }
        let general = self.builder.function.add_block(Heat::Cold);
        let parts: Vec<_> = parts().map(|part| self.operand(part)).collect();
        self.builder.origin = expr.origin;
        for part in &parts {
            let otherwise =
                self.builder.check_kinds(Check::Number, part.value, part.kinds, Kinds::FIXNUM);
            self.builder.in_block(otherwise, |builder| builder.jump(general, &[]));
        }
        let (zero, modulus) = (self.builder.fixnum(0), parts[parts.len() - 1].value);
        let otherwise =
            self.builder.check(Check::Range, Test::Primitive(Primitive::FxLess), &[zero, modulus]);
        self.builder.in_block(otherwise, |builder| builder.jump(general, &[]));
        let addend = if addend.is_some() { parts[2].value } else { zero };
        let result =
            self.builder.primitive(fused, &[parts[0].value, parts[1].value, addend, modulus]);
        self.deliver(result, Kinds::FIXNUM, to);
        self.builder.block = general;
    }
}

/// Matches a product, or the sum of one and an atom, whose parts can be evaluated twice.
fn as_product(expr: &Expr) -> Option<(&[Expr], Option<&Expr>)> {
    if let Some(factors) = operands_of(expr, Primitive::Multiply) {
        return factors.iter().all(is_read).then_some((factors, None));
    }
    let [a, b] = operands_of(expr, Primitive::Add)? else { return None };
    let (product, addend) = if is_atom(a) { (b, a) } else { (a, b) };
    let (factors, None) = as_product(product)? else { return None };
    is_atom(addend).then_some((factors, Some(addend)))
}

fn operands_of(expr: &Expr, primitive: Primitive) -> Option<&[Expr]> {
    match &expr.kind {
        ExprKind::Operation(operation, operands)
            if *operation == Operation::Primitive(primitive) =>
        {
            Some(operands)
        }
        _ => None,
    }
}

fn is_atom(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Variable(_))
}

fn is_read(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Operation(operation, operands) => {
            matches!(operation.effect(), Effect::Pure | Effect::Reads)
                && operands.iter().all(is_atom)
        }
        _ => is_atom(expr),
    }
}
