//! Parses the clauses of `declare` and `declaim`. Their words are known by spelling.

use super::types::{DeclaredType, type_names};
use crate::diagnostic::did_you_mean;
use crate::environment::{Binding, Scope};
use crate::expander::{Expander, Fallible};
use crate::hir::VariableId;
use crate::policy::{Inlining, Policy, Promises, Qualities, Topics};
use crate::source::Span;
use crate::syntax::Syntax;

const CLAUSE_NAMES: &[&str] = &[
    "type",
    "trusted-type",
    "optimize",
    "inline",
    "notinline",
    "dynamic-extent",
    ":explain",
    ":require",
];

type Quality = fn(&mut Qualities) -> &mut u8;

const QUALITIES: &[(&str, Quality)] = &[
    ("speed", |it| &mut it.speed),
    ("safety", |it| &mut it.safety),
    ("space", |it| &mut it.space),
    ("debug", |it| &mut it.debug),
    ("compilation-speed", |it| &mut it.compilation_speed),
    ("float-contract", |it| &mut it.float_contract),
];

const HIGHEST_LEVEL: u8 = 3;

/// What the clauses of one body add up to.
#[derive(Default)]
pub struct Clauses {
    pub policy: Policy,
    pub optimize: Option<Syntax>,
    pub types: Vec<Typed>,
    pub inlining: Vec<(Binding, Inlining)>,
    pub dynamic_extents: Vec<Named>,
    pub promises: Vec<(Promises, Span)>,
}

pub struct Named {
    pub name: Syntax,
    pub variable: VariableId,
}

pub struct Typed {
    pub subject: Named,
    pub declared: DeclaredType,
    pub is_trusted: bool,
}

impl Clauses {
    pub fn under(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }
}

