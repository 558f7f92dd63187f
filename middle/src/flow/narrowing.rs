//! What a test or a check says about variables, in the code that it dominates.

use super::generate::Generator;
use super::graph::{Constraint, Filter};
use super::transfer::is_singleton;
use crate::budget;
use crate::tree::fold::exact_kind;
use crate::tree::{COLD, is_marked};
use vivace_frontend::hir::{
    Constant, Expr, ExprKind, Kinds, NodeId, Operation, Primitive, VariableId,
};

/// What is known about variables once a test has had some outcome.
type Facts = Vec<(VariableId, Filter)>;

impl Generator<'_> {
    pub fn conditional(&mut self, [test, consequent, alternative]: &mut [Expr; 3]) -> NodeId {
        let tested = self.expr(test);
        let result = self.graph.node(None);
        for (branch, outcome) in [(consequent, true), (alternative, false)] {
            let section = self.section_when(tested, truth(outcome));
            let mut facts = Facts::new();
            self.collect_facts(test, outcome, &mut facts);
            self.within(section, |generator| {
                let value = generator.scoped(|generator| {
                    facts.iter().for_each(|&fact| generator.narrow(fact));
                    generator.expr(branch)
                });
                if is_marked(branch, COLD) {
                    generator.unlikely(|generator| generator.edge(value, result));
                } else {
                    generator.edge(value, result);
                }
            });
        }
        result
    }

    /// After `(unless (string? x) (error …))`, `x` is a string: what goes on is what passed a branch
    /// that returns.
    pub fn narrow_after(&mut self, [test, consequent, alternative]: &[Expr; 3]) {
        for (other, outcome) in [(alternative, true), (consequent, false)] {
            let mut facts = Facts::new();
            if ends_in_call(other) {
                self.collect_facts(test, outcome, &mut facts);
            }
            for (variable, filter) in facts {
                let (before, after) = (self.current_node(variable), self.graph.node(None));
                self.require(Constraint::Edge { from: before, to: after, filter });
                let other_returns = self.section_when(other.id, Filter::ALL);
                self.within(other_returns, |generator| generator.edge(before, after));
                self.rename(variable, after, Filter::ALL);
            }
        }
    }

    /// A number from input could be complex until it has served as an index or been compared.
    pub fn narrow_operands(&mut self, operation: Operation, operands: &[Expr]) {
        for (index, operand) in operands.iter().enumerate() {
            let kinds = operation.operand_kinds(index, self.tables);
            if let ExprKind::Variable(variable) = operand.kind
                && matches!(kinds, Kinds::FIXNUM | Kinds::REAL)
                && !self.census.usage[variable].is_assigned
                && !matches!(self.narrowed[variable], Some((_, Filter::Kinds(known))) if kinds.contains(known))
            {
                self.narrow((variable, Filter::Kinds(kinds)));
            }
        }
    }

    /// Forgets afterwards what `generate` has learned, for code that may be skipped or left early.
    pub fn scoped<T>(&mut self, generate: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.shadowed.len();
        let result = generate(self);
        for (variable, outer) in self.shadowed.drain(depth..).rev() {
            self.narrowed[variable] = outer;
        }
        result
    }

    fn narrow(&mut self, (variable, filter): (VariableId, Filter)) {
        let from = self.current_node(variable);
        let narrowed = self.filter(from, filter);
        self.rename(variable, narrowed, filter);
    }

    fn rename(&mut self, variable: VariableId, node: NodeId, filter: Filter) {
        self.shadowed.push((variable, self.narrowed[variable].replace((node, filter))));
    }

    fn collect_facts(&mut self, test: &Expr, outcome: bool, facts: &mut Facts) {
        if facts.len() >= budget::FACTS_PER_TEST {
            return;
        }
        let (operand, filter) = match &test.kind {
            ExprKind::Variable(_) => (test, truth(true)),
            ExprKind::Block(_, result) => return self.collect_facts(result, outcome, facts),
            ExprKind::If(parts) => {
                // If one branch cannot have this outcome, the other one ran.
                for (taken, other, went) in [(1, 2, true), (2, 1, false)] {
                    if self.literal_truth(&parts[other]) == Some(!outcome) {
                        self.collect_facts(&parts[0], went, facts);
                        return self.collect_facts(&parts[taken], outcome, facts);
                    }
                }
                return;
            }
            ExprKind::Operation(operation, operands) => match (*operation, operands.as_slice()) {
                (Operation::Is(Kinds::FALSE), [negated]) => {
                    return self.collect_facts(negated, !outcome, facts);
                }
                (Operation::Is(kinds), [operand]) => (operand, Filter::Kinds(kinds)),
                (Operation::IsRecord(record), [operand]) => (operand, self.only_record(record)),
                (Operation::Primitive(Primitive::Eq | Primitive::Eqv), [operand, other]) => {
                    let ExprKind::Constant(id) = other.kind else { return };
                    let kind = exact_kind(&self.tables.constants[id], self.target);
                    if !outcome && !is_singleton(kind) {
                        return;
                    }
                    (operand, Filter::Kinds(kind))
                }
                _ => return,
            },
            _ => return,
        };
        if let ExprKind::Variable(variable) = operand.kind
            && !self.census.usage[variable].is_assigned
        {
            facts.push((variable, if outcome { filter } else { filter.negated() }));
        }
    }

    fn literal_truth(&self, expr: &Expr) -> Option<bool> {
        let ExprKind::Constant(id) = expr.kind else { return None };
        Some(self.tables.constants[id] != Constant::Boolean(false))
    }
}

fn ends_in_call(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Block(_, result) => ends_in_call(result),
        kind => matches!(kind, ExprKind::Call(..)),
    }
}

fn truth(outcome: bool) -> Filter {
    if outcome { Filter::FALSE.negated() } else { Filter::FALSE }
}
