//! Remarks on what `aref` and `aset!` know of their arrays.

use super::code::{Action, Step};
use super::{Call, Explainer};
use crate::mir::{Check, Test};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::{Kinds, Primitive};

/// The price of telling the types of array apart.
const DISPATCH: f64 = 8.0;

impl Explainer<'_> {
    pub fn array_access(&self, call: &Call) {
        if !call.written.is_of(&["aref", "aset!"]) {
            return;
        }
        let (origin, name, array) = (call.written.origin, call.name(), self.operand(call, 0));
        let kinds = self.types.joined_kinds(&array);
        let records: Vec<_> = array.iter().map(|&node| self.types.only_record(node)).collect();
        let has_one_type = kinds.iter().count() <= 1
            && (kinds != Kinds::RECORD
                || records.iter().all(|it| it.is_some() && *it == records[0]));
        let dispatches = |step: &Step| {
            matches!(step.action, Action::Test(Test::Is { .. } | Test::IsRecord { .. }))
                || step.is_working_call()
        };
        match call.site.hottest(dispatches).filter(|_| !has_one_type) {
            Some(step) => {
                let array = &call.written.operands[0].span;
                let note =
                    Note::new(format!("`{name}` tests what type of array it has")).help(format!(
                        "declare the type of `{}`, such as `(simple-array double-float (* *))`",
                        self.quotation(*array)
                    ));
                self.pay(Label::Iref1, Outcome::Missed, step, note, DISPATCH, call.span);
            }
            None if !call.site.has_check(Check::Bounds)
                && !call.site.has(Step::is_working_call) =>
            {
                let message =
                    format!("Arg0: has type {}; the bounds check is removed", self.type_of(&array));
                self.say(Label::Iref1, Outcome::Done, origin, message);
            }
            None => {
                let message =
                    format!("Arg0: has type {}, so the access is inline", self.type_of(&array));
                self.say(Label::Iref1, Outcome::Info, origin, message);
            }
        }
        if call.written.operands.len() > 2 + usize::from(name == "aset!") {
            self.dimensions(call);
        }
    }

    fn dimensions(&self, call: &Call) {
        let origin = call.written.origin;
        let multiplies_unknowns = |step: &Step| {
            step.primitive() == Some(Primitive::FxMultiply)
                && (0..2).all(|index| self.fixnum_operand(step, index).is_none())
        };
        if call.site.has(|step| multiplies_unknowns(step) || step.is_working_call()) {
            self.say(Label::Iref2, Outcome::Info, origin, "Arg0: the dimensions are not known");
            let note = Note::new("an index is multiplied by a dimension at run time")
                .help("declare the dimensions, if they are fixed");
            self.say(Label::Iref3, Outcome::Missed, origin, note);
        } else {
            let message = "Arg0: no index has to be multiplied by an unknown dimension";
            self.say(Label::Iref2, Outcome::Done, origin, message);
        }
    }
}
