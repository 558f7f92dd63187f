//! Partial evaluation: unfolds a call over the constant data that it is given.
//!
//! It is one more round of the simplifier, in which literals and the pairs that the code has just
//! made can be read (`data`), and in which a call with such an operand is inlined on trial, however
//! large or recursive its procedure is (`recursion`). What is left of an interpreter over a constant
//! program is then that program's own steps. A trial is kept if it has shrunk to little for what it
//! read, and otherwise the call stays. Steps and growth have budgets, for a call and in total.
//!
//! Reading is sound only for data that nothing changes, which flow analysis tells. Most programs
//! have nothing to unfold, so a first round finds that out without the analysis.

use super::data::Data;
use super::recursion::Recursion;
use super::{Simplifier, Wanted, sequence};
use crate::budget;
use crate::context::Context;
use crate::flow::changes::{self, ChangedData};
use crate::policy::Permission;
use crate::remark::{Label, Outcome};
use crate::tree::candidate::Callee;
use crate::tree::for_each_child;
use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};
use vivace_frontend::hir::{Expr, ExprKind, Operation, Primitive, Program, Statement, VariableId};
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    let remarks = cx.remarks.take();
    let (_, has_unfolded) = evaluate(program, ChangedData::default(), cx);
    let changed = has_unfolded.then(|| changes::find(program, cx));
    cx.remarks = remarks;
    if let Some(changed) = changed {
        program.statements = evaluate(program, changed, cx).0;
        super::run_rounds(program, cx, budget::ROUNDS_AFTER_UNFOLDING, &EntitySet::new());
    }
}

fn evaluate(
    program: &mut Program,
    changed: ChangedData,
    cx: &mut Context,
) -> (Vec<Statement>, bool) {
    let preferred = EntitySet::new();
    let (mut simplifier, statements) = Simplifier::new(program, &preferred, cx);
    simplifier.data = Some(Data::new(changed));
    let output = simplifier.top_level(statements);
    (output, simplifier.trials.growth > 0)
}

#[derive(Default)]
pub struct Trials {
    /// Expressions visited so far.
    pub steps: usize,
    /// The step at which the outermost open trial fails.
    deadline: usize,
    /// How many trials are open.
    depth: usize,
    /// The innermost trial will fail, so nothing more is unfolded in it.
    pub is_stuck: bool,
    pub progress: Progress,
    pub recursions: Vec<Recursion>,
    /// The steps of the outermost trials: all of them, and those that failed.
    spent: usize,
    wasted: usize,
    /// The size of what they have left.
    growth: usize,
    /// How often an outermost trial of each procedure has failed, less how often one was kept.
    failures: FxHashMap<VariableId, isize>,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Of an element of a literal.
    pub reads: usize,
    /// Tests that such an element has settled.
    pub decisions: usize,
    /// Recursive calls that have followed a read.
    pub iterations: usize,
}

/// What a failed trial has to undo.
struct Checkpoint {
    progress: Progress,
    copy_budget: usize,
    remarks: usize,
    versions: Vec<usize>,
}

impl Trials {
    pub fn can_go_on(&self) -> bool {
        !self.is_stuck && self.steps < self.deadline
    }

    fn can_start(&self, callee: VariableId) -> bool {
        self.spent < budget::UNFOLDING_STEPS_IN_TOTAL
            && self.wasted < budget::WASTED_UNFOLDING_STEPS
            && self.growth < budget::UNFOLDED_IN_TOTAL
            && self.failures.get(&callee).is_none_or(|&count| count < budget::FAILED_UNFOLDINGS)
    }
}

impl Simplifier<'_, '_> {
    /// Whether the call has something to be unfolded over, and the budgets allow a trial.
    pub(super) fn is_worth_unfolding(&self, callee: Callee, operands: &[Expr], at: Origin) -> bool {
        let Some(data) = &self.data else { return false };
        if self.is_cold
            || self.cx.permission_to_inline(at, callee.candidate.origin) < Permission::Copy
            || self.cx.options.clone_limit.is_some_and(|limit| callee.inline.size > limit)
        {
            return false;
        }
        if self.trials.depth > 0 {
            return self.trials.can_go_on()
                && self.trials.depth < budget::NESTED_UNFOLDINGS
                && operands.iter().any(|operand| data.is_known(operand));
        }
        let is_constant = |operand: &Expr| matches!(operand.kind, ExprKind::Constant(_));
        let steers = |index| is_constant(&operands[index]) && self.steers(callee, operands, index);
        self.trials.can_start(callee.variable)
            && self.cx.sources.user_span(at).is_some()
            && (operands.iter().any(|operand| self.readable_literal(operand).is_some())
                || (!operands.is_empty() && operands.iter().all(is_constant))
                || (callee.inline.is_recursive && (0..operands.len()).any(steers)))
    }

