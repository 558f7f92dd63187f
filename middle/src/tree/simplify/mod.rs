//! The simplifier: propagates constants and copies, folds, and inlines.
//!
//! Inlining here is what makes flow analysis polyvariant: a small or higher-order procedure gets a
//! copy, with its inner lambdas and allocations, at each call. A procedure is simplified where it
//! is defined, and inlined by simplifying that result again with fresh variables; `shake` then
//! drops what is no longer used. Each round is linear in the program plus its budget of copies.

mod calls;
mod data;
pub mod partial;
mod recursion;
mod steering;

use super::candidate::{Candidate, hoist_procedure_parameters};
use super::shake::{self, Census, Usage};
use super::{COLD, fold, is_marked, walk};
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::origins::propagated;
use calls::Inlining;
use cranelift_entity::{EntitySet, SecondaryMap};
use data::Data;
use partial::Trials;
use rustc_hash::FxHashSet;
use std::rc::Rc;
use vivace_frontend::hir::{
    Clause, Constant, ConstantId, Expr, ExprKind, Kinds, Lambda, Operation, Program, Statement,
    Tables, VariableId,
};
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    run_rounds(program, cx, budget::SIMPLIFY_ROUNDS, &EntitySet::new());
}

/// Simplifies again, and this time inlines some procedures although they are large.
pub fn inline_preferred(
    program: &mut Program,
    cx: &mut Context,
    preferred: &EntitySet<VariableId>,
) {
    run_rounds(program, cx, budget::DEFERRED_ROUNDS, preferred);
}

fn run_rounds(
    program: &mut Program,
    cx: &mut Context,
    rounds: usize,
    preferred: &EntitySet<VariableId>,
) {
    for _ in 0..rounds {
        let (mut simplifier, statements) = Simplifier::new(program, preferred, cx);
        program.statements = simplifier.top_level(statements);
    }
}

#[derive(Clone, Copy)]
enum Replacement {
    Variable(VariableId),
    Constant(ConstantId, Origin),
}

/// What is wanted of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Value,
    Truth,
}

struct Simplifier<'a, 'cx> {
    tables: &'a mut Tables,
    cx: &'a mut Context<'cx>,
    /// Exact for the input. A copy inherits its original's counts, which only guide choices.
    census: Census,
    preferred: &'a EntitySet<VariableId>,
    replacements: SecondaryMap<VariableId, Option<Replacement>>,
    /// Each change to `replacements`, with what was there before.
    replaced: Vec<(VariableId, Option<Replacement>)>,
    candidates: SecondaryMap<VariableId, Option<Rc<Candidate>>>,
    inlining: Vec<Inlining>,
    /// Those before it do not count against the limits on inlining.
    inlining_base: usize,
    copy_budget: usize,
    is_cold: bool,
    pending_operands: usize,
    /// The branches and lambdas of the output that enclose this place.
    dynamic_depth: usize,
    /// Only in a round of partial evaluation.
    data: Option<Data>,
    trials: Trials,
}

impl<'a, 'cx> Simplifier<'a, 'cx> {
    /// Also gives the statements to simplify.
    fn new(
        program: &'a mut Program,
        preferred: &'a EntitySet<VariableId>,
        cx: &'a mut Context<'cx>,
    ) -> (Self, &'a [Statement]) {
        let census = shake::run(program, cx.sources);
        let simplifier = Self {
            copy_budget: budget::FREE_COPIES + budget::COPIES_PER_NODE * census.nodes,
            census,
            tables: &mut program.tables,
            cx,
            preferred,
            replacements: SecondaryMap::new(),
            replaced: Vec::new(),
            candidates: SecondaryMap::new(),
            inlining: Vec::new(),
            inlining_base: 0,
            is_cold: false,
            pending_operands: 0,
            dynamic_depth: 0,
            data: None,
            trials: Trials::default(),
        };
        (simplifier, &program.statements)
    }

    fn top_level(&mut self, statements: &[Statement]) -> Vec<Statement> {
        let mut output = Vec::new();
        for statement in statements {
            // Variables that are hoisted out of an initializer become global, so the initializer
            // must not run twice.
            let runs_once = match statement {
                Statement::Bind(variable, _) if self.census.has_call_cc => {
                    shake::is_builtin(*variable, self.tables, self.cx.sources)
                }
                _ => true,
            };
            match statement {
                Statement::Bind(variable, init) => {
                    let init = self.simplify(init, Wanted::Value);
                    if runs_once && yields_lambda(&init) && keeps_its_variables(&init) {
                        self.bind(*variable, init, &mut output);
                    } else {
                        self.bind_whole(*variable, init, &mut output);
                    }
                }
                Statement::Evaluate(expr) => {
                    output.push(Statement::Evaluate(self.simplify(expr, Wanted::Truth)));
                }
                other => self.statement(other, &mut output),
            }
        }
        output
    }

