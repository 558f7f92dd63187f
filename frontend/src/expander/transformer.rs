//! Defines macros and applies them.

use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Scope};
use crate::hir::Expr;
use crate::macros::{Macro, MacroId, Use, UseError};
use crate::syntax::{Place, Syntax};

/// How many of a macro's patterns the help for a bad use lists.
const MAX_SHOWN_PATTERNS: usize = 6;

impl Expander<'_> {
    /// What a keyword is bound to by `spec`: rules, another keyword, or a macro use giving either.
    pub(super) fn transformer(&mut self, spec: &Syntax, scope: Scope) -> Option<Binding> {
        self.nested(spec, |this| {
            let keyword = spec.identifier().and_then(|it| this.environment.resolve(it, scope));
            match (keyword, this.environment.resolve_head(spec, scope)) {
                (Some(Binding::Macro(_) | Binding::Core(_)), _) => Ok(keyword),
                (_, Some(Binding::Core(Core::SyntaxRules))) => {
                    this.afford_walk(spec)?;
                    match Macro::new(spec, scope, &this.environment) {
                        Ok(rules) => Ok(Some(Binding::Macro(this.macros.push(rules)))),
                        Err(error) => this.fail(&error.at, error.message),
                    }
                }
                (_, Some(Binding::Macro(id))) => {
                    let spec = this.expand_macro(id, spec, scope)?;
                    Ok(this.transformer(&spec, scope))
                }
                _ => this.fail(spec, "a macro must be defined with `syntax-rules`"),
            }
        })?
    }

    /// Like [`Self::transformer`], but a faulty macro is still bound, so its uses add no errors.
    pub(super) fn keyword_binding(&mut self, spec: &Syntax, scope: Scope) -> Binding {
        self.transformer(spec, scope).unwrap_or(Binding::Faulty)
    }

    pub(super) fn let_syntax(
        &mut self,
        core: Core,
        form: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [bindings, body @ ..] = operands else { return self.malformed(form, core) };
        let inner = self.environment.new_scope(scope);
        let macro_scope = if core == Core::LetrecSyntax { inner } else { scope };
        for (keyword, spec) in self.binding_pairs(bindings, core)? {
            let binding = self.keyword_binding(&spec, macro_scope);
            self.bind_once(&keyword, binding, inner)?;
        }
        self.body(form, body, inner)
    }

    pub(super) fn expand_macro(
        &mut self,
        id: MacroId,
        form: &Syntax,
        scope: Scope,
    ) -> Fallible<Syntax> {
        if let Some(expansion) = self.apply_rules(id, form, scope)? {
            return Ok(expansion);
        }
        let keyword = form.head_name().unwrap_or_default();
        let patterns: Vec<_> = self.macros[id]
            .written_patterns()
            .take(MAX_SHOWN_PATTERNS)
            .map(|pattern| with_keyword(pattern, form).to_string())
            .collect();
        let mut error = self.error(form, format!("malformed `{keyword}`: no rule matches {form}"));
        if !patterns.is_empty() {
            error = error.with_help(format!("write {}", patterns.join(" or ")));
        }
        Err(error.into())
    }

    /// Gives nothing if no rule matches.
    pub(super) fn apply_rules(
        &mut self,
        id: MacroId,
        form: &Syntax,
        scope: Scope,
    ) -> Fallible<Option<Syntax>> {
        // Steps inside the standard library are left out, which keeps chains of origins short.
        let origin = match form.place().macro_use {
            Some(outer_use) if self.is_builtin(form) => outer_use,
            _ => self.origin(form),
        };
        let (environment, budget) = (&mut self.environment, &mut self.budget);
        match self.macros[id].expand(form, &mut Use { scope, origin, environment, budget }) {
            Ok(expansion) => Ok(expansion),
            Err(UseError::Exhausted) => Err(self.give_up(form).into()),
            Err(UseError::UnevenRepetition) => self.fail(
                form,
                "this macro repeats parts of the form together, but their lengths differ",
            ),
        }
    }

    /// Blames the use of the macro that holds the `syntax-error` form.
    pub(super) fn syntax_error(&self, form: &Syntax, operands: &[Syntax]) -> Fallible<Expr> {
        let Some(text) = operands.first().and_then(Syntax::string) else {
            return self.malformed(form, Core::SyntaxError);
        };
        let irritants = operands[1..].iter().map(|irritant| format!(" {irritant}"));
        let message: String = std::iter::once(text.to_string()).chain(irritants).collect();
        let place = match form.place().macro_use.map(|origin| self.sources.origins[origin]) {
            Some(usage) => Place { span: usage.span, macro_use: usage.macro_use },
            None => form.place(),
        };
        Err(self.error_at(place, message).into())
    }
}

/// The pattern, with the keyword of `form` in place of its own.
fn with_keyword(pattern: &Syntax, form: &Syntax) -> Syntax {
    match (form.pair(), pattern.pair()) {
        (Some((keyword, _)), Some((_, operands))) => {
            Syntax::list(vec![keyword.clone()], operands.clone(), pattern.place())
        }
        _ => pattern.clone(),
    }
}
