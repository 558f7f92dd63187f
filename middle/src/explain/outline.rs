//! What the tree says about the user's calls and procedures before any pass has moved them.

use super::Unreachable;
use crate::flow::survey::Survey;
use crate::tree::{for_each_child, for_each_in_statement};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Effect, Expr, ExprKind, Program, Statement, Tables};
use vivace_frontend::source::{Origin, ProcedureId, SourceMap, Span};

/// The library's procedures that have work to do once their thunk returns: the position of the
/// thunk, and the forms that the user knows them by.
const WRAPPERS: &[(&str, usize, &str)] = &[
    ("call-with-guard", 0, "`guard`"),
    ("dynamic-wind", 1, "`dynamic-wind` or `parameterize`"),
    ("with-exception-handler", 1, "`with-exception-handler`"),
];

#[derive(Default)]
pub struct Outline {
    pub tail_positions: FxHashMap<Span, TailPosition>,
    /// The operations with no effect whose values are ignored.
    pub unused: Vec<Origin>,
    top_level_procedures: Vec<(Span, ProcedureId)>,
}

#[derive(Clone, Copy)]
pub struct TailPosition {
    /// The lambda expression whose body ends there.
    pub lambda: Span,
    /// The form that goes on after that body, if it is the body of such a form.
    pub wrapper: Option<&'static str>,
}

impl Outline {
    pub fn new(program: &Program, sources: &SourceMap) -> Self {
        let mut walker = Walker { outline: Self::default(), tables: &program.tables, sources };
        for statement in &program.statements {
            if let Statement::Define(variable, value) = statement
                && let ExprKind::Lambda(_) = value.kind
                && let Some(procedure) = sources.origins[value.origin].owner
            {
                let name = sources.origins[program.tables.variables[*variable].origin].span;
                walker.outline.top_level_procedures.push((name, procedure));
            }
            for_each_in_statement(statement, &mut |expr| walker.visit(expr, None));
        }
        walker.outline
    }

    /// The top-level procedures of which no code can run.
    pub fn unreachable(&self, survey: &Survey, sources: &SourceMap) -> Vec<Unreachable> {
        let procedures = self.top_level_procedures.iter().copied();
        let dead = procedures.filter(|(_, procedure)| !survey.live_procedures.contains(procedure));
        dead.map(|(name, id)| Unreachable { name, definition: sources.procedures[id].span })
            .collect()
    }
}

struct Walker<'a> {
    outline: Outline,
    tables: &'a Tables,
    sources: &'a SourceMap,
}

impl Walker<'_> {
    fn visit(&mut self, expr: &Expr, tail: Option<TailPosition>) {
        if let Some((span, tail)) = self.sources.written_span(expr.origin).zip(tail) {
            self.outline.tail_positions.entry(span).or_insert(tail);
        }
        match &expr.kind {
            ExprKind::If(parts) => {
                self.visit(&parts[0], None);
                parts[1..].iter().for_each(|branch| self.visit(branch, tail));
            }
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.visit(result, tail);
            }
            ExprKind::Lambda(_) => self.lambda(expr, None),
            ExprKind::Call(operator, operands) => {
                self.visit(operator, None);
                let wrapper = self.wrapper(operator);
                for (index, operand) in operands.iter().enumerate() {
                    match (&operand.kind, wrapper) {
                        (ExprKind::Lambda(_), Some((thunk, form))) if thunk == index => {
                            self.lambda(operand, Some(form));
                        }
                        _ => self.visit(operand, None),
                    }
                }
            }
            _ => for_each_child(expr, &mut |child| self.visit(child, None)),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if let Statement::Evaluate(expr) = statement
            && let ExprKind::Operation(operation, _) = expr.kind
            && operation.effect() <= Effect::Reads
        {
            self.outline.unused.push(expr.origin);
        }
        for_each_in_statement(statement, &mut |expr| self.visit(expr, None));
    }

    fn lambda(&mut self, expr: &Expr, wrapper: Option<&'static str>) {
        let tail = TailPosition { lambda: self.sources.origins[expr.origin].span, wrapper };
        for_each_child(expr, &mut |body| self.visit(body, Some(tail)));
    }

    fn wrapper(&self, operator: &Expr) -> Option<(usize, &'static str)> {
        let ExprKind::Variable(variable) = operator.kind else { return None };
        let variable = &self.tables.variables[variable];
        let &(_, thunk, form) = WRAPPERS.iter().find(|(name, ..)| **name == *variable.name)?;
        self.sources.written_span(variable.origin).is_none().then_some((thunk, form))
    }
}
