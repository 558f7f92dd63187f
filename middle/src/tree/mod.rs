//! Passes from HIR to HIR, and the helpers that they share.

pub mod apart;
mod candidate;
pub mod copy;
pub mod deferred;
pub mod fills;
pub mod fold;
mod forward;
pub mod fuse;
pub mod letrec;
pub mod loops;
pub mod outline;
pub mod ownership;
pub mod print;
pub mod shake;
pub mod simplify;
pub mod singles;
mod unmade;
pub mod words;

pub use vivace_frontend::hir::traversal::{
    assigned_variables, for_each_child, for_each_child_mut, for_each_in_statement,
    for_each_in_statement_mut, take, walk, walk_all,
};
use vivace_frontend::hir::{Expr, ExprKind, Lambda, Operation, Primitive, Statement};

/// The lambda of a member of `Procedures` or `Loops`.
pub fn as_lambda(expr: &Expr) -> &Lambda {
    match &expr.kind {
        ExprKind::Lambda(lambda) => lambda,
        _ => unreachable!("procedures and loops are bound to lambda expressions"),
    }
}

pub const COLD: Operation = Operation::Primitive(Primitive::Cold);
pub const NEVER_INLINE: Operation = Operation::Primitive(Primitive::NeverInline);
pub const RUNS_ONCE: Operation = Operation::Primitive(Primitive::RunsOnce);

/// Whether `marker`, such as `(%cold)`, is one of the statements that `expr` runs.
pub fn is_marked(expr: &Expr, marker: Operation) -> bool {
    match &expr.kind {
        ExprKind::Operation(operation, _) => *operation == marker,
        ExprKind::Block(statements, result) => {
            let marks = |s: &Statement| matches!(s, Statement::Evaluate(e) if is_marked(e, marker));
            statements.iter().any(marks) || is_marked(result, marker)
        }
        _ => false,
    }
}
