//! Finds the procedures and continuations that are only ever jumped to.
//!
//! A group of local procedures becomes `Loops` when every use is a tail call of the block that
//! binds it. A group that is used by just one later statement first moves into that statement, so
//! that it can be in tail position there. `(%call/cc (lambda (k) …))` becomes a `Label` when `k` is
//! only called, with one value, and never from inside a closure. The tree is visited once, but for
//! a second look at each receiver of `call/cc` and at the statements after a group.

use super::shake::{self, Census};
use super::{
    NEVER_INLINE, as_lambda, for_each_child, for_each_child_mut, for_each_in_statement_mut,
    is_marked, take, walk,
};
use crate::budget;
use crate::context::Context;
use crate::strategy::Strategy;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Expr, ExprKind, Operation, Primitive, Program, Statement, VariableId};

pub fn run(program: &mut Program, cx: &mut Context) {
    let census = shake::run(program, cx.sources);
    let makes_labels = !cx.follows(Strategy::HeapContinuations);
    let mut finder = Finder { census, makes_labels, arities: SecondaryMap::new(), cx };
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| drop(finder.visit(expr)));
    }
}

/// How many tail calls an expression makes to each candidate.
type TailCalls = FxHashMap<VariableId, u32>;

struct Finder<'a, 'cx> {
    cx: &'a Context<'cx>,
    census: Census,
    makes_labels: bool,
    /// For each local procedure that could be a loop, its number of parameters.
    arities: SecondaryMap<VariableId, Option<usize>>,
}

impl Finder<'_, '_> {
    fn visit(&mut self, expr: &mut Expr) -> TailCalls {
        match &mut expr.kind {
            ExprKind::If(parts) => {
                self.visit(&mut parts[0]);
                let consequent = self.visit(&mut parts[1]);
                return merge(consequent, self.visit(&mut parts[2]));
            }
            ExprKind::Block(statements, result) => return self.visit_block(statements, result),
            _ => {}
        }
        for_each_child_mut(expr, &mut |child| drop(self.visit(child)));
        match &mut expr.kind {
            ExprKind::Call(operator, operands) => {
                if let ExprKind::Variable(callee) = operator.kind
                    && self.arities[callee] == Some(operands.len())
                    && !self.cx.is_notinline(expr.origin)
                {
                    return TailCalls::from_iter([(callee, 1)]);
                }
            }
            ExprKind::Operation(Operation::Primitive(Primitive::CallCc), operands) => {
                if self.makes_labels
                    && let Some(label) = self.as_label(&mut operands[0])
                {
                    expr.kind = label;
                }
            }
            _ => {}
        }
        TailCalls::default()
    }

    fn visit_block(&mut self, statements: &mut Vec<Statement>, result: &mut Expr) -> TailCalls {
        self.sink_procedures(statements, result);
        for statement in statements.iter() {
            let Statement::Procedures(group) = statement else { continue };
            for (variable, lambda) in group {
                if let [clause] = as_lambda(lambda).clauses.as_slice()
                    && clause.rest.is_none()
                    && !is_marked(&clause.body, NEVER_INLINE)
                {
                    self.arities[*variable] = Some(clause.required.len());
                }
            }
        }
        let mut tail_calls = self.visit(result);
        for statement in statements.iter_mut().rev() {
            let Statement::Procedures(group) = statement else {
                for_each_in_statement_mut(statement, &mut |expr| drop(self.visit(expr)));
                continue;
            };
            let mut inner = TailCalls::default();
            for (_, lambda) in group.iter_mut() {
                for_each_child_mut(lambda, &mut |body| {
                    inner = merge(std::mem::take(&mut inner), self.visit(body));
                });
            }
            let count = |calls: &TailCalls, variable| calls.get(variable).copied().unwrap_or(0);
            let is_loop = group.iter().all(|(variable, _)| {
                count(&tail_calls, variable) + count(&inner, variable)
                    == self.census.usage[*variable].reads
            });
            if is_loop {
                tail_calls = merge(tail_calls, inner);
                *statement = Statement::Loops(std::mem::take(group));
            }
        }
        tail_calls
    }

