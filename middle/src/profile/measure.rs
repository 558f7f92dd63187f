//! Turns the counters of a finished run into counts by opcode, procedure and place.

use super::{Counters, Counts, Point, Profile, Site};
use crate::mir::print::Spelling;
use crate::mir::{
    BlockId, Cfg, Check, Cost, ENTRY, Function, FunctionId, Inst, Op, Program, Role, Terminator,
};
use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;
use vivace_frontend::source::{Origin, ProcedureId, SourceMap, Span};

#[derive(Default)]
pub struct Measurement {
    pub total: Counts,
    pub opcodes: BTreeMap<String, u64>,
    pub checks: BTreeMap<Check, u64>,
    pub procedures: IndexMap<Holder, Counts>,
    pub profile: Profile,
}

/// Whose code an instruction is. Inlining moves it to the caller only if it is the library's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Holder {
    User(ProcedureId),
    TopLevel,
    Library(Arc<str>),
}

impl Measurement {
    /// Takes one value for each of the counters.
    pub fn new(
        program: &Program,
        sources: &SourceMap,
        counters: &Counters,
        values: &[u64],
    ) -> Self {
        let mut result = Self::default();
        let mut operations = FxHashMap::default();
        for id in program.reachable() {
            let read = |point| counters.index(id, point).map(|index| values[index]);
            Reader::new(program, sources, id, &read, &mut result, &mut operations).read_function();
        }
        // Checks tell how often a site ran only if it does nothing else: one operation has several.
        let mut busiest = FxHashMap::<Span, (bool, u64)>::default();
        for (Operation { site, is_check, .. }, times) in operations {
            let known = busiest.entry(site).or_default();
            *known = (!is_check, times).max(*known);
        }
        let profile = &mut result.profile;
        for (span, (_, times)) in busiest {
            profile.sites.entry(span).or_default().executions = times;
        }
        profile.instructions = result.total.instructions;
        let user_files = sources.files.iter().filter(|(_, file)| !file.is_builtin);
        profile.files = user_files.map(|(id, _)| id).collect();
        result
    }
}

/// What the copies of one instruction have in common.
#[derive(PartialEq, Eq, Hash)]
struct Operation {
    site: Span,
    written: Span,
    text: String,
    is_check: bool,
}

/// An instruction or a terminator that ran.
struct Step {
    text: String,
    /// Absent for jumps, returns and the upkeep of roots, which count with the code before them.
    origin: Option<Origin>,
    cost: Option<Cost>,
    times: u64,
    bytes: u64,
}

struct Reader<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
    function: &'a Function,
    counter: &'a dyn Fn(Point) -> Option<u64>,
    result: &'a mut Measurement,
    operations: &'a mut FxHashMap<Operation, u64>,
    bare_edges: EntitySet<BlockId>,
    last_origin: Origin,
    /// A block that makes three pairs for one `list` has run that expression once.
    seen_in_block: FxHashSet<(Origin, String)>,
    seen_inlined_calls: FxHashSet<Origin>,
}

impl<'a> Reader<'a> {
    fn new(
        program: &'a Program,
        sources: &'a SourceMap,
        id: FunctionId,
        counter: &'a dyn Fn(Point) -> Option<u64>,
        result: &'a mut Measurement,
        operations: &'a mut FxHashMap<Operation, u64>,
    ) -> Self {
        let function = &program.functions[id];
        Self {
            program,
            sources,
            function,
            counter,
            result,
            operations,
            bare_edges: function.bare_edges(),
            last_origin: function.origin,
            seen_in_block: FxHashSet::default(),
            seen_inlined_calls: FxHashSet::default(),
        }
    }

    fn read_function(&mut self) {
        let (function, entries) = (self.function, self.times_started(ENTRY));
        if function.role == Role::Entry
            && entries > 0
            && let Some(site) = self.site(function.origin)
        {
            site.entries += entries;
        }
        let mut origins = SecondaryMap::with_default(function.origin);
        for block in Cfg::new(function).order {
            if self.times_started(block) == 0 {
                continue;
            }
            self.last_origin = origins[block];
            if !self.bare_edges.contains(block) {
                self.read_block(block);
            }
            for &next in function.blocks[block].terminator.successors() {
                origins[next] = self.last_origin;
            }
        }
    }

