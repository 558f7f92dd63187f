//! Builds the code that runs before a loop, and decides which of the loop's tests it covers.

use super::induction::{Counter, Induction, Step};
use super::shape::Loop;
use crate::mir::{
    Access, BlockId, Builder, Footprints, Heat, Inst, Locations, Op, Terminator, Test, Value,
};
use crate::passes::cse::is_lasting;
use crate::passes::specialize::{assume, declared_type};
use crate::target::Target;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, Primitive};

pub struct Guard {
    /// The block that is reached when every test has held.
    pub end: BlockId,
    /// Jumps to the original loop.
    refusal: BlockId,
    /// The guard's own name for each invariant value.
    pub hoisted: FxHashMap<Value, Value>,
    /// The blocks whose test cannot leave the loop.
    pub covered: IndexSet<BlockId>,
    pub covers_an_index: bool,
}

/// What the guard can know of the conditions under which a block of the loop runs. An instruction
/// may rely on a test above it, so it can run early only if the guard has made that test too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Nothing,
    /// Every test on the type of an invariant value has been made.
    Types,
    /// Every test on an invariant value has been made.
    Ranges,
}

#[derive(Clone, Copy)]
struct Path {
    trust: Trust,
    /// Whether no test on the counter keeps some counts from it.
    sees_every_count: bool,
}

#[derive(Clone, Copy)]
enum Linear {
    /// Its values at the first count and at the last.
    Ends([Value; 2]),
    /// A parameter that moves with the counter, and the value that it starts with.
    Follower(Value, Step),
    Result(Primitive, [Value; 2]),
}

/// Fills the builder's block, which takes what the header takes. Gives up if the bound can change.
pub fn build(
    builder: &mut Builder,
    body: &Loop,
    induction: &Induction,
    counter: Counter,
    footprints: &Footprints,
    target: &Target,
) -> Option<Guard> {
    let (start, refusal) = (builder.block, builder.function.add_block(Heat::Rare));
    let params = builder.function.blocks[body.header()].params.clone();
    let starts: Vec<_> = params.iter().map(|&p| builder.function.add_value_like(p)).collect();
    builder.function.blocks[start].params.clone_from(&starts);
    builder.in_block(refusal, |builder| builder.jump(body.header(), &starts));
    let starts = FxHashMap::from_iter(params.into_iter().zip(starts));
    let constants = starts.iter().filter(|&(&param, _)| induction.is_constant(param));
    let hoisted = constants.map(|(&param, &start)| (param, start)).collect();
    let mut writer = Writer {
        writes: footprints.writes_of(body.blocks.iter().map(|&id| &builder.function.blocks[id])),
        guard: Guard {
            end: start,
            refusal,
            hoisted,
            covered: IndexSet::new(),
            covers_an_index: false,
        },
        linear: FxHashMap::default(),
        span: None,
        loaded_from: FxHashMap::default(),
        builder,
        body,
        induction,
        footprints,
        target,
        starts,
    };
    if counter.test.is_none() {
        // The bound may be computed at the bottom of the loop.
        writer.visit_all(counter)?;
        writer.count(counter)?;
    }
    writer.visit_all(counter)?;
    Some(Guard { end: writer.builder.block, ..writer.guard })
}

struct Writer<'a> {
    builder: &'a mut Builder,
    body: &'a Loop,
    induction: &'a Induction,
    footprints: &'a Footprints,
    target: &'a Target,
    writes: Locations,
    /// What each parameter of the header starts with.
    starts: FxHashMap<Value, Value>,
    /// The counter is here once its test has been passed.
    linear: FxHashMap<Value, Linear>,
    /// The least and the greatest count.
    span: Option<[Value; 2]>,
    /// The invariant vector that each double comes from, where the guard can look at it.
    loaded_from: FxHashMap<Value, Value>,
    guard: Guard,
}

