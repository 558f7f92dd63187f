//! Simplifies a call: decides whether to inline it, and binds its procedure's parameters.

use super::data::Data;
use super::{Simplifier, Wanted, flatten, sequence, yields_lambda};
use crate::budget;
use crate::origins::InlinedOrigins;
use crate::policy::Permission;
use crate::tree::candidate::Callee;
use vivace_frontend::hir::{
    Clause, Constant, Expr, ExprKind, Operation, Primitive, Statement, VariableId,
};
use vivace_frontend::source::Origin;

/// A call whose callee is being copied.
pub struct Inlining {
    callee: VariableId,
    pub origins: InlinedOrigins,
}

impl Simplifier<'_, '_> {
    pub(super) fn call(
        &mut self,
        operator: &Expr,
        operands: &[Expr],
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        let mut output = Vec::new();
        let mut operator = match &operator.kind {
            ExprKind::Lambda(lambda) if let Some(index) = lambda.clause_for(operands.len()) => {
                let operands = self.operands(operands, Wanted::Value);
                return self.apply(&lambda.clauses[index], operands, wanted, at);
            }
            _ => flatten(self.simplify(operator, Wanted::Value), &mut output),
        };
        let mut operands = self.operands(operands, Wanted::Value);
        self.restore_call(&mut operator, &mut operands);
        if let ExprKind::Variable(variable) = operator.kind
            && let Some(candidate) = self.candidates[variable].clone()
            && let Some(inline) = candidate.clause_for(operands.len())
        {
            let callee = Callee { variable, candidate: &candidate, inline };
            if self.should_inline(callee, &operands, at) {
                self.copy_budget -= inline.size;
                return sequence(output, self.inline(callee, operands, wanted, at), at);
            }
            if self.is_worth_unfolding(callee, &operands, at) {
                return sequence(output, self.unfold(callee, operands, wanted, at), at);
            }
        }
        sequence(output, Expr::new(ExprKind::Call(Box::new(operator), operands), at), at)
    }

    pub(super) fn inline(
        &mut self,
        callee: Callee,
        operands: Vec<Expr>,
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        let origins = InlinedOrigins::new(at, callee.candidate.origin, self.cx.sources);
        self.inlining.push(Inlining { callee: callee.variable, origins });
        let mark = self.replaced.len();
        let result = self.apply(&callee.inline.clause, operands, wanted, at);
        // A copy of the same procedure may be waiting for this one.
        for (variable, before) in self.replaced.drain(mark..).rev() {
            self.replacements[variable] = before;
        }
        self.inlining.pop();
        result
    }

    fn should_inline(&self, callee: Callee, operands: &[Expr], at: Origin) -> bool {
        let Callee { variable: callee, candidate, inline } = callee;
        let enclosing = &self.inlining[self.inlining_base..];
        let permission = self.cx.permission_to_inline(at, candidate.origin);
        if permission == Permission::Never
            || self.is_cold
            || self.pending_operands > budget::PENDING_OPERANDS
            || inline.size > self.copy_budget
            || (self.data.is_some() && inline.size > budget::SINGLE_USE_PROCEDURE)
            || enclosing.len() >= budget::INLINE_DEPTH
            || enclosing.iter().any(|outer| outer.callee == callee)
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
        if let Some(rest) = clause.rest {
            if let Some(Data { changed, .. }) = &mut self.data
                && changed.has_pairs_of(self.tables.variables[rest].origin, self.cx.sources)
            {
                changed.add_pairs_of(at, self.cx.sources);
            }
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
}
