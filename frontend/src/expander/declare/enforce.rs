//! Checks each value as it arrives in a variable whose type is declared: as an argument, as the
//! variable's initial value, or by assignment. One walk of the program, if it declares any type.
//!
//! A body can also declare an outer variable. It then reads a checked copy, unless the variable is
//! assigned somewhere, in which case each read and write in the body is checked.

use crate::expander::Expander;
use crate::hir::traversal::{assigned_variables, for_each_child_mut, take};
use crate::hir::{Clause, Expr, ExprKind, Kinds, Statement, VariableId};
use crate::source::Origin;
use cranelift_entity::EntitySet;

impl Expander<'_> {
    pub(in crate::expander) fn enforce_declarations(&mut self, statements: &mut [Statement]) {
        if self.declared.checks.is_empty() && self.declared.dynamic_extents.is_empty() {
            return;
        }
        let assigned = assigned_variables(statements);
        let mut enforcer = Enforcer { expander: self, assigned, stand_ins: Vec::new() };
        statements.iter_mut().for_each(|statement| enforcer.statement(statement));
    }
}

struct Enforcer<'e, 'a> {
    expander: &'e mut Expander<'a>,
    assigned: EntitySet<VariableId>,
    /// The outer variables that the enclosing bodies declare, each with its stand-in.
    stand_ins: Vec<(VariableId, VariableId)>,
}

impl Enforcer<'_, '_> {
    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Evaluate(expr) => self.expression(expr),
            Statement::Bind(variable, init) | Statement::Define(variable, init) => {
                let Expander { declared, sources, .. } = &mut *self.expander;
                if let Some(&(id, index)) = declared.dynamic_extents.get(variable) {
                    let value = sources.written_span(init.origin);
                    sources.declarations[id].dynamic_extents[index].value = value;
                }
                self.expression(init);
                self.check(init, *variable, Some(init.origin));
                let outer = self.expander.declared.stands_in_for.get(variable);
                self.stand_ins.extend(outer.map(|&outer| (outer, *variable)));
            }
            Statement::Procedures(_) | Statement::Loops(_) => {
                unreachable!("the middle end makes these")
            }
        }
    }

    fn expression(&mut self, expr: &mut Expr) {
        if let ExprKind::Block(statements, result) = &mut expr.kind {
            let outer = self.stand_ins.len();
            statements.iter_mut().for_each(|statement| self.statement(statement));
            self.expression(result);
            return self.stand_ins.truncate(outer);
        }
        for_each_child_mut(expr, &mut |child| self.expression(child));
        match &mut expr.kind {
            &mut ExprKind::Variable(variable) => {
                for stand_in in self.stand_ins_for(variable) {
                    if self.assigned.contains(variable) {
                        self.check(expr, stand_in, Some(expr.origin));
                    } else {
                        expr.kind = ExprKind::Variable(stand_in);
                    }
                }
            }
            ExprKind::Assign(variable, value) => {
                for declared in self.stand_ins_for(*variable).into_iter().chain([*variable]) {
                    self.check(value, declared, Some(expr.origin));
                }
            }
            ExprKind::Lambda(lambda) => {
                lambda.clauses.iter_mut().for_each(|clause| self.check_parameters(clause));
            }
            _ => {}
        }
    }

    fn stand_ins_for(&self, variable: VariableId) -> Vec<VariableId> {
        let matching = self.stand_ins.iter().filter(|&&(outer, _)| outer == variable);
        matching.map(|&(_, stand_in)| stand_in).collect()
    }

    /// A new parameter takes each declared one's argument, and passes it on through the check.
    fn check_parameters(&mut self, Clause { required, rest, body }: &mut Clause) {
        let mut prologue = Vec::new();
        for parameter in required.iter_mut().chain(rest) {
            let declared = *parameter;
            let Some(checks) = self.expander.declared.checks.get(&declared) else { continue };
            // A procedure stays in its own parameter, where the inliner sees that it is called.
            let stays = checks.iter().all(|check| check.declared.kinds == Kinds::PROCEDURE);
            let variables = &mut self.expander.tables.variables;
            if !stays {
                *parameter = variables.push(variables[declared].clone());
            }
            let mut value = Expr::variable(*parameter, variables[declared].origin);
            self.check(&mut value, declared, None);
            prologue.push(match stays {
                true => Statement::Evaluate(value),
                false => Statement::Bind(declared, value),
            });
        }
        if !prologue.is_empty() {
            body.kind = ExprKind::Block(prologue, Box::new(take(body)));
        }
    }

    /// An error names `place`, or else the declaration.
    fn check(&mut self, value: &mut Expr, variable: VariableId, place: Option<Origin>) {
        for check in self.expander.declared.checks.get(&variable).cloned().unwrap_or_default() {
            let is_evident = matches!(value.kind, ExprKind::Lambda(_))
                && check.declared.kinds.contains(Kinds::PROCEDURE);
            if !is_evident {
                *value = self.expander.checked(take(value), &check, place.unwrap_or(check.origin));
            }
        }
    }
}