    fn statement(&mut self, statement: &Statement, output: &mut Vec<Statement>) {
        match statement {
            Statement::Evaluate(expr) => {
                let expr = self.simplify(expr, Wanted::Truth);
                let expr = flatten(expr, output);
                output.push(Statement::Evaluate(expr));
            }
            Statement::Bind(variable, init) => {
                let init = self.simplify(init, Wanted::Value);
                self.bind(*variable, init, output);
            }
            Statement::Procedures(group) => output.push(self.procedures(group)),
            Statement::Define(..) | Statement::Loops(_) => {
                unreachable!("the simplifier runs between `letrec` and `loops`")
            }
        }
    }

    fn procedures(&mut self, group: &[(VariableId, Expr)]) -> Statement {
        let variables: Vec<_> = group.iter().map(|&(variable, _)| self.rename(variable)).collect();
        let mut output = Vec::new();
        for (&variable, (_, lambda)) in variables.iter().zip(group) {
            let mut lambda = self.simplify(lambda, Wanted::Value);
            if group.len() == 1 {
                let is_assigned = |parameter| self.census.usage[parameter].is_assigned;
                hoist_procedure_parameters(variable, &mut lambda, self.tables, &is_assigned);
            }
            output.push((variable, lambda));
        }
        for (variable, lambda) in &output {
            self.add_candidate(*variable, lambda, &variables);
        }
        Statement::Procedures(output)
    }

    fn add_candidate(&mut self, variable: VariableId, lambda: &Expr, group: &[VariableId]) {
        let limit = match self.data {
            Some(_) => budget::UNFOLDED_PROCEDURE,
            None if self.preferred.contains(variable) => budget::DEFERRED_PROCEDURE,
            None => budget::SINGLE_USE_PROCEDURE,
        };
        self.candidates[variable] = Some(Candidate::new(lambda, group, limit).into());
    }

    /// Binds a variable of the input to an expression of the output.
    fn bind(&mut self, variable: VariableId, init: Expr, output: &mut Vec<Statement>) {
        let init = flatten(init, output);
        if let Some(init) = self.bind_pair(variable, init, output) {
            self.bind_whole(variable, init, output);
        }
    }

    fn bind_whole(&mut self, variable: VariableId, init: Expr, output: &mut Vec<Statement>) {
        let usage = self.census.usage[variable];
        match &init.kind {
            _ if usage.is_assigned => output.push(Statement::Bind(self.rename(variable), init)),
            &ExprKind::Constant(id) => {
                self.replace(variable, Replacement::Constant(id, init.origin))
            }
            &ExprKind::Variable(source) if !self.census.usage[source].is_assigned => {
                let Usage { reads, calls, .. } = &mut self.census.usage[source];
                *reads = (*reads + usage.reads).saturating_sub(1);
                *calls += usage.calls;
                self.replace(variable, Replacement::Variable(source));
            }
            ExprKind::Lambda(_) => {
                let variable = self.rename(variable);
                self.add_candidate(variable, &init, &[]);
                output.push(Statement::Procedures(vec![(variable, init)]));
            }
            _ => output.push(Statement::Bind(self.rename(variable), init)),
        }
    }

    fn replace(&mut self, variable: VariableId, replacement: Replacement) {
        self.replaced.push((variable, self.replacements[variable].replace(replacement)));
    }

    /// What a variable of the input stands for in the output.
    fn reference(&mut self, variable: VariableId, at: Origin) -> Expr {
        match self.replacements[variable].unwrap_or(Replacement::Variable(variable)) {
            Replacement::Variable(variable) => Expr::variable(variable, at),
            Replacement::Constant(id, literal) => {
                Expr::new(ExprKind::Constant(id), propagated(at, literal, self.cx.sources))
            }
        }
    }

    /// The output's name for a variable that is being bound: a fresh one inside a copy.
    fn rename(&mut self, variable: VariableId) -> VariableId {
        if self.inlining.is_empty() {
            return variable;
        }
        let fresh = self.copy_variable(variable);
        self.census.usage[fresh] = self.census.usage[variable];
        self.replace(variable, Replacement::Variable(fresh));
        fresh
    }

