//! Splitting: gives a procedure one copy for each sort of arguments that it is called with.
//!
//! Flow analysis merges the calls of a procedure, so one `reverse` or `transpose` that serves both
//! floats and other data spoils the types of both. Each round analyzes the program, groups the
//! direct calls of each procedure by the [`Signatures`] of their arguments, and copies the procedure
//! for each group. The copies call their own callees with sharper types, which the next round sees.
//!
//! A copy is bound beside its original and is only ever called, so nothing can tell them apart. A
//! round costs one analysis, and the rounds and the copies have budgets.

mod signature;

use super::Types;
use crate::budget;
use crate::context::Context;
use crate::remark::{Label, Outcome};
use crate::strategy::Strategy;
use crate::tree::copy::copy_procedure;
use crate::tree::shake::{self, Census};
use crate::tree::{COLD, NEVER_INLINE, as_lambda, is_marked, walk};
use crate::tree::{
    for_each_child, for_each_child_mut, for_each_in_statement, for_each_in_statement_mut,
};
use cranelift_entity::PrimaryMap;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use signature::Signatures;
use vivace_frontend::hir::{
    Expr, ExprKind, Kinds, Lambda, NodeId, Program, Statement, Tables, Variable, VariableId,
};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::Origin;

pub fn run(program: &mut Program, cx: &mut Context) {
    let mut allowance = None;
    for round in 0..budget::SPLIT_ROUNDS {
        let (census, types) = super::analyze(program, cx);
        let allowance = allowance.get_or_insert(budget::FREE_SPLIT_NODES + census.nodes / 2);
        let mut finder = Finder {
            is_indiscriminate: round == 0 && cx.follows(Strategy::CopyAtEveryCall),
            cx,
            tables: &program.tables,
            census: &census,
            types: &types,
            signatures: Signatures::new(&types),
            lambdas: FxHashMap::default(),
            candidates: IndexMap::new(),
        };
        program.statements.iter().for_each(|statement| finder.statement(statement));
        let candidates = finder.candidates;
        let plan = Plan::new(candidates, allowance, &mut program.tables.variables, cx);
        if plan.copies.is_empty() {
            return;
        }
        plan.apply(&mut program.statements, &mut program.tables);
    }
}

/// A procedure that may be copied.
struct Candidate {
    origin: Origin,
    size: usize,
    /// The calls from outside it, by their signature.
    groups: IndexMap<u64, Vec<NodeId>>,
}

struct Finder<'p, 'cx> {
    cx: &'p Context<'cx>,
    tables: &'p Tables,
    census: &'p Census,
    types: &'p Types,
    signatures: Signatures<'p>,
    is_indiscriminate: bool,
    lambdas: FxHashMap<VariableId, &'p Lambda>,
    candidates: IndexMap<VariableId, Candidate>,
}

