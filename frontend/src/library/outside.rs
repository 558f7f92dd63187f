//! Hands procedures to unknown code, so that they are compiled though the program never calls them.

use super::name::LibraryName;
use crate::environment::Binding;
use crate::expander::Expander;
use crate::hir::traversal::{for_each_in_statement, walk};
use crate::hir::{Constant, Expr, ExprKind, Operation, Statement, VariableId};
use crate::source::Span;
use indexmap::IndexSet;

impl Expander<'_> {
    /// Exposes `exports`, or if there are none, the top-level variables defined at `names`.
    pub(super) fn expose(&mut self, exports: &[Binding], names: &[Span]) {
        let name = LibraryName::of(&["vivace", "internal", "outside"]);
        let Some(library) = self.standard_library(&name) else { return };
        let [anything, hand_over, call_everything] = ["anything", "hand-over!", "call-everything"]
            .map(|name| as_variable(&library.exports[name]).expect("it is a procedure"));
        let origin = self.tables.variables[anything].origin;
        let read = |variable| Expr::variable(variable, origin);
        let call = |variable, operands| Expr::call(variable, operands, origin);

        let mut statements = std::mem::take(self.user_statements());
        let variables = match exports {
            [] => self.defined_at(&statements, names),
            _ => exports.iter().filter_map(as_variable).collect(),
        };
        [anything, hand_over, call_everything]
            .iter()
            .chain(&variables)
            .for_each(|&it| self.demand(it));
        let records = constructions(&statements).into_iter().map(|(operation, count)| {
            let fields = (0..count).map(|_| call(anything, Vec::new())).collect();
            Expr::operation(operation, fields, origin)
        });
        let values: Vec<_> = variables.into_iter().map(read).chain(records).collect();
        // The program's own commands may never return, and what follows must be reachable.
        for statement in &mut statements {
            if let Statement::Evaluate(command) = statement {
                *command = self.maybe(call(anything, Vec::new()), command.clone());
            }
        }
        statements
            .extend(values.into_iter().map(|it| Statement::Evaluate(call(hand_over, vec![it]))));
        statements.push(Statement::Evaluate(call(call_everything, Vec::new())));
        *self.user_statements() = statements;
    }

    fn defined_at(&self, statements: &[Statement], names: &[Span]) -> Vec<VariableId> {
        let names: IndexSet<_> = names.iter().collect();
        let defined = statements.iter().filter_map(|statement| match statement {
            Statement::Define(variable, _) => Some(*variable),
            _ => None,
        });
        let name = |variable| &self.sources.origins[self.tables.variables[variable].origin].span;
        defined.filter(|&variable| names.contains(name(variable))).collect()
    }

    fn maybe(&mut self, test: Expr, command: Expr) -> Expr {
        let nothing = ExprKind::Constant(self.tables.constants.add(Constant::Unspecified));
        let nothing = Expr::new(nothing, test.origin);
        Expr::conditional(test, command, nothing)
    }
}

fn as_variable(binding: &Binding) -> Option<VariableId> {
    match *binding {
        Binding::Variable(variable) => Some(variable),
        _ => None,
    }
}

/// The operations that make the user's records, each with its number of operands.
fn constructions(statements: &[Statement]) -> IndexSet<(Operation, usize)> {
    let mut found = IndexSet::new();
    let mut note = |expr: &Expr| {
        if let ExprKind::Operation(operation @ Operation::MakeRecord(_), fields) = &expr.kind {
            found.insert((*operation, fields.len()));
        }
    };
    for statement in statements {
        for_each_in_statement(statement, &mut |expr| walk(expr, &mut note));
    }
    found
}
