//! The forms that bind variables.

use super::Generator;
use super::types::Type;

/// The length of the prelude's vector `revealed`.
const REVEALED: usize = 12;

impl Generator {
    pub(super) fn binding_form(&mut self, wanted: &Type) -> String {
        let types: Vec<_> = (0..self.random.usize(1..4)).map(|_| self.variable_type()).collect();
        match self.random.usize(..6) {
            0 => self.multiple_values(&types, wanted),
            1 => self.internal_definitions(&types, wanted),
            2 => self.type_dispatch(wanted),
            _ => format!("(let ({}) {})", self.bindings(&types), self.body(wanted)),
        }
    }

    /// The bindings of a `let`, whose variables are then in scope.
    pub(super) fn bindings(&mut self, types: &[Type]) -> String {
        let values = self.expressions(types);
        let names = self.declare_all(types);
        let pairs = names.iter().zip(values).map(|(name, value)| format!("({name} {value})"));
        pairs.collect::<Vec<_>>().join(" ")
    }

    pub(super) fn body(&mut self, wanted: &Type) -> String {
        let template = match self.random.usize(..6) {
            0..2 => "$effect $same".into(),
            2 => format!("(let ((result $same)) {} result)", self.reveal_variables()),
            _ => "$same".to_owned(),
        };
        self.fill(&template, wanted)
    }

    /// Makes the values of the innermost variables matter, so that they are live until here.
    fn reveal_variables(&self) -> String {
        let scalars = self.scope.iter().rev().filter(|variable| variable.holds.is_scalar());
        let names: Vec<_> = scalars.take(REVEALED).map(|variable| variable.name.as_str()).collect();
        if self.is_quiet {
            let stores = names.iter().enumerate();
            stores.map(|(index, name)| format!("(vector-set! revealed {index} {name})")).collect()
        } else {
            format!("(note (list {}))", names.join(" "))
        }
    }

    fn multiple_values(&mut self, types: &[Type], wanted: &Type) -> String {
        let [first, second] = [(); 2].map(|()| self.expressions(types).join(" "));
        let test = self.fill("$test", wanted);
        let either = format!("(if {test} (values {first}) (values {second}))");
        let producer = match self.random.usize(..8) {
            0 => either,
            1 | 2 => format!("((cdr (cons 0 (lambda () {either}))))"),
            3 => format!(
                "(let retry ((n 2)) \
                   (if (= n 0) {either} (let-values ((all (retry (- n 1)))) (values {second}))))"
            ),
            4 => format!("(call/cc (lambda (k) (k {first})))"),
            5 => format!("(apply values (list {first}))"),
            _ => format!("(values {first})"),
        };
        let (names, body) = (self.declare_all(types).join(" "), self.body(wanted));
        if self.one_in(3) {
            let hide = self.hole("hide", wanted);
            format!("(call-with-values (lambda () {producer}) ({hide} (lambda ({names}) {body})))")
        } else {
            format!("(let-values ((({names}) {producer})) {body})")
        }
    }

    /// It is an error to return to a definition twice, so their values save no continuation.
    fn internal_definitions(&mut self, types: &[Type], wanted: &Type) -> String {
        let definitions: String = types.iter().map(|t| self.inert_definition(t.clone())).collect();
        format!("(let () {definitions}{})", self.body(wanted))
    }

    fn inert_definition(&mut self, variable_type: Type) -> String {
        let is_procedure = matches!(variable_type, Type::Procedure(_));
        let withheld = if is_procedure { 0 } else { std::mem::take(&mut self.fuel) };
        let (_, definition) = self.definition(variable_type);
        self.fuel += withheld;
        definition
    }

    /// Tests a variable, and uses it at the narrower type in each branch.
    fn type_dispatch(&mut self, wanted: &Type) -> String {
        let (name, value) = (self.fresh_name(), self.expression(&Type::Any));
        let mut clauses = String::new();
        for (test, narrowed) in [
            ("(exact-integer? @)", Type::Integer),
            ("(and (number? @) (not (exact? @)))", Type::Float),
            ("else", Type::Any),
        ] {
            self.declare_as(&name, narrowed);
            clauses += &format!(" ({} {})", test.replace('@', &name), self.expression(wanted));
            self.scope.pop();
        }
        format!("(let (({name} {value})) (cond{clauses}))")
    }
}
