//! Records in each origin which of the user's procedures holds it, before any code is moved.
//!
//! An anonymous lambda belongs to the procedure around it. So does one that a macro of the standard
//! library wrote, such as a named `let`, unless there is no procedure around it.

use super::{for_each_child, for_each_in_statement};
use crate::context::Context;
use vivace_frontend::hir::{Clause, Expr, ExprKind, Program, Statement, Tables, VariableId};
use vivace_frontend::source::{Origin, Procedure, ProcedureId, SourceMap};

pub fn run(program: &mut Program, cx: &mut Context) {
    let mut marker = Marker { tables: &program.tables, sources: cx.sources };
    program.statements.iter().for_each(|statement| marker.statement(statement, None));
}

struct Marker<'a> {
    tables: &'a Tables,
    sources: &'a mut SourceMap,
}

impl Marker<'_> {
    fn statement(&mut self, statement: &Statement, mut owner: Option<ProcedureId>) {
        if let Statement::Bind(variable, value) | Statement::Define(variable, value) = statement {
            self.sources.origins[self.tables.variables[*variable].origin].owner = owner;
            owner = self.new_procedure(*variable, value, owner).or(owner);
        }
        for_each_in_statement(statement, &mut |expr| self.expression(expr, owner));
    }

    fn expression(&mut self, expr: &Expr, owner: Option<ProcedureId>) {
        self.sources.origins[expr.origin].owner = owner;
        if let ExprKind::Lambda(lambda) = &expr.kind {
            // The declarations of a body speak of its parameters too.
            let policy = self.sources.origins[expr.origin].policy;
            for parameter in lambda.clauses.iter().flat_map(Clause::parameters) {
                let origin = &mut self.sources.origins[self.tables.variables[parameter].origin];
                (origin.owner, origin.policy) = (owner, policy);
            }
        }
        if let ExprKind::Block(statements, result) = &expr.kind {
            statements.iter().for_each(|statement| self.statement(statement, owner));
            self.expression(result, owner);
        } else {
            for_each_child(expr, &mut |child| self.expression(child, owner));
        }
    }

    fn new_procedure(
        &mut self,
        variable: VariableId,
        value: &Expr,
        outer: Option<ProcedureId>,
    ) -> Option<ProcedureId> {
        let variable = &self.tables.variables[variable];
        let is_procedure = matches!(value.kind, ExprKind::Lambda(_))
            && self.is_by_user(variable.origin)
            && (self.is_by_user(value.origin) || outer.is_none());
        let span = self.sources.written_span(value.origin).filter(|_| is_procedure)?;
        Some(self.sources.procedures.push(Procedure { name: variable.name.to_string(), span }))
    }

    fn is_by_user(&self, origin: Origin) -> bool {
        !self.sources.files[self.sources.origins[origin].span.file].is_builtin
    }
}
