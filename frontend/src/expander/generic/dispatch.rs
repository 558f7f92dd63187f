//! Writes the tests that select a method: as the body of each generic procedure, and again at each
//! call of one, where flow analysis can settle them for that call alone. A call becomes
//!
//! ```scheme
//! (if (%selects-inline? 'area)
//!     (cond ((circle? s) (%selected "(area circle)") (method s)) ...)
//!     (area s))
//! ```
//!
//! and the middle end goes back to the plain call if too many cases stay possible.

use super::selection::{Case, Decision, Plan, Selections};
use crate::budget::{INLINE_DISPATCH_PATHS, INLINE_DISPATCH_TOTAL};
use crate::hir::traversal::{assigned_variables, for_each_child_mut, for_each_in_statement_mut};
use crate::hir::{
    Constant, Expr, ExprKind, Primitive, Program, Statement, Tables, Variable, VariableId,
};
use crate::policy::{Inlining, Switch};
use crate::source::{Origin, SourceMap};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use std::rc::Rc;

impl Selections {
    pub fn write_dispatch(
        &self,
        Program { statements, tables }: &mut Program,
        sources: &SourceMap,
    ) {
        let mut writer = Writer {
            selections: self,
            definitions: self.plans.values().map(|plan| (plan.origin, plan)).collect(),
            assigned: assigned_variables(statements),
            tables,
            sources,
            room: INLINE_DISPATCH_TOTAL,
        };
        for statement in statements {
            for_each_in_statement_mut(statement, &mut |expr| writer.rewrite(expr));
        }
    }
}

struct Writer<'w> {
    selections: &'w Selections,
    definitions: FxHashMap<Origin, &'w Plan>,
    assigned: EntitySet<VariableId>,
    tables: &'w mut Tables,
    sources: &'w SourceMap,
    /// How many more paths may be written at calls.
    room: usize,
}

/// One copy of a generic procedure's tests.
struct Dispatch<'d> {
    plan: &'d Plan,
    /// Variables.
    arguments: &'d [Expr],
    origin: Origin,
    /// Whether each record type has a path of its own, along which flow analysis knows it.
    separates_subtypes: bool,
}

impl Writer<'_> {
    fn rewrite(&mut self, expr: &mut Expr) {
        for_each_child_mut(expr, &mut |child| self.rewrite(child));
        let origin = expr.origin;
        match &mut expr.kind {
            ExprKind::Lambda(lambda) if let Some(&plan) = self.definitions.get(&origin) => {
                let clause = &mut lambda.clauses[0];
                let arguments =
                    Vec::from_iter(clause.parameters().map(|it| Expr::variable(it, origin)));
                clause.body = self.dispatch(plan, &arguments, origin);
            }
            ExprKind::Call(operator, operands)
                if let ExprKind::Variable(callee) = operator.kind =>
            {
                if let Some((name, next)) = self.selections.next_methods.get(&callee) {
                    let operands = std::mem::take(operands);
                    *expr = match *next {
                        Some(method) => Expr::call(method, operands, origin),
                        None => self.failure(name, "no next method for", operands, origin),
                    };
                } else if let Some(plan) = self.selections.plans.get(&callee)
                    && plan.arity == operands.len()
                    && !self.assigned.contains(callee)
                    && self.may_select_inline(plan, origin)
                {
                    *expr = self.select_inline(plan, callee, std::mem::take(operands), origin);
                }
            }
            _ => {}
        }
    }

    fn may_select_inline(&self, plan: &Plan, call: Origin) -> bool {
        let policy = self.sources.policy(call);
        plan.decision.paths() <= INLINE_DISPATCH_PATHS.min(self.room)
            && policy.allows(Switch::CopyCode)
            && policy.inlining != Some(Inlining::NotInline)
    }

    fn select_inline(
        &mut self,
        plan: &Plan,
        generic: VariableId,
        operands: Vec<Expr>,
        origin: Origin,
    ) -> Expr {
        self.room -= plan.decision.paths();
        let (mut bindings, mut arguments) = (Vec::new(), Vec::new());
        for operand in operands {
            let name = "argument".into();
            let variable = self.tables.variables.push(Variable { name, origin: operand.origin });
            arguments.push(Expr::variable(variable, operand.origin));
            bindings.push(Statement::Bind(variable, operand));
        }
        let name = self.constant(Constant::Symbol(plan.name.clone()), origin);
        let choice = Expr::conditional(
            Expr::operation(Primitive::SelectsInline, vec![name], origin),
            self.dispatch(plan, &arguments, origin),
            Expr::call(generic, arguments, origin),
        );
        Expr::new(ExprKind::Block(bindings, Box::new(choice)), origin)
    }

    fn dispatch(&mut self, plan: &Plan, arguments: &[Expr], origin: Origin) -> Expr {
        let separates_subtypes = plan.decision.paths() <= INLINE_DISPATCH_PATHS;
        self.decision(&plan.decision, &Dispatch { plan, arguments, origin, separates_subtypes })
    }

    fn decision(&mut self, decision: &Decision, dispatch: &Dispatch) -> Expr {
        let Dispatch { plan, arguments, origin, .. } = *dispatch;
        match decision {
            Decision::NoMethod => {
                self.failure(&plan.name, "no applicable method for", arguments.to_vec(), origin)
            }
            Decision::Method { procedure, description } => {
                let description = self.constant(Constant::Symbol(description.clone()), origin);
                let marker = Expr::operation(Primitive::Selected, vec![description], origin);
                let call = Box::new(Expr::call(*procedure, arguments.to_vec(), origin));
                Expr::new(ExprKind::Block(vec![Statement::Evaluate(marker)], call), origin)
            }
            Decision::Test { argument, cases, otherwise } => {
                let otherwise = self.decision(otherwise, dispatch);
                let subject = &arguments[*argument];
                cases
                    .iter()
                    .rfold(otherwise, |others, case| self.case(case, subject, others, dispatch))
            }
        }
    }

    fn case(&mut self, case: &Case, subject: &Expr, others: Expr, dispatch: &Dispatch) -> Expr {
        let origin = dispatch.origin;
        let tests =
            case.tests.iter().map(|&test| Expr::operation(test, vec![subject.clone()], origin));
        let consequent = self.decision(&case.decision, dispatch);
        if dispatch.separates_subtypes {
            return tests
                .rfold(others, |others, test| Expr::conditional(test, consequent.clone(), others));
        }
        let [no, yes] = [false, true].map(|truth| self.constant(Constant::Boolean(truth), origin));
        let any = tests.rfold(no, |others, test| Expr::conditional(test, yes.clone(), others));
        Expr::conditional(any, consequent, others)
    }

    fn failure(
        &mut self,
        who: &Rc<str>,
        message: &str,
        irritants: Vec<Expr>,
        origin: Origin,
    ) -> Expr {
        let mut operands = vec![
            self.constant(Constant::Symbol(who.clone()), origin),
            self.constant(Constant::String(message.into()), origin),
        ];
        operands.extend(irritants);
        Expr::call(self.selections.raiser, operands, origin)
    }

    fn constant(&mut self, constant: Constant, origin: Origin) -> Expr {
        Expr::new(ExprKind::Constant(self.tables.constants.add(constant)), origin)
    }
}
