//! Regions: gives back what a loop iteration or a call has allocated, as soon as it ends.
//!
//! A region is the part of the nursery above a mark, so data of any size and shape goes into it at no
//! cost, and releasing it is one store. That is safe if nothing older points into it and none of the
//! values that it hands on do. The second is tested at the release. For the first, the heap has an
//! *epoch* that changes at each collection and at each store that might break the rule, and a region
//! is released only in the epoch in which it began; otherwise the collector gets it, as ever.
//!
//! So safety rests only on `stores` finding every such store. The rest chooses where a release is
//! likely to succeed. The cost is the total size of the loops.

mod stores;
mod trace;

use super::clean::clean;
use crate::context::Context;
use crate::mir::{
    BlockId, CallGraph, Callee, CalleeMarks, Cfg, Function, FunctionId, Heat, Inst, Op, Program,
    Value,
};
use crate::remark::{Label, Outcome};
use crate::strategy::Strategy;
use rustc_hash::FxHashSet;
use stores::{Hazard, Place};
use vivace_frontend::hir::{Effect, Kinds};

/// The kinds that are seldom a pointer.
const PLAIN: Kinds = Kinds::IMMEDIATE.union(Kinds::NUMBER);

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    let hot_calls = CallGraph::new(program, |id| hot_callees(&program.functions[id]));
    let allocates_itself = |&id: &FunctionId| {
        let mut hot = program.functions[id].blocks.values().filter(|block| block.heat == Heat::Hot);
        hot.any(|block| block.insts.iter().any(|inst| is_allocation(inst.op)))
    };
    let facts = Facts {
        allocates: hot_calls.callers_of(reachable.iter().copied().filter(allocates_itself)),
        retains: stores::retaining(program, &hot_calls),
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
    for (id, mut plan) in plans {
        if inside.contains(&id) {
            let function = &program.functions[id];
            let all: Vec<_> = function.blocks.keys().collect();
            plan.hazards.extend(stores::hazards(program, function, &all, Some(&facts.retains)));
        }
        if !(plan.loops.is_empty() && plan.calls.is_empty() && plan.hazards.is_empty()) {
            let function = &mut program.functions[id];
            apply(function, plan, cx);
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

struct Facts {
    allocates: CalleeMarks,
    /// What usually stores a pointer into an older object. A call of one ends the epoch.
    retains: CalleeMarks,
    cycles: Vec<Option<usize>>,
    /// Whether to try a region even where what it hands on is likely to point into it.
    is_eager: bool,
}

#[derive(Default)]
struct Plan {
    /// Each header, with the blocks that jump back to it.
    loops: Vec<(BlockId, Vec<BlockId>)>,
    calls: Vec<Place>,
    hazards: Vec<(Place, Hazard)>,
    /// What is called from within those regions.
    callees: Vec<Callee>,
}

impl Facts {
    fn plan(&self, program: &Program, id: FunctionId) -> Plan {
        let function = &program.functions[id];
        let cfg = Cfg::new(function);
        let mut plan = Plan::default();
        let mut covered = FxHashSet::default();
        for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
            let (latches, body) = (cfg.latches(header), cfg.loop_body(header));
            let hazards = stores::hazards(program, function, &body, Some(&self.retains));
            if cfg.has_one_entry(&body)
                && self.suits_loop(function, &body, &latches)
                && !stores::any_is_usual(function, &hazards)
            {
                let calls = body.iter().flat_map(|&block| function.blocks[block].calls());
                plan.callees.extend(calls.map(|(callee, _)| callee));
                plan.hazards.extend(hazards);
                plan.loops.push((header, latches));
                covered.extend(body);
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
        let allocates = |inst: &&Inst| {
            is_allocation(inst.op)
                || inst.op.callee().is_some_and(|callee| self.allocates.has(callee))
        };
        let mut hot_insts =
            blocks().filter(|block| block.heat == Heat::Hot).flat_map(|block| &block.insts);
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
        hot_insts.any(|inst| allocates(&inst)) && (self.is_eager || carried.all(is_unlikely))
    }

    fn suits_call(&self, caller: FunctionId, function: &Function, inst: &Inst) -> bool {
        let Some(callee) = inst.op.callee() else { return false };
        let cycle = |id: FunctionId| self.cycles[id.as_u32() as usize];
        let is_recursive = cycle(caller).is_some()
            && callee.function().is_none_or(|id| cycle(id) == cycle(caller));
        let result = function.values[inst.result].kinds;
        self.allocates.has(callee)
            && !self.retains.has(callee)
            && !is_recursive
            && !result.is_empty()
            && (self.is_eager || PLAIN.contains(result))
    }

    fn running_inside(&self, program: &Program, mut pending: Vec<Callee>) -> FxHashSet<FunctionId> {
        let (mut inside, mut seen_sets) = (FxHashSet::default(), FxHashSet::default());
        while let Some(callee) = pending.pop() {
            match callee {
                _ if self.retains.has(callee) => {}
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

fn apply(function: &mut Function, mut plan: Plan, cx: &mut Context) {
    // Each instruction goes before the one that now has its place.
    let mut insertions = Vec::new();
    let mut insert = |function: &mut Function, place: Place, op: Op, operands: &[Value]| {
        let result = function.add_value(Kinds::FIXNUM);
        insertions.push((place, Inst::new(result, op, operands, function.origin)));
        result
    };
    for (header, latches) in plan.loops {
        cx.remark(
            Label::Idyn3,
            Outcome::Done,
            function.origin,
            |_| "what each iteration of a loop allocates is given back at its end",
        );
        let start = [Op::RegionMark, Op::Epoch].map(|op| insert(function, (header, 0), op, &[]));
        for latch in latches {
            let operands = [&start, function.blocks[latch].terminator.operands()].concat();
            let end = (latch, function.blocks[latch].insts.len());
            insert(function, end, Op::ReleaseRegion, &operands);
        }
    }
    for (block, index) in plan.calls {
        let Inst { result, origin, .. } = function.blocks[block].insts[index];
        cx.remark(
            Label::Idyn3,
            Outcome::Done,
            origin,
            |_| "what the call allocates is given back when it returns",
        );
        let [mark, epoch] =
            [Op::RegionMark, Op::Epoch].map(|op| insert(function, (block, index), op, &[]));
        insert(function, (block, index + 1), Op::ReleaseRegion, &[mark, epoch, result]);
    }
    // Last, so that no region starts between a hazard and its report.
    plan.hazards.sort_by_key(|&(place, _)| place);
    plan.hazards.dedup_by_key(|&mut (place, _)| place);
    for (place, hazard) in plan.hazards {
        match hazard {
            Hazard::Stores(value) => insert(function, place, Op::EndEpochIfYoung, &[value]),
            Hazard::Unknown => insert(function, place, Op::EndEpoch, &[]),
        };
    }
    insertions.sort_by_key(|&(place, _)| place);
    for ((block, index), inst) in insertions.into_iter().rev() {
        function.blocks[block].insts.insert(index, inst);
    }
}