    fn copy_variable(&mut self, variable: VariableId) -> VariableId {
        let mut copy = self.tables.variables[variable].clone();
        copy.origin = self.copy_origin(copy.origin);
        self.tables.variables.push(copy)
    }

    fn simplify(&mut self, expr: &Expr, wanted: Wanted) -> Expr {
        self.trials.steps += 1;
        let origin = self.copy_origin(expr.origin);
        let kind = match &expr.kind {
            ExprKind::Constant(id) => ExprKind::Constant(*id),
            ExprKind::Variable(variable) => return self.reference(*variable, origin),
            ExprKind::Assign(variable, value) => {
                let variable = match self.replacements[*variable] {
                    Some(Replacement::Variable(renamed)) => renamed,
                    _ => *variable,
                };
                ExprKind::Assign(variable, Box::new(self.simplify(value, Wanted::Value)))
            }
            ExprKind::If(parts) => {
                let [test, consequent, alternative] = &**parts;
                return self.conditional(test, consequent, alternative, wanted, origin);
            }
            ExprKind::Lambda(lambda) => ExprKind::Lambda(Box::new(self.lambda(lambda))),
            ExprKind::Call(operator, operands) => {
                return self.call(operator, operands, wanted, origin);
            }
            ExprKind::Operation(operation, operands) => {
                return self.operation(*operation, operands, origin);
            }
            ExprKind::Block(statements, result) => {
                return self.block(statements, result, wanted, origin);
            }
            ExprKind::Label(..) | ExprKind::Exit(..) => {
                unreachable!("the simplifier runs before `loops`")
            }
        };
        Expr::new(kind, origin)
    }

    fn block(
        &mut self,
        statements: &[Statement],
        result: &Expr,
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        if wanted == Wanted::Truth
            && let Some((test, alternative)) = self.as_disjunction(statements, result)
        {
            let truth = self.constant(Constant::Boolean(true), at);
            return self.conditional(test, &truth, alternative, wanted, at);
        }
        let mut output = Vec::new();
        statements.iter().for_each(|statement| self.statement(statement, &mut output));
        let result = self.simplify(result, wanted);
        sequence(output, result, at)
    }

