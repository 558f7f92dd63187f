//! Regions: gives back what a loop iteration or a call has allocated, as soon as it ends.
//!
//! A region is the part of the nursery above a mark, so data of any size and shape goes into it at
//! no cost, and releasing it is one store. That is safe if nothing older points into it and none of
//! the values that it hands on do. The second is tested at the release. For the first, the heap has
//! an *epoch* that changes at each collection and at each store that might break the rule, and a
//! region is released only in the epoch in which it began; otherwise the collector gets it, as
//! ever.
//!
//! A store into scratch data leaves the epoch alone if the object lies above the innermost mark.
//!
//! So safety rests only on `stores` finding every such store. The rest chooses where a release is
//! likely to succeed. The cost is the total size of the loops.

mod ages;
mod place;
mod stores;
mod trace;

use super::clean::clean;
use crate::activity;
use crate::context::Context;
use crate::mir::{
    BlockId, CallGraph, Callee, CalleeMarks, Cfg, Function, FunctionId, Heat, Inst, Op, Program,
    Value,
};
use crate::strategy::Strategy;
use ages::Summaries;
use place::{Loop, Placer};
use rustc_hash::FxHashSet;
use stores::{Hazard, Place};
use vivace_frontend::hir::{Effect, Kinds};

/// The kinds that are seldom a pointer.
pub const PLAIN: Kinds = Kinds::IMMEDIATE.union(Kinds::NUMBER).union(Kinds::SYMBOL);

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    let hot_calls = CallGraph::new(program, |id| hot_callees(&program.functions[id]));
    let doing = |is_wanted: fn(Op) -> bool| {
        let does = |&id: &FunctionId| {
            let mut hot =
                program.functions[id].blocks.values().filter(|block| block.heat == Heat::Hot);
            hot.any(|block| block.insts.iter().any(|inst| is_wanted(inst.op)))
        };
        hot_calls.callers_of(reachable.iter().copied().filter(does))
    };
    let facts = Facts {
        allocates: doing(is_allocation),
        may_allocate_much: doing(may_be_large),
        summaries: Summaries::new(program, &hot_calls),
        cycles: hot_calls.cycles().0,
        is_eager: cx.follows(Strategy::EagerRegions),
    };

    // Code that can run inside a region, and does not report its stores yet.
    let mut entered = Vec::new();
    let mut plans = Vec::new();
    for &id in &reachable {
        let plan = facts.plan(program, id);
        entered.extend(&plan.callees);
        plans.push((id, plan));
    }
    let inside = facts.running_inside(program, entered);
    for (id, plan) in plans.iter_mut().filter(|(id, _)| inside.contains(id)) {
        let (function, summaries) = (&program.functions[*id], &facts.summaries);
        let all: Vec<_> = function.blocks.keys().collect();
        plan.hazards.extend(stores::hazards(
            program,
            function,
            &all,
            summaries,
            &summaries.of_function(program, *id),
        ));
    }
    let placer = Placer::new(program, &plans);
    for (id, plan) in plans {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        if !(plan.loops.is_empty() && plan.calls.is_empty() && plan.hazards.is_empty()) {
            let function = &mut program.functions[id];
            placer.apply(function, plan, cx);
            clean(id, function, cx);
        }
    }
    if cx.follows(Strategy::TraceRegions) {
        trace::report_releases(program);
    }
}

fn hot_callees(function: &Function) -> Vec<Callee> {
    let hot = function.blocks.values().filter(|block| block.heat == Heat::Hot);
    hot.flat_map(|block| block.calls()).map(|(callee, _)| callee).collect()
}

fn is_allocation(op: Op) -> bool {
    match op {
        Op::Primitive(primitive) => primitive.signature().effect == Effect::Allocates,
        _ => matches!(op, Op::Make(_)),
    }
}

fn may_be_large(op: Op) -> bool {
    is_allocation(op) && !matches!(op, Op::Make(_))
}

/// Whether a hot one of the blocks has such an instruction, or calls something that is marked.
fn usually(
    function: &Function,
    blocks: &[BlockId],
    is_wanted: fn(Op) -> bool,
    marks: &CalleeMarks,
) -> bool {
    let blocks = blocks.iter().map(|&block| &function.blocks[block]);
    let mut ops = blocks
        .filter(|block| block.heat == Heat::Hot)
        .flat_map(|block| &block.insts)
        .map(|inst| inst.op);
    ops.any(|op| is_wanted(op) || op.callee().is_some_and(|callee| marks.has(callee)))
}

