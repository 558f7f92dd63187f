//! Warns of each call in the user's code that must fail if it is reached.
//!
//! Inlining copies a call, and a copy that must fail may be one that never runs. So a call is
//! reported only when every copy of it that can be reached must fail. Nor is it reported when a test
//! that the analysis cannot see through may be what keeps the wrong value away.

use super::Types;
use super::graph::SiteKind;
use crate::context::Context;
use crate::mir::print::operation_name;
use crate::tree::{for_each_child, for_each_in_statement};
use std::collections::BTreeMap;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::hir::{Arity, Expr, ExprKind, Kinds, NodeId, Operation, Program, Tables};
use vivace_frontend::source::{SourceMap, Span};

pub fn run(program: &Program, types: &Types, cx: &mut Context) {
    let checker = Checker { tables: &program.tables, types, sources: cx.sources };
    // Keyed on the user's form, and on the part of a macro's template within it.
    let mut verdicts: BTreeMap<(Span, Span), Option<Diagnostic>> = BTreeMap::new();
    let mut examine = |expr: &Expr, guard: Guard| {
        let operands = match &expr.kind {
            ExprKind::Call(_, operands) | ExprKind::Operation(_, operands) => operands,
            _ => return,
        };
        let Some(span) = checker.sources.written_span(expr.origin) else { return };
        if operands.iter().any(|operand| types.kinds(operand.id).is_empty()) {
            return;
        }
        let fault = checker.fault(expr, span, guard);
        let key = (span, checker.sources.origins[expr.origin].span);
        let verdict = verdicts.entry(key).or_insert_with(|| fault.clone());
        if fault.is_none() {
            *verdict = None;
        }
    };
    for statement in &program.statements {
        for_each_in_statement(statement, &mut |expr| walk_guarded(expr, Guard::None, &mut examine));
    }
    let mut warnings: Vec<_> = verdicts.into_values().flatten().collect();
    warnings.dedup_by_key(|warning| warning.span);
    cx.warnings.extend(warnings);
}

/// The tests that an expression is under, within its procedure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guard {
    None,
    TypeTests,
    Opaque,
}

fn walk_guarded(expr: &Expr, guard: Guard, visit: &mut dyn FnMut(&Expr, Guard)) {
    visit(expr, guard);
    if let ExprKind::If(parts) = &expr.kind {
        let inner = if is_type_test(&parts[0]) { Guard::TypeTests } else { Guard::Opaque };
        walk_guarded(&parts[0], guard, visit);
        parts[1..].iter().for_each(|branch| walk_guarded(branch, guard.max(inner), visit));
    } else {
        for_each_child(expr, &mut |child| walk_guarded(child, guard, visit));
    }
}

fn is_type_test(test: &Expr) -> bool {
    match &test.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => true,
        ExprKind::If(parts) => parts.iter().all(is_type_test),
        ExprKind::Operation(Operation::Is(_) | Operation::IsRecord(_), operands) => {
            is_type_test(&operands[0])
        }
        _ => false,
    }
}

struct Checker<'p> {
    tables: &'p Tables,
    types: &'p Types,
    sources: &'p SourceMap,
}

