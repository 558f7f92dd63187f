//! Works out which method each combination of classes selects, and reports ambiguities.
//!
//! A method is more specific than another if it is in every argument. Where two methods both apply
//! and neither is, a third must cover exactly their overlap. Whenever a method is selected, the
//! others that apply are then just those that it is more specific than, whatever the arguments are,
//! so its next method is known here too. Quadratic in the methods of one generic procedure.

use super::classes::Class;
use super::{Generic, Method};
use crate::budget::MAX_DISPATCH_CASES;
use crate::diagnostic::Diagnostic;
use crate::expander::Expander;
use crate::expander::record::Layouts;
use crate::hir::{Operation, VariableId};
use crate::source::Origin;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::rc::Rc;

/// How each generic procedure of the program selects its method.
pub struct Selections {
    pub plans: IndexMap<VariableId, Plan>,
    /// For each placeholder of `next-method`: the generic's name, and the method if there is one.
    pub next_methods: FxHashMap<VariableId, (Rc<str>, Option<VariableId>)>,
    /// The library's `raise-error`.
    pub raiser: VariableId,
}

pub struct Plan {
    pub name: Rc<str>,
    pub arity: usize,
    pub origin: Origin,
    pub decision: Decision,
}

pub enum Decision {
    NoMethod,
    Method { procedure: VariableId, description: Rc<str> },
    Test { argument: usize, cases: Vec<Case>, otherwise: Box<Decision> },
}

pub struct Case {
    /// Any one of them selects the case. A record type's test does not admit its subtypes.
    pub tests: Vec<Operation>,
    pub decision: Decision,
}

impl Decision {
    /// Counts the outcomes, with one for each test of a case.
    pub fn paths(&self) -> usize {
        let Self::Test { cases, otherwise, .. } = self else { return 1 };
        let of_cases =
            cases.iter().map(|case| case.decision.paths().saturating_mul(case.tests.len()));
        of_cases.fold(otherwise.paths(), usize::saturating_add)
    }
}

/// Some of a generic procedure's methods.
type Methods<'m> = Vec<(VariableId, &'m Method)>;

impl Expander<'_> {
    pub(in crate::expander) fn select_methods(&mut self) -> Option<Selections> {
        if self.generics.all.is_empty() {
            return None;
        }
        let raiser = self.internal_procedure("control", "raise-error");
        let mut selections =
            Selections { plans: IndexMap::new(), next_methods: FxHashMap::default(), raiser };
        for (variable, generic) in std::mem::take(&mut self.generics.all) {
            let mut selector =
                Selector { expander: self, generic: &generic, room: MAX_DISPATCH_CASES };
            let mut errors = selector.ambiguities();
            for method in generic.methods.values() {
                let Some((placeholder, _)) = method.next else { continue };
                match selector.next_method(method) {
                    Ok(next) => {
                        _ = selections
                            .next_methods
                            .insert(placeholder, (generic.name.clone(), next))
                    }
                    Err(error) => errors.push(*error),
                }
            }
            let methods = generic.methods.iter().map(|(&procedure, method)| (procedure, method));
            let decision = selector.decide(0, methods.collect());
            let Generic { name, arity, origin, .. } = generic;
            match decision {
                Some(decision) => {
                    _ = selections.plans.insert(variable, Plan { name, arity, origin, decision })
                }
                None => {
                    let message =
                        format!("`{name}` has over {MAX_DISPATCH_CASES} combinations of classes");
                    errors.push(Diagnostic::error(self.sources.user_span(origin), message));
                }
            }
            errors.into_iter().for_each(|error| self.report(error));
        }
        Some(selections)
    }
}

struct Selector<'s, 'a> {
    expander: &'s Expander<'a>,
    generic: &'s Generic,
    /// How many more decisions may be made.
    room: usize,
}

impl Selector<'_, '_> {
    fn layouts(&self) -> &Layouts {
        &self.expander.layouts
    }

    fn ambiguities(&self) -> Vec<Diagnostic> {
        let methods = Vec::from_iter(self.generic.methods.values());
        let mut errors = Vec::new();
        let mut by_classes = FxHashMap::default();
        for &method in &methods {
            if let Some(earlier) = by_classes.insert(&method.classes, method) {
                let message =
                    format!("the method {} is defined twice", self.describe(&method.classes));
                let error = self.expander.error(&method.header, message);
                errors.push(error.with_related(earlier.header.span(), "the first definition"));
            }
        }
        for (index, later) in methods.iter().enumerate() {
            for earlier in &methods[..index] {
                let overlap = self.overlap(&earlier.classes, &later.classes);
                let Some(overlap) = overlap.filter(|it| !by_classes.contains_key(it)) else {
                    continue;
                };
                let overlap = self.describe(&overlap);
                let message = format!("ambiguous methods: neither is more specific for {overlap}");
                let error = self.expander.error(&later.header, message);
                let error = error.with_related(earlier.header.span(), "this method also applies");
                errors.push(error.with_help(format!("define a method for {overlap}")));
            }
        }
        errors
    }

