//! Tidies a function, so that the passes that build code need not.
//!
//! Turns self tail calls into jumps, and removes unreachable blocks, parameters that always receive
//! one value, tests that the operand's kinds settle, unused values and needless jumps. Blocks and
//! values are then renumbered in reverse postorder. Linear, times the depth of nested loops.

use crate::activity;
use crate::context::Context;
use crate::mir::{
    Block, BlockId, Callee, Cfg, ENTRY, Function, FunctionId, Heat, Operands, Program, Terminator,
    Test, Value,
};
use crate::remark::{Label, Note, Outcome};
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        clean(id, &mut program.functions[id], cx);
    }
}

pub fn clean(id: FunctionId, function: &mut Function, cx: &mut Context) {
    loop_self_tail_calls(id, function, cx);
    share_literals(function);
    let mut cfg;
    loop {
        cfg = Cfg::new(function);
        replace_trivial_params(function, &cfg);
        if !settle_tests(function, &cfg) {
            break;
        }
    }
    remove_unused(function, &cfg);
    merge_blocks(function, &cfg);
    renumber(function);
    cool_approaches(function);
}

/// A block that does nothing but lead to cold ones is cold, so that the branch to it knows.
fn cool_approaches(function: &mut Function) {
    for id in function.blocks.keys().rev() {
        let block = &function.blocks[id];
        let hottest =
            block.terminator.successors().iter().map(|&next| function.blocks[next].heat).min();
        if hottest == Some(Heat::Cold) && block.calls().next().is_none() && id != ENTRY {
            function.blocks[id].heat = Heat::Cold;
        }
    }
}

fn loop_self_tail_calls(id: FunctionId, function: &mut Function, cx: &mut Context) {
    let is_loop = |block: &Block, cx: &mut Context| match block.terminator {
        Terminator::TailCall { callee, origin, .. } if callee == Callee::Direct(id) => {
            may_become_loop(origin, cx)
        }
        _ => false,
    };
    if !function.blocks.values().any(|block| is_loop(block, cx)) {
        return;
    }
    let header = function.split_block(ENTRY, 0);
    let params = std::mem::take(&mut function.blocks[ENTRY].params);
    let received: Vec<_> = params.iter().map(|&param| function.add_value_like(param)).collect();
    function.blocks[header].params = params;
    function.blocks[ENTRY].terminator = Terminator::Jump(header, received.as_slice().into());
    function.blocks[ENTRY].params = received;
    for block in function.blocks.values_mut() {
        if is_loop(block, cx)
            && let Terminator::TailCall { operands, origin, .. } = &mut block.terminator
        {
            cx.remark(
                Label::Merg1,
                Outcome::Done,
                *origin,
                |_| "the tail call is a jump to the start of its own procedure",
            );
            block.terminator = Terminator::Jump(header, std::mem::take(operands));
        }
    }
}

fn may_become_loop(call: Origin, cx: &mut Context) -> bool {
    let is_notinline = cx.is_notinline(call);
    if is_notinline {
        cx.remark(Label::Mnot2, Outcome::Missed, call, |_| {
            Note::new("the call is a jump but not a loop, as its procedure is declared `notinline`")
                .help("remove the declaration")
        });
    }
    !is_notinline
}

fn share_literals(function: &mut Function) {
    let mut shared = FxHashMap::default();
    for value in function.blocks.values_mut().flat_map(Block::uses_mut) {
        if let Some(literal) = function.values[*value].literal {
            *value = *shared.entry(literal).or_insert(*value);
        }
    }
}

/// Assumes that a parameter stands for what its forward edges pass, until a back edge disagrees.
/// Unlike removing one parameter at a time, this also sees through irreducible loops.
fn replace_trivial_params(function: &mut Function, cfg: &Cfg) {
    let mut varying = EntitySet::new();
    let mut sources = SecondaryMap::<Value, Option<Value>>::new();
    let mut must_retry = true;
    while std::mem::take(&mut must_retry) {
        sources.clear();
        for &from in &cfg.order {
            let Terminator::Jump(to, arguments) = &function.blocks[from].terminator else {
                continue;
            };
            for (&param, &argument) in function.blocks[*to].params.iter().zip(arguments) {
                let source = sources[argument].unwrap_or(argument);
                if varying.contains(param) || source == param {
                    continue;
                }
                if *sources[param].get_or_insert(source) != source {
                    varying.insert(param);
                    sources[param] = None;
                    must_retry |= cfg.is_back_edge(from, *to);
                }
            }
        }
    }
    for value in function.blocks.values_mut().flat_map(Block::uses_mut) {
        *value = sources[*value].unwrap_or(*value);
    }
    for (param, source) in sources.iter().filter_map(|(param, source)| Some((param, (*source)?))) {
        function.name_value(source, function.values[param].variable);
    }
    retain_params(function, cfg, |param| varying.contains(param));
}

