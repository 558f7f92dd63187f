//! The patterns of `syntax-rules`. Variables are numbered in the order they are written.

use super::{RuleError, Use, Vocabulary};
use crate::budget::Exhausted;
use crate::environment::Scope;
use crate::syntax::{Datum, Identifier, Literal, Syntax};
use std::cell::OnceCell;

pub enum Pattern {
    Wildcard,
    Variable,
    Keyword(Identifier),
    Literal(Literal),
    Null,
    Pair(Box<Pattern>, Box<Pattern>),
    Vector(Box<Pattern>),
    Repetition(Box<Repetition>),
}

/// `(element ... . rest)`
pub struct Repetition {
    element: Pattern,
    variable_count: usize,
    rest: Pattern,
    rest_pair_count: usize,
}

pub struct PatternVariable {
    pub identifier: Identifier,
    /// The repetitions that hold it, outermost first, each known by a number.
    pub repetitions: Vec<usize>,
}

/// What one variable matched.
pub enum Match {
    One(Syntax),
    Many(Vec<Match>),
    /// Every element of a list, which a template can reuse whole. It is split only on demand.
    List(Syntax, OnceCell<Vec<Match>>),
}

impl Match {
    pub fn repeats(&self) -> &[Match] {
        match self {
            Self::One(_) => &[],
            Self::Many(matches) => matches,
            Self::List(list, split) => {
                split.get_or_init(|| list.elements().cloned().map(Self::One).collect())
            }
        }
    }
}

impl Pattern {
    pub(super) fn new(
        form: &Syntax,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Vec<PatternVariable>), RuleError> {
        let mut compiler = Compiler { vocabulary, variables: Vec::new(), repetitions: Vec::new() };
        let pattern = compiler.pattern(form)?;
        Ok((pattern, compiler.variables))
    }

    pub fn matches(
        &self,
        form: &Syntax,
        macro_scope: Scope,
        usage: &mut Use,
    ) -> Result<Option<Vec<Match>>, Exhausted> {
        let mut matcher = Matcher { macro_scope, usage, matches: Vec::new(), work: 0 };
        let is_match = matcher.matches(self, form);
        let Matcher { matches, work, .. } = matcher;
        usage.budget.spend(work)?;
        Ok(is_match.then_some(matches))
    }
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary<'a>,
    variables: Vec<PatternVariable>,
    repetitions: Vec<usize>,
}

impl Compiler<'_> {
    fn pattern(&mut self, form: &Syntax) -> Result<Pattern, RuleError> {
        Ok(match form.datum() {
            Datum::Identifier(identifier) => self.identifier(form, identifier)?,
            Datum::Literal(literal) => Pattern::Literal(literal.clone()),
            Datum::Null => Pattern::Null,
            Datum::Vector(elements) => Pattern::Vector(Box::new(self.pattern(elements)?)),
            Datum::Cycle(_) => return Err(RuleError::new(form, "a pattern cannot be circular")),
            Datum::Pair(pair) => match pair.cdr.pair() {
                Some((next, rest)) if self.vocabulary.is_ellipsis(next) => {
                    self.repetition(&pair.car, rest)?
                }
                _ => Pattern::Pair(
                    Box::new(self.pattern(&pair.car)?),
                    Box::new(self.pattern(&pair.cdr)?),
                ),
            },
        })
    }

    fn identifier(&mut self, form: &Syntax, identifier: &Identifier) -> Result<Pattern, RuleError> {
        if self.vocabulary.is_literal(form) {
            return Ok(Pattern::Keyword(identifier.clone()));
        }
        if self.vocabulary.is_ellipsis(form) {
            return Err(RuleError::new(
                form,
                "an ellipsis must follow the pattern that it repeats",
            ));
        }
        if self.vocabulary.is_wildcard(form) {
            return Ok(Pattern::Wildcard);
        }
        if self.variables.iter().any(|variable| variable.identifier == *identifier) {
            return Err(RuleError::new(form, format!("`{form}` appears twice in this pattern")));
        }
        let (identifier, repetitions) = (identifier.clone(), self.repetitions.clone());
        self.variables.push(PatternVariable { identifier, repetitions });
        Ok(Pattern::Variable)
    }

    fn repetition(&mut self, element: &Syntax, rest: &Syntax) -> Result<Pattern, RuleError> {
        if let Some(second) = rest.elements().find(|form| self.vocabulary.is_ellipsis(form)) {
            return Err(RuleError::new(second, "a list in a pattern may have only one ellipsis"));
        }
        let first_variable = self.variables.len();
        self.repetitions.push(first_variable);
        let element = self.pattern(element)?;
        self.repetitions.pop();
        Ok(Pattern::Repetition(Box::new(Repetition {
            element,
            variable_count: self.variables.len() - first_variable,
            rest: self.pattern(rest)?,
            rest_pair_count: rest.pair_count(),
        })))
    }
}

struct Matcher<'a> {
    macro_scope: Scope,
    usage: &'a Use<'a>,
    matches: Vec<Match>,
    work: usize,
}

impl Matcher<'_> {
    fn matches(&mut self, pattern: &Pattern, form: &Syntax) -> bool {
        match (pattern, form.datum()) {
            (Pattern::Wildcard, _) | (Pattern::Null, Datum::Null) => true,
            (Pattern::Variable, _) => {
                self.matches.push(Match::One(form.clone()));
                true
            }
            (Pattern::Keyword(keyword), Datum::Identifier(found)) => {
                let Use { environment, scope, .. } = self.usage;
                environment.mean_the_same((keyword, self.macro_scope), (found, *scope))
            }
            (Pattern::Literal(expected), Datum::Literal(found)) => expected == found,
            (Pattern::Pair(car, cdr), Datum::Pair(pair)) => {
                self.matches(car, &pair.car) && self.matches(cdr, &pair.cdr)
            }
            (Pattern::Vector(pattern), Datum::Vector(elements)) => self.matches(pattern, elements),
            (Pattern::Repetition(repetition), _) => self.matches_repetition(repetition, form),
            _ => false,
        }
    }

    fn matches_repetition(&mut self, repetition: &Repetition, form: &Syntax) -> bool {
        if let (Pattern::Variable, Pattern::Null) = (&repetition.element, &repetition.rest) {
            self.matches.push(Match::List(form.clone(), OnceCell::new()));
            return form.is_list();
        }
        let Some(count) = form.pair_count().checked_sub(repetition.rest_pair_count) else {
            return false;
        };
        let first_variable = self.matches.len();
        let mut columns = Vec::new();
        columns.resize_with(repetition.variable_count, Vec::new);
        let mut rest = form;
        for (element, after) in form.tails().filter_map(Syntax::pair).take(count) {
            self.work += 1;
            if !self.matches(&repetition.element, element) {
                return false;
            }
            for (column, matched) in columns.iter_mut().zip(self.matches.drain(first_variable..)) {
                column.push(matched);
            }
            rest = after;
        }
        self.matches.extend(columns.into_iter().map(Match::Many));
        self.matches(&repetition.rest, rest)
    }
}
