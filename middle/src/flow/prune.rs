//! Removes the branches, clause bodies and library definitions that the analysis never entered.

use super::Types;
use super::graph::{NEVER, SiteKind};
use crate::tree::{COLD, for_each_child_mut, for_each_in_statement_mut, take};
use vivace_frontend::hir::{Expr, ExprKind, Kinds, Program, Statement};

pub fn run(program: &mut Program, types: &Types) {
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| prune(expr, types));
    }
}

fn prune(expr: &mut Expr, types: &Types) {
    match &mut expr.kind {
        ExprKind::If(parts) => {
            let tested = types.kinds(parts[0].id);
            let live = match (tested.intersects(!Kinds::FALSE), tested.contains(Kinds::FALSE)) {
                (true, true) => None,
                (true, false) => Some(take(&mut parts[1])),
                (false, true) => Some(take(&mut parts[2])),
                (false, false) => Some(unreachable_at(&parts[0])),
            };
            if let Some(branch) = live {
                let test = Statement::Evaluate(take(&mut parts[0]));
                expr.kind = ExprKind::Block(vec![test], Box::new(branch));
            }
        }
        ExprKind::Lambda(lambda) => {
            let graph = &types.graph;
            let site = graph.nodes[expr.id].value.sites.first().map(|&site| &graph.sites[site]);
            for (index, clause) in lambda.clauses.iter_mut().enumerate() {
                let is_live = matches!(site.map(|site| &site.kind),
                    Some(SiteKind::Procedure { clauses, .. }) if graph.sections[clauses[index].body].is_live);
                if !is_live {
                    clause.body = unreachable_at(&clause.body);
                }
            }
        }
        _ => {}
    }
    for_each_child_mut(expr, &mut |child| prune(child, types));
}

/// An expression with no value, after which lowering emits nothing.
fn unreachable_at(expr: &Expr) -> Expr {
    Expr { kind: ExprKind::Operation(COLD, Vec::new()), origin: expr.origin, id: NEVER }
}
