//! Common subexpressions: reuses a computed or loaded value, and the outcome of a test.
//!
//! What is available flows forward, and a merge keeps what all its predecessors have. A store or a
//! call takes away only the loads of what it can write, so an immutable field or a constant global
//! outlives any call. A call that writes nothing, and gives a number or an immediate, is reused too:
//! had it failed or looped the first time, there would be no second. Only the latest few facts are
//! kept, so the cost is linear, times the depth of nested loops.

use super::clean::clean;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    Access, BlockId, Callee, Cfg, Footprints, Function, Heat, Inst, Locations, Op, Operands,
    Program, Terminator, Test, Value,
};
use crate::remark::{Label, Outcome};
use cranelift_entity::SecondaryMap;
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    let footprints = Footprints::new(program);
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let mut eliminator = Eliminator {
            footprints: &footprints,
            cfg: Cfg::new(function),
            function,
            facts: Vec::new(),
            left: SecondaryMap::new(),
            replacements: SecondaryMap::new(),
            hits: 0,
            reused_calls: Vec::new(),
        };
        eliminator.visit_all();
        let Eliminator { hits, reused_calls, .. } = eliminator;
        for origin in reused_calls {
            cx.remark(
                Label::Igen4,
                Outcome::Done,
                origin,
                |_| "an earlier call with the same arguments has given this result",
            );
        }
        if hits > 0 {
            function.tally.common_subexpressions += hits;
            clean(id, function, cx);
        }
    }
}

#[derive(PartialEq, Eq)]
enum Fact {
    Yields { op: Op, operands: Operands, value: Value },
    Outcome { test: Test, operands: Operands, holds: bool },
}

/// Indices into [`Eliminator::facts`], in ascending order.
type Available = Vec<usize>;

struct Eliminator<'a> {
    footprints: &'a Footprints,
    function: &'a mut Function,
    cfg: Cfg,
    facts: Vec<Fact>,
    /// What is available at the end of each visited block that can still run.
    left: SecondaryMap<BlockId, Option<Available>>,
    replacements: SecondaryMap<Value, Option<Value>>,
    hits: u32,
    reused_calls: Vec<Origin>,
}