impl Checker<'_> {
    /// Whether a guard cannot be what decides the operand's type.
    fn is_certain(&self, operand: &Expr, guard: Guard) -> bool {
        let was_inlined = self.sources.origins[operand.origin].inlined_at.is_some();
        match &operand.kind {
            _ if guard == Guard::None => true,
            ExprKind::Constant(_) | ExprKind::Lambda(_) if !was_inlined => true,
            ExprKind::Operation(operation, _) => operation.result_kinds(self.tables) != Kinds::ANY,
            ExprKind::Constant(_) | ExprKind::Variable(_) => guard == Guard::TypeTests,
            _ => false,
        }
    }

    fn fault(&self, expr: &Expr, span: Span, guard: Guard) -> Option<Diagnostic> {
        match &expr.kind {
            ExprKind::Operation(operation, operands) => {
                let name = operation_name(*operation, self.tables);
                let mut certain =
                    operands.iter().enumerate().filter(|(_, e)| self.is_certain(e, guard));
                certain.find_map(|(index, operand)| {
                    let complaint = self.wrong_operand(*operation, index, operand.id)?;
                    let message = format!("`{name}` {complaint}");
                    Some(self.with_source(Diagnostic::warning(span, message), operand.id))
                })
            }
            ExprKind::Call(operator, operands) => {
                let kinds = self.types.kinds(operator.id);
                let message = if kinds.is_empty() || self.may_accept(operator.id, operands.len()) {
                    return None;
                } else if kinds.contains(Kinds::PROCEDURE) {
                    self.wrong_count(operator.id, operands.len())
                } else if self.is_certain(operator, guard) {
                    format!("this calls {}, which is not a procedure", kinds.describe())
                } else {
                    return None;
                };
                Some(self.with_source(Diagnostic::warning(span, message), operator.id))
            }
            _ => None,
        }
    }

    fn wrong_operand(&self, operation: Operation, index: usize, node: NodeId) -> Option<String> {
        let (expected, found) =
            (operation.operand_kinds(index, self.tables), self.types.kinds(node));
        if let (Operation::RecordRef(record, _) | Operation::RecordSet(record, _), 0) =
            (operation, index)
        {
            let name = |record| &self.tables.records[record].name;
            let found = match self.types.only_record(node) {
                Some(other) if other != record => format!("a record of type `{}`", name(other)),
                _ if found.contains(Kinds::RECORD) => return None,
                _ => found.describe(),
            };
            return Some(format!("needs a record of type `{}`, but gets {found}", name(record)));
        }
        let (expected_text, found_text) = (expected.describe(), found.describe());
        (!found.intersects(expected))
            .then(|| format!("needs {expected_text}, but gets {found_text}"))
    }

    fn may_accept(&self, operator: NodeId, count: usize) -> bool {
        let is_unknown = self.types.graph.nodes[operator].value.pooled.contains(Kinds::PROCEDURE);
        is_unknown || self.arities(operator).any(|arity| arity.accepts(count))
    }

    fn wrong_count(&self, operator: NodeId, count: usize) -> String {
        let counts: BTreeMap<_, _> =
            self.arities(operator).map(|it| ((it.required, it.has_rest), it.to_string())).collect();
        let plural = if counts.keys().all(|&(required, _)| required == 1) { "" } else { "s" };
        match Vec::from_iter(counts.into_values()).join(" or ") {
            counts if counts.is_empty() => "this procedure has no clause to call".into(),
            counts => format!("this procedure takes {counts} argument{plural}, but gets {count}"),
        }
    }

    fn arities(&self, operator: NodeId) -> impl Iterator<Item = Arity> {
        let graph = &self.types.graph;
        let clauses = |&site| match &graph.sites[site].kind {
            SiteKind::Procedure { clauses, .. } => &clauses[..],
            _ => &[],
        };
        graph.nodes[operator].value.sites.iter().flat_map(clauses).map(|clause| clause.arity())
    }

    /// Follows the value's first kind back to the last place in the user's code that held it.
    fn with_source(&self, warning: Diagnostic, node: NodeId) -> Diagnostic {
        let nodes = &self.types.graph.nodes;
        let kind = self.types.kinds(node).iter().next().unwrap_or_default();
        let earlier = |node: &NodeId| {
            nodes[*node]
                .causes
                .iter()
                .find(|(kinds, _)| kinds.contains(kind))
                .map(|&(_, from)| from)
        };
        let path = std::iter::successors(Some(node), earlier);
        let source = path.filter_map(|node| self.sources.user_span(nodes[node].origin?)).last();
        match source {
            Some(source) if Some(source) != warning.span => {
                warning.with_related(source, "the value comes from here")
            }
            _ => warning,
        }
    }
}
