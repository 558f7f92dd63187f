//! Removes jumps to jumps and to returns, and the parameters that `roots` added in vain.
//!
//! It runs late because earlier passes want the merges that it takes out: each is a place where
//! copies of code can join again. A loop keeps its header. Linear in the program.

use super::clean::clean;
use crate::activity;
use crate::context::Context;
use crate::mir::{Block, Cfg, Function, Program, Terminator, Value};
use cranelift_entity::SecondaryMap;

pub fn run(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        clean(id, function, cx);
        while bypass_empty_blocks(function) {
            clean(id, function, cx);
        }
    }
}

/// Says whether there was one. Later blocks come first, so a chain collapses in one sweep.
fn bypass_empty_blocks(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let is_used_elsewhere = used_outside_their_blocks(function);
    let mut has_changed = false;
    for &id in cfg.order.iter().rev() {
        let Terminator::Jump(target, ref arguments) = function.blocks[id].terminator else {
            continue;
        };
        let Block { params, insts, terminator, .. } = &function.blocks[target];
        if insts.is_empty()
            && matches!(terminator, Terminator::Jump(..) | Terminator::Return(_))
            && !cfg.is_loop_header(target)
            && !params.iter().any(|&param| is_used_elsewhere[param])
        {
            let mut onward = terminator.clone();
            for operand in onward.operands_mut() {
                let index = params.iter().position(|param| param == operand);
                *operand = index.map_or(*operand, |index| arguments[index]);
            }
            function.blocks[id].terminator = onward;
            has_changed = true;
        }
    }
    has_changed
}

fn used_outside_their_blocks(function: &Function) -> SecondaryMap<Value, bool> {
    let mut homes = SecondaryMap::new();
    for (id, block) in &function.blocks {
        block.params.iter().for_each(|&param| homes[param] = Some(id));
    }
    let mut is_used = SecondaryMap::new();
    for (id, block) in &function.blocks {
        block.uses().for_each(|value| is_used[value] |= homes[value] != Some(id));
    }
    is_used
}
