//! The syntax that reaches C: `%c-call` for the runtime, and the two forms under `(vivace foreign)`.

mod c_types;

use super::{Core, Expander, Fallible};
use crate::environment::Scope;
use crate::hir::{
    CALLBACK_SLOT_BYTES, Expr, ForeignAction, ForeignFunction, ForeignType, Operation,
};
use crate::syntax::{Datum, Identifier, Literal, Number, Real, Syntax};
use c_types::CType;
use num_rational::BigRational;

/// A list of parameter types.
struct Parameters {
    types: Vec<(Syntax, CType)>,
    /// How many come before `...`, if that is there.
    named: Option<usize>,
}

impl Parameters {
    fn machine_types(&self, direction: fn(&CType) -> ForeignType) -> Vec<ForeignType> {
        self.types.iter().map(|(_, c_type)| direction(c_type)).collect()
    }
}

impl Expander<'_> {
    pub(super) fn c_call(
        &mut self,
        form: &Syntax,
        parts: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [name, parameters, result, operands @ ..] = parts else {
            return self.malformed(form, Core::CCall);
        };
        let (Some(name), Some(parameters)) = (name.string(), parameters.to_vec()) else {
            return self.malformed(form, Core::CCall);
        };
        let runtime_type = |form: &Syntax| match ForeignType::NAMES
            .iter()
            .find(|&&(name, _)| form.name() == Some(name))
        {
            Some(&(_, foreign_type)) => Ok(foreign_type),
            None => self.fail(form, format!("`{form}` is not a C type")),
        };
        let function = ForeignFunction {
            name: (**name).into(),
            action: ForeignAction::CallRuntime,
            parameters: parameters.iter().map(runtime_type).collect::<Fallible<_>>()?,
            result: runtime_type(result)?,
            origin: None,
        };
        self.foreign_operation(form, function, operands, scope)
    }

    /// `(%foreign action (parameter-type ...) result-type operand ...)` takes checked operands. The
    /// action is `(call "name")`, `(call-pointer)`, `(load)`, `(store)`, `(locate "name")` or
    /// `(entry count)`.
    pub(super) fn foreign(
        &mut self,
        form: &Syntax,
        parts: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [action, parameters, result_form, operands @ ..] = parts else {
            return self.malformed(form, Core::Foreign);
        };
        let (parameters, result) = (self.c_parameters(parameters)?, self.c_type(result_form)?);
        let (named, outgoing) = (parameters.named, parameters.machine_types(|it| it.outgoing));
        let place = [ForeignType::Address, ForeignType::Int];
        let verb = action.head_name().unwrap_or_default();
        let mut function = ForeignFunction {
            name: verb.into(),
            action: ForeignAction::Locate,
            parameters: Vec::new(),
            result: result.incoming,
            origin: None,
        };
        let detail = action.elements().nth(1);
        if let ("call" | "locate", Some(name)) = (verb, detail) {
            function.name = self.c_name(name)?.into();
            function.origin = Some(self.origin(form));
        }
        (function.action, function.parameters) = match (verb, detail) {
            ("call", Some(_)) => (ForeignAction::Call { named }, outgoing),
            ("call-pointer", None) => {
                (ForeignAction::CallPointer { named }, [&place[..1], &outgoing].concat())
            }
            ("load", None) => (ForeignAction::Load, place.into()),
            ("store", None) => (ForeignAction::Store, [&place[..], &outgoing].concat()),
            ("locate", Some(_)) => (ForeignAction::Locate, Vec::new()),
            ("entry", _) if named.is_some() => {
                return self.fail(form, "a callback cannot be variadic");
            }
            ("entry", Some(count)) if let Ok(count) = count.to_string().parse() => {
                function.result = self.address_type();
                let (parameters, result) =
                    (parameters.machine_types(|it| it.incoming), result.outgoing);
                (ForeignAction::Entry { count, parameters, result }, vec![ForeignType::Int])
            }
            _ => return self.malformed(form, Core::Foreign),
        };
        self.foreign_operation(form, function, operands, scope)
    }

    /// `(%describe-c-types (macro form ...) (parameter-type ...) result-type)` stands for
    /// `(macro form ... ((variable slot description) ...) description)`. Each parameter gets a
    /// variable of its own, and the offset at which a callback finds it.
    pub(super) fn describe_c_types(
        &mut self,
        form: &Syntax,
        parts: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [receiver, parameters, result] = parts else {
            return self.malformed(form, Core::DescribeCTypes);
        };
        let mut described = Vec::new();
        for (number, (written, c_type)) in (1..).zip(self.c_parameters(parameters)?.types) {
            let variable = Datum::Identifier(Identifier::plain(format!("argument-{number}")));
            let slot = integer((number * CALLBACK_SLOT_BYTES).into(), form);
            let parts = vec![Syntax::new(variable, form.place()), slot, describe(&written, c_type)];
            described.push(list(parts, form));
        }
        let result = describe(result, self.c_type(result)?);
        let call = receiver.elements().cloned().chain([list(described, form), result]).collect();
        Ok(self.expression(&list(call, form), scope))
    }

    fn foreign_operation(
        &mut self,
        form: &Syntax,
        function: ForeignFunction,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        if function.parameters.len() != operands.len() {
            let name = &function.name;
            return self.fail(form, format!("`{name}` needs one operand for each parameter type"));
        }
        let known = self.tables.foreign.iter().find(|(_, known)| **known == function);
        let id = known.map(|(id, _)| id).unwrap_or_else(|| self.tables.foreign.push(function));
        let operands = self.expressions(operands, scope);
        Ok(Expr::operation(Operation::Foreign(id), operands, self.origin(form)))
    }

    fn c_parameters(&self, form: &Syntax) -> Fallible<Parameters> {
        if !form.is_list() {
            return self.fail(form, format!("expected a list of C types, but found {form}"));
        }
        let mut parameters = Parameters { types: Vec::new(), named: None };
        for element in form.elements() {
            if element.name() == Some("...") && parameters.named.is_none() {
                parameters.named = Some(parameters.types.len());
            } else {
                parameters.types.push((element.clone(), self.c_type(element)?));
            }
        }
        Ok(parameters)
    }

    fn c_name<'s>(&self, form: &'s Syntax) -> Fallible<&'s str> {
        let is_identifier = |name: &str| {
            name.starts_with(|first: char| !first.is_ascii_digit())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        match form.string() {
            Some(name) if is_identifier(name) => Ok(name),
            Some(_) => self.fail(form, format!("{form} is not a C identifier")),
            None => self.fail(form, format!("expected a C name as a string, but found {form}")),
        }
    }
}

/// `("class" type bytes "expected" least greatest)`, with the last three for integers only.
fn describe(written: &Syntax, c_type: CType) -> Syntax {
    let string =
        |text: &str| Syntax::new(Datum::Literal(Literal::String(text.into())), written.place());
    let mut parts =
        vec![string(c_type.class), written.clone(), integer(c_type.bytes.into(), written)];
    if let ("small" | "wide", ForeignType::Small(it) | ForeignType::Wide(it)) =
        (c_type.class, c_type.outgoing)
    {
        let (least, greatest) = it.range();
        let expected = format!("a C {written} (an exact integer from {least} to {greatest})");
        parts.extend([string(&expected), integer(least, written), integer(greatest, written)]);
    }
    list(parts, written)
}

fn integer(value: i128, at: &Syntax) -> Syntax {
    let number = Number::Real(Real::Exact(BigRational::from_integer(value.into())));
    Syntax::new(Datum::Literal(Literal::Number(number.into())), at.place())
}

fn list(elements: Vec<Syntax>, at: &Syntax) -> Syntax {
    Syntax::proper_list(elements, at.place())
}
