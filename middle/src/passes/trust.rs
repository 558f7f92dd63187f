//! Removes the tests that have nothing on one side: those of dropped checks and trusted types.
//!
//! They stay until here so that the passes before learn from them what a check would have taught.
//! Linear in the program.

use super::clean::clean;
use crate::activity;
use crate::context::Context;
use crate::mir::{Cfg, Function, Operands, Program, Terminator};
use cranelift_entity::EntitySet;

pub fn run(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        if remove_one_sided_tests(function) {
            clean(id, function, cx);
        }
    }
}

/// Says whether there was one.
fn remove_one_sided_tests(function: &mut Function) -> bool {
    let mut leads_nowhere = EntitySet::new();
    let mut has_changed = false;
    for &id in Cfg::new(function).order.iter().rev() {
        let block = &mut function.blocks[id];
        if let Terminator::Branch { targets, .. } = block.terminator
            && let Some(side) = targets.iter().position(|&target| leads_nowhere.contains(target))
        {
            block.terminator = Terminator::Jump(targets[1 - side], Operands::new());
            has_changed = true;
        }
        let ends_nowhere = match block.terminator {
            Terminator::Jump(target, _) => leads_nowhere.contains(target),
            Terminator::Unreachable => true,
            _ => false,
        };
        if ends_nowhere && block.insts.iter().all(|inst| inst.op.is_removable()) {
            leads_nowhere.insert(id);
        }
    }
    has_changed
}
