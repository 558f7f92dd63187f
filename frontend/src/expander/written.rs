//! Notes each call in the user's code, before it is open-coded.

use super::{Core, Expander, OpenCoding};
use crate::environment::{Binding, Scope};
use crate::hir::{Kinds, Operation};
use crate::syntax::{Datum, Literal, Number, Real, Syntax};
use crate::written::{OperandForm, WrittenCall, WrittenOperand};
use std::ops::RangeInclusive;

impl Expander<'_> {
    pub(super) fn note_call(&mut self, form: &Syntax, head: Option<Binding>, scope: Scope) {
        if self.is_builtin(form) || !is_call(head) {
            return;
        }
        let (name, is_standard) = match head {
            Some(Binding::Variable(variable)) => {
                let variable = &self.tables.variables[variable];
                let is_standard = self.sources.written_span(variable.origin).is_none();
                (Some(variable.name.to_string()), is_standard)
            }
            _ => (form.head_name().map(String::from), head.is_some()),
        };
        let operand = |operand: &Syntax| WrittenOperand {
            span: operand.span(),
            form: self.operand_form(operand, scope),
        };
        let operands = form.elements().skip(1).map(operand).collect();
        let open_coded_counts = head.and_then(|head| self.open_coded_counts(head));
        let origin = self.origin(form);
        let call = WrittenCall { origin, name, is_standard, operands, open_coded_counts };
        self.sources.calls.insert(form.span(), call);
    }

    fn operand_form(&self, operand: &Syntax, scope: Scope) -> OperandForm {
        match operand.datum() {
            Datum::Identifier(identifier) => OperandForm::Variable {
                name: identifier.name.to_string(),
                binding: match self.environment.resolve(identifier, scope) {
                    Some(Binding::Variable(variable)) => {
                        self.sources.origins[self.tables.variables[variable].origin].span
                    }
                    _ => operand.span(),
                },
            },
            Datum::Pair(_) => match self.environment.resolve_head(operand, scope) {
                Some(Binding::Core(Core::Quote)) => {
                    OperandForm::Constant(operand.elements().last().map_or(Kinds::ANY, datum_kinds))
                }
                head if is_call(head) => OperandForm::Call,
                _ => OperandForm::Other,
            },
            _ => OperandForm::Constant(datum_kinds(operand)),
        }
    }

    fn open_coded_counts(&self, operator: Binding) -> Option<RangeInclusive<usize>> {
        let count = match operator {
            Binding::Primitive(Operation::Primitive(primitive)) => {
                let signature = primitive.signature();
                (!signature.is_variadic).then_some(signature.operands.len())?
            }
            Binding::Variable(variable) => match self.open_codings.get(&variable)? {
                OpenCoding::Record(procedure) => procedure.operand_count(),
                OpenCoding::Rules(id) => {
                    let counts = self.macros[*id].written_patterns().map(pattern_counts);
                    return counts.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
                }
            },
            Binding::Primitive(_) => 1,
            _ => return None,
        };
        Some(count..=count)
    }
}

fn is_call(head: Option<Binding>) -> bool {
    matches!(head, None | Some(Binding::Variable(_) | Binding::Primitive(_)))
}

fn datum_kinds(datum: &Syntax) -> Kinds {
    match datum.datum() {
        Datum::Identifier(_) => Kinds::SYMBOL,
        Datum::Null => Kinds::NULL,
        Datum::Pair(_) | Datum::Cycle(_) => Kinds::PAIR,
        Datum::Vector(_) => Kinds::VECTOR,
        Datum::Literal(Literal::Boolean(_)) => Kinds::BOOLEAN,
        Datum::Literal(Literal::Char(_)) => Kinds::CHAR,
        Datum::Literal(Literal::String(_)) => Kinds::STRING,
        Datum::Literal(Literal::Bytevector(_)) => Kinds::BYTEVECTOR,
        Datum::Literal(Literal::Number(number)) => match **number {
            Number::Real(Real::Exact(_)) => Kinds::RATIONAL,
            Number::Real(Real::Inexact(_)) => Kinds::FLONUM,
            Number::Complex(..) => Kinds::COMPNUM,
        },
    }
}

fn pattern_counts(pattern: &Syntax) -> RangeInclusive<usize> {
    let written = pattern.pair_count() - 1;
    match pattern.elements().any(|element| element.name() == Some("...")) {
        true => written - 2..=usize::MAX,
        false if pattern.is_list() => written..=written,
        false => written..=usize::MAX,
    }
}
