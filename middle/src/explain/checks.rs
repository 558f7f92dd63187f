//! Remarks on the checks that stay at each site, and on those that are gone.

use super::code::{Action, Site, Step};
use super::culprit::{Culprit, noun};
use super::explanation::RUNTIME_ARITHMETIC;
use super::{Call, Explainer};
use crate::flow::survey::{self, Application};
use crate::flow::transfer;
use crate::mir::{Check, Heat, Terminator, Test};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::{Kinds, NodeId, Operation, Primitive};
use vivace_frontend::policy::Switch;
use vivace_frontend::source::Span;

const DROP_CHECKS: &str = "`(declare (optimize (safety 0)))` drops the check, at your own risk";

pub const COMPARISONS: &[&str] = &["=", "<", ">", "<=", ">=", "zero?", "positive?", "negative?"];
pub const SUMS: &[&str] = &["+", "-"];

impl Explainer<'_> {
    pub fn checks(&self, site: &Site) {
        for check in Check::ALL {
            let Some(step) = site.hottest(|step| step.is_check(check)) else { continue };
            let operator = self.operator_at(step.span);
            match check {
                _ if self.is_declared_check(step) => {
                    let message = "the declared type is checked here, where the value arrives";
                    self.pay(Label::Ityp1, Outcome::Info, step, message.into(), 0.0, step.span);
                }
                Check::Type => self.type_check(step),
                Check::Number if !self.is_arithmetic(step) && !self.is_eqv(step) => {
                    self.hole_check(step)
                }
                Check::Number if self.is_eqv(step) => {
                    let note = Note::new(format!(
                        "{operator} tests for the numbers that `eq?` cannot compare"
                    ));
                    self.routine_check(
                        Label::Ieql2,
                        step,
                        note.help("use `eq?`, if no such number can arrive"),
                    );
                }
                Check::Number => self.number_check(site, step),
                Check::Bounds => {
                    let note = Note::new(format!("{operator} keeps its bounds check")).help(format!(
                        "test the index against the length of the same sequence; or {DROP_CHECKS}"
                    ));
                    self.routine_check(Label::Iref1, step, note);
                }
                Check::Overflow => {
                    let note = Note::new(format!("{operator} keeps its overflow check")).help(
                        "bound the operands: stop a counter with `<` or `>=` rather than `=`, \
                         or declare a range, such as `(integer 0 1000000)`",
                    );
                    self.routine_check(Label::Ityp2, step, note);
                }
                Check::Range => self.argument_check(step),
                Check::Arity => {
                    let message = "the procedure checks how many arguments it is given";
                    self.pay(Label::Ifnc1, Outcome::Info, step, message.into(), 0.0, step.span);
                }
                Check::Callee => {
                    let message = "the call tests which of a few procedures it has, and is direct";
                    let note = self.with_callees(message.into(), step);
                    self.pay(Label::Ifnc1, Outcome::Info, step, note, 0.0, step.span);
                }
                Check::Defined => {
                    let note = Note::new("the variable is checked to have its value by now")
                        .help("move its definition above the first form that can use it");
                    self.pay(Label::Ityp1, Outcome::Missed, step, note, 1.0, step.span);
                }
            }
        }
    }

    /// Reports a step with its price. It is only missed if it is on a path that is expected to run.
    pub fn pay(
        &self,
        label: Label,
        outcome: Outcome,
        step: &Step,
        mut note: Note,
        each: f64,
        culprit: Span,
    ) {
        note.message += match step.heat {
            _ if step.is_doomed => ", on the way to an error",
            Heat::Hot => "",
            Heat::Rare => ", but only in the general copy of this code (hybrid)",
            Heat::Cold => ", but only on a slow path (hybrid)",
        };
        let outcome = if step.is_hot() { outcome } else { Outcome::Info };
        self.charge(label, outcome, step.origin, note, Some(step.price(each, culprit)));
    }

    /// A cheap check with no particular cause. All of one sort in a procedure make one finding.
    fn routine_check(&self, label: Label, step: &Step, note: Note) {
        let procedure = self.sources.owners_around(step.origin).next();
        let mut culprit = procedure.map_or(step.span, |it| self.sources.procedures[it].span);
        culprit.end = culprit.start + label as u32;
        self.pay(label, Outcome::Missed, step, note, 0.25, culprit);
    }

    fn argument_check(&self, step: &Step) {
        let message =
            format!("{} checks that it can handle its operands", self.operator_at(step.span));
        self.pay(Label::Ityp1, Outcome::Info, step, message.into(), 0.0, step.span);
    }

    fn type_check(&self, step: &Step) {
        let wanted = self.passing_kinds(step);
        if (Kinds::BOOLEAN | Kinds::NULL).contains(wanted) {
            return self.argument_check(step);
        }
        let applications = self.survey.applications_at(step.origin, self.sources);
        let nodes: Vec<_> = applications.iter().flat_map(|it| self.tested_in(it, wanted)).collect();
        let (operator, culprit) = (self.operator_at(step.span), self.culprit(&nodes, wanted));
        let (label, note) = match wanted {
            Kinds::PROCEDURE => {
                (Label::Ifnc1, Note::new("the call checks that it has a procedure"))
            }
            Kinds::RECORD => (Label::Ityp1, format!("{operator} checks the record's type").into()),
            Kinds::FIXNUM => {
                (Label::Ityp1, format!("{operator} checks that it has a fixnum").into())
            }
            _ => (Label::Ityp1, format!("{operator} checks that it has {}", noun(wanted)).into()),
        };
        // Any list can end, and its type does not say where.
        match culprit.filter(|it| !Kinds::LIST.contains(it.kind | wanted)) {
            Some(culprit) => {
                let note = self.blame(note, &culprit, wanted);
                self.pay(label, Outcome::Missed, step, note, 1.0, culprit.source);
            }
            None => self.routine_check(label, step, note.help(DROP_CHECKS)),
        }
    }

    /// Whether a declaration or `the` asked for the check.
    pub fn is_declared_check(&self, step: &Step) -> bool {
        let declarations = self.sources.declarations_of(self.sources.policy(step.origin));
        let mut declared = declarations.flat_map(|it| &it.types);
        declared.any(|it| self.sources.origins[it.origin].span == step.span)
            || self.sources.text(step.span).starts_with("(the ")
    }

    /// The kinds for which a type check goes on.
    fn passing_kinds(&self, step: &Step) -> Kinds {
        let function = &self.program.functions[step.function];
        let terminator = &function.blocks[step.block].terminator;
        match (step.action, terminator) {
            (Action::Test(Test::Is { yes, no }), Terminator::Branch { targets, .. }) => {
                if function.is_doomed(targets[0]) { no } else { yes }
            }
            _ => Kinds::RECORD,
        }
    }

    /// The operands that a test for `wanted` can have been made for.
    fn tested_in(&self, application: &Application, wanted: Kinds) -> Vec<NodeId> {
        let operands = application.operands.iter().copied().enumerate();
        match application.action {
            survey::Action::Call(operator) => vec![operator],
            survey::Action::Operation(Operation::Is(_) | Operation::IsRecord(_)) => {
                application.operands.clone()
            }
            survey::Action::Operation(operation) => {
                let expected = |index| operation.operand_kinds(index, &self.program.tables);
                let is_tested = |&(index, _): &(usize, _)| {
                    expected(index) != Kinds::ANY && expected(index).contains(wanted)
                };
                operands.filter(is_tested).map(|(_, node)| node).collect()
            }
            survey::Action::Assign(_) => Vec::new(),
        }
    }

    /// A slot that probably holds a float keeps any other number elsewhere.
    fn hole_check(&self, step: &Step) {
        let applications = self.survey.applications_at(step.origin, self.sources);
        let number = |it: &&Application| match self.types.kinds(it.result).intersects(Kinds::NUMBER)
        {
            true => Some(it.result),
            false => it.operands.last().copied(),
        };
        let loaded: Vec<_> = applications.iter().filter_map(number).collect();
        let note = Note::new(format!(
            "{} tests that the number in the slot is a float",
            self.operator_at(step.span)
        ));
        match self.culprit(&loaded, Kinds::FLONUM) {
            Some(culprit) => {
                let note = self.blame(note, &culprit, Kinds::FLONUM);
                self.pay(Label::Ityp1, Outcome::Missed, step, note, 1.0, culprit.source);
            }
            None => self.pay(Label::Ityp1, Outcome::Info, step, note, 0.0, step.span),
        }
    }

    fn is_arithmetic(&self, step: &Step) -> bool {
        let is_arithmetic = |application: &&Application| {
            matches!(application.action, survey::Action::Operation(Operation::Primitive(it))
                if it != Primitive::Eqv && transfer::hook(it).is_some())
        };
        let applications = self.survey.applications_at(step.origin, self.sources);
        applications.is_empty() || applications.iter().any(is_arithmetic)
    }

    fn is_eqv(&self, step: &Step) -> bool {
        let eqv = survey::Action::Operation(Operation::Primitive(Primitive::Eqv));
        self.survey.applications_at(step.origin, self.sources).iter().any(|it| it.action == eqv)
    }

    fn number_check(&self, site: &Site, step: &Step) {
        let call = self.sources.calls.get(&step.span);
        let is_of = |names| call.is_some_and(|call| call.is_of(names));
        let operator = self.operator_at(step.span);
        let has_flonum_case = site.has(|step| step.primitive().is_some_and(takes_flonums));
        let (label, message) = if is_of(SUMS) {
            (Label::Iadd2, format!("{operator} is generic: it tests what kind of number it has"))
        } else if is_of(COMPARISONS) {
            let inline = if has_flonum_case { "fixnums and floats" } else { "fixnums" };
            (
                Label::Icmp1,
                format!("{operator} tests for {inline}, and calls the runtime for others"),
            )
        } else {
            (Label::Ityp1, format!("{operator} is generic: it tests what kind of number it has"))
        };
        let (note, each, source) = match self.number_culprit(site, step) {
            Some((culprit, wanted)) => {
                let each = match culprit.kind {
                    _ if !culprit.is_mixture() => 1.0,
                    Kinds::RATNUM => RUNTIME_ARITHMETIC,
                    _ => 4.0,
                };
                (self.blame(message.into(), &culprit, wanted), each, culprit.source)
            }
            None => (Note::new(message).help("declare the types of the operands"), 1.0, step.span),
        };
        self.pay(label, Outcome::Missed, step, note, each, source);
    }

    /// Looks at the operands that the code still tests, as specialization may have settled others.
    fn number_culprit(&self, site: &Site, step: &Step) -> Option<(Culprit, Kinds)> {
        let is_alike = |other: &&Step| other.is_check(Check::Number) && other.heat == step.heat;
        let tested: Vec<_> = (site.steps.iter().filter(is_alike))
            .map(|it| (it.origin, self.program.functions[it.function].values[it.operands[0]].kinds))
            .collect();
        let mut culprits = Vec::new();
        for application in
            tested.iter().flat_map(|it| self.survey.applications_at(it.0, self.sources))
        {
            for &node in &application.operands {
                let is_float = self.types.expects_flonums(node);
                let wanted = if is_float { Kinds::FLONUM } else { Kinds::FIXNUM };
                let is_tested =
                    |it: &Culprit| tested.iter().any(|(_, left)| left.contains(it.kind));
                culprits
                    .extend(self.culprit(&[node], wanted).filter(is_tested).map(|it| (it, wanted)));
            }
        }
        // What the library's own code makes on the way is not the user's to change.
        culprits.retain(|(it, _)| it.source != step.span || it.kind == Kinds::BIGNUM);
        culprits.into_iter().min_by_key(|(it, _)| (!it.is_mixture(), it.kind == Kinds::BIGNUM))
    }

    pub fn removed_checks(&self, call: &Call) {
        let origin = call.written.origin;
        let applications = self.survey.applications_at(origin, self.sources);
        let Some(survey::Action::Operation(operation)) = applications.first().map(|it| it.action)
        else {
            return;
        };
        let is_verified = self.sources.policy(origin).allows(Switch::Verify);
        let reason = if is_verified { "" } else { " under `(safety 0)`" };
        let has_test = [Check::Type, Check::Number].iter().any(|&it| call.site.has_check(it));
        for index in 0..call.written.operands.len() {
            if !has_test && operation.operand_kinds(index, &self.program.tables) != Kinds::ANY {
                let found = self.type_of(&self.operand(call, index));
                let message = format!("Arg{index}: has type {found}; the check is removed{reason}");
                self.say(Label::Ityp1, Outcome::Done, origin, message);
            }
        }
        if is_indexed(operation) && !call.site.has_check(Check::Bounds) {
            let message = format!("the bounds check of `{}` is removed{reason}", call.name());
            self.say(Label::Iref1, Outcome::Done, origin, message);
        }
    }
}

pub fn takes_flonums(primitive: Primitive) -> bool {
    primitive.signature().operands.first() == Some(&Kinds::FLONUM)
}

fn is_indexed(operation: Operation) -> bool {
    use Primitive::*;
    matches!(
        operation,
        Operation::Primitive(VectorRef | VectorSet | BytevectorRef | BytevectorSet | StringRef)
    )
}