impl Expander<'_> {
    pub(super) fn parse_clause(
        &mut self,
        clause: &Syntax,
        scope: Scope,
        into: &mut Clauses,
    ) -> Fallible<()> {
        let parts = clause.to_vec().unwrap_or_default();
        let [head, operands @ ..] = parts.as_slice() else {
            let error = self.error(clause, format!("expected a declaration, but found {clause}"));
            return Err(error
                .with_help("write a list such as (fixnum i) or (optimize speed)")
                .into());
        };
        match (head.name(), operands) {
            (Some(word @ ("type" | "trusted-type")), [written, names @ ..])
                if !names.is_empty() =>
            {
                self.type_clause(written, names, word != "type", scope, into)
            }
            (Some(word @ ("type" | "trusted-type")), _) => {
                let error = self.error(clause, format!("malformed `{word}` declaration"));
                Err(error.with_help(format!("write ({word} type variable ...)")).into())
            }
            (Some("optimize"), _) => {
                into.optimize = Some(clause.clone());
                operands.iter().try_for_each(|it| self.set_quality(it, &mut into.policy.qualities))
            }
            (Some("inline"), _) => self.inlining_clause(operands, Inlining::Inline, scope, into),
            (Some("notinline"), _) => {
                self.inlining_clause(operands, Inlining::NotInline, scope, into)
            }
            (Some("dynamic-extent"), _) => operands.iter().try_for_each(|name| {
                into.dynamic_extents.push(self.declared_variable(name, scope)?);
                Ok(())
            }),
            (Some(":explain"), _) => {
                operands.iter().try_for_each(|it| self.set_topic(it, &mut into.policy.explained))
            }
            (Some(":require"), _) => operands.iter().try_for_each(|word| {
                let promise = self.choice(word, "promise", Promises::NAMES)?;
                into.policy.promised |= promise;
                into.promises.push((promise, word.span()));
                Ok(())
            }),
            (Some(word), _) if !self.names_type(head, scope) => {
                let mut error = self.error(head, format!("unknown declaration `{word}`"));
                error.help = did_you_mean(word, CLAUSE_NAMES.iter().copied().chain(type_names()))
                    .or_else(|| {
                        Some(format!("write a type, or one of {}", CLAUSE_NAMES.join(", ")))
                    });
                Err(error.into())
            }
            (_, []) => self.fail(clause, format!("{clause} declares the type of no variable")),
            _ => self.type_clause(head, operands, false, scope, into),
        }
    }

    fn type_clause(
        &mut self,
        written: &Syntax,
        names: &[Syntax],
        is_trusted: bool,
        scope: Scope,
        into: &mut Clauses,
    ) -> Fallible<()> {
        let declared = self.parse_type(written, scope)?;
        for name in names {
            let subject = self.declared_variable(name, scope)?;
            into.types.push(Typed { subject, declared: declared.clone(), is_trusted });
        }
        Ok(())
    }

    fn inlining_clause(
        &self,
        names: &[Syntax],
        inlining: Inlining,
        scope: Scope,
        into: &mut Clauses,
    ) -> Fallible<()> {
        for name in names {
            let procedure = match self.environment.resolve(self.expect_identifier(name)?, scope) {
                Some(primitive @ Binding::Primitive(_)) => primitive,
                _ => Binding::Variable(self.declared_variable(name, scope)?.variable),
            };
            into.inlining.push((procedure, inlining));
        }
        Ok(())
    }

    fn declared_variable(&self, name: &Syntax, scope: Scope) -> Fallible<Named> {
        let identifier = self.expect_identifier(name)?;
        match self.environment.resolve(identifier, scope) {
            Some(Binding::Variable(variable)) => Ok(Named { name: name.clone(), variable }),
            Some(_) => self.fail(name, format!("cannot declare `{name}`, which is not a variable")),
            None => {
                let mut error = self.error(name, format!("unbound name `{name}` in a declaration"));
                let visible = self.environment.visible_names(identifier, scope);
                error.help = did_you_mean(&identifier.name, visible);
                Err(error.into())
            }
        }
    }

    fn set_quality(&self, setting: &Syntax, qualities: &mut Qualities) -> Fallible<()> {
        let (word, value) = word_and_value(setting);
        let quality = self.choice(&word, "quality", QUALITIES)?;
        *quality(qualities) = match value {
            None => HIGHEST_LEVEL,
            Some(value) => match value.integer().and_then(|level| u8::try_from(level).ok()) {
                Some(level) if level <= HIGHEST_LEVEL => level,
                _ => return self.fail(&value, format!("`{word}` is 0, 1, 2 or 3, not {value}")),
            },
        };
        Ok(())
    }

    fn set_topic(&self, setting: &Syntax, topics: &mut Topics) -> Fallible<()> {
        let (word, value) = word_and_value(setting);
        let topic = self.choice(&word, "kind of explanation", Topics::NAMES)?;
        let is_on = match value.as_ref().map(Syntax::to_string).as_deref() {
            None | Some("t" | "#t") => true,
            Some("nil" | "#f") => false,
            Some(other) => return self.fail(setting, format!("`{word}` is t or nil, not {other}")),
        };
        topics.set(topic, is_on);
        Ok(())
    }

    fn choice<T: Copy>(&self, word: &Syntax, noun: &str, choices: &[(&str, T)]) -> Fallible<T> {
        if let Some(&(_, chosen)) = choices.iter().find(|(name, _)| word.name() == Some(name)) {
            return Ok(chosen);
        }
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        let help = did_you_mean(&word.to_string(), names.iter().copied())
            .unwrap_or_else(|| format!("write one of {}", names.join(", ")));
        Err(self.error(word, format!("unknown {noun} `{word}`")).with_help(help).into())
    }
}

/// Takes apart `word`, `(word)` or `(word value)`.
fn word_and_value(setting: &Syntax) -> (Syntax, Option<Syntax>) {
    match setting.to_vec().as_deref() {
        Some([word]) => (word.clone(), None),
        Some([word, value]) => (word.clone(), Some(value.clone())),
        _ => (setting.clone(), None),
    }
}