struct Facts {
    allocates: CalleeMarks,
    may_allocate_much: CalleeMarks,
    /// A call of what `retains` ends the epoch.
    summaries: Summaries,
    cycles: Vec<Option<usize>>,
    /// Whether to try a region even where what it hands on is likely to point into it.
    is_eager: bool,
}

#[derive(Default)]
struct Plan {
    /// Each before those inside it.
    loops: Vec<Loop>,
    calls: Vec<Place>,
    hazards: Vec<(Place, Hazard)>,
    /// What is called from within those regions.
    callees: Vec<Callee>,
}

impl Facts {
    fn plan(&self, program: &Program, id: FunctionId) -> Plan {
        let function = &program.functions[id];
        let cfg = Cfg::new(function);
        let depths = cfg.loop_depths();
        let mut plan = Plan::default();
        let mut covered = FxHashSet::default();
        for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
            let (latches, body) = (cfg.latches(header), cfg.loop_body(header));
            if !cfg.has_one_entry(&body) || !self.suits_loop(function, &body, &latches) {
                continue;
            }
            let ages = self.summaries.of_loop(function, &cfg, &depths, &body);
            // A recursive call would end the epoch, in nearly every iteration that allocates.
            let is_recursive = self.cycles[id.as_u32() as usize].is_some();
            let ends_epoch = is_recursive && self.summaries.retains(Callee::Direct(id));
            if !ages.retains() && !ends_epoch {
                let calls = body.iter().flat_map(|&block| function.blocks[block].calls());
                plan.callees.extend(calls.map(|(callee, _)| callee));
                plan.hazards.extend(stores::hazards(
                    program,
                    function,
                    &body,
                    &self.summaries,
                    &ages,
                ));
                covered.extend(body.iter().copied());
                let may_allocate_much =
                    usually(function, &body, may_be_large, &self.may_allocate_much);
                plan.loops.push(Loop { body, latches, may_allocate_much });
            }
        }
        for (block_id, block) in &function.blocks {
            for (index, inst) in block.insts.iter().enumerate() {
                if block.heat == Heat::Hot
                    && !covered.contains(&block_id)
                    && self.suits_call(id, function, inst)
                {
                    plan.calls.push((block_id, index));
                    plan.callees.extend(inst.op.callee());
                }
            }
        }
        plan
    }

    /// It allocates, and does not seem to carry what it made into the next iteration.
    fn suits_loop(&self, function: &Function, body: &[BlockId], latches: &[BlockId]) -> bool {
        let blocks = || body.iter().map(|&block| &function.blocks[block]);
        let is_load = |inst: &&Inst| matches!(inst.op, Op::Load(..));
        let loaded =
            blocks().flat_map(|block| &block.insts).filter(is_load).map(|inst| inst.result);
        let old: FxHashSet<_> =
            loaded.chain(function.blocks[body[0]].params.iter().copied()).collect();
        let is_unlikely = |value: &Value| {
            function.is_literal(*value)
                || PLAIN.contains(function.values[*value].kinds)
                || old.contains(value)
        };
        let mut carried =
            latches.iter().flat_map(|&latch| function.blocks[latch].terminator.operands());
        usually(function, body, is_allocation, &self.allocates)
            && (self.is_eager || carried.all(is_unlikely))
    }

    fn suits_call(&self, caller: FunctionId, function: &Function, inst: &Inst) -> bool {
        let Some(callee) = inst.op.callee() else { return false };
        let cycle = |id: FunctionId| self.cycles[id.as_u32() as usize];
        let is_recursive = cycle(caller).is_some()
            && callee.function().is_none_or(|id| cycle(id) == cycle(caller));
        let result = function.values[inst.result].kinds;
        self.allocates.has(callee)
            && !self.summaries.stores_into_older(callee)
            && !is_recursive
            && !result.is_empty()
            && (self.is_eager || PLAIN.contains(result))
    }

    fn running_inside(&self, program: &Program, mut pending: Vec<Callee>) -> FxHashSet<FunctionId> {
        let (mut inside, mut seen_sets) = (FxHashSet::default(), FxHashSet::default());
        while let Some(callee) = pending.pop() {
            match callee {
                _ if self.summaries.retains(callee) => {}
                Callee::Direct(id) if inside.insert(id) => {
                    pending.extend(program.functions[id].calls().map(|(callee, _)| callee));
                }
                Callee::Indirect(set) if seen_sets.insert(set) => {
                    pending.extend(
                        program.callee_sets[set].iter().map(|&entry| Callee::Direct(entry)),
                    );
                }
                _ => {}
            }
        }
        inside
    }
}
