//! Tells the program counter of an interpreter from the other numbers that it passes around.
//!
//! The answer only guides unfolding, so a rough one will do.

use super::Simplifier;
use crate::tree::candidate::Callee;
use crate::tree::walk;
use vivace_frontend::hir::{
    Clause, Constant, ConstantId, Expr, ExprKind, Operation, Primitive, Statement, VariableId,
};

impl Simplifier<'_, '_> {
    /// Whether the procedure picks a part of a literal by its parameter at `index`.
    pub(super) fn steers(&self, callee: Callee, operands: &[Expr], index: usize) -> bool {
        let literals: Vec<_> = operands.iter().map(|it| self.readable_literal(it)).collect();
        let is_helper = |helper: Callee| helper.candidate.group != callee.candidate.group;
        self.picks_by(&callee.inline.clause, &literals, index, &|helper, literal| {
            // A list has no primitive for it, so any helper may be one like `list-ref`.
            is_helper(helper)
                && (matches!(self.tables.constants[literal], Constant::Pair(..))
                    || self
                        .picks_by(&helper.inline.clause, &[Some(literal), None], 1, &|_, _| false))
        })
    }

    /// `picks` says whether a procedure of a literal and a position does.
    fn picks_by(
        &self,
        clause: &Clause,
        literals: &[Option<ConstantId>],
        index: usize,
        picks: &dyn Fn(Callee, ConstantId) -> bool,
    ) -> bool {
        let literal_in = |expr: &Expr| match expr.kind {
            ExprKind::Variable(variable) => {
                literals[clause.required.iter().position(|&it| it == variable)?]
            }
            _ => self.readable_literal(expr),
        };
        let mut derived = Vec::from_iter(clause.required.get(index).copied());
        let mut is_found = false;
        walk(&clause.body, &mut |expr| match &expr.kind {
            _ if is_found => {}
            ExprKind::Block(statements, _) => {
                for statement in statements {
                    if let Statement::Bind(variable, init) = statement
                        && mentions(init, &derived)
                    {
                        derived.push(*variable);
                    }
                }
            }
            ExprKind::Operation(
                Operation::Primitive(Primitive::StringRef | Primitive::VectorRef),
                parts,
            ) => {
                is_found = literal_in(&parts[0]).is_some() && mentions(&parts[1], &derived);
            }
            ExprKind::Call(operator, parts)
                if let (&ExprKind::Variable(variable), [subject, position]) =
                    (&operator.kind, &parts[..])
                    && let Some(literal) = literal_in(subject)
                    && let Some(candidate) = &self.candidates[variable]
                    && let Some(inline) = candidate.clause_for(2) =>
            {
                is_found = mentions(position, &derived)
                    && picks(Callee { variable, candidate, inline }, literal);
            }
            _ => {}
        });
        is_found
    }
}

fn mentions(expr: &Expr, variables: &[VariableId]) -> bool {
    let mut is_found = false;
    walk(expr, &mut |expr| {
        is_found |= matches!(expr.kind, ExprKind::Variable(it) if variables.contains(&it))
    });
    is_found
}