    /// Moves each procedure that has one use outside itself, a call that is not inside a lambda,
    /// to that call. The operand of an inlined call, too large to inline, goes into a lambda too.
    fn sink_procedures(&mut self, statements: &mut Vec<Statement>, result: &mut Expr) {
        for index in (0..statements.len()).rev() {
            let (before, after) = statements.split_at_mut(index + 1);
            let Statement::Procedures(group) = &before[index] else { continue };
            let [(variable, lambda)] = group.as_slice() else { continue };
            let variable = *variable;
            let usage = self.census.usage[variable];
            let is_in_place = after.is_empty() && is_call_of(result, variable);
            if is_in_place || usage.calls != usage.reads {
                continue;
            }
            let mut own_reads = 0;
            walk(lambda, &mut |expr| {
                own_reads += u32::from(matches!(expr.kind, ExprKind::Variable(v) if v == variable));
            });
            if usage.reads != own_reads + 1 {
                continue;
            }
            let is_operand = own_reads == 0 && as_lambda(lambda).name.is_none();
            let find = if is_operand { find_call_anywhere } else { find_call };
            let later = after.iter_mut().filter_map(|statement| match statement {
                Statement::Procedures(group) if is_operand => {
                    group.first_mut().map(|(_, lambda)| lambda)
                }
                Statement::Evaluate(expr) | Statement::Bind(_, expr) => Some(expr),
                _ => None,
            });
            let mut later = later.chain([&mut *result]).take(budget::SINK_DISTANCE);
            if let Some(call) = later.find_map(|expr| find(expr, variable)) {
                let moved =
                    std::mem::replace(&mut before[index], Statement::Procedures(Vec::new()));
                call.kind = ExprKind::Block(vec![moved], Box::new(take(call)));
            }
        }
        statements.retain(|s| !matches!(s, Statement::Procedures(group) if group.is_empty()));
    }

    fn as_label(&self, receiver: &mut Expr) -> Option<ExprKind> {
        let ExprKind::Lambda(lambda) = &mut receiver.kind else { return None };
        let [clause] = lambda.clauses.as_mut_slice() else { return None };
        let (&[label], None) = (clause.required.as_slice(), clause.rest) else { return None };
        let usage = self.census.usage[label];
        if usage.is_assigned || count_exits(&clause.body, label) != usage.reads {
            return None;
        }
        rewrite_exits(&mut clause.body, label);
        Some(ExprKind::Label(label, Box::new(take(&mut clause.body))))
    }
}

fn is_call_of(expr: &Expr, callee: VariableId) -> bool {
    matches!(&expr.kind, ExprKind::Call(operator, _)
        if matches!(operator.kind, ExprKind::Variable(variable) if variable == callee))
}

fn find_call(expr: &mut Expr, callee: VariableId) -> Option<&mut Expr> {
    if is_call_of(expr, callee) {
        return Some(expr);
    }
    match &mut expr.kind {
        ExprKind::Assign(_, value) => find_call(value, callee),
        ExprKind::If(parts) => parts.iter_mut().find_map(|part| find_call(part, callee)),
        ExprKind::Call(_, operands) | ExprKind::Operation(_, operands) => {
            operands.iter_mut().find_map(|operand| find_call(operand, callee))
        }
        ExprKind::Block(_, result) => find_call(result, callee),
        _ => None,
    }
}

fn find_call_anywhere(expr: &mut Expr, callee: VariableId) -> Option<&mut Expr> {
    if is_call_of(expr, callee) {
        return Some(expr);
    }
    let mut call = None;
    for_each_child_mut(expr, &mut |child| {
        call = call.take().or_else(|| find_call_anywhere(child, callee))
    });
    call
}

fn merge(a: TailCalls, b: TailCalls) -> TailCalls {
    let (mut larger, smaller) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    for (variable, count) in smaller {
        *larger.entry(variable).or_default() += count;
    }
    larger
}

fn is_exit(expr: &Expr, label: VariableId) -> bool {
    is_call_of(expr, label) && matches!(&expr.kind, ExprKind::Call(_, values) if values.len() == 1)
}

/// The calls of `label` that run in the same activation as `expr`.
fn count_exits(expr: &Expr, label: VariableId) -> u32 {
    let mut count = u32::from(is_exit(expr, label));
    match &expr.kind {
        ExprKind::Lambda(_) => return 0,
        ExprKind::Block(statements, _) => {
            for statement in statements {
                let Statement::Loops(group) = statement else { continue };
                let bodies = group.iter().map(|(_, lambda)| &as_lambda(lambda).clauses[0].body);
                count += bodies.map(|body| count_exits(body, label)).sum::<u32>();
            }
        }
        _ => {}
    }
    for_each_child(expr, &mut |child| count += count_exits(child, label));
    count
}

fn rewrite_exits(expr: &mut Expr, label: VariableId) {
    if is_exit(expr, label)
        && let ExprKind::Call(_, values) = &mut expr.kind
    {
        expr.kind = ExprKind::Exit(label, Box::new(values.remove(0)));
    }
    for_each_child_mut(expr, &mut |child| rewrite_exits(child, label));
}