    /// Matches `(let ((x test)) (if x x alternative))`, the expansion of `or`.
    fn as_disjunction<'e>(
        &self,
        statements: &'e [Statement],
        result: &'e Expr,
    ) -> Option<(&'e Expr, &'e Expr)> {
        let ([Statement::Bind(variable, test)], ExprKind::If(parts)) = (statements, &result.kind)
        else {
            return None;
        };
        let is_read = |part: &Expr| matches!(part.kind, ExprKind::Variable(v) if v == *variable);
        let usage = self.census.usage[*variable];
        let has_no_other_use = self.inlining.is_empty() && usage.reads == 2 && !usage.is_assigned;
        (has_no_other_use && is_read(&parts[0]) && is_read(&parts[1])).then_some((test, &parts[2]))
    }

    fn conditional(
        &mut self,
        test: &Expr,
        consequent: &Expr,
        alternative: &Expr,
        wanted: Wanted,
        origin: Origin,
    ) -> Expr {
        let mut output = Vec::new();
        let test = flatten(self.simplify(test, Wanted::Truth), &mut output);
        let result = match test.kind {
            ExprKind::Constant(id) if self.tables.constants[id] == Constant::Boolean(false) => {
                self.simplify(alternative, wanted)
            }
            ExprKind::Constant(_) => self.simplify(consequent, wanted),
            _ => {
                let parts =
                    [test, self.branch(consequent, wanted), self.branch(alternative, wanted)];
                Expr::new(ExprKind::If(Box::new(parts)), origin)
            }
        };
        sequence(output, result, origin)
    }

    fn branch(&mut self, expr: &Expr, wanted: Wanted) -> Expr {
        let was_cold = self.is_cold;
        self.is_cold |= is_marked(expr, COLD);
        let branch = self.simplify_conditionally(expr, wanted);
        self.is_cold = was_cold;
        branch
    }

    /// For code that may run any number of times, or not at all.
    fn simplify_conditionally(&mut self, expr: &Expr, wanted: Wanted) -> Expr {
        self.dynamic_depth += 1;
        let output = self.simplify(expr, wanted);
        self.dynamic_depth -= 1;
        output
    }

    fn lambda(&mut self, lambda: &Lambda) -> Lambda {
        let _scope = lambda.name.as_deref().map(activity::in_procedure);
        let mut simplify_clause = |clause: &Clause| Clause {
            required: clause.required.iter().map(|&parameter| self.rename(parameter)).collect(),
            rest: clause.rest.map(|parameter| self.rename(parameter)),
            body: self.simplify_conditionally(&clause.body, Wanted::Value),
        };
        let clauses = lambda.clauses.iter().map(&mut simplify_clause).collect();
        Lambda { name: lambda.name.clone(), clauses }
    }

    fn operation(&mut self, operation: Operation, operands: &[Expr], at: Origin) -> Expr {
        let is_negation = operation == Operation::Is(Kinds::FALSE);
        let wanted = if is_negation { Wanted::Truth } else { Wanted::Value };
        let operands = self.operands(operands, wanted);
        match self.data {
            Some(_) => self.evaluate(operation, operands, at),
            None => self.fold(operation, operands, at),
        }
    }

    fn fold(&mut self, operation: Operation, operands: Vec<Expr>, at: Origin) -> Expr {
        if let (Operation::Is(kinds), [Expr { kind: ExprKind::Variable(variable), .. }]) =
            (operation, &operands[..])
            && self.candidates[*variable].is_some()
        {
            return self.constant(Constant::Boolean(kinds.contains(Kinds::PROCEDURE)), at);
        }
        match fold::fold(operation, &operands, &self.tables.constants, self.cx.options.target) {
            Some(constant) => self.constant(constant, at),
            None => Expr::operation(operation, operands, at),
        }
    }

    fn operands(&mut self, operands: &[Expr], wanted: Wanted) -> Vec<Expr> {
        let outer = self.pending_operands;
        let mut simplify = |(index, operand)| {
            self.pending_operands = outer + index;
            self.simplify(operand, wanted)
        };
        let operands = operands.iter().enumerate().map(&mut simplify).collect();
        self.pending_operands = outer;
        operands
    }

    fn constant(&mut self, constant: Constant, origin: Origin) -> Expr {
        Expr::new(ExprKind::Constant(self.tables.constants.add(constant)), origin)
    }

    fn copy_origin(&mut self, origin: Origin) -> Origin {
        match self.inlining.last_mut() {
            Some(inlining) => inlining.origins.copy(origin, self.cx.sources),
            None => origin,
        }
    }
}

/// Moves the statements of a block to `output`, and returns its result.
fn flatten(expr: Expr, output: &mut Vec<Statement>) -> Expr {
    match expr.kind {
        ExprKind::Block(statements, result) => {
            output.extend(statements);
            *result
        }
        _ => expr,
    }
}

fn result_of(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Block(_, result) => result,
        _ => expr,
    }
}

fn sequence(mut statements: Vec<Statement>, result: Expr, origin: Origin) -> Expr {
    if statements.is_empty() {
        return result;
    }
    let result = flatten(result, &mut statements);
    Expr::new(ExprKind::Block(statements, Box::new(result)), origin)
}

/// Whether the procedure that a block yields refers to every variable that the block binds, so that
/// making them global keeps no data alive that would have died.
fn keeps_its_variables(expr: &Expr) -> bool {
    let ExprKind::Block(statements, result) = &expr.kind else { return true };
    let mut kept = FxHashSet::default();
    let keep_all_in = |expr: &Expr, kept: &mut FxHashSet<VariableId>| {
        walk(expr, &mut |expr| {
            if let ExprKind::Variable(variable) | ExprKind::Assign(variable, _) = expr.kind {
                kept.insert(variable);
            }
        });
    };
    keep_all_in(result, &mut kept);
    statements.iter().rev().all(|statement| match statement {
        Statement::Bind(variable, _) => kept.contains(variable),
        Statement::Procedures(group) if group.iter().any(|(member, _)| kept.contains(member)) => {
            group.iter().for_each(|(_, lambda)| keep_all_in(lambda, &mut kept));
            true
        }
        _ => true,
    })
}

fn yields_lambda(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Lambda(_) => true,
        ExprKind::Block(statements, result) => match result.kind {
            ExprKind::Variable(variable) => statements.iter().any(|statement| {
                matches!(statement, Statement::Procedures(group) if group[0].0 == variable)
            }),
            _ => yields_lambda(result),
        },
        _ => false,
    }
}
