//! The T labels: the types that flow analysis has found for each call and its operands.

use super::{Call, Explainer};
use crate::remark::{Label, Outcome};
use vivace_frontend::written::OperandForm;

impl Explainer<'_> {
    pub fn operand_types(&self, call: &Call) {
        let origin = call.written.origin;
        let say = |label, message: String| self.say(label, Outcome::Info, origin, message);
        say(Label::Tgen1, format!("examined a call to `{}`", call.name()));
        for (index, operand) in call.written.operands.iter().enumerate() {
            let text = self.quotation(operand.span);
            let (label, what) = match &operand.form {
                OperandForm::Call => {
                    (Label::Targ1, format!("a call to {}", self.operator_at(operand.span)))
                }
                OperandForm::Variable { name, .. } => {
                    (Label::Targ2, format!("the variable `{name}`"))
                }
                OperandForm::Constant => (Label::Targ3, format!("the constant `{text}`")),
                OperandForm::Other => (Label::Targ4, format!("the form `{text}`")),
            };
            let found = match text.parse::<i64>() {
                Ok(n) => format!("(integer {n} {n})"),
                Err(_) => self.type_of(&self.operand(call, index)),
            };
            say(label, format!("Arg{index}: {what}, of type {found}"));
        }
        say(
            Label::Tres1,
            format!("it returns a value of type {}", self.type_of(self.result(call))),
        );
    }
}
