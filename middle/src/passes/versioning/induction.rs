//! How the parameters of a loop change from one iteration to the next.

use super::shape::Loop;
use crate::mir::{BlockId, Function, Inst, Literal, Op, Terminator, Test, Value};
use crate::passes::specialize::{Type, declared_type, fixnum_result};
use crate::target::Target;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Kinds, Primitive};

#[derive(Default)]
pub struct Induction {
    /// The earlier value that a parameter of an inner merge always receives.
    sources: FxHashMap<Value, Value>,
    /// What each parameter of an inner merge or of the header receives from within the loop.
    arguments: FxHashMap<Value, Vec<Value>>,
    /// The sums and differences, as the value that each adds to and the step that it takes.
    steps: FxHashMap<Value, (Value, Step)>,
    /// The types of the results that are known to be small.
    bounded: FxHashMap<Value, Type>,
    /// The parameter of the header from which a value differs by a sum of small terms.
    bases: FxHashMap<Value, Value>,
    /// For each such parameter, the total magnitude of its terms.
    drifts: FxHashMap<Value, i64>,
}

/// Adds or subtracts an amount.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub primitive: Primitive,
    pub amount: Value,
}

/// A parameter that every iteration compares with a bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counter {
    pub param: Value,
    /// Its amount has to be positive.
    pub step: Step,
    pub bound: Value,
    /// Whether the loop goes on when the counter equals the bound.
    pub is_inclusive: bool,
    /// The block whose test is on the current count. Otherwise the tests are on the next one.
    pub test: Option<BlockId>,
}

impl Step {
    pub fn is_rising(self) -> bool {
        self.primitive == Primitive::FxAdd
    }

    pub fn is_unit(self, function: &Function) -> bool {
        function.values[self.amount].literal == Some(Literal::Fixnum(1))
    }
}

impl Induction {
    pub fn new(function: &mut Function, body: &Loop, target: &Target) -> Self {
        let mut induction = Self::default();
        for &id in &body.blocks {
            for &param in &function.blocks[id].params {
                induction.merge(param, id == body.header());
            }
            for inst in function.blocks[id].insts.clone() {
                induction.visit(&inst, function, target);
            }
            if let Terminator::Jump(to, arguments) = &function.blocks[id].terminator {
                for (&param, &argument) in function.blocks[*to].params.iter().zip(arguments) {
                    let source = induction.source(argument);
                    induction.arguments.entry(param).or_default().push(source);
                }
            }
        }
        induction
    }

    pub fn source(&self, value: Value) -> Value {
        *self.sources.get(&value).unwrap_or(&value)
    }

    /// Whether it is a parameter of the header that keeps its value.
    pub fn is_constant(&self, param: Value) -> bool {
        self.common(param, Some) == Some(param)
    }

    /// The step that a parameter of the header takes in every iteration.
    pub fn step(&self, function: &Function, param: Value) -> Option<Step> {
        let taken = |argument| {
            let &(from, step) = self.steps.get(&argument)?;
            // Equal literals need not be one value.
            let literal = function.values[step.amount].literal;
            let variable = literal.is_none().then_some(step.amount);
            (from == param).then_some((step.primitive, literal, variable))
        };
        self.common(param, taken)?;
        let step = self.steps[&self.arguments[&param][0]].1;
        let is_fixed = function.is_literal(step.amount) || self.is_constant(step.amount);
        (is_fixed && function.values[param].kinds == Kinds::FIXNUM).then_some(step)
    }

    /// For a sum of `value` and `term`: a parameter of the header, and the most by which one
    /// iteration can take the sum further from where the parameter started.
    pub fn drift(&self, value: Value, term: Option<i64>) -> Option<(Value, i64)> {
        let base = *self.bases.get(&value)?;
        let returns =
            self.common(base, |argument| self.bases.get(&argument).copied()) == Some(base);
        returns.then_some((base, self.drifts.get(&base)? + term?))
    }

    /// The greatest magnitude of a value, if that is small enough to add up many times.
    pub fn magnitude(&self, function: &Function, value: Value, target: &Target) -> Option<i64> {
        let Type { low, high, .. } = self.type_of(function, value, target);
        Some(low.abs().max(high.abs())).filter(|&most| most <= 4 << (target.fixnum_bits() / 2))
    }