impl Eliminator<'_> {
    fn visit_all(&mut self) {
        for block in self.cfg.order.clone() {
            let mut available = self.available_at(block);
            let is_cold = self.function.blocks[block].heat == Heat::Cold;
            let mut insts = std::mem::take(&mut self.function.blocks[block].insts);
            insts.retain_mut(|inst| self.visit(inst, &mut available, is_cold));
            self.function.blocks[block].insts = insts;
            self.visit_terminator(block, &available);
            self.left[block] = Some(available);
        }
    }

    fn available_at(&mut self, block: BlockId) -> Available {
        let predecessors = &self.cfg.predecessors[block];
        let mut arriving = predecessors.iter().filter_map(|&from| self.left[from].as_ref());
        let mut available = arriving.next().cloned().unwrap_or_default();
        for other in arriving {
            available.retain(|fact| other.binary_search(fact).is_ok());
        }
        if let [from] = predecessors[..]
            && let Terminator::Branch { test, operands, targets, .. } =
                &self.function.blocks[from].terminator
            && is_lasting(*test)
        {
            let (test, operands, holds) = (*test, operands.clone(), targets[0] == block);
            self.learn(Fact::Outcome { test, operands, holds }, &mut available);
        } else if self.cfg.is_loop_header(block) && !available.is_empty() {
            let body = self.cfg.loop_body(block);
            let writes = self.footprints.writes_of(body.iter().map(|&b| &self.function.blocks[b]));
            self.forget(&writes, &mut available);
            available.retain(|_| self.cfg.has_one_entry(&body));
        }
        available
    }

    /// Says whether the instruction stays.
    fn visit(&mut self, inst: &mut Inst, available: &mut Available, is_cold: bool) -> bool {
        self.rename(&mut inst.operands);
        let is_shareable = self.is_shareable(inst);
        // A cold path should not make the hot one keep a value.
        if is_shareable
            && !is_cold
            && let Some(earlier) = self.find_value(inst, available)
        {
            self.hits += 1;
            self.reused_calls.extend(inst.op.callee().map(|_| inst.origin));
            return self.reuse(inst, earlier);
        }
        self.forget(&self.footprints.of(inst.op).writes, available);
        if inst.op == Op::ReleaseRegion {
            self.forget_objects(available);
        }
        let (op, operands, value) = match (inst.op, inst.operands.as_slice()) {
            _ if is_shareable => (inst.op, inst.operands.clone(), inst.result),
            (Op::Store(shape, field), &[object, value]) => {
                (Op::Load(shape, field), [object][..].into(), value)
            }
            (Op::Primitive(primitive), &[length, ..])
                if let Some(asking) = length_primitive(primitive) =>
            {
                (Op::Primitive(asking), [inst.result][..].into(), length)
            }
            (Op::GlobalSet(global), &[value]) => (Op::GlobalRef(global), Operands::new(), value),
            _ => return true,
        };
        self.learn(Fact::Yields { op, operands, value }, available);
        true
    }

    fn is_shareable(&self, inst: &Inst) -> bool {
        let result = self.function.values[inst.result].kinds;
        match inst.op.access() {
            Access::Pure | Access::Reads(_) => true,
            Access::Calls(Callee::Direct(_)) => {
                self.footprints.of(inst.op).writes.is_empty()
                    && Kinds::IMMEDIATE.union(Kinds::NUMBER).contains(result)
            }
            _ => false,
        }
    }

    fn find_value(&self, inst: &Inst, available: &Available) -> Option<Value> {
        available.iter().rev().find_map(|&fact| match &self.facts[fact] {
            Fact::Yields { op, operands, value }
                if *op == inst.op && *operands == inst.operands =>
            {
                Some(*value)
            }
            _ => None,
        })
    }

    /// The later expression may have the narrower type, which is worth keeping.
    fn reuse(&mut self, inst: &mut Inst, earlier: Value) -> bool {
        let [known, wanted] = [earlier, inst.result].map(|value| self.function.values[value].kinds);
        if wanted.contains(known) {
            self.replacements[inst.result] = Some(earlier);
            return false;
        }
        inst.op = Op::Refine;
        inst.operands = [earlier][..].into();
        true
    }

    fn visit_terminator(&mut self, block: BlockId, available: &Available) {
        let mut terminator = self.function.blocks[block].terminator.clone();
        self.rename(terminator.operands_mut());
        if let Terminator::Branch { test, operands, targets, .. } = &terminator
            && let Some(holds) = self.find_outcome(*test, operands, available)
        {
            self.hits += 1;
            terminator = Terminator::Jump(targets[usize::from(!holds)], Operands::new());
        }
        self.function.blocks[block].terminator = terminator;
    }

    fn find_outcome(&self, wanted: Test, tested: &[Value], available: &Available) -> Option<bool> {
        available.iter().find_map(|&fact| match &self.facts[fact] {
            Fact::Outcome { test, operands, holds }
                if *test == wanted && operands[..] == *tested =>
            {
                Some(*holds)
            }
            _ => None,
        })
    }

    fn rename(&self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| *value = self.replacements[*value].unwrap_or(*value));
    }

    fn learn(&mut self, fact: Fact, available: &mut Available) {
        if available.len() == budget::AVAILABLE_FACTS {
            available.remove(0);
        }
        available.push(self.facts.len());
        self.facts.push(fact);
    }

    /// A value that nothing was going to use may have been released.
    fn forget_objects(&self, available: &mut Available) {
        available.retain(|&fact| match self.facts[fact] {
            Fact::Yields { value, .. } => {
                Kinds::IMMEDIATE.contains(self.function.values[value].kinds)
            }
            Fact::Outcome { .. } => true,
        });
    }

    fn forget(&self, writes: &Locations, available: &mut Available) {
        if !writes.is_empty() {
            available.retain(|&fact| match self.facts[fact] {
                Fact::Yields { op, .. } => !self.footprints.of(op).reads.overlaps(writes),
                Fact::Outcome { .. } => true,
            });
        }
    }
}

/// What gives back the first operand of a primitive that makes a sequence.
fn length_primitive(making: Primitive) -> Option<Primitive> {
    use Primitive::*;
    match making {
        MakeVector | MakeDoubles | MakeGuessedDoubles => Some(VectorLength),
        MakeBytevector => Some(BytevectorLength),
        MakeString => Some(StringLength),
        _ => None,
    }
}

/// Whether a test has the same outcome whenever it is repeated.
pub fn is_lasting(test: Test) -> bool {
    match test {
        Test::Is { .. } | Test::IsRecord { .. } => true,
        Test::Primitive(primitive) => Op::Primitive(primitive).access() == Access::Pure,
        _ => false,
    }
}
