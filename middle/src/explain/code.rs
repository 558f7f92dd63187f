//! The final MIR, sorted by the place in the user's source that each instruction serves.

use super::Price;
use super::frequency::{self, Frequencies};
use crate::mir::{
    BlockId, CallGraph, Callee, Check, Cost, FunctionId, Heat, Op, Program, Role, Terminator, Test,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use vivace_frontend::hir::Primitive;
use vivace_frontend::source::{Origin, SourceMap, Span};

pub struct Code<'p> {
    pub sites: BTreeMap<Span, Site<'p>>,
    /// Every form that some instruction came from.
    pub forms: FxHashSet<Span>,
    /// The calls that some instruction was inlined at.
    pub inlined: FxHashSet<Span>,
    /// How many functions have been made of each lambda expression.
    pub clones: FxHashMap<Origin, usize>,
    pub tail_cycles: Vec<Option<usize>>,
    nothing: Site<'p>,
}

/// All the copies of the code of one form, without that of the user's forms inside it.
#[derive(Default)]
pub struct Site<'p> {
    pub steps: Vec<Step<'p>>,
}

/// An instruction, a branch or a tail call.
pub struct Step<'p> {
    pub span: Span,
    pub origin: Origin,
    pub function: FunctionId,
    pub block: BlockId,
    pub action: Action,
    pub operands: &'p [Value],
    pub cost: Option<Cost>,
    pub heat: Heat,
    /// Whether an error is certain to follow.
    pub is_doomed: bool,
    pub frequency: f64,
}

#[derive(Clone, Copy)]
pub enum Action {
    Op(Op, Value),
    Test(Test),
    TailCall,
}

impl<'p> Code<'p> {
    pub fn new(program: &'p Program, frequencies: &Frequencies, sources: &SourceMap) -> Self {
        let (sites, forms, inlined, clones, nothing) = Default::default();
        let (tail_cycles, _) = CallGraph::of_tail_calls(program).cycles();
        let mut code = Self { sites, forms, inlined, clones, tail_cycles, nothing };
        for id in program.reachable() {
            let function = &program.functions[id];
            *code.clones.entry(function.origin).or_default() +=
                usize::from(function.role != Role::Entry);
            // What has no estimate of its own, such as a variable's box, goes with the code before it.
            let mut runs = 1.0;
            for (block, contents) in &function.blocks {
                let (heat, is_doomed) = (contents.heat, function.is_doomed(block));
                let mut add = |origin, action, operands, cost| {
                    let Some(span) = sources.user_span(origin) else { return };
                    runs = frequencies.get(origin, span).unwrap_or(runs);
                    let (function, frequency) = (id, runs * frequency::share(heat));
                    code.add(
                        Step {
                            span,
                            origin,
                            function,
                            block,
                            action,
                            operands,
                            cost,
                            heat,
                            is_doomed,
                            frequency,
                        },
                        sources,
                    );
                };
                for inst in &contents.insts {
                    add(inst.origin, Action::Op(inst.op, inst.result), &inst.operands, inst.cost());
                }
                let action = match contents.terminator {
                    Terminator::Branch { test, .. } => Action::Test(test),
                    Terminator::Switch { .. } => Action::Test(Test::Primitive(Primitive::Eq)),
                    _ => Action::TailCall,
                };
                if let Some(origin) = contents.terminator.origin() {
                    let cost = function.terminator_cost(block, sources).map(|(cost, _)| cost);
                    add(origin, action, contents.terminator.operands(), cost);
                }
            }
        }
        code
    }

    fn add(&mut self, step: Step<'p>, sources: &SourceMap) {
        self.forms.extend(sources.forms_around(step.origin));
        let calls = sources.calls_around(step.origin).skip(1);
        self.inlined.extend(calls.map(|call| sources.origins[call].span));
        self.sites.entry(step.span).or_default().steps.push(step);
    }

    pub fn site(&self, span: Span) -> &Site<'p> {
        self.sites.get(&span).unwrap_or(&self.nothing)
    }
}

impl<'p> Site<'p> {
    /// The one of the wanted steps that runs most often.
    pub fn hottest(&self, is_wanted: impl Fn(&Step<'p>) -> bool) -> Option<&Step<'p>> {
        let wanted = self.steps.iter().rev().filter(|step| is_wanted(step));
        wanted.max_by(|a, b| b.heat.cmp(&a.heat).then(a.frequency.total_cmp(&b.frequency)))
    }

    pub fn has(&self, is_wanted: impl Fn(&Step<'p>) -> bool) -> bool {
        self.steps.iter().any(is_wanted)
    }

    pub fn has_check(&self, check: Check) -> bool {
        self.has(|step| step.is_check(check))
    }

    pub fn has_primitive(&self, primitives: &[Primitive]) -> bool {
        self.has(|step| step.primitive().is_some_and(|it| primitives.contains(&it)))
    }
}

impl Step<'_> {
    pub fn is_check(&self, check: Check) -> bool {
        self.cost == Some(Cost::Check(check))
    }

    pub fn price(&self, each: f64, culprit: Span) -> Price {
        Price { cost: self.cost, each, frequency: self.frequency, culprit }
    }

    pub fn is_hot(&self) -> bool {
        self.heat == Heat::Hot && !self.is_doomed
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self.action {
            Action::Op(Op::Primitive(it), _) | Action::Test(Test::Primitive(it)) => Some(it),
            _ => None,
        }
    }

    pub fn callee(&self) -> Option<Callee> {
        self.cost?.callee()
    }

    /// Whether it is a call that does more than report an error.
    pub fn is_working_call(&self) -> bool {
        self.callee().is_some() && !self.is_doomed
    }
}