/// Says whether any branch became a jump.
fn settle_tests(function: &mut Function, cfg: &Cfg) -> bool {
    let mut has_changed = false;
    for &id in &cfg.order {
        let terminator = &mut function.blocks[id].terminator;
        let Terminator::Branch { test: Test::Is { yes, no }, operands, targets, .. } = terminator
        else {
            continue;
        };
        let kinds = function.values[operands[0]].kinds;
        let taken = match (kinds.intersects(*yes), kinds.intersects(*no)) {
            (true, true) => continue,
            (true, false) => targets[0],
            (false, _) => targets[1],
        };
        *terminator = Terminator::Jump(taken, Operands::new());
        has_changed = true;
    }
    has_changed
}

fn remove_unused(function: &mut Function, cfg: &Cfg) {
    enum Definition {
        Param(BlockId, usize),
        Inst(BlockId, usize),
    }
    let mut definitions: Vec<_> = function.values.keys().map(|_| None).collect();
    let mut pending = Vec::new();
    for &id in &cfg.order {
        let block = &function.blocks[id];
        for (index, param) in block.params.iter().enumerate() {
            definitions[param.as_u32() as usize] = Some(Definition::Param(id, index));
        }
        for (index, inst) in block.insts.iter().enumerate() {
            definitions[inst.result.as_u32() as usize] = Some(Definition::Inst(id, index));
            pending.extend((!inst.op.is_removable()).then_some(inst.result));
        }
        if !matches!(block.terminator, Terminator::Jump(..)) {
            pending.extend(block.terminator.operands());
        }
    }
    let mut used = EntitySet::new();
    while let Some(value) = pending.pop() {
        used.insert(value);
        match definitions[value.as_u32() as usize].take() {
            Some(Definition::Inst(block, index)) => {
                pending.extend(&function.blocks[block].insts[index].operands);
            }
            Some(Definition::Param(block, index)) => {
                let jumps = cfg.predecessors[block].iter();
                pending
                    .extend(jumps.map(|&from| function.blocks[from].terminator.operands()[index]));
            }
            None => {}
        }
    }
    for &id in &cfg.order {
        function.blocks[id].insts.retain(|inst| used.contains(inst.result));
    }
    retain_params(function, cfg, |param| used.contains(param));
}

fn retain_params(function: &mut Function, cfg: &Cfg, keep: impl Fn(Value) -> bool) {
    for &id in &cfg.order[1..] {
        let params = std::mem::take(&mut function.blocks[id].params);
        if !params.iter().all(|&param| keep(param)) {
            for &from in &cfg.predecessors[id] {
                let mut params = params.iter();
                let arguments = function.blocks[from].terminator.jump_arguments();
                arguments.retain(|_| params.next().is_some_and(|&param| keep(param)));
            }
        }
        function.blocks[id].params = params.into_iter().filter(|&param| keep(param)).collect();
    }
}

/// Appends each block that has one predecessor, a jump, to that predecessor.
fn merge_blocks(function: &mut Function, cfg: &Cfg) {
    for &id in &cfg.order {
        while let Terminator::Jump(next, _) = function.blocks[id].terminator
            && !cfg.is_merge(next)
        {
            let next = &mut function.blocks[next];
            let (insts, heat) = (std::mem::take(&mut next.insts), next.heat);
            let terminator = std::mem::replace(&mut next.terminator, Terminator::Unreachable);
            let block = &mut function.blocks[id];
            block.insts.extend(insts);
            block.terminator = terminator;
            block.heat = block.heat.max(heat);
        }
    }
}

fn renumber(function: &mut Function) {
    let cfg = Cfg::new(function);
    let mut tidy = function.empty_copy();
    let mut names = SecondaryMap::<Value, Option<Value>>::new();
    for &id in &cfg.order {
        let mut block = std::mem::replace(&mut function.blocks[id], Block::new(Heat::Hot));
        block.for_each_value(|value| {
            *value =
                *names[*value].get_or_insert_with(|| tidy.values.push(function.values[*value]));
        });
        for target in block.terminator.successors_mut() {
            *target = BlockId::from_u32(cfg.position(*target));
        }
        tidy.blocks.push(block);
    }
    *function = tidy;
}
