//! Remarks on the calls that stay, and the verdict on inlining each call in the source.

use super::code::{Action, Site, Step};
use super::{Call, Explainer};
use crate::budget;
use crate::mir::print::type_text;
use crate::mir::{Callee, Cost, Function, Op, Role};
use crate::remark::{Label, Note, Outcome};
use rustc_hash::FxHashSet;
use vivace_frontend::policy::Inlining;

/// How many possible callees a remark points to.
const SHOWN_CALLEES: usize = 8;

impl Explainer<'_> {
    pub fn calls(&self, site: &Site) {
        let mut steps: Vec<_> = site.steps.iter().collect();
        steps.sort_by_key(|step| (step.is_doomed, step.heat));
        // Library code that is inlined can call much more of the library. One such call stands for all.
        let is_inner = |step: &Step| self.direct_callee(step).is_some_and(|it| self.is_library(it));
        let mut inner_sorts = FxHashSet::default();
        steps.retain(|step| {
            !is_inner(step)
                || self.calls_by_name(step)
                || inner_sorts.insert(matches!(step.action, Action::TailCall))
        });
        for step in steps {
            match (step.cost, step.action) {
                (Some(Cost::Call { callee, is_tail }), _) => self.call(step, callee, is_tail),
                (_, Action::Op(Op::Foreign(function) | Op::CallOut(function), _))
                    if step.cost.is_some() =>
                {
                    let name = &self.program.tables.foreign[function].name;
                    let message = format!("a call to the C function `{name}` stays");
                    self.say(Label::Call3, Outcome::Info, step.origin, message);
                }
                _ => {}
            }
        }
        if let Some(step) = site.hottest(|step| matches!(step.callee(), Some(Callee::Indirect(_))))
        {
            let note = Note::new("the procedure is not known, so the call is indirect and checks \
                                  the number of arguments")
            .help(format!(
                "call the procedures by name, choosing with `case`, or let at most {} reach this call",
                budget::DISPATCHED_CALLEES
            ));
            self.pay(
                Label::Ifnc1,
                Outcome::Missed,
                step,
                self.with_callees(note, step),
                6.0,
                step.span,
            );
        }
    }

    fn call(&self, step: &Step, callee: Callee, is_tail: bool) {
        let function = callee.function().map(|id| &self.program.functions[id]);
        let is_runtime =
            function.is_some_and(|it| self.is_library(it)) || callee == Callee::Delimited;
        // The report of a failed check is part of that check.
        if is_runtime && step.is_doomed && !self.calls_by_name(step) {
            return;
        }
        let name = function.map_or("an unknown procedure".into(), |it| format!("`{}`", it.name));
        let (label, message) = match (is_runtime, is_tail) {
            (false, false) => (Label::Call1, format!("a call to {name} stays")),
            (false, true) => (Label::Call2, format!("a tail jump to {name} stays")),
            (true, false) => (Label::Call3, format!("a call to the runtime's {name} stays")),
            (true, true) => (Label::Call4, format!("a tail jump to the runtime's {name} stays")),
        };
        self.pay(label, Outcome::Info, step, message.into(), 0.0, step.span);
    }

    pub fn is_library(&self, function: &Function) -> bool {
        self.sources.written_span(function.origin).is_none()
    }

    pub fn direct_callee(&self, step: &Step) -> Option<&Function> {
        Some(&self.program.functions[step.callee()?.function()?])
    }

    /// Whether the step calls the very procedure that the source names at its site.
    pub fn calls_by_name(&self, step: &Step) -> bool {
        let written = self.sources.calls.get(&step.span).and_then(|call| call.name.as_deref());
        self.direct_callee(step).is_some_and(|callee| written == Some(&callee.name))
    }

    pub fn with_callees(&self, note: Note, step: &Step) -> Note {
        let applications = self.survey.applications_at(step.origin, self.sources);
        let operators = applications.iter().filter_map(|it| it.action.operator());
        let lambdas = operators.flat_map(|operator| self.types.lambda_origins(operator));
        let mut spans: Vec<_> = lambdas.filter_map(|it| self.sources.user_span(it)).collect();
        spans.sort_unstable();
        spans.dedup();
        spans.truncate(SHOWN_CALLEES);
        spans.into_iter().fold(note, |note, span| note.cause(Some(span), "this can be the callee"))
    }

    pub fn operand_count(&self, call: &Call) {
        let (got, name) = (call.written.operands.len(), call.name());
        let Some(counts) = call.written.open_coded_counts.clone().filter(|it| !it.contains(&got))
        else {
            return;
        };
        let (label, wanted) = match counts.into_inner() {
            (least, usize::MAX) => (Label::Iarg2, format!("at least {least}")),
            (least, most) if least == most => (Label::Iarg1, format!("exactly {least}")),
            (least, most) => (Label::Iarg3, format!("between {least} and {most}")),
        };
        let message =
            format!("the open-coded form of `{name}` takes {wanted}, not {got}, arguments");
        self.say(label, Outcome::Missed, call.written.origin, message);
    }

    pub fn inlining(&self, call: &Call) {
        if self.is_self_jump(call) {
            return;
        }
        let (origin, name) = (call.written.origin, call.name());
        self.say(Label::Igen3, Outcome::Info, origin, format!("inlining `{name}` is tried"));
        if call.site.has(|step| step.cost == Some(Cost::ForeignCall)) {
            self.say(Label::Igen9, Outcome::Info, origin, "a C function has no body to inline");
        }
        let only_raises = !call.site.has(|step| !step.is_doomed);
        let stays =
            |step: &Step| step.is_working_call() || (only_raises && self.calls_by_name(step));
        let Some(step) = call.site.hottest(stays) else {
            return self.say(Label::Igen4, Outcome::Done, origin, format!("`{name}` is inlined"));
        };
        let has_inline_part = self.code.inlined.contains(&call.span)
            || (call.written.is_standard && !(step.is_hot() && self.calls_by_name(step)));
        let (outcome, note) = match self.direct_callee(step) {
            _ if has_inline_part && !step.is_doomed => {
                (Outcome::Info, format!("`{name}` is a hybrid of inline code and a call").into())
            }
            Some(callee) => (Outcome::Missed, self.refusal(call, callee)),
            None => {
                let message = "there is no body to inline, as the procedure is not known";
                self.say(Label::Igen9, Outcome::Missed, origin, message);
                (Outcome::Missed, "the call is not inlined".into())
            }
        };
        self.say(Label::Igen4, outcome, origin, note);
        self.specialization(step);
    }

    fn refusal(&self, call: &Call, callee: &Function) -> Note {
        let refused = |reason| Note::new(format!("`{}` is not inlined: {reason}", call.name()));
        let is_itself = |id| self.program.functions[id].origin == callee.origin;
        if self.sources.policy(call.written.origin).inlining == Some(Inlining::NotInline) {
            refused("it is declared `notinline`")
        } else if self.is_library(callee) && callee.role != Role::Ordinary {
            refused("the runtime keeps one copy of it")
        } else if callee.calls().any(|(inner, _)| inner.function().is_some_and(is_itself)) {
            refused("it is recursive")
        } else if callee.hot_size() <= budget::SMALL_FUNCTION {
            refused("the call seldom runs, or copying is switched off")
        } else {
            let help = format!("`(declare (inline {}))` copies it anyway", call.name());
            refused("it is too large to copy at each of its calls").help(help)
        }
    }

    fn specialization(&self, step: &Step) {
        let is_cloned = |it: &&Function| self.code.clones[&it.origin] > 1 && !self.is_library(it);
        let Some(callee) = self.direct_callee(step).filter(is_cloned) else { return };
        let params = callee.params().iter().map(|&param| callee.values[param]);
        let types: Vec<_> = params.map(|data| type_text(data.kinds, data.rep)).collect();
        let message =
            format!("the call goes to a copy of `{}` for ({})", callee.name, types.join(", "));
        self.say(Label::Igen4, Outcome::Info, step.origin, message);
    }

    pub fn dropped_calls(&self) {
        for &origin in &self.outline.unused {
            let Some(span) = self.sources.written_span(origin) else { continue };
            let is_live = |it| self.survey.live_procedures.contains(&it);
            let is_gone = |step: &Step| step.is_doomed || matches!(step.cost, Some(Cost::Check(_)));
            if self.sources.calls.contains_key(&span)
                && self.sources.origins[origin].owner.is_none_or(is_live)
                && self.code.site(span).steps.iter().all(is_gone)
            {
                let operator = self.operator_at(span);
                let message =
                    format!("{operator} is dropped: it has no effect, and its value is unused");
                self.say(Label::Igen7, Outcome::Done, origin, message);
            }
        }
    }
}