    /// The classes of the arguments that both methods apply to, if there are any.
    fn overlap(&self, a: &[Class], b: &[Class]) -> Option<Vec<Class>> {
        let narrower = |(&a, &b): (&Class, &Class)| match a.contains(b, self.layouts()) {
            true => Some(b),
            false => b.contains(a, self.layouts()).then_some(a),
        };
        a.iter().zip(b).map(narrower).collect()
    }

    fn covers(&self, general: &Method, specific: &Method) -> bool {
        self.overlap(&general.classes, &specific.classes).as_ref() == Some(&specific.classes)
    }

    fn next_method(&self, method: &Method) -> Result<Option<VariableId>, Box<Diagnostic>> {
        let methods = self.generic.methods.iter().map(|(&procedure, other)| (procedure, other));
        let general: Methods = methods
            .filter(|(_, other)| other.classes != method.classes && self.covers(other, method))
            .collect();
        let Some((procedure, next)) = self.deepest(&general) else { return Ok(None) };
        let Some((_, rival)) = general.iter().find(|(_, other)| !self.covers(other, next)) else {
            return Ok(Some(procedure));
        };
        let [a, b] = [next, rival].map(|candidate| self.describe(&candidate.classes));
        let at = method.next.as_ref().map_or(&method.header, |(_, call)| call);
        let error =
            self.expander.error(at, format!("ambiguous next method: it could be {a} or {b}"));
        Err(error
            .with_help("move the code that the methods share into a procedure, and call that")
            .into())
    }

    /// The most specific of methods that all apply, if one is.
    fn deepest<'m>(&self, methods: &Methods<'m>) -> Option<(VariableId, &'m Method)> {
        let depth = |class: &Class| class.lineage(self.layouts()).count();
        methods
            .iter()
            .copied()
            .max_by_key(|(_, method)| method.classes.iter().map(depth).sum::<usize>())
    }

    /// Decides among the methods that apply to the arguments before `argument`.
    fn decide(&mut self, argument: usize, methods: Methods) -> Option<Decision> {
        self.room = self.room.checked_sub(1)?;
        let Some((procedure, method)) = self.deepest(&methods) else {
            return Some(Decision::NoMethod);
        };
        if argument == self.generic.arity {
            let description = self.describe(&method.classes).into();
            return Some(Decision::Method { procedure, description });
        }
        let classes = methods.iter().map(|(_, method)| method.classes[argument]);
        let tests = self.tests_of(classes.filter(|&class| class != Class::ANY));
        let mut decide_for = |class: Class| {
            let mut applicable = methods.clone();
            applicable.retain(|(_, it)| it.classes[argument].contains(class, self.layouts()));
            self.decide(argument + 1, applicable)
        };
        let cases = tests
            .into_iter()
            .map(|(class, tests)| Some(Case { tests, decision: decide_for(class)? }));
        let cases = cases.collect::<Option<_>>()?;
        Some(Decision::Test { argument, cases, otherwise: Box::new(decide_for(Class::ANY)?) })
    }

    /// For each class, tests that in this order find the values that it is the nearest class of.
    fn tests_of(&self, classes: impl Iterator<Item = Class>) -> IndexMap<Class, Vec<Operation>> {
        let own_test = |class| match class {
            Class::BuiltIn(kinds) => (class, vec![Operation::Is(kinds)]),
            Class::Record(_) => (class, Vec::new()),
        };
        let mut tests: IndexMap<_, _> = classes.map(own_test).collect();
        for record in self.expander.tables.records.keys() {
            let mut lineage = Class::Record(record).lineage(self.layouts());
            if let Some(nearest) = lineage.find(|class| tests.contains_key(class)) {
                tests[&nearest].push(Operation::IsRecord(record));
            }
        }
        tests.sort_by_cached_key(|class, _| Reverse(class.lineage(self.layouts()).count()));
        tests
    }

    /// Such as `(collide ship <any>)`.
    fn describe(&self, classes: &[Class]) -> String {
        let names = classes.iter().map(|class| format!(" {}", class.name(&self.expander.tables)));
        format!("({}{})", self.generic.name, names.collect::<String>())
    }
}
