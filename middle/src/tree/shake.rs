//! Removes the bindings that nothing uses, and counts the uses of the others.
//!
//! A block is visited backward, so every use of a variable has been seen by the time its binding
//! is. A library's top-level definitions are written to have no effects, and go whatever their
//! values are. One traversal.

use super::{for_each_child_mut, for_each_in_statement, take, walk};
use cranelift_entity::{EntitySet, SecondaryMap};
use vivace_frontend::hir::{
    Effect, Expr, ExprKind, Kinds, Operation, Primitive, Program, Statement, Tables, VariableId,
};
use vivace_frontend::source::SourceMap;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub reads: u32,
    /// The reads that are the operator of a call.
    pub calls: u32,
    pub is_assigned: bool,
}

impl Usage {
    fn is_used(self) -> bool {
        self.reads > 0 || self.is_assigned
    }
}

#[derive(Default)]
pub struct Census {
    pub usage: SecondaryMap<VariableId, Usage>,
    pub nodes: usize,
    pub has_call_cc: bool,
}

pub fn run(program: &mut Program, sources: &SourceMap) -> Census {
    let tables = &program.tables;
    let mut shaker = Shaker { tables, census: Census::default() };
    for &hook in tables.hooks.values() {
        shaker.census.usage[hook].reads += 1;
    }
    let is_builtin = |variable| is_builtin(variable, tables, sources);
    shaker.shake_statements(&mut program.statements, &is_builtin);
    let mut census = shaker.census;
    // Re-entering a continuation runs a top-level definition again, which then acts as `set!`.
    let repeatable = if census.has_call_cc { from_first_capture(&program.statements) } else { &[] };
    for statement in repeatable {
        let Statement::Bind(variable, init) = statement else { continue };
        let is_always_alike = match init.kind {
            ExprKind::Constant(_) => true,
            ExprKind::Variable(source) => !census.usage[source].is_assigned,
            _ => false,
        };
        census.usage[*variable].is_assigned |= !is_always_alike && !is_builtin(*variable);
    }
    census
}

/// The statements from the first one that has anything to do with `call/cc`, be it only by
/// referring to a procedure that does. No continuation exists before that one runs.
fn from_first_capture(statements: &[Statement]) -> &[Statement] {
    let mut capturing = EntitySet::new();
    for (index, statement) in statements.iter().enumerate() {
        let mut is_involved = false;
        for_each_in_statement(statement, &mut |expr| {
            walk(expr, &mut |expr| {
                is_involved |= match expr.kind {
                    ExprKind::Variable(variable) => capturing.contains(variable),
                    ExprKind::Operation(operation, _) => {
                        operation == Operation::Primitive(Primitive::CallCc)
                    }
                    _ => false,
                };
            })
        });
        match statement {
            _ if !is_involved => {}
            Statement::Procedures(group) => {
                capturing.extend(group.iter().map(|&(member, _)| member))
            }
            _ => return &statements[index..],
        }
    }
    &[]
}

pub fn is_builtin(variable: VariableId, tables: &Tables, sources: &SourceMap) -> bool {
    sources.user_span(tables.variables[variable].origin).is_none()
}

struct Shaker<'t> {
    tables: &'t Tables,
    census: Census,
}

impl Shaker<'_> {
    fn shake(&mut self, expr: &mut Expr) {
        self.census.nodes += 1;
        match &mut expr.kind {
            ExprKind::Variable(variable) => self.census.usage[*variable].reads += 1,
            ExprKind::Assign(variable, _) => self.census.usage[*variable].is_assigned = true,
            ExprKind::Call(operator, _) => {
                if let ExprKind::Variable(variable) = operator.kind {
                    self.census.usage[variable].calls += 1;
                }
            }
            ExprKind::Operation(Operation::Primitive(Primitive::CallCc), _) => {
                self.census.has_call_cc = true;
            }
            ExprKind::Block(statements, result) => {
                self.shake(result);
                self.shake_statements(statements, &|_| false);
                if statements.is_empty() {
                    *expr = take(result);
                }
                return;
            }
            _ => {}
        }
        for_each_child_mut(expr, &mut |child| self.shake(child));
    }

    fn shake_statements(
        &mut self,
        statements: &mut Vec<Statement>,
        is_optional: &dyn Fn(VariableId) -> bool,
    ) {
        let mut kept = Vec::with_capacity(statements.len());
        while let Some(statement) = statements.pop() {
            let mut statement = match statement {
                Statement::Bind(variable, init) if !self.census.usage[variable].is_used() => {
                    if is_optional(variable) {
                        continue;
                    }
                    Statement::Evaluate(init)
                }
                other => other,
            };
            match &mut statement {
                Statement::Evaluate(expr) if self.has_no_effect(expr) => continue,
                Statement::Evaluate(expr) | Statement::Bind(_, expr) => self.shake(expr),
                Statement::Procedures(group) | Statement::Loops(group) => {
                    self.shake_group(group);
                    if group.is_empty() {
                        continue;
                    }
                }
                Statement::Define(..) => unreachable!("`letrec` has removed every definition"),
            }
            kept.push(statement);
        }
        kept.reverse();
        *statements = kept;
    }

    /// Keeps the members that are used from outside the group, and those that they use.
    fn shake_group(&mut self, group: &mut Vec<(VariableId, Expr)>) {
        let mut is_live = vec![false; group.len()];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (is_live, (variable, lambda)) in is_live.iter_mut().zip(group.iter_mut()) {
                if !*is_live && self.census.usage[*variable].is_used() {
                    self.shake(lambda);
                    (*is_live, has_grown) = (true, true);
                }
            }
        }
        let mut is_live = is_live.into_iter();
        group.retain(|_| is_live.next() == Some(true));
    }

    fn has_no_effect(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Lambda(_) => true,
            ExprKind::Operation(operation, operands) => {
                let is_unchecked =
                    |index| operation.operand_kinds(index, self.tables) == Kinds::ANY;
                operation.effect() <= Effect::Reads
                    && (0..operands.len()).all(is_unchecked)
                    && operands.iter().all(|operand| self.has_no_effect(operand))
            }
            _ => false,
        }
    }
}
