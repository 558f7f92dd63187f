//! What the simplifier remembers about a procedure in order to inline it.

use super::{NEVER_INLINE, as_lambda, for_each_child, for_each_child_mut, is_marked, take, walk};
use crate::budget;
use vivace_frontend::hir::{
    Arity, Clause, Expr, ExprKind, Lambda, Operation, Primitive, Statement, Tables, VariableId,
};
use vivace_frontend::source::Origin;

pub struct Candidate {
    pub origin: Origin,
    /// The first member of its recursive group, if it was defined in one.
    pub group: Option<VariableId>,
    /// A clause that is too large to inline anywhere is not kept.
    clauses: Vec<Option<InlineClause>>,
    arities: Vec<Arity>,
}

pub struct InlineClause {
    pub clause: Clause,
    pub size: usize,
    /// Whether the body calls each required parameter, or passes it to a procedure that might.
    pub uses_as_procedure: Vec<bool>,
    /// Whether the body refers to the procedure's own recursive group.
    pub is_recursive: bool,
}

/// The clause that one call runs.
#[derive(Clone, Copy)]
pub struct Callee<'c> {
    pub variable: VariableId,
    pub candidate: &'c Candidate,
    pub inline: &'c InlineClause,
}

impl Candidate {
    pub fn new(expr: &Expr, group: &[VariableId], size_limit: usize) -> Self {
        let lambda = as_lambda(expr);
        let clauses =
            lambda.clauses.iter().map(|clause| InlineClause::new(clause, group, size_limit));
        let arities = lambda.clauses.iter().map(Clause::arity);
        Self {
            origin: expr.origin,
            group: group.first().copied(),
            clauses: clauses.collect(),
            arities: arities.collect(),
        }
    }

    pub fn clause_for(&self, count: usize) -> Option<&InlineClause> {
        self.clauses[self.arities.iter().position(|arity| arity.accepts(count))?].as_ref()
    }

    pub fn has_several_clauses(&self) -> bool {
        self.clauses.len() > 1
    }
}

impl InlineClause {
    fn new(clause: &Clause, group: &[VariableId], size_limit: usize) -> Option<Self> {
        let size = size_within(&clause.body, size_limit)?;
        let mut is_recursive = false;
        let mut uses_as_procedure = vec![false; clause.required.len()];
        let mut note_procedure = |expr: &Expr| {
            if let ExprKind::Variable(variable) = expr.kind
                && let Some(index) = clause.required.iter().position(|&p| p == variable)
            {
                uses_as_procedure[index] = true;
            }
        };
        walk(&clause.body, &mut |expr| match &expr.kind {
            ExprKind::Variable(variable) => is_recursive |= group.contains(variable),
            ExprKind::Call(operator, _) => note_procedure(operator),
            ExprKind::Operation(
                Operation::Primitive(Primitive::Apply | Primitive::CallCc),
                operands,
            ) => note_procedure(&operands[0]),
            _ => {}
        });
        let can_inline = !is_marked(&clause.body, NEVER_INLINE);
        can_inline.then(|| Self { clause: clause.clone(), size, uses_as_procedure, is_recursive })
    }
}

/// The number of nodes, unless there are more than `limit`. No more than that are visited.
fn size_within(expr: &Expr, limit: usize) -> Option<usize> {
    let mut size = (limit > 0).then_some(1);
    for_each_child(expr, &mut |child| {
        size = size.and_then(|size| Some(size + size_within(child, limit - size)?));
    });
    size
}

/// Rewrites a recursive procedure that calls one of its parameters, and passes it on unchanged, as
/// a wrapper around an inner loop without that parameter. The wrapper can then be inlined, which
/// specializes the loop on the procedure that it is given.
pub fn hoist_procedure_parameters(
    procedure: VariableId,
    expr: &mut Expr,
    tables: &mut Tables,
    is_assigned: &dyn Fn(VariableId) -> bool,
) {
    let [clause] = as_lambda(expr).clauses.as_slice() else { return };
    let Some(inline) = InlineClause::new(clause, &[procedure], budget::HIGHER_ORDER_PROCEDURE)
    else {
        return;
    };
    if !inline.is_recursive || clause.rest.is_some() {
        return;
    }
    let Some(is_unchanged) = unchanged_parameters(procedure, clause) else { return };
    let is_hoisted: Vec<bool> = (0..clause.required.len())
        .map(|i| is_unchanged[i] && inline.uses_as_procedure[i] && !is_assigned(clause.required[i]))
        .collect();
    if !is_hoisted.contains(&true) {
        return;
    }

    let origin = expr.origin;
    let mut copy_of = |variable| tables.variables.push(tables.variables[variable].clone());
    let inner = copy_of(procedure);
    let mut inner_lambda = take(expr);
    let ExprKind::Lambda(lambda) = &mut inner_lambda.kind else { unreachable!("checked above") };
    let name = lambda.name.clone();
    let clause = &mut lambda.clauses[0];
    redirect_calls(&mut clause.body, procedure, inner, &is_hoisted);
    let (mut required, mut operands) = (Vec::new(), Vec::new());
    for (parameter, &is_hoisted) in
        std::mem::take(&mut clause.required).into_iter().zip(&is_hoisted)
    {
        if is_hoisted {
            required.push(parameter);
        } else {
            let outer = copy_of(parameter);
            required.push(outer);
            operands.push(Expr::new(ExprKind::Variable(outer), origin));
            clause.required.push(parameter);
        }
    }
    let operator = Box::new(Expr::new(ExprKind::Variable(inner), origin));
    let call = Box::new(Expr::new(ExprKind::Call(operator, operands), origin));
    let body = ExprKind::Block(vec![Statement::Procedures(vec![(inner, inner_lambda)])], call);
    let clauses = vec![Clause { required, rest: None, body: Expr::new(body, origin) }];
    expr.kind = ExprKind::Lambda(Box::new(Lambda { name, clauses }));
}

/// Which parameters every recursive call passes on, if the procedure is only ever called.
fn unchanged_parameters(procedure: VariableId, clause: &Clause) -> Option<Vec<bool>> {
    let mut is_unchanged = vec![true; clause.required.len()];
    let (mut reads, mut calls) = (0, 0);
    walk(&clause.body, &mut |expr| match &expr.kind {
        ExprKind::Variable(variable) if *variable == procedure => reads += 1,
        ExprKind::Call(operator, operands)
            if is_variable(operator, procedure) && operands.len() == clause.required.len() =>
        {
            calls += 1;
            for (index, operand) in operands.iter().enumerate() {
                is_unchanged[index] &= is_variable(operand, clause.required[index]);
            }
        }
        _ => {}
    });
    (reads == calls).then_some(is_unchanged)
}

fn redirect_calls(expr: &mut Expr, from: VariableId, to: VariableId, is_dropped: &[bool]) {
    if let ExprKind::Call(operator, operands) = &mut expr.kind
        && is_variable(operator, from)
    {
        operator.kind = ExprKind::Variable(to);
        let mut is_dropped = is_dropped.iter();
        operands.retain(|_| is_dropped.next() == Some(&false));
    }
    for_each_child_mut(expr, &mut |child| redirect_calls(child, from, to, is_dropped));
}

fn is_variable(expr: &Expr, variable: VariableId) -> bool {
    matches!(expr.kind, ExprKind::Variable(v) if v == variable)
}
