//! Inserts the instructions that open and release regions, and those that report hazards.
//!
//! A store into scratch data is tested against a global that holds the innermost mark. Only a
//! region in which such a store can run sets it. If the global is left too high, a store is merely
//! taken for a hazard.

use super::Plan;
use super::stores::{Hazard, Place};
use crate::context::Context;
use crate::mir::{
    BlockId, CallGraph, CalleeMarks, Function, FunctionId, Global, GlobalId, Inst, Literal, Op,
    Program, Value,
};
use crate::remark::{Label, Outcome};
use rustc_hash::FxHashSet;
use vivace_frontend::hir::Kinds;

pub struct Loop {
    /// Its header first.
    pub body: Vec<BlockId>,
    pub latches: Vec<BlockId>,
    pub may_allocate_much: bool,
}

pub struct Placer {
    innermost_mark: GlobalId,
    /// What can store into scratch data.
    tests_mark: CalleeMarks,
}

/// Each instruction goes before the one that now has its place.
struct Insertions<'f> {
    function: &'f mut Function,
    insts: Vec<(Place, Inst)>,
}

impl Placer {
    pub fn new(program: &mut Program, plans: &[(FunctionId, Plan)]) -> Self {
        let testers = plans.iter().filter(|(_, plan)| testing_blocks(plan).next().is_some());
        let tests_mark = CallGraph::of_all_calls(program).callers_of(testers.map(|&(id, _)| id));
        let global = Global { name: "innermost-mark".into(), initial: Literal::Fixnum(0) };
        Self { innermost_mark: program.globals.push(global), tests_mark }
    }

    pub fn apply(&self, function: &mut Function, mut plan: Plan, cx: &mut Context) {
        let testing: FxHashSet<_> = testing_blocks(&plan).collect();
        let mut insertions = Insertions { function, insts: Vec::new() };
        // Where one edge leaves several loops, the outermost restores the mark last.
        for region in plan.loops.iter().rev() {
            self.around_loop(&mut insertions, region, &testing, cx);
        }
        for &call in &plan.calls {
            self.around_call(&mut insertions, call, cx);
        }
        // Last, so that no region starts between a hazard and its report.
        plan.hazards.sort_unstable();
        plan.hazards.dedup_by_key(|&mut (place, _)| place);
        for (place, hazard) in plan.hazards {
            match hazard {
                Hazard::Unknown => insertions.add(place, Op::EndEpoch, &[]),
                Hazard::Stores(value) => insertions.add(place, Op::EndEpochIfYoung, &[value]),
                Hazard::IntoScratch { object, value } => {
                    let mark = insertions.add(place, Op::GlobalRef(self.innermost_mark), &[]);
                    let operands: Vec<_> = [object, mark].into_iter().chain(value).collect();
                    insertions.add(place, Op::EndEpochIfOlder, &operands)
                }
            };
        }
        insertions.finish();
    }

    fn around_loop(
        &self,
        insertions: &mut Insertions,
        region: &Loop,
        testing: &FxHashSet<BlockId>,
        cx: &mut Context,
    ) {
        let blocks = &insertions.function.blocks;
        let body = || region.body.iter().map(|&block| &blocks[block]);
        let tests_mark = region.body.iter().any(|block| testing.contains(block))
            || body()
                .flat_map(|block| block.calls())
                .any(|(callee, _)| self.tests_mark.has(callee));
        let inside: FxHashSet<_> = region.body.iter().collect();
        let successors = body().flat_map(|block| block.terminator.successors());
        let exits: Vec<_> =
            successors.filter(|next| !inside.contains(next)).map(|&next| (next, 0)).collect();
        let ends: Vec<_> =
            region.latches.iter().map(|&latch| (latch, blocks[latch].insts.len())).collect();
        let test = body().find_map(|block| block.terminator.origin());
        cx.remark(
            Label::Idyn3,
            Outcome::Done,
            test.unwrap_or(insertions.function.origin),
            |_| "what each iteration of the loop allocates is given back at its end",
        );

        let header = (region.body[0], 0);
        let start = [Op::RegionMark, Op::Epoch].map(|op| insertions.add(header, op, &[]));
        if region.may_allocate_much {
            insertions.add(header, Op::ExpectScratch, &[]);
        }
        if tests_mark {
            self.publish(insertions, start[0], header, ends.iter().chain(&exits));
        }
        for end in ends {
            let operands =
                [&start, insertions.function.blocks[end.0].terminator.operands()].concat();
            insertions.add(end, Op::ReleaseRegion, &operands);
        }
    }

    fn around_call(&self, insertions: &mut Insertions, call: Place, cx: &mut Context) {
        let Inst { result, origin, op, .. } = insertions.function.blocks[call.0].insts[call.1];
        cx.remark(
            Label::Idyn3,
            Outcome::Done,
            origin,
            |_| "what the call allocates is given back when it returns",
        );
        let after = (call.0, call.1 + 1);
        let [mark, epoch] = [Op::RegionMark, Op::Epoch].map(|op| insertions.add(call, op, &[]));
        if op.callee().is_some_and(|callee| self.tests_mark.has(callee)) {
            self.publish(insertions, mark, call, [&after]);
        }
        insertions.add(after, Op::ReleaseRegion, &[mark, epoch, result]);
    }

    /// Makes `mark` the innermost from `start` to each of `ends`.
    fn publish<'p>(
        &self,
        insertions: &mut Insertions,
        mark: Value,
        start: Place,
        ends: impl IntoIterator<Item = &'p Place>,
    ) {
        let outer = insertions.add(start, Op::GlobalRef(self.innermost_mark), &[]);
        insertions.add(start, Op::GlobalSet(self.innermost_mark), &[mark]);
        for &end in ends {
            insertions.add(end, Op::GlobalSet(self.innermost_mark), &[outer]);
        }
    }
}

fn testing_blocks(plan: &Plan) -> impl Iterator<Item = BlockId> {
    let tests =
        plan.hazards.iter().filter(|(_, hazard)| matches!(hazard, Hazard::IntoScratch { .. }));
    tests.map(|&((block, _), _)| block)
}

impl Insertions<'_> {
    fn add(&mut self, place: Place, op: Op, operands: &[Value]) -> Value {
        let result = self.function.add_value(Kinds::FIXNUM);
        self.insts.push((place, Inst::new(result, op, operands, self.function.origin)));
        result
    }

    fn finish(mut self) {
        self.insts.sort_by_key(|&(place, _)| place);
        for ((block, index), inst) in self.insts.into_iter().rev() {
            self.function.blocks[block].insts.insert(index, inst);
        }
    }
}
