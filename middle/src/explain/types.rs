//! The T labels: the types that flow analysis and specialization have found for each call and its operands.

use super::checks::takes_flonums;
use super::code::Step;
use super::{Call, Explainer};
use crate::flow::describe::kinds_type;
use crate::mir::Check;
use crate::remark::{Interval, Label, Outcome};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_frontend::written::OperandForm;

/// The calls that become one operation with the same operands, or for `>` and `>=` the reverse.
const OPERATIONS: &[(&str, Primitive)] = &[
    ("+", Primitive::FxAdd),
    ("-", Primitive::FxSubtract),
    ("*", Primitive::FxMultiply),
    ("quotient", Primitive::FxQuotient),
    ("remainder", Primitive::FxRemainder),
    ("modulo", Primitive::FxModulo),
    ("=", Primitive::FxEqual),
    ("<", Primitive::FxLess),
    (">", Primitive::FxLess),
    ("<=", Primitive::FxLessOrEqual),
    (">=", Primitive::FxLessOrEqual),
    ("vector-ref", Primitive::VectorRef),
    ("vector-set!", Primitive::VectorSet),
    ("vector-length", Primitive::VectorLength),
    ("bytevector-u8-ref", Primitive::BytevectorRef),
    ("bytevector-u8-set!", Primitive::BytevectorSet),
    ("string-ref", Primitive::StringRef),
];

impl Explainer<'_> {
    pub fn operand_types(&self, call: &Call) {
        let origin = call.written.origin;
        let say = |label, message: String| self.say(label, Outcome::Info, origin, message);
        let ranges = self.ranges_at(call);
        let range = |index: usize| ranges.get(index).copied().flatten();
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
                OperandForm::Constant(_) => (Label::Targ3, format!("the constant `{text}`")),
                OperandForm::Other => (Label::Targ4, format!("the form `{text}`")),
            };
            let nodes = self.operand(call, index);
            let found = match (text.parse().ok().map(|n| (n, n)).or(range(index)), &operand.form) {
                (Some(interval), _) => self.interval_type(interval),
                (None, &OperandForm::Constant(kinds)) if nodes.is_empty() => kinds_type(kinds),
                (None, _) => self.type_of(&nodes),
            };
            let declared = self.declared_type(call, &operand.form);
            let found = declared.filter(|&it| it == "single-float").map_or(found, String::from);
            say(label, format!("Arg{index}: {what}, of type {found}"));
            declared
                .into_iter()
                .for_each(|it| say(Label::Tinf1, format!("Arg{index}: it is declared {it}")));
        }
        let result = match range(call.written.operands.len()) {
            Some(interval) => self.interval_type(interval),
            None if call.site.has_primitive(&[Primitive::Single])
                && self.types.joined_kinds(self.result(call)) == Kinds::FLONUM =>
            {
                "single-float".into()
            }
            None => self.type_of(self.result(call)),
        };
        say(Label::Tres1, format!("it returns a value of type {result}"));
    }

    /// The declaration of the operand's own variable: one that follows its binding.
    fn declared_type(&self, call: &Call, operand: &OperandForm) -> Option<&str> {
        let OperandForm::Variable { name, binding } = operand else { return None };
        let declarations = self.sources.declarations_of(self.sources.policy(call.written.origin));
        let declared = declarations.flat_map(|it| &it.types).find(|it| it.variable == *name)?;
        (self.sources.origins[declared.origin].span > *binding).then_some(&declared.spelling)
    }

    /// The intervals of a call's operands and result, if every copy of it is one fixnum operation.
    fn ranges_at(&self, call: &Call) -> Vec<Option<Interval>> {
        let is_generic = |step: &Step| {
            step.is_working_call()
                || step.is_check(Check::Number)
                || step.primitive().is_some_and(takes_flonums)
        };
        let found = OPERATIONS.iter().find(|(name, ..)| call.written.is_of(&[name]));
        let Some(&(name, primitive)) = found.filter(|_| !call.site.has(is_generic)) else {
            return Vec::new();
        };
        let signature = primitive.signature();
        let intervals = self.ranges.get(call.span, primitive).unwrap_or_default();
        let kinds = signature.operands.iter().chain([&signature.result]);
        let mut ranges: Vec<_> = intervals
            .iter()
            .zip(kinds)
            .map(|(&it, &kinds)| (kinds == Kinds::FIXNUM).then_some(it))
            .collect();
        if name.starts_with('>') {
            ranges.reverse();
        }
        if call.written.operands.len() == signature.operands.len() { ranges } else { Vec::new() }
    }

    pub fn interval_type(&self, (low, high): Interval) -> String {
        let target = self.program.target;
        match (low, high) == (target.fixnum_min(), target.fixnum_max()) {
            true => "fixnum".into(),
            false => format!("(integer {low} {high})"),
        }
    }
}
