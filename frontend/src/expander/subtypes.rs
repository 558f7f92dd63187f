//! Makes the operations on a record type accept its subtypes, once all of them are known.
//!
//! HIR has no inheritance. A subtype starts with its parent's fields, so an operation on the parent
//! becomes a choice among the same operation on each type. Flow analysis prunes it at each site.

use super::record::Layouts;
use crate::hir::{
    Constant, Expr, ExprKind, Operation, Program, RecordId, Statement, Tables, Variable,
    traversal::{for_each_child_mut, for_each_in_statement_mut},
};
use rustc_hash::FxHashMap;
use std::iter::successors;

type Descendants = FxHashMap<RecordId, Vec<RecordId>>;

pub fn admit_subtypes(Program { statements, tables }: &mut Program, layouts: &Layouts) {
    let mut descendants = Descendants::default();
    for (record, layout) in layouts.iter() {
        for ancestor in successors(layout.parent, |&ancestor| layouts[ancestor].parent) {
            descendants.entry(ancestor).or_default().push(record);
        }
    }
    for statement in statements {
        for_each_in_statement_mut(statement, &mut |expr| rewrite(expr, &descendants, tables));
    }
}

fn rewrite(expr: &mut Expr, descendants: &Descendants, tables: &mut Tables) {
    for_each_child_mut(expr, &mut |child| rewrite(child, descendants, tables));
    let ExprKind::Operation(operation, operands) = &mut expr.kind else { return };
    let (Operation::IsRecord(record)
    | Operation::RecordRef(record, _)
    | Operation::RecordSet(record, _)) = *operation
    else {
        return;
    };
    let Some(subtypes) = descendants.get(&record) else { return };

    let node = |kind| Expr::new(kind, expr.origin);
    let mut bindings = Vec::new();
    for operand in operands.iter_mut() {
        let name = "operand".into();
        let temporary = tables.variables.push(Variable { name, origin: operand.origin });
        let reference = Expr::variable(temporary, operand.origin);
        bindings.push(Statement::Bind(temporary, std::mem::replace(operand, reference)));
    }
    let apply = |operation| ExprKind::Operation(operation, operands.clone());
    // The parent's own operation comes last, and reports a value of any other type.
    let mut choice = node(apply(*operation));
    for &subtype in subtypes {
        let test = ExprKind::Operation(Operation::IsRecord(subtype), vec![operands[0].clone()]);
        let on_subtype = match *operation {
            Operation::RecordRef(_, field) => apply(Operation::RecordRef(subtype, field)),
            Operation::RecordSet(_, field) => apply(Operation::RecordSet(subtype, field)),
            _ => ExprKind::Constant(tables.constants.add(Constant::Boolean(true))),
        };
        choice = node(ExprKind::If(Box::new([node(test), node(on_subtype), choice])));
    }
    expr.kind = ExprKind::Block(bindings, Box::new(choice));
}
