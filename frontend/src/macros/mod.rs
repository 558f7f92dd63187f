//! `syntax-rules`: each rule is compiled once, to a pattern and a template.

mod pattern;
mod template;

use crate::budget::{Budget, Exhausted};
use crate::environment::{Environment, Scope};
use crate::expander::Core;
use crate::source::Origin;
use crate::syntax::{Identifier, Syntax};
use cranelift_entity::entity_impl;
use pattern::Pattern;
use template::Template;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MacroId(u32);
entity_impl!(MacroId, "macro");

pub struct Macro {
    /// Where the macro was defined.
    pub scope: Scope,
    /// The `syntax-rules` form.
    pub source: Syntax,
    rules: Vec<Rule>,
}

struct Rule {
    written_pattern: Syntax,
    /// Matches what follows the keyword.
    pattern: Pattern,
    template: Template,
}

/// A fault in the rules themselves.
pub struct RuleError {
    pub at: Syntax,
    pub message: String,
}

impl RuleError {
    fn new(at: &Syntax, message: impl Into<String>) -> Self {
        Self { at: at.clone(), message: message.into() }
    }
}

/// A fault in one use of a macro.
pub enum UseError {
    UnevenRepetition,
    Exhausted,
}

impl From<Exhausted> for UseError {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

/// One use of a macro, and what expanding it needs.
pub struct Use<'a> {
    pub scope: Scope,
    pub origin: Origin,
    pub environment: &'a mut Environment,
    pub budget: &'a mut Budget,
}

/// Tells apart the identifiers that are special in one `syntax-rules` form.
struct Vocabulary<'a> {
    environment: &'a Environment,
    scope: Scope,
    custom_ellipsis: Option<&'a Identifier>,
    literals: Vec<&'a Identifier>,
}

impl Vocabulary<'_> {
    fn is_literal(&self, form: &Syntax) -> bool {
        form.identifier().is_some_and(|identifier| self.literals.contains(&identifier))
    }

    fn is_ellipsis(&self, form: &Syntax) -> bool {
        let is_spelled_so = match self.custom_ellipsis {
            Some(ellipsis) => form.identifier() == Some(ellipsis),
            None => self.environment.is_keyword(form, self.scope, Core::Ellipsis),
        };
        is_spelled_so && !self.is_literal(form)
    }

    fn is_wildcard(&self, form: &Syntax) -> bool {
        self.environment.is_keyword(form, self.scope, Core::Underscore)
    }
}

impl Macro {
    /// Compiles a whole `(syntax-rules …)` form.
    pub fn new(form: &Syntax, scope: Scope, environment: &Environment) -> Result<Self, RuleError> {
        let parts = form.to_vec().unwrap_or_default();
        let (custom_ellipsis, literals, rules) = match parts.as_slice() {
            [_, literals, rules @ ..] if literals.is_list() => (None, literals, rules),
            [_, ellipsis, literals, rules @ ..]
                if ellipsis.identifier().is_some() && literals.is_list() =>
            {
                (ellipsis.identifier(), literals, rules)
            }
            _ => return Err(RuleError::new(form, "`syntax-rules` needs a list of literals")),
        };
        let not_a_name = |literal| RuleError::new(literal, "a literal must be an identifier");
        let literals = literals
            .elements()
            .map(|literal| literal.identifier().ok_or_else(|| not_a_name(literal)))
            .collect::<Result<_, _>>()?;
        let vocabulary = Vocabulary { environment, scope, custom_ellipsis, literals };
        let rules = rules.iter().map(|rule| Rule::new(rule, &vocabulary));
        Ok(Self { scope, source: form.clone(), rules: rules.collect::<Result<_, _>>()? })
    }

    /// Rewrites `form` by the first rule that matches it, if any does.
    pub fn expand(&self, form: &Syntax, usage: &mut Use) -> Result<Option<Syntax>, UseError> {
        let Some((_, operands)) = form.pair() else { return Ok(None) };
        for rule in &self.rules {
            if let Some(matches) = rule.pattern.matches(operands, self.scope, usage)? {
                return rule.template.instantiate(&matches, self.scope, usage).map(Some);
            }
        }
        Ok(None)
    }

    pub fn written_patterns(&self) -> impl Iterator<Item = &Syntax> {
        self.rules.iter().map(|rule| &rule.written_pattern)
    }
}

impl Rule {
    fn new(rule: &Syntax, vocabulary: &Vocabulary) -> Result<Self, RuleError> {
        let parts = rule.to_vec().unwrap_or_default();
        let [written_pattern, template] = parts.as_slice() else {
            return Err(RuleError::new(rule, "a rule must have the form (pattern template)"));
        };
        let Some((_, operands)) = written_pattern.pair() else {
            let message = "a pattern must be a list that starts with the macro's keyword";
            return Err(RuleError::new(written_pattern, message));
        };
        let (pattern, variables) = Pattern::new(operands, vocabulary)?;
        let template = Template::new(template, &variables, vocabulary)?;
        Ok(Self { written_pattern: written_pattern.clone(), pattern, template })
    }
}