    /// What the call becomes: its procedure unfolded, or else the same call.
    pub(super) fn unfold(
        &mut self,
        callee: Callee,
        operands: Vec<Expr>,
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        let mut output = Vec::new();
        let operands = self.atoms(operands, &mut output);
        let unfolded = match self.open_recursion(callee) {
            Some(recursion) => self.recur(recursion, callee, &operands, wanted, at),
            None => self.trial(callee, &operands, wanted, at),
        };
        sequence(output, unfolded.unwrap_or_else(|| Expr::call(callee.variable, operands, at)), at)
    }

    fn trial(
        &mut self,
        callee: Callee,
        operands: &[Expr],
        wanted: Wanted,
        at: Origin,
    ) -> Option<Expr> {
        let (checkpoint, start) = (self.checkpoint(), self.trials.steps);
        let is_outermost = self.trials.depth == 0;
        if is_outermost {
            self.trials.deadline = start + budget::UNFOLDING_STEPS;
        }
        self.trials.depth += 1;
        let unfolded = self.begin_recursion(callee, operands, wanted, at);
        self.trials.depth -= 1;

        let size = live_size(&unfolded, &mut FxHashSet::default());
        let progress = Progress {
            reads: self.trials.progress.reads - checkpoint.progress.reads,
            decisions: self.trials.progress.decisions - checkpoint.progress.decisions,
            iterations: self.trials.progress.iterations - checkpoint.progress.iterations,
        };
        let is_kept = self.trials.can_go_on() && size <= self.allowance(callee, progress);
        self.trials.is_stuck = false;
        self.copy_budget = checkpoint.copy_budget;
        if !is_kept {
            self.roll_back(checkpoint);
        }
        if is_outermost {
            self.account(callee.variable, self.trials.steps - start, is_kept.then_some(size), at);
        }
        is_kept.then_some(unfolded)
    }

    /// The most that may be left of a call.
    fn allowance(&self, callee: Callee, progress: Progress) -> usize {
        let Progress { reads, decisions, iterations } = progress;
        let is_nested = self.trials.depth > 0;
        // A library loop that only walks a list, whatever is in it, gains little by being unrolled.
        let is_users = self.cx.sources.written_span(callee.candidate.origin).is_some();
        let is_unrolled = iterations > 0 && (decisions > 0 || is_users);
        if is_unrolled || (is_nested && reads + decisions > 0) {
            let earned = budget::SMALL_PROCEDURE + budget::UNFOLDED_PER_READ * reads.max(1);
            earned.min(budget::UNFOLDED_CALL)
        } else if is_nested {
            // A helper that picks one of its cases by a constant.
            budget::SMALL_PROCEDURE.max(callee.inline.size / 2)
        } else {
            // A constant.
            1
        }
    }

    fn account(&mut self, callee: VariableId, steps: usize, kept: Option<usize>, at: Origin) {
        self.trials.spent += steps;
        let failures = self.trials.failures.entry(callee).or_default();
        let Some(size) = kept else {
            *failures += 1;
            self.trials.wasted += steps;
            return;
        };
        *failures -= 1;
        self.trials.growth += size;
        let name = &self.tables.variables[callee].name;
        self.cx.remark(Label::Igen4, Outcome::Done, at, |_| match size {
            1 => format!("`{name}` is evaluated at compile time"),
            _ => format!("`{name}` is unrolled over its constant data"),
        });
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            progress: self.trials.progress,
            copy_budget: self.copy_budget,
            remarks: self.cx.remarks.as_ref().map_or(0, Vec::len),
            versions: self.trials.recursions.iter().map(|it| it.versions.len()).collect(),
        }
    }

    fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.trials.progress = checkpoint.progress;
        self.cx.remarks.iter_mut().for_each(|remarks| remarks.truncate(checkpoint.remarks));
        for (recursion, count) in self.trials.recursions.iter_mut().zip(checkpoint.versions) {
            recursion.versions.truncate(count);
        }
    }
}

/// The expressions that will be left once `shake` has dropped the procedures and pairs that
/// unfolding has made needless. `used` gathers the variables that those refer to.
fn live_size(expr: &Expr, used: &mut FxHashSet<VariableId>) -> usize {
    let ExprKind::Block(statements, result) = &expr.kind else {
        if let ExprKind::Variable(variable) = expr.kind {
            used.insert(variable);
        }
        let mut size = 1;
        for_each_child(expr, &mut |child| size += live_size(child, used));
        return size;
    };
    let mut size = live_size(result, used);
    for statement in statements.iter().rev() {
        size += match statement {
            Statement::Bind(variable, init) if !used.contains(variable) && is_inert(init) => 0,
            Statement::Evaluate(expr) if is_inert(expr) => 0,
            Statement::Evaluate(expr) | Statement::Bind(_, expr) | Statement::Define(_, expr) => {
                live_size(expr, used)
            }
            Statement::Procedures(group) | Statement::Loops(group) => {
                let is_used = group.iter().any(|(member, _)| used.contains(member));
                group.iter().filter(|_| is_used).map(|(_, lambda)| live_size(lambda, used)).sum()
            }
        };
    }
    size
}

fn is_inert(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => true,
        ExprKind::Operation(Operation::Primitive(Primitive::Cons), parts) => {
            parts.iter().all(is_inert)
        }
        _ => false,
    }
}
