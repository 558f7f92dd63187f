//! Guesses whether the objects that some code stores into are older than that code.
//!
//! A store into scratch data does not stand in a region's way, though it happens in a callee that
//! was handed that data. So each function is summed up by what it stores into and what it returns,
//! in terms of its parameters. Nor does a store that is made into long-lived data only now and
//! then, or of an old object. A wrong guess costs time only: such a store is tested when it runs.

use super::{PLAIN, is_allocation};
use crate::mir::{
    BlockId, CallGraph, Callee, CalleeSetId, Cfg, Function, FunctionId, Heat, Literal, Op, Program,
    Terminator, Value,
};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use std::ops::BitOr;
use vivace_frontend::hir::{Kinds, Primitive};

/// What can be stored into, or lead to something that can.
const CONTAINERS: Kinds = Kinds::PAIR
    .union(Kinds::VECTOR)
    .union(Kinds::RECORD)
    .union(Kinds::PROCEDURE)
    .union(Kinds::OPAQUE);

/// Sweeps over the functions, and over the blocks of each. A further one seldom adds anything.
const SWEEPS: usize = 2;

/// Where an object can come from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sources {
    is_old: bool,
    is_new: bool,
    /// A bit for each parameter that it can be, and for each from which it can have been read.
    params: u32,
    within_params: u32,
}

#[derive(Clone, Copy, Default)]
struct Age {
    own: Sources,
    contents: Sources,
}

#[derive(Clone, Copy, Default)]
struct Summary {
    /// The objects into which it usually stores a pointer.
    stored_into: Sources,
    result: Age,
}

pub struct Summaries {
    functions: SecondaryMap<FunctionId, Summary>,
    sets: SecondaryMap<CalleeSetId, Summary>,
    cycles: Vec<Option<usize>>,
}

/// The guesses for a whole function or for the body of a loop.
pub struct Ages<'a> {
    function: &'a Function,
    summaries: &'a Summaries,
    values: FxHashMap<Value, Age>,
    summary: Summary,
}

impl Summaries {
    pub fn new(program: &Program, hot_calls: &CallGraph) -> Self {
        let (cycles, callees_first) = hot_calls.cycles();
        let mut summaries =
            Self { functions: SecondaryMap::new(), sets: SecondaryMap::new(), cycles };
        let mut sets_of = SecondaryMap::<FunctionId, Vec<CalleeSetId>>::new();
        for (set, entries) in &program.callee_sets {
            entries.iter().for_each(|&entry| sets_of[entry].push(set));
        }
        let reachable: rustc_hash::FxHashSet<_> = program.reachable().into_iter().collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &id in callees_first.iter().filter(|id| reachable.contains(id)) {
                let known = summaries.functions[id];
                let summary = known | summaries.of_function(program, id).summary;
                has_changed |= summary.stored_into != known.stored_into;
                summaries.functions[id] = summary;
                sets_of[id]
                    .iter()
                    .for_each(|&set| summaries.sets[set] = summaries.sets[set] | summary);
            }
        }
        summaries
    }

    /// Whether it usually stores a pointer into an object that none of its callers has made.
    pub fn retains(&self, callee: Callee) -> bool {
        self.of_callee(callee).stored_into.is_old
    }

    /// Whether it usually stores a pointer into an object that was there before the call.
    pub fn stores_into_older(&self, callee: Callee) -> bool {
        self.of_callee(callee).stored_into.is_older()
    }

    pub fn of_function<'a>(&'a self, program: &'a Program, id: FunctionId) -> Ages<'a> {
        let function = &program.functions[id];
        let params =
            function.params().iter().zip(0..).map(|(&param, index)| (param, Age::of_param(index)));
        let cfg = Cfg::new(function);
        let (depths, is_recursive) = (cfg.loop_depths(), self.cycles[id.index()].is_some());
        let blocks =
            frequencies(function, &cfg, &cfg.order, |block| is_recursive || depths[block] > 0);
        self.guess(function, &blocks, params.collect())
    }

    pub fn of_loop<'a>(
        &'a self,
        function: &'a Function,
        cfg: &Cfg,
        depths: &SecondaryMap<BlockId, u32>,
        body: &[BlockId],
    ) -> Ages<'a> {
        let carried =
            function.blocks[body[0]].params.iter().map(|&param| (param, Age::of_param(0)));
        let blocks = frequencies(function, cfg, body, |block| depths[block] > depths[body[0]]);
        self.guess(function, &blocks, carried.collect())
    }

    fn guess<'a>(
        &'a self,
        function: &'a Function,
        blocks: &[(BlockId, Frequency)],
        values: FxHashMap<Value, Age>,
    ) -> Ages<'a> {
        let mut ages = Ages { function, summaries: self, values, summary: Summary::default() };
        for _ in 0..SWEEPS {
            blocks.iter().for_each(|&(block, frequency)| ages.visit(block, frequency));
        }
        ages
    }

    fn of_callee(&self, callee: Callee) -> Summary {
        match callee {
            Callee::Direct(function) => self.functions[function],
            Callee::Indirect(set) => self.sets[set],
            Callee::Delimited => Summary { stored_into: Sources::OLD, result: Age::OLD },
        }
    }
}