    fn read_block(&mut self, id: BlockId) {
        let (block, spelling) = (&self.function.blocks[id], Spelling::anonymous(self.program));
        self.seen_in_block.clear();
        let mut times = self.times_started(id);
        for inst in block.insts.iter().filter(|inst| !inst.is_annotation()) {
            let is_upkeep = matches!(inst.op, Op::RootLoad(_) | Op::RootStore(_));
            let (origin, bytes) = ((!is_upkeep).then_some(inst.origin), self.bytes(inst, times));
            self.add(Step { text: spelling.op(inst.op), origin, cost: inst.cost(), times, bytes });
            times = (self.counter)(Point::After(inst.result)).unwrap_or(times);
        }
        let text = spelling.terminator(&block.terminator);
        if let Terminator::Branch { targets, origin, .. } = block.terminator {
            let taken = targets.map(|target| self.times_started(target));
            if let Some(site) = self.site(origin).filter(|_| times > 0) {
                let sums = site.branches.entry(text.clone()).or_default();
                *sums = [sums[0] + taken[0], sums[1] + taken[1]];
            }
        }
        let cost = self.function.terminator_cost(id, self.sources).map(|(cost, _)| cost);
        self.add(Step { text, origin: block.terminator.origin(), cost, times, bytes: 0 });
    }

    fn times_started(&self, block: BlockId) -> u64 {
        (self.counter)(Point::Start(block)).expect("every block has a counter")
    }

    fn bytes(&self, inst: &Inst, times: u64) -> u64 {
        let Program { records, target, .. } = self.program;
        match inst.op {
            Op::Make(shape) => times * shape.bytes(inst.operands.len(), records, target),
            _ => (self.counter)(Point::Bytes(inst.result)).unwrap_or(0),
        }
    }

    fn add(&mut self, step: Step) {
        if step.times == 0 {
            return;
        }
        self.last_origin = step.origin.unwrap_or(self.last_origin);
        let counts = step.counts();
        self.result.total += counts;
        let opcode = step.text.split(' ').next().unwrap_or_default();
        *self.result.opcodes.entry(opcode.to_owned()).or_default() += step.times;
        if let Some(Cost::Check(check)) = step.cost {
            *self.result.checks.entry(check).or_default() += step.times;
        }
        let holder = self.holder(self.last_origin);
        *self.result.procedures.entry(holder).or_default() += counts;
        if let Some(site) = self.site(self.last_origin) {
            site.counts += counts;
        }
        if let Some(origin) = step.origin {
            self.add_executions(origin, step);
        }
    }

    fn add_executions(&mut self, origin: Origin, Step { text, cost, times, .. }: Step) {
        let sources = self.sources;
        let mut add = |origin: Origin, text, is_check| {
            if let Some(site) = sources.user_span(origin) {
                let written = sources.origins[origin].span;
                *self.operations.entry(Operation { site, written, text, is_check }).or_default() +=
                    times;
            }
        };
        // A call that was inlined ran as often as the first instruction that came of it.
        let makers = sources.origins[self.function.origin].inlined_at;
        for call in sources.calls_around(origin).skip(1) {
            if Some(call) == makers || !self.seen_inlined_calls.insert(call) {
                break;
            }
            add(call, "inlined".to_owned(), false);
        }
        if self.seen_in_block.insert((origin, text.clone())) {
            add(origin, text, matches!(cost, Some(Cost::Check(_))));
        }
    }

    fn site(&mut self, origin: Origin) -> Option<&mut Site> {
        let span = self.sources.user_span(origin)?;
        Some(self.result.profile.sites.entry(span).or_default())
    }

    fn holder(&self, origin: Origin) -> Holder {
        let sources = self.sources;
        match sources.calls_around(origin).find(|&at| sources.written_span(at).is_some()) {
            Some(at) => sources.origins[at].owner.map_or(Holder::TopLevel, Holder::User),
            None => Holder::Library(self.function.name.clone()),
        }
    }
}

impl Step {
    fn counts(&self) -> Counts {
        let mut counts =
            Counts { instructions: self.times, bytes: self.bytes, ..Counts::default() };
        match self.cost {
            Some(Cost::Box { .. }) => counts.boxes = self.times,
            Some(Cost::Allocation) => counts.allocations = self.times,
            Some(Cost::Check(_)) => counts.checks = self.times,
            Some(Cost::Call { .. } | Cost::ForeignCall) => counts.calls = self.times,
            None => {}
        }
        counts
    }
}
