//! Remarks on what has become of each call in tail position.

use super::code::Step;
use super::{Call, Explainer};
use crate::mir::{Callee, Cost, Rep};
use crate::remark::{Label, Outcome};
use crate::target::TailCalls;

impl Explainer<'_> {
    /// Whether the call goes back to the top of a loop, or of the procedure that holds it.
    pub fn is_self_jump(&self, call: &Call) -> bool {
        let Some(position) = self.outline.tail_positions.get(&call.span) else { return false };
        let operators = self.survey.applications_at(call.written.origin, self.sources);
        let mut lambdas = (operators.iter().filter_map(|it| it.action.operator()))
            .flat_map(|operator| self.types.lambda_origins(operator));
        let calls_itself = lambdas.any(|it| self.sources.origins[it].span == position.lambda);
        (self.survey.jumps.contains(&call.span) || calls_itself)
            && !call.site.has(Step::is_working_call)
    }

    pub fn tail_call(&self, call: &Call) {
        let Some(position) = self.outline.tail_positions.get(&call.span) else { return };
        let (origin, name) = (call.written.origin, call.name());
        let say = |label, outcome, message: String| self.say(label, outcome, origin, message);
        let kept = |label, reason: &str| {
            say(label, Outcome::Missed, format!("the call to `{name}` is no plain jump: {reason}"));
        };
        if self.is_self_jump(call) {
            say(Label::Call2, Outcome::Info, format!("a self tail jump to `{name}` stays"));
            return say(Label::Merg1, Outcome::Done, format!("the call to `{name}` is a loop"));
        }
        if call.site.has(|step| step.is_hot() && step.cost == Some(Cost::ForeignCall)) {
            return kept(Label::Mnot6, "C has its own calling convention");
        }
        let is_call = |step: &Step| step.is_hot() && step.callee().is_some();
        if let Some(form) = position.wrapper.filter(|_| call.site.has(is_call)) {
            return kept(Label::Mnot7, &format!("{form} has work to do after it"));
        }
        if call.written.is_of(&["apply"]) && call.site.has(is_call) {
            return kept(Label::Mnot8, "`apply` first copies the list and spreads it");
        }
        let is_named = |step: &&Step| !call.written.is_standard || self.calls_by_name(step);
        for step in call.site.steps.iter().filter(is_named) {
            let Some(Cost::Call { callee, is_tail }) = step.cost else { continue };
            let caller = &self.program.functions[step.function];
            let function = self.direct_callee(step);
            if is_tail && self.may_call_own_code(step, callee) {
                kept(Label::Mnot1, "the callee may be another closure of the same code");
            }
            if is_tail && self.stays_a_call(step, callee) {
                let target = self.program.target.name;
                kept(Label::Mnot6, &format!("{target} jumps only where tail calls form a cycle"));
            } else if is_tail {
                say(Label::Merg2, Outcome::Done, format!("the call to `{name}` is a jump"));
            } else if step.is_doomed && self.calls_by_name(step) && call.written.is_standard {
                kept(Label::Mnot4, "it reports an error, and the backtrace shows its caller");
            } else if function.is_some_and(|it| it.result_rep == Rep::Double)
                && caller.result_rep != Rep::Double
                && self.sources.origins[caller.origin].span == position.lambda
            {
                kept(Label::Mnot6, "it returns a bare double, which its caller has to box");
            }
        }
    }

    fn may_call_own_code(&self, step: &Step, callee: Callee) -> bool {
        let Callee::Indirect(set) = callee else { return false };
        let origin = |id| self.program.functions[id].origin;
        self.program.callee_sets[set].iter().any(|&entry| origin(entry) == origin(step.function))
    }

    fn stays_a_call(&self, step: &Step, callee: Callee) -> bool {
        self.program.target.tail_calls != TailCalls::Jump
            && !callee.may_lead_back(step.function, &self.code.tail_cycles)
    }
}
