//! Writes the check of a declared type as ordinary code, which the optimizer learns from.
//!
//! Each alternative is a test whose consequent yields the value, so flow analysis narrows it there.
//! A trusted type has the same check, under `(safety 0)`: its failure is then unreachable.

use super::types::{Alternative, DeclaredType};
use crate::environment::Binding;
use crate::expander::Expander;
use crate::hir::{Constant, Expr, ExprKind, Kinds, Operation, Primitive, Statement, VariableId};
use crate::source::{Origin, OriginData};
use crate::syntax::{Identifier, Place, Syntax};
use num_bigint::BigInt;
use std::rc::Rc;

#[derive(Clone)]
pub struct TypeCheck {
    pub declared: DeclaredType,
    /// What an error names.
    pub subject: Rc<str>,
    /// The declaration, whose policy the check has.
    pub origin: Origin,
    pub is_trusted: bool,
}

impl Expander<'_> {
    /// Yields `value` if it has the type, and otherwise raises an error at `place`.
    pub(super) fn checked(&mut self, value: Expr, check: &TypeCheck, place: Origin) -> Expr {
        let DeclaredType { kinds, others, .. } = &check.declared;
        if *kinds == Kinds::ANY {
            return value;
        }
        let origin = self.check_origin(check, place);
        let variable = self.new_variable(check.subject.clone(), origin);
        let subject = Expr::variable(variable, origin);
        let mut cases = Vec::new();
        if !kinds.is_empty() {
            cases.push((is(*kinds, &subject), subject.clone()));
        }
        for alternative in others {
            cases.extend(self.cases(alternative, variable, &subject));
        }
        let failure = self.failure(check, &subject);
        let choice = cases
            .into_iter()
            .rfold(failure, |others, (test, result)| Expr::conditional(test, result, others));
        // Single arithmetic starts from these marks.
        let choice = match others.as_slice() {
            _ if !kinds.is_empty() => choice,
            [Alternative::SingleFloat] => Expr::operation(Primitive::Single, vec![choice], origin),
            [Alternative::Array { element, .. }] if element.name() == Some("single-float") => {
                Expr::operation(Primitive::HoldsSingles, vec![choice], origin)
            }
            _ => choice,
        };
        Expr::new(ExprKind::Block(vec![Statement::Bind(variable, value)], Box::new(choice)), origin)
    }

    /// Like the library's checks, it is written in no file of the user's but used from one.
    fn check_origin(&mut self, check: &TypeCheck, place: Origin) -> Origin {
        let origins = &mut self.sources.origins;
        let mut policy = origins[check.origin].policy;
        if check.is_trusted {
            policy.get_or_insert_default().qualities.safety = 0;
        }
        origins.push(OriginData::new(origins[self.wrappers.origin].span, Some(place), policy))
    }

    /// Tests, each with what a value that passes it becomes.
    fn cases(
        &mut self,
        alternative: &Alternative,
        variable: VariableId,
        subject: &Expr,
    ) -> Vec<(Expr, Expr)> {
        let unchanged = |test| (test, subject.clone());
        match alternative {
            Alternative::Integers { low: Some(low), high: Some(high) } if high.bits() > 62 => {
                vec![unchanged(self.wide_range_test(low, high, subject))]
            }
            Alternative::Integers { low, high } => {
                self.range_tests(low.as_ref(), high.as_ref(), subject).map(unchanged).into()
            }
            Alternative::SingleFloat => {
                let rounded =
                    Expr::operation(Primitive::Single, vec![subject.clone()], subject.origin);
                vec![(is(Kinds::FLONUM, subject), rounded)]
            }
            Alternative::Record(record) => vec![unchanged(self.record_test(*record, subject))],
            Alternative::Array { element, dimensions } => {
                vec![unchanged(self.array_test(variable, element, dimensions))]
            }
        }
    }

    /// It does not ask whether the value is a fixnum, so a machine word can take it as it is.
    fn wide_range_test(&mut self, low: &BigInt, high: &BigInt, subject: &Expr) -> Expr {
        let origin = subject.origin;
        let no = self.constant(Constant::Boolean(false), origin);
        let [above, below] = [(Primitive::GreaterOrEqual, low), (Primitive::LessOrEqual, high)]
            .map(|(order, bound)| {
                let bound = self.constant(Constant::Integer(bound.clone()), origin);
                Expr::operation(order, vec![subject.clone(), bound], origin)
            });
        Expr::conditional(
            is(Kinds::INTEGER, subject),
            Expr::conditional(above, below, no.clone()),
            no,
        )
    }

    /// One test for fixnums and one for bignums. Which bounds are fixnums depends on the target,
    /// so the tests ask, and the answers are folded.
    fn range_tests(
        &mut self,
        low: Option<&BigInt>,
        high: Option<&BigInt>,
        subject: &Expr,
    ) -> [Expr; 2] {
        let origin = subject.origin;
        let [no, yes] = [false, true].map(|truth| self.constant(Constant::Boolean(truth), origin));
        let both = |first, second| Expr::conditional(first, second, no.clone());
        let (mut small, mut large) = (is(Kinds::FIXNUM, subject), is(Kinds::BIGNUM, subject));
        let mut ends_are_small = if low.is_some() && high.is_some() { &yes } else { &no }.clone();
        for (bound, is_low) in [(low, true), (high, false)] {
            let Some(bound) = bound else { continue };
            let admits_every_fixnum = is_low == (*bound < BigInt::ZERO);
            let bound = self.constant(Constant::Integer(bound.clone()), origin);
            let order = if is_low { Primitive::GreaterOrEqual } else { Primitive::LessOrEqual };
            let is_within = Expr::operation(order, vec![subject.clone(), bound.clone()], origin);
            let beyond_fixnums = if admits_every_fixnum { &yes } else { &no }.clone();
            let is_small = is(Kinds::FIXNUM, &bound);
            small =
                both(small, Expr::conditional(is_small.clone(), is_within.clone(), beyond_fixnums));
            large = both(large, is_within);
            ends_are_small = both(ends_are_small, is_small);
        }
        [small, Expr::conditional(ends_are_small, no.clone(), large)]
    }

    fn array_test(&mut self, variable: VariableId, element: &Syntax, dimensions: &Syntax) -> Expr {
        let Binding::Macro(test) = self.internal_export("arrays", "array-of?") else {
            unreachable!("`array-of?` is a macro")
        };
        // The words of the type mean what they do to the macro.
        let scope = self.environment.new_scope(self.macros[test].scope);
        self.environment.define(scope, Identifier::plain("subject"), Binding::Variable(variable));
        let data = self.sources.origins[self.tables.variables[variable].origin];
        let place = Place { span: data.span, macro_use: data.macro_use };
        let [keyword, subject] = ["array-of?", "subject"].map(|name| Syntax::symbol(name, place));
        let parts = vec![keyword, subject, element.clone(), dimensions.clone()];
        let form = Syntax::proper_list(parts, place);
        let outer = std::mem::replace(&mut self.policy, data.policy);
        let test = self.expression(&form, scope);
        self.policy = outer;
        test
    }

    fn failure(&mut self, check: &TypeCheck, subject: &Expr) -> Expr {
        let origin = subject.origin;
        let expected = format!("the declared type {}", check.declared.spelling);
        let operands = vec![
            self.constant(Constant::Symbol(check.subject.clone()), origin),
            self.constant(Constant::String(expected.into()), origin),
            subject.clone(),
        ];
        Expr::call(self.internal_procedure("control", "wrong-argument"), operands, origin)
    }
}

fn is(kinds: Kinds, subject: &Expr) -> Expr {
    Expr::operation(Operation::Is(kinds), vec![subject.clone()], subject.origin)
}
