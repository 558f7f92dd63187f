//! Removes the branches for record types of which the program makes no record.
//!
//! Flow analysis would do as much, but only after the branches had been inlined at every call. A
//! record that is made only where one of its own type has been found is never the first of them, so
//! it does not count. Two traversals.

use super::{for_each_child, for_each_child_mut, for_each_in_statement, for_each_in_statement_mut};
use super::{shake, take};
use crate::context::Context;
use cranelift_entity::EntitySet;
use vivace_frontend::hir::{Constant, ConstantId, Expr, ExprKind, Operation, Program, RecordId};

pub fn run(program: &mut Program, cx: &mut Context) {
    shake::run(program, cx.sources);
    let mut made = EntitySet::new();
    for statement in &program.statements {
        for_each_in_statement(statement, &mut |expr| find_made(expr, None, &mut made));
    }
    let no = program.tables.constants.add(Constant::Boolean(false));
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| fold_tests(expr, &made, no));
    }
}

fn find_made(expr: &Expr, found: Option<RecordId>, made: &mut EntitySet<RecordId>) {
    match &expr.kind {
        ExprKind::If(parts)
            if let ExprKind::Operation(Operation::IsRecord(record), _) = parts[0].kind =>
        {
            find_made(&parts[0], found, made);
            find_made(&parts[1], found.or(Some(record)), made);
            return find_made(&parts[2], found, made);
        }
        &ExprKind::Operation(Operation::MakeRecord(record), _) if found != Some(record) => {
            made.insert(record);
        }
        _ => {}
    }
    for_each_child(expr, &mut |child| find_made(child, found, made));
}

fn fold_tests(expr: &mut Expr, made: &EntitySet<RecordId>, no: ConstantId) {
    for_each_child_mut(expr, &mut |child| fold_tests(child, made, no));
    match &mut expr.kind {
        ExprKind::Operation(Operation::IsRecord(record), operands)
            if !made.contains(*record) && matches!(operands[0].kind, ExprKind::Variable(_)) =>
        {
            expr.kind = ExprKind::Constant(no);
        }
        ExprKind::If(parts) if matches!(parts[0].kind, ExprKind::Constant(id) if id == no) => {
            *expr = take(&mut parts[2]);
        }
        _ => {}
    }
}
