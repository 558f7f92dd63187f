//! Remarks on what arithmetic has become, apart from its checks.

use super::checks::{COMPARISONS, SUMS, takes_flonums};
use super::code::Step;
use super::culprit::AVOID_FRACTIONS;
use super::explanation::RUNTIME_ARITHMETIC;
use super::{Call, Explainer};
use crate::mir::{Check, Cost, Literal};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::written::OperandForm;

const PRODUCTS: &[&str] = &["*", "/", "square"];
const DIVISIONS: &[&str] = &["quotient", "remainder", "modulo"];
const REAL_FUNCTIONS: &[&str] =
    &["sqrt", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan"];

impl Explainer<'_> {
    pub fn arithmetic(&self, call: &Call) {
        let is_of = |names| call.written.is_of(names);
        if [SUMS, PRODUCTS, DIVISIONS, REAL_FUNCTIONS, &["abs"]].into_iter().any(is_of) {
            self.unboxing(call);
        }
        if [SUMS, PRODUCTS, DIVISIONS, COMPARISONS].into_iter().any(is_of) {
            self.purity(call);
        }
        if is_of(SUMS) {
            self.sum(call);
        } else if is_of(COMPARISONS) {
            self.comparison(call);
        } else if is_of(&["/"]) {
            self.exact_division(call);
        } else if is_of(DIVISIONS) {
            self.division(call);
        } else if is_of(REAL_FUNCTIONS) || is_of(&["abs"]) {
            self.real_function(call);
        } else if is_of(&["arithmetic-shift"]) {
            self.shift(call);
        }
    }

    fn unboxing(&self, call: &Call) {
        let (origin, result) = (call.written.origin, self.result(call));
        self.say(Label::Igen1, Outcome::Info, origin, "Node: a result that needs no box is sought");
        let (outcome, verdict) = match self.types.joined_kinds(result) {
            Kinds::FLONUM => (Outcome::Done, "can be unboxed"),
            Kinds::FIXNUM => (Outcome::Done, "needs no box"),
            _ => (Outcome::Info, "is held bare only on the paths where it is of one kind"),
        };
        let message = format!("Node: the type {} {verdict}", self.type_of(result));
        self.say(Label::Igen2, outcome, origin, message);
    }

    fn purity(&self, call: &Call) {
        let (site, origin, name) = (call.site, call.written.origin, call.name());
        if let Some(step) = site.hottest(|step| step.is_hot() && self.calls_by_name(step)) {
            return self.runtime_arithmetic(call, step);
        }
        let is_generic =
            |step: &Step| matches!(step.cost, Some(Cost::Check(_) | Cost::Call { .. }));
        if site.has(is_generic) {
            return;
        }
        if site.has(|step| step.primitive().is_some_and(takes_flonums)) {
            let message = format!("`{name}` is a pure floating-point operation, with no test");
            self.say(Label::Ityp3, Outcome::Done, origin, message);
        } else if site.has(|step| step.primitive().is_some()) {
            let message = format!("`{name}` is a pure machine-integer operation, with no test");
            self.say(Label::Ityp2, Outcome::Done, origin, message);
        }
    }

    /// No case of the operation is inline.
    fn runtime_arithmetic(&self, call: &Call, step: &Step) {
        let message = format!("`{}` always calls the runtime", call.name());
        let operands = (0..call.written.operands.len()).flat_map(|it| self.operand(call, it));
        let culprit = self.culprit(&operands.collect::<Vec<_>>(), Kinds::FIXNUM | Kinds::FLONUM);
        let source = culprit.as_ref().map_or(call.span, |culprit| culprit.source);
        let note = culprit
            .iter()
            .fold(Note::new(message), |it, culprit| self.blame(it, culprit, Kinds::FLONUM));
        self.pay(Label::Ityp1, Outcome::Missed, step, note, RUNTIME_ARITHMETIC, source);
    }

    fn sum(&self, call: &Call) {
        let origin = call.written.origin;
        let kinds: Vec<_> =
            (0..call.written.operands.len()).map(|it| self.operand_kinds(call, it)).collect();
        let is_tested = |kinds: Kinds| kinds.iter().count() > 1;
        if !call.site.has_check(Check::Number) {
            if kinds.iter().any(|it| !it.is_empty() && !it.contains(Kinds::FIXNUM)) {
                let message = "two fixnums are ruled out, so there is no test for them";
                self.say(Label::Iadd1, Outcome::Done, origin, message);
            }
        } else if let [a, b] = kinds[..]
            && is_tested(a) != is_tested(b)
        {
            let message = format!("Arg{}: only this operand is tested", usize::from(is_tested(b)));
            self.say(Label::Iadd3, Outcome::Info, origin, message);
        }
    }

    fn comparison(&self, call: &Call) {
        use Primitive::{FxEqual, FxLess, FxLessOrEqual};
        let has_constant =
            call.written.operands.iter().any(|it| matches!(it.form, OperandForm::Constant(_)));
        if has_constant
            && call.site.has_primitive(&[FxEqual, FxLess, FxLessOrEqual])
            && !call.site.has(Step::is_working_call)
        {
            let message = "an integer is compared with a constant, wholly inline";
            self.say(Label::Icmp2, Outcome::Done, call.written.origin, message);
        }
    }

    fn division(&self, call: &Call) {
        use Primitive::{FxModulo, FxQuotient, FxRemainder};
        let origin = call.written.origin;
        let divides =
            |step: &Step| matches!(step.primitive(), Some(FxQuotient | FxRemainder | FxModulo));
        let constant = |step: &Step| self.fixnum_operand(step, 1);
        if let Some(step) = call.site.hottest(divides) {
            let (outcome, found) = match constant(step) {
                Some(n) => {
                    (Outcome::Done, format!("got {n}, so no division instruction is needed"))
                }
                None => (Outcome::Info, "there is none, so the processor divides".into()),
            };
            self.say(Label::Icon1, outcome, origin, format!("Arg1: a constant is sought: {found}"));
        } else if let Some(step) = call.site.hottest(|step| self.calls_by_name(step))
            && let Some(n) = self.fixnum_operand(step, step.operands.len() - 1).filter(|&n| n <= 0)
        {
            let note = Note::new(format!("inline division needs a positive divisor, got {n}"))
                .help("divide by the magnitude, and correct the sign afterward");
            self.charge(
                Label::Icon2,
                Outcome::Missed,
                origin,
                note,
                Some(step.price(RUNTIME_ARITHMETIC, call.span)),
            );
        }
    }

    fn exact_division(&self, call: &Call) {
        let divides = |step: &Step| step.primitive() == Some(Primitive::FxRemainder);
        let is_exact = |index| Kinds::RATIONAL.contains(self.operand_kinds(call, index));
        if let Some(step) = call.site.hottest(divides).filter(|_| is_exact(0) && is_exact(1)) {
            let note =
                Note::new("`/` calls the runtime to make a fraction whenever there is a remainder")
                    .help(AVOID_FRACTIONS);
            self.pay(Label::Ityp2, Outcome::Missed, step, note, RUNTIME_ARITHMETIC, call.span);
        }
    }

    pub fn fixnum_operand(&self, step: &Step, index: usize) -> Option<i64> {
        match self.program.functions[step.function].values[step.operands[index]].literal {
            Some(Literal::Fixnum(n)) => Some(n),
            _ => None,
        }
    }

    fn shift(&self, call: &Call) {
        let origin = call.written.origin;
        let [left, right] = [Primitive::FxShiftLeft, Primitive::FxShiftRight]
            .map(|shift| call.site.hottest(|step| step.primitive() == Some(shift)));
        // A shift to the left is undone once, to see whether it lost any bits.
        let shifts_right = call.site.has(|step| {
            step.primitive() == Some(Primitive::FxShiftRight) && !self.undoes_left_shift(step)
        });
        let range = match (left, right.filter(|_| shifts_right)) {
            (Some(_), Some(_)) => {
                let note =
                    Note::new("the amount of the shift may have either sign, so a test stays")
                        .help("declare its range, as in `(the (integer 1 30) n)`");
                self.say(Label::Iash2, Outcome::Missed, origin, note);
                "of either sign".into()
            }
            (Some(step), None) => self.shift_amount(step, Primitive::FxShiftLeft, 1),
            (None, Some(step)) => self.shift_amount(step, Primitive::FxShiftRight, -1),
            (None, None) => return,
        };
        self.say(Label::Iash1, Outcome::Info, origin, format!("Arg1: the amount is {range}"));
    }

    fn shift_amount(&self, step: &Step, shift: Primitive, sign: i64) -> String {
        let Some(&[_, (low, high), ..]) = self.ranges.get(step.span, shift) else {
            return "of one sign".into();
        };
        let [a, b] = [low, high].map(|bound| bound.saturating_mul(sign));
        format!("of type {}", self.interval_type((a.min(b), a.max(b))))
    }

    fn undoes_left_shift(&self, step: &Step) -> bool {
        let insts = &self.program.functions[step.function].blocks[step.block].insts;
        let shift = crate::mir::Op::Primitive(Primitive::FxShiftLeft);
        insts.iter().any(|inst| inst.op == shift && inst.result == step.operands[0])
    }

    fn real_function(&self, call: &Call) {
        use Primitive::{FlCos, FlExp, FlLog, FlSin};
        let (origin, name, operand) = (call.written.origin, call.name(), self.operand(call, 0));
        let kinds = self.types.joined_kinds(&operand);
        let calls_c = call.site.has(|step| step.is_hot() && step.cost == Some(Cost::ForeignCall))
            || call.site.has_primitive(&[FlSin, FlCos, FlExp, FlLog]);
        if calls_c && name != "sqrt" {
            let target = self.program.target.name;
            let message =
                format!("{target} has no instruction for `{name}`, so it calls the C library");
            self.say(Label::Ihof1, Outcome::Info, origin, message);
        }
        let Some(step) = call.site.hottest(|_| true) else { return };
        let is_exact_abs = name == "abs" && !kinds.contains(Kinds::FLONUM);
        if let Some(culprit) = self.culprit(&operand, Kinds::FLONUM).filter(|_| !is_exact_abs) {
            let note = Note::new(format!("the operand of `{name}` is not known to be a float"));
            let note = self.blame(note, &culprit, Kinds::FLONUM);
            let price = step.price(if name == "sqrt" { 4.0 } else { 1.0 }, culprit.source);
            self.charge(Label::Ihof2, Outcome::Missed, origin, note, Some(price));
        }
        let may_be_complex = self.types.joined_kinds(self.result(call)).contains(Kinds::COMPNUM);
        if may_be_complex && !kinds.contains(Kinds::COMPNUM) {
            let message = format!(
                "`{name}` gives a complex number for some operands, so its result is not known to be a float"
            );
            let note = Note::new(message).help(self.real_result_remedy(call.span));
            self.charge(
                Label::Ihof3,
                Outcome::Missed,
                origin,
                note,
                Some(step.price(1.0, call.span)),
            );
        }
    }
}