impl<'p> Finder<'p, '_> {
    fn statement(&mut self, statement: &'p Statement) {
        for_each_in_statement(statement, &mut |expr| self.expr(expr));
        // Only now, so that its calls of itself are in no group.
        if let Statement::Procedures(group) = statement
            && let [(variable, lambda)] = group.as_slice()
            && let Some(size) = self.copyable_size(lambda)
        {
            self.lambdas.insert(*variable, as_lambda(lambda));
            self.candidates.insert(
                *variable,
                Candidate { origin: lambda.origin, size, groups: IndexMap::new() },
            );
        }
    }

    fn copyable_size(&self, lambda: &Expr) -> Option<usize> {
        let clauses = &as_lambda(lambda).clauses;
        if clauses.iter().any(|clause| is_marked(&clause.body, NEVER_INLINE))
            || !self.cx.sources.policy(lambda.origin).allows(Switch::CopyCode)
        {
            return None;
        }
        let mut size = 0;
        walk(lambda, &mut |_| size += 1);
        (size <= self.cx.options.clone_limit.unwrap_or(budget::SPLIT_PROCEDURE)).then_some(size)
    }

    fn expr(&mut self, expr: &'p Expr) {
        match &expr.kind {
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.expr(result);
            }
            ExprKind::If(parts) => {
                parts.iter().filter(|part| !is_marked(part, COLD)).for_each(|part| self.expr(part));
            }
            ExprKind::Call(operator, operands) => {
                // The library's calls of its own helpers are written to need no copies.
                if let ExprKind::Variable(callee) = operator.kind
                    && self.cx.sources.user_span(expr.origin).is_some()
                {
                    self.note_call(expr.id, callee, operands);
                }
                for_each_child(expr, &mut |child| self.expr(child));
            }
            _ => for_each_child(expr, &mut |child| self.expr(child)),
        }
    }

    fn note_call(&mut self, call: NodeId, callee: VariableId, operands: &[Expr]) {
        let Some(lambda) = self.lambdas.get(&callee) else { return };
        let Some(clause) = lambda.clause_for(operands.len()) else { return };
        let is_called = |index: usize| {
            let parameter = lambda.clauses[clause].required.get(index);
            parameter.is_some_and(|&parameter| self.census.usage[parameter].calls > 0)
        };
        // The library's printers and predicates hand nothing on, so they mix no types.
        let result = self.types.kinds(call);
        let hands_on = result.intersects(Kinds::FLONUM | Kinds::PAIR | Kinds::VECTOR)
            || (0..operands.len()).any(is_called)
            || !shake::is_builtin(callee, self.tables, self.cx.sources);
        if result.is_empty() || !hands_on {
            return;
        }
        let arguments = operands.iter().enumerate().map(|(index, it)| (it.id, is_called(index)));
        let signature = match self.is_indiscriminate {
            true => call.as_u32().into(),
            false => self.signatures.of_arguments(arguments),
        };
        self.candidates[&callee].groups.entry(signature).or_default().push(call);
    }
}

#[derive(Default)]
struct Plan {
    /// The variables of each procedure's copies.
    copies: FxHashMap<VariableId, Vec<VariableId>>,
    /// The copy that each call goes to.
    callees: FxHashMap<NodeId, VariableId>,
}

impl Plan {
    /// `allowance` is the number of nodes that may still be copied.
    fn new(
        candidates: IndexMap<VariableId, Candidate>,
        allowance: &mut usize,
        variables: &mut PrimaryMap<VariableId, Variable>,
        cx: &mut Context,
    ) -> Self {
        let mut plan = Self::default();
        for (original, Candidate { origin, size, groups }) in candidates {
            let count = groups.len().min(budget::SPLIT_COPIES);
            // The last copy takes the place of an original that nothing else needs.
            let growth = count.saturating_sub(1) * size;
            if growth == 0 || growth > *allowance {
                continue;
            }
            *allowance -= growth;
            for calls in groups.into_values().take(count) {
                let copy = variables.push(variables[original].clone());
                plan.copies.entry(original).or_default().push(copy);
                plan.callees.extend(calls.into_iter().map(|call| (call, copy)));
            }
            let name = &variables[original].name;
            cx.remark(Label::Igen4, Outcome::Done, origin, |_| {
                format!("`{name}` has {count} copies, one for each sort of arguments that it gets")
            });
        }
        plan
    }

    fn apply(&self, statements: &mut Vec<Statement>, tables: &mut Tables) {
        for mut statement in std::mem::take(statements) {
            for_each_in_statement_mut(&mut statement, &mut |expr| self.apply_below(expr, tables));
            let mut copies = Vec::new();
            if let Statement::Procedures(group) = &statement
                && let [(original, lambda)] = group.as_slice()
            {
                for &copy in self.copies.get(original).into_iter().flatten() {
                    let lambda = copy_procedure(lambda, *original, copy, tables);
                    copies.push(Statement::Procedures(vec![(copy, lambda)]));
                }
            }
            statements.push(statement);
            statements.append(&mut copies);
        }
    }

    fn apply_below(&self, expr: &mut Expr, tables: &mut Tables) {
        match &mut expr.kind {
            ExprKind::Block(statements, result) => {
                self.apply(statements, tables);
                return self.apply_below(result, tables);
            }
            ExprKind::Call(operator, _) if let Some(&copy) = self.callees.get(&expr.id) => {
                operator.kind = ExprKind::Variable(copy);
            }
            _ => {}
        }
        for_each_child_mut(expr, &mut |child| self.apply_below(child, tables));
    }
}
