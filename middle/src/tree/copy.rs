//! Copies a procedure, with a fresh variable for each that it binds.

use super::for_each_child_mut;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Expr, ExprKind, Statement, Tables, VariableId};

/// The copy calls itself as `copy`. As a value it still refers to `original`, which keeps `eq?`.
pub fn copy_procedure(
    lambda: &Expr,
    original: VariableId,
    copy: VariableId,
    tables: &mut Tables,
) -> Expr {
    let mut lambda = lambda.clone();
    Renamer { tables, original, copy, fresh: FxHashMap::default() }.rename(&mut lambda);
    lambda
}

struct Renamer<'t> {
    tables: &'t mut Tables,
    original: VariableId,
    copy: VariableId,
    fresh: FxHashMap<VariableId, VariableId>,
}

impl Renamer<'_> {
    fn rename(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::Variable(variable)
            | ExprKind::Assign(variable, _)
            | ExprKind::Exit(variable, _) => {
                *variable = self.fresh.get(variable).copied().unwrap_or(*variable);
            }
            ExprKind::Call(operator, _) => {
                if matches!(operator.kind, ExprKind::Variable(callee) if callee == self.original) {
                    operator.kind = ExprKind::Variable(self.copy);
                }
            }
            ExprKind::Label(label, _) => self.bind(label),
            ExprKind::Lambda(lambda) => {
                for clause in &mut lambda.clauses {
                    clause.required.iter_mut().chain(&mut clause.rest).for_each(|it| self.bind(it));
                }
            }
            ExprKind::Block(statements, _) => {
                statements.iter_mut().for_each(|it| self.bind_all(it))
            }
            ExprKind::Constant(_) | ExprKind::If(_) | ExprKind::Operation(..) => {}
        }
        for_each_child_mut(expr, &mut |child| self.rename(child));
    }

    fn bind_all(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Evaluate(_) => {}
            Statement::Bind(variable, _) | Statement::Define(variable, _) => self.bind(variable),
            Statement::Procedures(group) | Statement::Loops(group) => {
                group.iter_mut().for_each(|(variable, _)| self.bind(variable));
            }
        }
    }

    fn bind(&mut self, variable: &mut VariableId) {
        let fresh = self.tables.variables.push(self.tables.variables[*variable].clone());
        self.fresh.insert(std::mem::replace(variable, fresh), fresh);
    }
}