    /// The counter, and the first block that tests it.
    pub fn counter(&self, function: &Function, body: &Loop) -> Option<(Counter, BlockId)> {
        let found = |&block: &BlockId| Some((block, self.counter_at(function, body, block)?));
        let tests: Vec<_> = body.blocks.iter().filter_map(found).collect();
        tests.iter().find_map(|&(first, counter)| {
            let cuts = |block| tests.contains(&(block, counter));
            body.is_cut_by(function, cuts).then_some((counter, first))
        })
    }

    fn counter_at(&self, function: &Function, body: &Loop, block: BlockId) -> Option<Counter> {
        let inside =
            body.only_successor(function, block).filter(|_| !body.checks(function, block))?;
        let Terminator::Branch { test: Test::Primitive(primitive), operands, targets, .. } =
            &function.blocks[block].terminator
        else {
            return None;
        };
        let &[a, b] = operands.as_slice() else { return None };
        let [a, b] = [a, b].map(|operand| self.source(operand));
        let goes_on_if = targets[0] == inside;
        [(a, b, true), (b, a, false)].into_iter().find_map(|(count, bound, is_first)| {
            let previous = self.steps.get(&count).map(|&(param, _)| param);
            let previous =
                previous.filter(|p| self.arguments.get(p).is_some_and(|a| a.contains(&count)));
            let param = previous.unwrap_or(count);
            let step = self.step(function, param)?;
            // Whether the loop goes on while the counter is the lesser.
            let is_lesser = is_first == goes_on_if;
            let is_inclusive = match primitive {
                Primitive::FxLess if is_lesser == step.is_rising() => !goes_on_if,
                Primitive::FxLessOrEqual if is_lesser == step.is_rising() => goes_on_if,
                Primitive::FxEqual if !goes_on_if && step.is_unit(function) => false,
                _ => return None,
            };
            let test = previous.is_none().then_some(block);
            Some(Counter { param, step, bound, is_inclusive, test })
        })
    }

    /// What all the arguments of a parameter agree on.
    fn common<T: PartialEq>(&self, param: Value, of: impl Fn(Value) -> Option<T>) -> Option<T> {
        let mut answers = self.arguments.get(&param)?.iter().map(|&argument| of(argument));
        let first = answers.next()?;
        answers.all(|other| other == first).then_some(first)?
    }

    fn merge(&mut self, param: Value, is_header: bool) {
        if is_header {
            self.bases.insert(param, param);
        } else if let Some(source) = self.common(param, Some) {
            self.sources.insert(param, source);
        } else if let Some(base) = self.common(param, |value| self.bases.get(&value).copied()) {
            self.bases.insert(param, base);
        }
    }

    fn visit(&mut self, inst: &Inst, function: &mut Function, target: &Target) {
        let Op::Primitive(primitive) = inst.op else { return };
        let operands: Vec<_> = inst.operands.iter().map(|&value| self.source(value)).collect();
        let types: Vec<_> = operands.iter().map(|&v| self.type_of(function, v, target)).collect();
        self.bounded.extend(fixnum_result(primitive, &types, target).map(|t| (inst.result, t)));
        let (from, amount) = match (primitive, operands.as_slice()) {
            (Primitive::FxAdd, &[a, b]) if !self.bases.contains_key(&a) => (b, a),
            (Primitive::FxAdd | Primitive::FxSubtract, &[a, b]) => (a, b),
            _ => return,
        };
        if let Some(&base) = self.bases.get(&from)
            && let Some(magnitude) = self.magnitude(function, amount, target)
        {
            self.bases.insert(inst.result, base);
            *self.drifts.entry(base).or_default() += magnitude;
        }
        let step = match function.values[amount].literal {
            Some(Literal::Fixnum(n))
                if n < 0 && primitive == Primitive::FxAdd && -n <= target.fixnum_max() =>
            {
                Step {
                    primitive: Primitive::FxSubtract,
                    amount: function.add_literal(Literal::Fixnum(-n)),
                }
            }
            _ => Step { primitive, amount },
        };
        self.steps.insert(inst.result, (from, step));
    }

    fn type_of(&self, function: &Function, value: Value, target: &Target) -> Type {
        self.bounded.get(&value).copied().unwrap_or_else(|| declared_type(function, value, target))
    }
}
