//! Collects the expander's errors, and places each in the user's own code.

use super::{Core, Expander};
use crate::budget::{MAX_DEPTH, WORK_PER_FORM};
use crate::diagnostic::Diagnostic;
use crate::environment::Scope;
use crate::source::Span;
use crate::syntax::{Identifier, Place, Syntax};
use indexmap::IndexSet;
use std::rc::Rc;

/// Past so many errors, the rest are dropped.
const MAX_ERRORS: usize = 100;
/// How many enclosing macro uses an error shows, besides the outermost.
const MAX_INNER_USES: usize = 2;

/// Boxed to keep the frames of the expander's deep recursion small.
pub type Fallible<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
pub struct Errors {
    reports: Vec<Report>,
    /// A limit was passed, so nothing more is expanded or reported.
    has_given_up: bool,
}

struct Report {
    diagnostic: Diagnostic,
    /// Its help is worked out last, since that loads more libraries.
    unbound: Option<(Identifier, Scope)>,
}

impl Errors {
    fn push(&mut self, report: Report) {
        let is_repeat = self.reports.iter().any(|it| it.diagnostic == report.diagnostic);
        if !self.has_given_up && !is_repeat && self.reports.len() < MAX_ERRORS {
            self.reports.push(report);
        }
    }
}

impl Expander<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors.push(Report { diagnostic, unbound: None });
    }

    /// Reports a failure, so that the caller can go on.
    pub fn recover<T>(&mut self, result: Fallible<T>) -> Option<T> {
        result.map_err(|error| self.report(*error)).ok()
    }

    pub fn error(&self, at: &Syntax, message: impl Into<String>) -> Diagnostic {
        self.error_at(at.place(), message)
    }

    pub fn fail<T>(&self, at: &Syntax, message: impl Into<String>) -> Fallible<T> {
        Err(self.error(at, message).into())
    }

    pub fn malformed<T>(&self, form: &Syntax, core: Core) -> Fallible<T> {
        let error = self.error(form, format!("malformed `{}`", core.name()));
        Err(error.with_help(format!("write {}", core.usage())).into())
    }

    pub(super) fn error_at(&self, place: Place, message: impl Into<String>) -> Diagnostic {
        let origins = &self.sources.origins;
        let uses = std::iter::successors(place.macro_use, |&inner| origins[inner].macro_use);
        let spans: IndexSet<Span> =
            std::iter::once(place.span).chain(uses.map(|it| origins[it].span)).collect();
        let outermost = spans[spans.len() - 1];
        let mut shown = spans.into_iter().filter(|span| !self.sources.files[span.file].is_builtin);
        let mut error = Diagnostic::error(shown.next().unwrap_or(outermost), message);
        let last = shown.next_back();
        for span in shown.take(MAX_INNER_USES).chain(last) {
            error = error.with_related(span, "in this use of a macro");
        }
        error
    }

    /// Each unbound name is reported once.
    pub(super) fn report_unbound(&mut self, at: &Syntax, identifier: &Identifier, scope: Scope) {
        let file = at.span().file;
        let is_repeat = self.errors.reports.iter().any(|report| {
            report.unbound.as_ref().is_some_and(|(earlier, _)| earlier.name == identifier.name)
                && report.diagnostic.span.is_some_and(|span| span.file == file)
        });
        if !is_repeat {
            let diagnostic = self.error(at, format!("unbound name `{}`", identifier.name));
            self.errors.push(Report { diagnostic, unbound: Some((identifier.clone(), scope)) });
        }
    }

    pub fn unbound_names(&self) -> Vec<Rc<str>> {
        let unbound = self.errors.reports.iter().filter_map(|report| report.unbound.as_ref());
        unbound.map(|(identifier, _)| identifier.name.clone()).collect()
    }

    /// Runs one level of expansion, within the limits on depth and work.
    pub fn nested<T>(
        &mut self,
        form: &Syntax,
        expand: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Option<T> {
        if self.errors.has_given_up {
            return None;
        }
        if self.depth == MAX_DEPTH || self.budget.spend(WORK_PER_FORM).is_err() {
            self.give_up(form);
            return None;
        }
        self.depth += 1;
        let result = expand(self);
        self.depth -= 1;
        self.recover(result)
    }

    /// Comes before a recursion over `form` that does not go through [`Self::nested`].
    pub fn afford_walk(&mut self, form: &Syntax) -> Fallible<()> {
        self.budget.spend_on_walk(form).map_err(|_| self.give_up(form).into())
    }

    /// Reports that a limit was passed at `form`, and returns that error.
    pub fn give_up(&mut self, form: &Syntax) -> Diagnostic {
        let message = match self.depth {
            MAX_DEPTH => format!("macro expansion is nested too deeply: the limit is {MAX_DEPTH}"),
            _ => "macro expansion does not end, or makes too much code".into(),
        };
        let help = "check that each recursive macro reaches a rule that does not use it again";
        let error = self.error(form, message).with_help(help);
        self.report(error.clone());
        self.errors.has_given_up = true;
        error
    }

    /// The errors so far, in the order of their places.
    pub(super) fn take_errors(&mut self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for Report { mut diagnostic, unbound } in std::mem::take(&mut self.errors.reports) {
            if let Some((identifier, scope)) = unbound {
                diagnostic.help = self.help_for_unbound(&identifier, scope);
            }
            errors.push(diagnostic);
        }
        errors.sort_by_key(|error| error.span);
        errors
    }
}
