//! The simplifier: propagates constants and copies, folds, and inlines.
//!
//! Inlining here is what makes flow analysis polyvariant: a small or higher-order procedure gets a
//! copy, with its inner lambdas and allocations, at each call. A procedure is simplified where it
//! is defined, and inlined by simplifying that result again with fresh variables; `shake` then
//! drops what is no longer used. Each round is linear in the program plus its budget of copies.

use super::candidate::{Candidate, InlineClause, hoist_procedure_parameters};
use super::shake::{self, Census, Usage};
use super::{COLD, fold, is_marked, walk};
use crate::budget;
use crate::context::Context;
use crate::origins::{InlinedOrigins, propagated};
use crate::policy::Permission;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use vivace_frontend::hir::{
    Clause, Constant, ConstantId, Expr, ExprKind, Kinds, Lambda, Operation, Primitive, Program,
    Statement, Tables, VariableId,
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
        let census = shake::run(program, cx.sources);
        let mut simplifier = Simplifier {
            copy_budget: budget::FREE_COPIES + budget::COPIES_PER_NODE * census.nodes,
            census,
            tables: &mut program.tables,
            cx,
            preferred,
            replacements: SecondaryMap::new(),
            candidates: SecondaryMap::new(),
            inlining: Vec::new(),
            is_cold: false,
            pending_operands: 0,
        };
        program.statements = simplifier.top_level(&program.statements);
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

/// A call whose callee is being copied.
struct Inlining {
    callee: VariableId,
    origins: InlinedOrigins,
}

struct Simplifier<'a, 'cx> {
    tables: &'a mut Tables,
    cx: &'a mut Context<'cx>,
    /// Exact for the input. A copy inherits its original's counts, which only guide choices.
    census: Census,
    preferred: &'a EntitySet<VariableId>,
    replacements: SecondaryMap<VariableId, Option<Replacement>>,
    candidates: SecondaryMap<VariableId, Option<Rc<Candidate>>>,
    inlining: Vec<Inlining>,
    copy_budget: usize,
    is_cold: bool,
    pending_operands: usize,
}

impl Simplifier<'_, '_> {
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
            let size_limit = match self.preferred.contains(*variable) {
                true => budget::DEFERRED_PROCEDURE,
                false => budget::SINGLE_USE_PROCEDURE,
            };
            self.candidates[*variable] =
                Some(Candidate::new(lambda, &variables, size_limit).into());
        }
        Statement::Procedures(output)
    }

    /// Binds a variable of the input to an expression of the output.
    fn bind(&mut self, variable: VariableId, init: Expr, output: &mut Vec<Statement>) {
        let init = flatten(init, output);
        self.bind_whole(variable, init, output);
    }

    fn bind_whole(&mut self, variable: VariableId, init: Expr, output: &mut Vec<Statement>) {
        let usage = self.census.usage[variable];
        match &init.kind {
            _ if usage.is_assigned => output.push(Statement::Bind(self.rename(variable), init)),
            &ExprKind::Constant(id) => {
                self.replacements[variable] = Some(Replacement::Constant(id, init.origin))
            }
            &ExprKind::Variable(source) if !self.census.usage[source].is_assigned => {
                let Usage { reads, calls, .. } = &mut self.census.usage[source];
                *reads = (*reads + usage.reads).saturating_sub(1);
                *calls += usage.calls;
                self.replacements[variable] = Some(Replacement::Variable(source));
            }
            ExprKind::Lambda(_) => {
                let variable = self.rename(variable);
                self.candidates[variable] =
                    Some(Candidate::new(&init, &[], budget::SINGLE_USE_PROCEDURE).into());
                output.push(Statement::Procedures(vec![(variable, init)]));
            }
            _ => output.push(Statement::Bind(self.rename(variable), init)),
        }
    }

    /// The output's name for a variable that is being bound: a fresh one inside a copy.
    fn rename(&mut self, variable: VariableId) -> VariableId {
        if self.inlining.is_empty() {
            return variable;
        }
        let fresh = self.copy_variable(variable);
        self.census.usage[fresh] = self.census.usage[variable];
        self.replacements[variable] = Some(Replacement::Variable(fresh));
        fresh
    }

    fn copy_variable(&mut self, variable: VariableId) -> VariableId {
        let mut copy = self.tables.variables[variable].clone();
        copy.origin = self.copy_origin(copy.origin);
        self.tables.variables.push(copy)
    }

    fn simplify(&mut self, expr: &Expr, wanted: Wanted) -> Expr {
        let origin = self.copy_origin(expr.origin);
        let kind = match &expr.kind {
            ExprKind::Constant(id) => ExprKind::Constant(*id),
            ExprKind::Variable(variable) => match self.replacements[*variable] {
                Some(Replacement::Constant(id, literal)) => {
                    return Expr::new(
                        ExprKind::Constant(id),
                        propagated(origin, literal, self.cx.sources),
                    );
                }
                Some(Replacement::Variable(other)) => ExprKind::Variable(other),
                None => ExprKind::Variable(*variable),
            },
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
            ExprKind::Operation(operation, operands) => self.operation(*operation, operands),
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
        let branch = self.simplify(expr, wanted);
        self.is_cold = was_cold;
        branch
    }

    fn lambda(&mut self, lambda: &Lambda) -> Lambda {
        let mut simplify_clause = |clause: &Clause| Clause {
            required: clause.required.iter().map(|&parameter| self.rename(parameter)).collect(),
            rest: clause.rest.map(|parameter| self.rename(parameter)),
            body: self.simplify(&clause.body, Wanted::Value),
        };
        let clauses = lambda.clauses.iter().map(&mut simplify_clause).collect();
        Lambda { name: lambda.name.clone(), clauses }
    }

    fn operation(&mut self, operation: Operation, operands: &[Expr]) -> ExprKind {
        let is_negation = operation == Operation::Is(Kinds::FALSE);
        let wanted = if is_negation { Wanted::Truth } else { Wanted::Value };
        let operands = self.operands(operands, wanted);
        let constants = &mut self.tables.constants;
        match fold::fold(operation, &operands, constants, self.cx.options.target) {
            Some(constant) => ExprKind::Constant(constants.add(constant)),
            None => ExprKind::Operation(operation, operands),
        }
    }

    fn call(&mut self, operator: &Expr, operands: &[Expr], wanted: Wanted, at: Origin) -> Expr {
        let mut output = Vec::new();
        let operator = match &operator.kind {
            ExprKind::Lambda(lambda) if let Some(index) = lambda.clause_for(operands.len()) => {
                let operands = self.operands(operands, Wanted::Value);
                return self.apply(&lambda.clauses[index], operands, wanted, at);
            }
            _ => flatten(self.simplify(operator, Wanted::Value), &mut output),
        };
        let operands = self.operands(operands, Wanted::Value);
        if let ExprKind::Variable(callee) = operator.kind
            && let Some(candidate) = self.candidates[callee].clone()
            && let Some(inline) = candidate.clause_for(operands.len())
            && self.should_inline(callee, &candidate, inline, &operands, at)
        {
            self.copy_budget -= inline.size;
            let origins = InlinedOrigins::new(at, candidate.origin, self.cx.sources);
            self.inlining.push(Inlining { callee, origins });
            let result = self.apply(&inline.clause, operands, wanted, at);
            self.inlining.pop();
            return sequence(output, result, at);
        }
        sequence(output, Expr::new(ExprKind::Call(Box::new(operator), operands), at), at)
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

    fn should_inline(
        &self,
        callee: VariableId,
        candidate: &Candidate,
        inline: &InlineClause,
        operands: &[Expr],
        at: Origin,
    ) -> bool {
        let permission = self.cx.permission_to_inline(at, candidate.origin);
        if permission == Permission::Never
            || self.is_cold
            || self.pending_operands > budget::PENDING_OPERANDS
            || inline.size > self.copy_budget
            || self.inlining.len() >= budget::INLINE_DEPTH
            || self.inlining.iter().any(|outer| outer.callee == callee)
        {
            return false;
        }
        let is_small = inline.size <= budget::SMALL_PROCEDURE || self.preferred.contains(callee);
        if inline.is_recursive {
            // A clause that only fills in default arguments.
            return is_small && candidate.has_several_clauses();
        }
        let is_known_procedure = |operand: &Expr| match operand.kind {
            ExprKind::Variable(variable) => self.candidates[variable].is_some(),
            _ => yields_lambda(operand),
        };
        let mut passed = operands.iter().zip(&inline.uses_as_procedure);
        let calls_known =
            passed.any(|(operand, &is_called)| is_called && is_known_procedure(operand));
        // A count from outside a copy says nothing about a call inside it.
        let is_only_use = self.inlining.is_empty() && self.census.usage[callee].reads == 1;
        let clone_limit = self.cx.options.clone_limit.unwrap_or(budget::HIGHER_ORDER_PROCEDURE);
        let is_worth_a_clone = calls_known || self.cx.has_hot_calls(at);
        let is_worth_a_copy = is_small || (is_worth_a_clone && inline.size <= clone_limit);
        match permission {
            Permission::Copy => is_only_use || is_worth_a_copy,
            Permission::Always => true,
            _ => is_only_use,
        }
    }

    /// Binds the parameters of a clause of the input to operands of the output.
    fn apply(
        &mut self,
        clause: &Clause,
        mut operands: Vec<Expr>,
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        if clause.rest.is_some() {
            let cons = Operation::Primitive(Primitive::Cons);
            let extra = operands.split_off(clause.required.len());
            let list = extra.into_iter().rfold(self.constant(Constant::Null, at), |tail, head| {
                Expr::new(ExprKind::Operation(cons, vec![head, tail]), at)
            });
            operands.push(list);
        }
        // A variable's location is made once every operand has been evaluated: re-entering a later
        // operand's continuation must not find an earlier parameter already assigned.
        let mut output = Vec::new();
        let mut assigned = Vec::new();
        for (parameter, operand) in clause.parameters().zip(operands) {
            if self.census.usage[parameter].is_assigned {
                let temporary = self.copy_variable(parameter);
                output.push(Statement::Bind(temporary, operand));
                assigned.push((parameter, Expr::new(ExprKind::Variable(temporary), at)));
            } else {
                self.bind(parameter, operand, &mut output);
            }
        }
        for (parameter, temporary) in assigned {
            self.bind(parameter, temporary, &mut output);
        }
        let body = self.simplify(&clause.body, wanted);
        sequence(output, body, at)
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