/// How often a block runs, each time that its function or its loop's body does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Frequency {
    Seldom,
    Sometimes,
    Always,
    Repeatedly,
}

/// `blocks` are in order, so one always runs if no hot path has jumped past it or come to an end.
fn frequencies(
    function: &Function,
    cfg: &Cfg,
    blocks: &[BlockId],
    is_repeated: impl Fn(BlockId) -> bool,
) -> Vec<(BlockId, Frequency)> {
    let is_hot = |block: BlockId| function.blocks[block].heat == Heat::Hot;
    let is_inside =
        |block| blocks.binary_search_by_key(&cfg.position(block), |&b| cfg.position(b)).is_ok();
    let mut furthest = 0;
    let frequency_of = |&block: &BlockId| {
        if !is_hot(block) {
            return (block, Frequency::Seldom);
        }
        let once =
            if furthest <= cfg.position(block) { Frequency::Always } else { Frequency::Sometimes };
        let successors = function.blocks[block].terminator.successors();
        if successors.is_empty() || successors == &blocks[..1] {
            furthest = u32::MAX;
        }
        let onward = successors.iter().filter(|&&next| is_hot(next) && is_inside(next));
        furthest = onward.map(|&next| cfg.position(next)).fold(furthest, u32::max);
        (block, if is_repeated(block) { Frequency::Repeatedly } else { once })
    };
    blocks.iter().map(frequency_of).collect()
}

