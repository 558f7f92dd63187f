//! Loop versioning: gives a counted loop a copy without the checks that a guard before it covers.
//!
//! In an innermost loop with no calls, a value is *invariant*, *linear* in the counter, or neither.
//! The guard computes the invariant ones and makes their tests. A test on linear values that holds
//! at the first count and at the last holds between them, so the guard makes it at those two. If any
//! test fails, the original loop runs, and raises its error where it always would have. A copy with
//! no checks left is one that LLVM can vectorize. Linear, times the depth of nested loops.

mod guard;
mod induction;
mod shape;

use super::clean::clean;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    BlockId, Builder, Cfg, Check, Footprints, Function, Heat, Operands, Program, Terminator, Value,
};
use crate::remark::{Label, Outcome};
use crate::target::Target;
use cranelift_entity::EntitySet;
use guard::Guard;
use induction::Induction;
use rustc_hash::FxHashMap;
use shape::Loop;
use vivace_frontend::policy::Switch;

pub fn run(program: &mut Program, cx: &mut Context) {
    let footprints = Footprints::new(program);
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let loops = shape::find(function);
        if loops.is_empty() || function.merged_values() > budget::MERGED_VALUES {
            continue;
        }
        close_exits(function, &loops);
        for body in &loops {
            version(function, body, &footprints, program.target, cx);
        }
        clean(id, function, cx);
    }
}

/// Makes each exit a bare jump to code that refers to nothing in the loop, and so can serve a copy.
fn close_exits(function: &mut Function, loops: &[Loop]) {
    let mut after_exits = EntitySet::new();
    for exit in loops.iter().flat_map(|body| &body.exits) {
        let rest = function.split_block(*exit, 0);
        function.blocks[*exit].terminator = Terminator::Jump(rest, Operands::new());
        after_exits.insert(rest);
    }
    function.close_merges(|block| after_exits.contains(block));
}

fn version(
    function: &mut Function,
    body: &Loop,
    footprints: &Footprints,
    target: &Target,
    cx: &mut Context,
) {
    let induction = Induction::new(function, body, target);
    let Some((counter, test)) = induction.counter(function, body) else { return };
    let origin = function.blocks[test].terminator.origin().expect("it is a branch");
    let start = function.add_block(Heat::Hot);
    let guard = Builder::edit(function, start, origin, |builder| {
        guard::build(builder, body, &induction, counter, footprints, target)
    });
    let Some(guard) = guard else { return };
    let is_left =
        |block: &&BlockId| !guard.covered.contains(*block) && body.checks(function, **block);
    let is_free_of_checks = !body.blocks.iter().any(|block| is_left(&block));
    let is_worth_a_copy =
        guard.covers_an_index || (is_free_of_checks && body.indexes_memory(function));
    if guard.covered.is_empty() {
        function.blocks[body.header()].is_counted_loop = is_free_of_checks;
    } else if is_worth_a_copy && cx.sources.policy(origin).allows(Switch::CopyCode) {
        explain(function, &guard, cx);
        redirect_entries(function, body, start);
        let header = copy(function, body, &induction, &guard);
        function.blocks[header].is_counted_loop = is_free_of_checks;
        let arguments = function.blocks[start].params.as_slice().into();
        function.blocks[guard.end].terminator = Terminator::Jump(header, arguments);
        body.blocks.iter().for_each(|&block| function.blocks[block].heat = Heat::Rare);
    }
}

fn explain(function: &Function, guard: &Guard, cx: &mut Context) {
    for &block in &guard.covered {
        if let Terminator::Branch { check: Some(Check::Bounds), origin, .. } =
            function.blocks[block].terminator
        {
            cx.remark(
                Label::Igen4,
                Outcome::Done,
                origin,
                |_| "the loop has a copy without this bounds check, which a test before it chooses",
            );
        }
    }
}

fn redirect_entries(function: &mut Function, body: &Loop, guard: BlockId) {
    let entries = &Cfg::new(function).predecessors[body.header()];
    for &from in entries.iter().filter(|&from| !body.blocks.contains(from)) {
        function.blocks[from].terminator.successors_mut()[0] = guard;
    }
}

/// Returns the header of the copy.
fn copy(function: &mut Function, body: &Loop, induction: &Induction, guard: &Guard) -> BlockId {
    let originals = || body.blocks.iter().chain(&body.exits).copied();
    let copies: FxHashMap<_, _> =
        originals().map(|id| (id, function.add_block(Heat::Hot))).collect();
    let mut names = FxHashMap::<Value, Value>::default();
    for id in originals() {
        let mut block = function.blocks[id].clone();
        if guard.covered.contains(&id) {
            let inside = body.only_successor(function, id).expect("a covered test has one");
            block.terminator = Terminator::Jump(inside, Operands::new());
        }
        block.insts.retain(|inst| !guard.hoisted.contains_key(&inst.result));
        let results = block.insts.iter_mut().map(|inst| &mut inst.result);
        for value in block.params.iter_mut().chain(results) {
            let name = function.add_value_like(*value);
            names.insert(std::mem::replace(value, name), name);
        }
        for value in block.uses_mut() {
            let source = induction.source(*value);
            *value = *guard.hoisted.get(&source).or(names.get(&source)).unwrap_or(&source);
        }
        for target in block.terminator.successors_mut().iter_mut() {
            *target = *copies.get(target).unwrap_or(target);
        }
        function.blocks[copies[&id]] = block;
    }
    copies[&body.header()]
}
