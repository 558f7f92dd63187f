//! Gives a procedure that would be inlined everywhere a function of its own, for `vivace print`.

use super::{NEVER_INLINE, for_each_child_mut, for_each_in_statement_mut, take};
use crate::context::{Apart, Context};
use vivace_frontend::hir::{Expr, ExprKind, Program, Statement};

pub fn run(program: &mut Program, cx: &Context) {
    let Some(Apart::Procedure(name)) = &cx.options.apart else { return };
    let is_chosen = |lambda: &Expr| {
        let owner = cx.sources.origins[lambda.origin].owner.map(|id| &cx.sources.procedures[id]);
        owner.is_some_and(|it| {
            it.name == *name && cx.sources.written_span(lambda.origin) == Some(it.span)
        })
    };
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| mark(expr, &is_chosen));
    }
}

fn mark(expr: &mut Expr, is_chosen: &dyn Fn(&Expr) -> bool) {
    for_each_child_mut(expr, &mut |child| mark(child, is_chosen));
    if is_chosen(expr)
        && let ExprKind::Lambda(lambda) = &mut expr.kind
    {
        for body in lambda.clauses.iter_mut().map(|clause| &mut clause.body) {
            let marker = Expr::new(ExprKind::Operation(NEVER_INLINE, Vec::new()), body.origin);
            body.kind = ExprKind::Block(vec![Statement::Evaluate(marker)], Box::new(take(body)));
        }
    }
}
