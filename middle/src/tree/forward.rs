//! Moves the value of a variable that is read once to where it is read, so that a computation that
//! was written in steps becomes one expression.
//!
//! It moves only past constants, lambdas and variables that are never assigned, so the order of
//! effects and errors stays as it was. Each search stops at the first thing that is none of those.

use super::shake::Census;
use super::{for_each_child_mut, for_each_in_statement_mut, take};
use vivace_frontend::hir::{Expr, ExprKind, Statement, VariableId};

pub struct Forwarder<'a> {
    pub census: &'a Census,
    pub is_movable: &'a dyn Fn(&Expr) -> bool,
    /// Whether the operands of an expression are places to move to, given whether it is in one.
    pub takes_operands: &'a dyn Fn(&Expr, bool) -> bool,
}

enum Search<'e> {
    Found(&'e mut Expr),
    /// The expression has no effect, and sees none.
    Passed,
    Blocked,
}

impl Forwarder<'_> {
    pub fn run(&self, statements: &mut Vec<Statement>, mut result: Option<&mut Expr>) {
        let mut later = Vec::with_capacity(statements.len());
        while let Some(mut statement) = statements.pop() {
            for_each_in_statement_mut(&mut statement, &mut |expr| self.visit(expr));
            if let Statement::Bind(variable, init) = &mut statement
                && self.census.usage[*variable].reads == 1
                && !self.census.usage[*variable].is_assigned
                && (self.is_movable)(init)
                && let Search::Found(read) =
                    self.search_block(later.iter_mut().rev(), result.as_deref_mut(), *variable)
            {
                *read = take(init);
            } else {
                later.push(statement);
            }
        }
        statements.extend(later.into_iter().rev());
    }

    fn visit(&self, expr: &mut Expr) {
        let ExprKind::Block(statements, result) = &mut expr.kind else {
            return for_each_child_mut(expr, &mut |child| self.visit(child));
        };
        self.visit(result);
        self.run(statements, Some(result));
        if statements.is_empty() {
            *expr = take(result);
        }
    }

    fn search_block<'e>(
        &self,
        statements: impl Iterator<Item = &'e mut Statement>,
        result: Option<&'e mut Expr>,
        variable: VariableId,
    ) -> Search<'e> {
        let evaluated = statements.filter_map(|statement| match statement {
            Statement::Bind(_, expr) | Statement::Evaluate(expr) => Some(expr),
            _ => None,
        });
        self.search_in_turn(evaluated.chain(result), variable, false)
    }

    fn search_in_turn<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e mut Expr>,
        variable: VariableId,
        is_place: bool,
    ) -> Search<'e> {
        let mut searches = exprs.into_iter().map(|expr| self.search(expr, variable, is_place));
        searches.find(|search| !matches!(search, Search::Passed)).unwrap_or(Search::Passed)
    }

    fn search<'e>(&self, expr: &'e mut Expr, variable: VariableId, is_place: bool) -> Search<'e> {
        if matches!(expr.kind, ExprKind::Variable(read) if read == variable) {
            return if is_place { Search::Found(expr) } else { Search::Blocked };
        }
        if is_inert(expr, self.census) {
            return Search::Passed;
        }
        let is_place = (self.takes_operands)(expr, is_place);
        let within = match &mut expr.kind {
            ExprKind::Operation(_, operands) => self.search_in_turn(operands, variable, is_place),
            ExprKind::Call(operator, operands) => {
                self.search_in_turn([&mut **operator].into_iter().chain(operands), variable, false)
            }
            ExprKind::Assign(_, value) => self.search(value, variable, false),
            ExprKind::If(parts) => self.search(&mut parts[0], variable, false),
            ExprKind::Block(statements, result) => {
                self.search_block(statements.iter_mut(), Some(result), variable)
            }
            _ => Search::Blocked,
        };
        if let Search::Found(_) = within { within } else { Search::Blocked }
    }
}

/// Whether it has no effect, and the same value whenever it is evaluated.
pub fn is_inert(expr: &Expr, census: &Census) -> bool {
    match expr.kind {
        ExprKind::Constant(_) | ExprKind::Lambda(_) => true,
        ExprKind::Variable(variable) => !census.usage[variable].is_assigned,
        _ => false,
    }
}
