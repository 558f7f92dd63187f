//! Finds the callees of an indirect call that cost less than the call itself.
//!
//! In a tree of closures, as an interpreter or a set of combinators builds, about half of all calls
//! go to leaves: a constant, a variable. Where there are only a few sorts of leaf, a call tests for
//! them first, and they are inlined.

use super::Unit;
use crate::budget;
use crate::flow::Types;
use crate::tree::for_each_child;
use vivace_frontend::hir::{Expr, ExprKind, NodeId};

impl Unit<'_, '_> {
    pub(super) fn leaf_callees(&mut self, operator: NodeId, argument_count: usize) -> Vec<NodeId> {
        let callees = &self.targets(operator).lambdas;
        if callees.len() > budget::CALLEES_WITH_LEAVES {
            return Vec::new();
        }
        let mut leaves = callees.clone();
        leaves.retain(|lambda| {
            let procedure = &self.procedures[lambda];
            let clause = procedure.clause_for(argument_count);
            !procedure.is_library && clause.is_some_and(|clause| clause.is_leaf)
        });
        if leaves.len() > budget::DISPATCHED_LEAVES { Vec::new() } else { leaves }
    }
}

pub fn is_leaf(body: &Expr, types: &Types) -> bool {
    let mut room = budget::LEAF_PROCEDURE;
    !types.kinds(body.id).is_empty() && fits_without_calls(body, types, &mut room)
}

/// What only reports an error takes no room.
fn fits_without_calls(expr: &Expr, types: &Types, room: &mut usize) -> bool {
    if types.kinds(expr.id).is_empty() {
        return true;
    }
    if *room == 0 || matches!(expr.kind, ExprKind::Call(..) | ExprKind::Lambda(_)) {
        return false;
    }
    *room -= 1;
    let mut fits = true;
    for_each_child(expr, &mut |child| fits = fits && fits_without_calls(child, types, room));
    fits
}
