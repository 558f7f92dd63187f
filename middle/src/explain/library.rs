//! Remarks on the library's procedures that hide work: equality, and walks over lists.

use super::code::Step;
use super::frequency::ITERATIONS;
use super::{Call, Explainer, Price};
use crate::mir::Check;
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::Kinds;
use vivace_frontend::written::OperandForm;

/// The procedures that compare, each with the one that uses `eq?`.
const EQUALITIES: &[(&str, &str)] = &[
    ("eqv?", "eq?"),
    ("equal?", "eq?"),
    ("memv", "memq"),
    ("member", "memq"),
    ("assv", "assq"),
    ("assoc", "assq"),
];

const COUNT: &str = "keep the count in a variable, or test with `null?` or `pair?`";
const INDEX: &str = "keep the elements in a vector, or go down the list once with `cdr`";
const JOIN: &str = "`cons` onto the front, and `reverse` the list once at the end";
const SEARCH: &str = "if the list is long, use a hash table";

/// The procedures that walk a list, which operand it is, and how to do without the walk.
const WALKS: &[(&str, usize, &str)] = &[
    ("length", 0, COUNT),
    ("list-ref", 0, INDEX),
    ("list-tail", 0, INDEX),
    ("list-set!", 0, INDEX),
    ("last", 0, INDEX),
    ("append", 0, JOIN),
    ("memq", 1, SEARCH),
    ("memv", 1, SEARCH),
    ("member", 1, SEARCH),
    ("assq", 1, SEARCH),
    ("assv", 1, SEARCH),
    ("assoc", 1, SEARCH),
];

/// The price of one step of a walk.
const STEP: f64 = 4.0;

impl Explainer<'_> {
    pub fn library_call(&self, call: &Call) {
        let is_called = |name| call.written.is_of(&[name]);
        if let Some(&(_, cheap)) = EQUALITIES.iter().find(|it| is_called(it.0)) {
            self.equality(call, cheap);
        }
        if let Some(&(_, index, help)) = WALKS.iter().find(|it| is_called(it.0)) {
            self.list_walk(call, index, help);
        }
    }

    fn equality(&self, call: &Call, cheap: &str) {
        let (origin, name) = (call.written.origin, call.name());
        let is_general = |step: &Step| step.is_working_call() || step.is_check(Check::Number);
        let sought = self.operand_kinds(call, 0);
        let is_atom = !sought.is_empty() && (Kinds::IMMEDIATE | Kinds::SYMBOL).contains(sought);
        match call.site.hottest(is_general).filter(|_| !is_atom) {
            None => {
                let message = format!("`{name}` compares as `eq?` does, given these types");
                self.say(Label::Ieql1, Outcome::Done, origin, message);
            }
            Some(step) => {
                let sought = self.type_of(&self.operand(call, 0));
                let note =
                    Note::new(format!("`{name}` keeps its general routine, for type {sought}"))
                        .help(format!(
                            "use `{cheap}` on symbols or small integers that stand for the data"
                        ));
                let each = if step.is_working_call() { 8.0 } else { 0.25 };
                self.pay(Label::Ieql2, Outcome::Missed, step, note, each, call.span);
            }
        }
    }

    fn list_walk(&self, call: &Call, index: usize, help: &str) {
        let (origin, name) = (call.written.origin, call.name());
        let list = self.type_of(&self.operand(call, index));
        self.say(
            Label::Ilen1,
            Outcome::Info,
            origin,
            format!("Arg{index}: the list has type {list}"),
        );
        let is_call = |step: &Step| step.is_hot() && step.callee().is_some();
        let Some(step) = call.site.hottest(is_call).or_else(|| call.site.hottest(Step::is_hot))
        else {
            return;
        };
        let (label, how) = match call.site.has_check(Check::Type) {
            _ if is_call(step) => (Label::Ilen3, "in a call to the library"),
            true => (Label::Ilen4, "inline, checking each pair"),
            false => {
                let message = "the list is known to be proper, so its pairs are not checked";
                self.say(Label::Ilen2, Outcome::Done, origin, message);
                (Label::Ilen1, "inline")
            }
        };
        let note =
            Note::new(format!("`{name}` walks the list each time it runs ({how})")).help(help);
        // All the walks over one variable's list have one fix.
        let culprit = match call.written.operands.get(index).map(|operand| &operand.form) {
            Some(&OperandForm::Variable { binding, .. }) => binding,
            _ => call.span,
        };
        // A walk that the simplifier has inlined has its own loop in the estimate.
        let estimate = self.frequencies.sites.get(&call.span).copied().unwrap_or(step.frequency);
        let steps = if self.frequencies.calling.contains(&call.span) {
            estimate * ITERATIONS
        } else {
            estimate
        };
        let price = match is_call(step) {
            true => {
                Price { frequency: steps / ITERATIONS, ..step.price(STEP * ITERATIONS, culprit) }
            }
            false => Price { cost: None, frequency: steps, each: STEP, culprit },
        };
        self.charge(label, Outcome::Missed, origin, note, Some(price));
    }
}