impl Writer<'_> {
    fn visit_all(&mut self, counter: Counter) -> Option<()> {
        let entry = Path { trust: Trust::Ranges, sees_every_count: true };
        let mut paths = FxHashMap::from_iter([(self.body.header(), entry)]);
        for &id in &self.body.blocks {
            let block = self.builder.function.blocks[id].clone();
            let mut path = paths[&id];
            block.insts.iter().for_each(|inst| self.visit(inst, path.trust));
            if Some(id) == counter.test {
                self.count(counter)?;
            } else if let Terminator::Branch { test, operands, targets, origin, .. } =
                &block.terminator
            {
                let operands: Vec<_> = operands.iter().map(|&v| self.induction.source(v)).collect();
                let inside = self.body.only_successor(&self.builder.function, id);
                self.builder.origin = *origin;
                let needed = inside.map(|inside| Needed {
                    test: *test,
                    outcome: targets[0] == inside,
                    is_sure: targets
                        .iter()
                        .any(|&side| self.builder.function.blocks[side].heat == Heat::Cold),
                });
                let ends_count = operands.contains(&counter.bound)
                    && !self.body.checks(&self.builder.function, id);
                if self.guard.covered.contains(&id)
                    || needed
                        .is_some_and(|needed| !ends_count && self.cover(needed, &operands, path))
                {
                    self.guard.covered.insert(id);
                } else {
                    path = self.past_test(path, *test, &operands, inside.is_some());
                }
            }
            for &next in block.terminator.successors() {
                let known = paths.entry(next).or_insert(path);
                known.trust = known.trust.min(path.trust);
                known.sees_every_count &= path.sees_every_count;
            }
        }
        Some(())
    }

    fn visit(&mut self, inst: &Inst, trust: Trust) {
        let operands: Vec<_> = inst.operands.iter().map(|&v| self.induction.source(v)).collect();
        if self.guard.hoisted.contains_key(&inst.result) {
            return;
        }
        if let Some(invariants) = self.invariants(&operands)
            && self.trust_needed(inst.op).is_some_and(|needed| needed <= trust)
        {
            self.builder.origin = inst.origin;
            let kinds = self.builder.function.values[inst.result].kinds;
            let name = self.builder.emit(inst.op, &invariants, kinds);
            self.guard.hoisted.insert(inst.result, name);
            self.linear.remove(&inst.result);
        } else if let (Op::Primitive(primitive), &[a, b]) = (inst.op, operands.as_slice())
            && self.stays_linear(primitive, [a, b])
        {
            self.linear.insert(inst.result, Linear::Result(primitive, [a, b]));
        } else if inst.op == Op::Primitive(Primitive::DoublesRef) && trust >= Trust::Types {
            self.loaded_from
                .extend(self.invariant(operands[0]).map(|vector| (inst.result, vector)));
        }
    }

    /// Nothing, for an operation that has to stay in the loop.
    fn trust_needed(&self, op: Op) -> Option<Trust> {
        use Primitive::*;
        let is_unchanged = || !self.footprints.of(op).reads.overlaps(&self.writes);
        match (op, op.access()) {
            (Op::Primitive(FxAdd | FxSubtract | FxMultiply), _) => Some(Trust::Ranges),
            (Op::Primitive(VectorLength | BytevectorLength | StringLength), _) => {
                Some(Trust::Types)
            }
            (Op::Load(..) | Op::GlobalRef(_) | Op::Refine, _) => {
                is_unchanged().then_some(Trust::Types)
            }
            (_, Access::Pure | Access::Reads(_)) => is_unchanged().then_some(Trust::Ranges),
            _ => None,
        }
    }

    fn invariant(&self, value: Value) -> Option<Value> {
        let literal = self.builder.function.is_literal(value).then_some(value);
        literal.or_else(|| self.guard.hoisted.get(&value).copied())
    }

    fn invariants(&self, values: &[Value]) -> Option<Vec<Value>> {
        values.iter().map(|&value| self.invariant(value)).collect()
    }

    fn is_linear(&self, value: Value) -> bool {
        self.linear.contains_key(&value) || self.invariant(value).is_some()
    }

    fn stays_linear(&self, primitive: Primitive, operands: [Value; 2]) -> bool {
        let has_invariant = operands.iter().any(|&operand| self.invariant(operand).is_some());
        operands.iter().all(|&operand| self.is_linear(operand))
            && match primitive {
                Primitive::FxAdd | Primitive::FxSubtract => true,
                Primitive::FxMultiply => has_invariant,
                _ => false,
            }
    }

    /// Requires that the loop runs at least once, and finds the first count and the last.
    fn count(&mut self, Counter { param, step, bound, is_inclusive, .. }: Counter) -> Option<()> {
        let (first, bound) = (self.starts[&param], self.invariant(bound)?);
        let [zero, one] = [0, 1].map(|n| self.builder.fixnum(n));
        let in_order = |pair: [Value; 2]| if step.is_rising() { pair } else { [pair[1], pair[0]] };
        let amount = self.invariant(step.amount)?;
        self.require(Needed::that(Primitive::FxLess, true), &[zero, amount]);
        let comparison = if is_inclusive { Primitive::FxLessOrEqual } else { Primitive::FxLess };
        self.require(Needed::that(comparison, true), &in_order([first, bound]));
        let back = if step.is_rising() { Primitive::FxSubtract } else { Primitive::FxAdd };
        let mut last =
            if is_inclusive { bound } else { self.builder.primitive(back, &[bound, one]) };
        if !step.is_unit(&self.builder.function) {
            // Longer steps stop short of the bound, where an index may well be out of range.
            let distance = self.compute(Primitive::FxSubtract, in_order([last, first]));
            let unreached = self.builder.primitive(Primitive::FxRemainder, &[distance, amount]);
            last = self.builder.primitive(back, &[last, unreached]);
        }
        self.span = Some(in_order([first, last]));
        if step.is_unit(&self.builder.function) {
            for (&other, &start) in &self.starts {
                let step = self.induction.step(&self.builder.function, other);
                self.linear.extend(step.map(|step| (other, Linear::Follower(start, step))));
            }
        }
        self.linear.insert(param, Linear::Ends([first, last]));
        Some(())
    }

    /// Says whether the guard now makes sure of the test.
    fn cover(&mut self, needed: Needed, operands: &[Value], path: Path) -> bool {
        use Primitive::*;
        if let Some(invariants) = self.invariants(operands) {
            let can_run_early = is_lasting(needed.test) && path.trust >= Trust::Types;
            if can_run_early {
                self.require(needed, &invariants);
            }
            return can_run_early;
        }
        // A store that leaves a hole is never in the copy.
        if needed.test == Test::Primitive(IsHole)
            && needed.is_sure
            && let Some(&vector) = self.loaded_from.get(&operands[0])
        {
            self.require(Needed { test: Test::Primitive(HasHadHoles), ..needed }, &[vector]);
            self.guard.covers_an_index = true;
            return true;
        }
        let (Test::Primitive(primitive), &[a, b]) = (needed.test, operands) else { return false };
        // The counts at which the test has the needed outcome must form an interval.
        let is_convex = match (primitive, needed.outcome) {
            (FxLess | FxLessOrEqual, _) | (FxIsIndex, true) => true,
            (FxAddOverflows | FxSubtractOverflows, false) => true,
            (FxMultiplyOverflows, false) => self.stays_linear(FxMultiply, [a, b]),
            _ => false,
        };
        let is_overflow =
            matches!(primitive, FxAddOverflows | FxSubtractOverflows | FxMultiplyOverflows);
        if is_convex
            && self.is_linear(a)
            && self.is_linear(b)
            && (path.sees_every_count || is_overflow)
        {
            let [a, b] = [a, b].map(|operand| self.ends(operand));
            (0..2).for_each(|end| self.require(needed, &[a[end], b[end]]));
            self.guard.covers_an_index |= !is_overflow;
            return true;
        }
        match (primitive, needed.outcome) {
            (FxAddOverflows, false) => self.cover_sum(a, b) || self.cover_sum(b, a),
            (FxSubtractOverflows, false) => self.cover_sum(a, b),
            _ => false,
        }
    }

    /// A total that small terms are added to cannot get far in so many iterations.
    fn cover_sum(&mut self, total: Value, term: Value) -> bool {
        let term = self.induction.magnitude(&self.builder.function, term, self.target);
        let Some((base, drift)) = self.induction.drift(total, term) else { return false };
        let start = self.starts[&base];
        if self.span.is_none()
            || drift > self.target.fixnum_max()
            || self.builder.function.values[start].kinds != Kinds::FIXNUM
        {
            return false;
        }
        let [one, drift] = [1, drift].map(|n| self.builder.fixnum(n));
        let steps = self.steps();
        let iterations = self.compute(Primitive::FxAdd, [steps, one]);
        let reach = self.compute(Primitive::FxMultiply, [iterations, drift]);
        self.compute(Primitive::FxAdd, [start, reach]);
        self.compute(Primitive::FxSubtract, [start, reach]);
        true
    }

    /// The most steps that the counter takes between its first count and its last.
    fn steps(&mut self) -> Value {
        let [least, greatest] = self.span.expect("the counter's test has been passed");
        self.compute(Primitive::FxSubtract, [greatest, least])
    }

    fn ends(&mut self, value: Value) -> [Value; 2] {
        let ends = match self.linear.get(&value).copied() {
            None => return [self.invariant(value).expect("the value is linear"); 2],
            Some(Linear::Ends(ends)) => ends,
            Some(Linear::Follower(start, step)) => {
                let factors = [self.steps(), self.ends(step.amount)[0]];
                let distance = self.compute(Primitive::FxMultiply, factors);
                [start, self.compute(step.primitive, [start, distance])]
            }
            Some(Linear::Result(primitive, operands)) => {
                let [a, b] = operands.map(|operand| self.ends(operand));
                [0, 1].map(|end| self.compute(primitive, [a[end], b[end]]))
            }
        };
        self.linear.insert(value, Linear::Ends(ends));
        ends
    }

    /// The last count may be one that the loop never reaches, so nothing known of the loop's own
    /// arithmetic rules out an overflow here.
    fn compute(&mut self, primitive: Primitive, operands: [Value; 2]) -> Value {
        let overflows = match primitive {
            Primitive::FxAdd => Primitive::FxAddOverflows,
            Primitive::FxSubtract => Primitive::FxSubtractOverflows,
            _ => Primitive::FxMultiplyOverflows,
        };
        self.require(Needed::that(overflows, false), &operands);
        self.builder.primitive(primitive, &operands)
    }

    fn require(&mut self, needed: Needed, operands: &[Value]) {
        let type_of = |&value: &Value| declared_type(&self.builder.function, value, self.target);
        let types: Vec<_> = operands.iter().map(type_of).collect();
        if assume(needed.test, !needed.outcome, &types, self.target).is_none() {
            return;
        }
        // It only chooses a copy, so it is no check of the expression that it stands for.
        let mut otherwise = self.builder.branch(needed.test, operands);
        if !needed.outcome {
            std::mem::swap(&mut self.builder.block, &mut otherwise);
        }
        self.builder.in_block(otherwise, |builder| {
            builder.cool(Heat::Rare);
            builder.jump(self.guard.refusal, &[]);
        });
    }

    /// What is left to rely on below a test that stays in the loop.
    fn past_test(&self, mut path: Path, test: Test, operands: &[Value], can_leave: bool) -> Path {
        use Primitive::*;
        let is_invariant = |operand: &Value| self.guard.hoisted.contains_key(operand);
        // `flatten` passes an object as its fields, beside a value that says which of them mean anything.
        let may_select = |operand: &Value| {
            let mut blocks = self.body.blocks.iter().map(|&id| &self.builder.function.blocks[id]);
            !self.linear.contains_key(operand) && blocks.any(|block| block.params.contains(operand))
        };
        path.trust = path.trust.min(match test {
            Test::Primitive(FlEqual | FlLess | FlLessOrEqual) => Trust::Ranges,
            Test::Primitive(primitive)
                if primitive != FxEqual && primitive.signature().operand(0) == Kinds::FIXNUM =>
            {
                if operands.iter().any(is_invariant) {
                    Trust::Types
                } else {
                    Trust::Ranges
                }
            }
            _ if operands.iter().any(|operand| is_invariant(operand) || may_select(operand)) => {
                Trust::Nothing
            }
            _ => Trust::Ranges,
        });
        let tests_counter = operands.iter().any(|operand| self.linear.contains_key(operand));
        path.sees_every_count &= can_leave || !tests_counter;
        path
    }
}

/// A test, and the outcome with which the loop goes on.
#[derive(Clone, Copy)]
struct Needed {
    test: Test,
    outcome: bool,
    /// Whether the other outcome is cold, and not merely rare.
    is_sure: bool,
}

impl Needed {
    fn that(primitive: Primitive, outcome: bool) -> Self {
        Self { test: Test::Primitive(primitive), outcome, is_sure: true }
    }
}