impl Ages<'_> {
    pub fn retains(&self) -> bool {
        self.summary.stored_into.is_older()
    }

    pub fn is_old(&self, object: Value) -> bool {
        self.age(object).own.is_old
    }

    /// What a loop does not define counts as a parameter of it.
    fn age(&self, value: Value) -> Age {
        let data = self.function.values[value];
        if !data.kinds.intersects(CONTAINERS)
            || matches!(data.literal, Some(Literal::Closure(_) | Literal::Code(_)))
        {
            return Age::default();
        }
        let outside = if data.literal.is_some() { Age::OLD } else { Age::of_param(0) };
        self.values.get(&value).copied().unwrap_or(outside)
    }

    fn add(&mut self, value: Value, age: Age) {
        let known = self.values.entry(value).or_default();
        *known = *known | age;
    }

    fn visit(&mut self, id: BlockId, frequency: Frequency) {
        use Primitive::{Suspend, VectorMove, VectorRef, VectorSet};
        let block = &self.function.blocks[id];
        let mut last_result = Age::default();
        for inst in &block.insts {
            let mut age = Age::OLD;
            match (inst.op, inst.operands.as_slice()) {
                (Op::Call(_), _) if self.function.values[inst.result].kinds.is_empty() => {}
                (Op::Call(callee), arguments) => {
                    last_result = self.call(callee, arguments, frequency);
                    age = last_result;
                }
                (Op::Result(_), _) => age = last_result,
                (Op::SetResults | Op::Refine, values) => age = self.union(values),
                (Op::Load(..) | Op::Primitive(VectorRef), &[object, ..]) => {
                    let contents = self.age(object).contents;
                    age = Age { own: contents, contents };
                }
                (op, fields) if is_allocation(op) || matches!(op, Op::MakeOnStack(_)) => {
                    let Age { own, contents } = self.union(fields);
                    age = Age { own: Sources::NEW, contents: Sources::NEW | own | contents };
                }
                (Op::Store(..) | Op::Primitive(VectorSet), &[object, .., value]) => {
                    self.store(self.age(object).own, value, frequency);
                }
                (Op::GlobalSet(_), &[value]) => self.store(Sources::OLD, value, frequency),
                (Op::Primitive(VectorMove), &[to, ..]) => self.note(self.age(to).own, frequency),
                (Op::Primitive(Suspend) | Op::CallOut(_), _) => self.note(Sources::OLD, frequency),
                _ => {}
            }
            if self.function.values[inst.result].kinds.intersects(CONTAINERS) {
                self.add(inst.result, age);
            }
        }
        let result = match &block.terminator {
            Terminator::Jump(target, arguments) => {
                let params = &self.function.blocks[*target].params;
                params.iter().zip(arguments).for_each(|(&to, &from)| self.add(to, self.age(from)));
                return;
            }
            Terminator::Return(value) => self.age(*value),
            Terminator::TailCall { callee, operands, .. } => {
                self.call(*callee, operands, frequency)
            }
            _ => return,
        };
        if frequency > Frequency::Seldom {
            self.summary.result = self.summary.result | result;
        }
    }

    fn store(&mut self, into: Sources, value: Value, frequency: Frequency) {
        let is_plain =
            self.function.is_literal(value) || PLAIN.contains(self.function.values[value].kinds);
        if !is_plain && (frequency == Frequency::Repeatedly || self.age(value).own != Sources::OLD)
        {
            self.note(into, frequency);
        }
    }

    /// Even an occasional store into an argument counts: a region of its own would end its
    /// callers'.
    fn note(&mut self, stored_into: Sources, frequency: Frequency) {
        if frequency > Frequency::Seldom {
            let is_old = stored_into.is_old && frequency > Frequency::Sometimes;
            self.summary.stored_into = self.summary.stored_into | Sources { is_old, ..stored_into };
        }
    }

    fn union(&self, values: &[Value]) -> Age {
        values.iter().fold(Age::default(), |age, &value| age | self.age(value))
    }

    /// Notes the callee's stores in the terms of this code, and gives its result.
    fn call(&mut self, callee: Callee, arguments: &[Value], frequency: Frequency) -> Age {
        let translate = |theirs: Sources| {
            let mut own = Sources { params: 0, within_params: 0, ..theirs };
            for (&argument, index) in arguments.iter().zip(0..u32::BITS) {
                if theirs.params >> index & 1 == 1 {
                    own = own | self.age(argument).own;
                }
                if theirs.within_params >> index & 1 == 1 {
                    own = own | self.age(argument).contents;
                }
            }
            own
        };
        let Summary { stored_into, result } = self.summaries.of_callee(callee);
        let result = Age { own: translate(result.own), contents: translate(result.contents) };
        self.note(translate(stored_into), frequency);
        result
    }
}

impl Sources {
    const NEW: Self = Self { is_old: false, is_new: true, params: 0, within_params: 0 };
    const OLD: Self = Self { is_old: true, is_new: false, params: 0, within_params: 0 };

    fn is_older(self) -> bool {
        self.is_old || self.params | self.within_params != 0
    }
}

impl Age {
    const OLD: Self = Self { own: Sources::OLD, contents: Sources::OLD };

    fn of_param(index: u32) -> Self {
        let (bit, none) = (1u32.checked_shl(index).unwrap_or(0), Sources::default());
        Self {
            own: Sources { params: bit, ..none },
            contents: Sources { within_params: bit, ..none },
        }
    }
}

impl BitOr for Sources {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            is_old: self.is_old || other.is_old,
            is_new: self.is_new || other.is_new,
            params: self.params | other.params,
            within_params: self.within_params | other.within_params,
        }
    }
}

impl BitOr for Age {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { own: self.own | other.own, contents: self.contents | other.contents }
    }
}

impl BitOr for Summary {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            stored_into: self.stored_into | other.stored_into,
            result: self.result | other.result,
        }
    }
}
