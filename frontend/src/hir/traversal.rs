//! Visiting the parts of the tree.

use super::{Expr, ExprKind, Primitive, Statement, VariableId};
use cranelift_entity::EntitySet;

/// Calls `visit` on each direct subexpression, in the order of evaluation.
pub fn for_each_child<'e>(expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => {}
        ExprKind::Assign(_, child) | ExprKind::Label(_, child) | ExprKind::Exit(_, child) => {
            visit(child);
        }
        ExprKind::If(parts) => parts.iter().for_each(visit),
        ExprKind::Lambda(lambda) => lambda.clauses.iter().for_each(|clause| visit(&clause.body)),
        ExprKind::Call(operator, operands) => {
            visit(operator);
            operands.iter().for_each(visit);
        }
        ExprKind::Operation(_, operands) => operands.iter().for_each(visit),
        ExprKind::Block(statements, result) => {
            statements.iter().for_each(|statement| for_each_in_statement(statement, visit));
            visit(result);
        }
    }
}

pub fn for_each_in_statement<'e>(statement: &'e Statement, visit: &mut dyn FnMut(&'e Expr)) {
    match statement {
        Statement::Evaluate(expr) | Statement::Bind(_, expr) | Statement::Define(_, expr) => {
            visit(expr);
        }
        Statement::Procedures(group) | Statement::Loops(group) => {
            group.iter().for_each(|(_, lambda)| visit(lambda));
        }
    }
}

pub fn for_each_child_mut<'e>(expr: &'e mut Expr, visit: &mut dyn FnMut(&'e mut Expr)) {
    match &mut expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => {}
        ExprKind::Assign(_, child) | ExprKind::Label(_, child) | ExprKind::Exit(_, child) => {
            visit(child);
        }
        ExprKind::If(parts) => parts.iter_mut().for_each(visit),
        ExprKind::Lambda(lambda) => {
            lambda.clauses.iter_mut().for_each(|clause| visit(&mut clause.body));
        }
        ExprKind::Call(operator, operands) => {
            visit(operator);
            operands.iter_mut().for_each(visit);
        }
        ExprKind::Operation(_, operands) => operands.iter_mut().for_each(visit),
        ExprKind::Block(statements, result) => {
            for statement in statements {
                for_each_in_statement_mut(statement, visit);
            }
            visit(result);
        }
    }
}

pub fn for_each_in_statement_mut<'e>(
    statement: &'e mut Statement,
    visit: &mut dyn FnMut(&'e mut Expr),
) {
    match statement {
        Statement::Evaluate(expr) | Statement::Bind(_, expr) | Statement::Define(_, expr) => {
            visit(expr);
        }
        Statement::Procedures(group) | Statement::Loops(group) => {
            group.iter_mut().for_each(|(_, lambda)| visit(lambda));
        }
    }
}

/// Calls `visit` on `expr` and everything below it.
pub fn walk<'e>(expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
    visit(expr);
    for_each_child(expr, &mut |child| walk(child, visit));
}

pub fn assigned_variables(statements: &[Statement]) -> EntitySet<VariableId> {
    let mut assigned = EntitySet::new();
    let mut note = |expr: &Expr| {
        if let ExprKind::Assign(variable, _) = expr.kind {
            assigned.insert(variable);
        }
    };
    for statement in statements {
        for_each_in_statement(statement, &mut |expr| walk(expr, &mut note));
    }
    assigned
}

/// Moves an expression out, leaving a placeholder that the caller overwrites.
pub fn take(expr: &mut Expr) -> Expr {
    let placeholder = Expr::operation(Primitive::Cold, Vec::new(), expr.origin);
    std::mem::replace(expr, placeholder)
}

/// Calls `visit` on every expression in the statements.
pub fn walk_all<'e>(statements: &'e [Statement], visit: &mut dyn FnMut(&'e Expr)) {
    for statement in statements {
        for_each_in_statement(statement, &mut |expr| walk(expr, visit));
    }
}
