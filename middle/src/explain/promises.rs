//! Holds the final code to what `:require` promises.
//!
//! A promise covers the code of its body, what is inlined there, and the functions that it calls,
//! but for paths that raise an error. Three things do not break it: the checks of arguments as they
//! arrive, the bignums that follow an overflow, and a box that a known caller makes of the result.

use super::code::Step;
use super::{Explainer, SiteRemark};
use crate::mir::{CallGraph, Callee, CalleeMarks, Check, Cost, Function, Heat};
use std::collections::BTreeMap;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::hir::Kinds;
use vivace_frontend::policy::Promises;
use vivace_frontend::source::{Origin, Span};

impl Explainer<'_> {
    pub fn broken_promises(&self) -> Vec<Diagnostic> {
        let mut errors = BTreeMap::new();
        for &(name, promise) in Promises::NAMES {
            let mut made = self.sources.declarations.values().flat_map(|it| &it.promises);
            if !made.any(|(promised, _)| promised.contains(promise)) {
                continue;
            }
            let offenders = self.offenders(promise);
            for step in self.code.sites.values().flat_map(|site| &site.steps) {
                if self.breaks(step, promise, &offenders)
                    && let Some(promised_at) = self.promise_over(step, promise)
                {
                    let error = || self.broken(name, promised_at, step);
                    errors.entry((step.span, name)).or_insert_with(error);
                }
            }
        }
        errors.into_values().collect()
    }

    /// The functions whose usual paths break a promise, by themselves or in what they call.
    fn offenders(&self, promise: Promises) -> CalleeMarks {
        let usual_costs = |function: &Function| -> Vec<Cost> {
            let blocks = function.blocks.iter();
            let usual = blocks.filter(|&(id, it)| it.heat == Heat::Hot && !function.is_doomed(id));
            usual
                .flat_map(|(id, _)| function.costs(id, self.sources))
                .map(|(cost, _)| cost)
                .collect()
        };
        let graph = CallGraph::new(self.program, |id| {
            usual_costs(&self.program.functions[id]).into_iter().filter_map(Cost::callee).collect()
        });
        let offends = |id: &_| {
            usual_costs(&self.program.functions[*id])
                .into_iter()
                .any(|it| is_forbidden(it, promise))
        };
        graph.callers_of(self.program.reachable().into_iter().filter(offends))
    }

    fn breaks(&self, step: &Step, promise: Promises, offenders: &CalleeMarks) -> bool {
        match step.cost {
            _ if step.is_doomed => false,
            Some(Cost::Check(_)) if self.is_declared_check(step) => false,
            Some(Cost::Call { callee, .. }) => {
                (callee == Callee::Delimited || offenders.has(callee))
                    && !(step.heat == Heat::Cold && self.is_integer_arithmetic(step))
            }
            cost => cost.is_some_and(|cost| is_forbidden(cost, promise)),
        }
    }

    fn is_integer_arithmetic(&self, step: &Step) -> bool {
        let applications = self.survey.applications_at(step.origin, self.sources);
        let mut nodes = applications.iter().flat_map(|it| it.operands.iter().chain([&it.result]));
        nodes.all(|&node| (Kinds::INTEGER | Kinds::BOOLEAN).contains(self.types.kinds(node)))
    }

    /// A box is charged to the code that needs it, which may be a caller's.
    fn promise_over(&self, step: &Step, promise: Promises) -> Option<Span> {
        let origin: Origin = match step.cost {
            Some(Cost::Box { .. }) => self.consumer(step).origin().unwrap_or(step.origin),
            _ => step.origin,
        };
        let policy =
            self.sources.policies_around(origin).find(|it| it.promised.contains(promise))?;
        let mut made = self.sources.declarations_of(policy).flat_map(|it| &it.promises);
        made.find(|(promised, _)| promised.contains(promise)).map(|&(_, span)| span)
    }

    fn broken(&self, promise: &str, promised_at: Span, step: &Step) -> Diagnostic {
        let remarks = self.remarks.borrow();
        let reports = |it: &&SiteRemark| {
            let cost = it.price.and_then(|price| price.cost);
            it.span == step.span && cost.zip(step.cost).is_some_and(|(a, b)| a.is_like(b))
        };
        let note =
            remarks.iter().find(reports).map(|it| it.remark.note.clone()).unwrap_or_default();
        let consequence =
            if step.callee().is_some() { ", and the callee does not keep it" } else { "" };
        let message = format!("`{promise}` is required, but {}{consequence}", note.message);
        let mut error =
            Diagnostic::error(step.span, message).with_related(promised_at, "required here");
        error.related.extend(note.causes.into_iter().map(|cause| (cause.span, cause.message)));
        Diagnostic { help: note.help, ..error }
    }
}

fn is_forbidden(cost: Cost, promise: Promises) -> bool {
    match cost {
        Cost::Box { allocates } => {
            promise == Promises::NO_BOXING || (allocates && promise == Promises::NO_ALLOCATION)
        }
        Cost::Allocation => promise == Promises::NO_ALLOCATION,
        Cost::Check(check) => {
            promise == Promises::NO_CHECKS && !matches!(check, Check::Callee | Check::Arity)
        }
        Cost::Call { .. } | Cost::ForeignCall => false,
    }
}
