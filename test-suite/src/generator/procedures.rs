//! Lambda expressions, calls and recursion.

use super::Generator;
use super::types::{Signature, Type};

impl Generator {
    pub(super) fn lambda(&mut self, signature: &Signature) -> String {
        let scope = self.scope.len();
        let parameters = self.declare_all(&signature.parameters).join(" ");
        let body = self.body(&signature.result);
        self.scope.truncate(scope);
        match self.random.usize(..10) {
            0 => format!("(case-lambda (({parameters}) {body}) (others 'unexpected))"),
            1 => format!("(lambda all (apply (lambda ({parameters}) {body}) all))"),
            2 if !parameters.is_empty() => format!("(lambda ({parameters} . rest) {body})"),
            _ => format!("(lambda ({parameters}) {body})"),
        }
    }

    pub(super) fn call(&mut self, wanted: &Type) -> Option<String> {
        let variable = self.find_variable(|variable| {
            matches!(&variable.holds, Type::Procedure(called) if wanted.includes(&called.result))
        })?;
        let Type::Procedure(signature) = &variable.holds else { return None };
        let operator =
            if self.one_in(4) { self.expression(&variable.holds) } else { variable.name.clone() };
        let arguments = self.expressions(&signature.parameters).join(" ");
        Some(self.application(&operator, &arguments))
    }

    fn application(&mut self, operator: &str, arguments: &str) -> String {
        match self.random.usize(..10) {
            0 => format!("(apply {operator} (list {arguments}))"),
            1 => format!("(({} {operator}) {arguments})", self.hole("hide", &Type::Any)),
            _ => format!("({operator} {arguments})"),
        }
    }

    /// A group of procedures of different arities that call each other a few times.
    pub(super) fn recursion(&mut self, wanted: &Type) -> String {
        let group: Vec<_> = (0..self.random.usize(1..4))
            .map(|_| (self.fresh_name(), self.recursive_parameter_types()))
            .collect();
        let members: Vec<_> = (group.iter())
            .map(|(name, types)| format!("({name} {})", self.member(types, &group, wanted)))
            .collect();
        let start = self.pick(&["3", "4", "(modulo integer-1 5)"]);
        format!("(letrec ({}) {})", members.join(" "), self.call_member(&group, start))
    }

    /// A list or a procedure that is built from the last one could double at each call.
    fn recursive_parameter_types(&mut self) -> Vec<Type> {
        let mut types = self.parameter_types();
        types.retain(|parameter| parameter.is_scalar() || matches!(parameter, Type::Holder(..)));
        types
    }

    fn member(&mut self, types: &[Type], group: &[(String, Vec<Type>)], wanted: &Type) -> String {
        let scope = self.scope.len();
        let (counter, parameters) = (self.declare_counter(), self.declare_all(types).join(" "));
        let base = self.body(wanted);
        let mut step = self.call_member(group, &format!("(- {counter} 1)"));
        if self.one_in(3) {
            let result = self.declare(wanted.clone());
            step = format!("(let (({result} {step})) {})", self.body(wanted));
        }
        self.scope.truncate(scope);
        format!("(lambda ({counter} {parameters}) (if (< {counter} 1) (begin {base}) {step}))")
    }

    fn call_member(&mut self, group: &[(String, Vec<Type>)], count: &str) -> String {
        let (name, types) = self.pick(group);
        let arguments = self.expressions(&types).join(" ");
        self.application(&name, &format!("{count} {arguments}"))
    }
}
