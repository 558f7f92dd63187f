//! Import sets.

use super::{Exports, Library};
use crate::diagnostic::did_you_mean;
use crate::environment::{Binding, Entry, Provenance, Scope};
use crate::expander::{Expander, Fallible};
use crate::syntax::{Identifier, Syntax};
use std::rc::Rc;

impl Expander<'_> {
    /// Returns whether every set could be imported.
    pub(super) fn import_all(&mut self, sets: &[Syntax], scope: Scope) -> bool {
        let mut is_complete = true;
        for set in sets {
            let imported = self.import_set(set);
            match self.recover(imported).flatten() {
                Some(library) => self.import(set, &library, scope),
                None => is_complete = false,
            }
        }
        is_complete
    }

    /// Of two imports with one name, the user's wins over a standard one, and otherwise the later.
    /// Only a clash between two of the user's libraries is an error.
    fn import(&mut self, set: &Syntax, library: &Library, scope: Scope) {
        let provenance =
            if library.is_builtin { Provenance::StandardLibrary } else { Provenance::UserLibrary };
        for (name, &binding) in &library.exports {
            let identifier = Identifier::plain(name.clone());
            match self.environment.entry_in(scope, &identifier) {
                Some(earlier) if earlier.binding == binding => {}
                Some(Entry { provenance: Provenance::UserLibrary, .. }) if library.is_builtin => {}
                Some(Entry { provenance: Provenance::UserLibrary, .. }) => {
                    let message = format!("`{name}` is imported twice, with different meanings");
                    let help = format!("leave one out, as in (except {set} {name})");
                    self.report(self.error(set, message).with_help(help));
                }
                _ => self.environment.insert(scope, identifier, Entry { binding, provenance }),
            }
        }
    }

    fn import_set(&mut self, set: &Syntax) -> Fallible<Option<Rc<Library>>> {
        let parts = set.to_vec().unwrap_or_default();
        let (operator, inner, operands) = match parts.as_slice() {
            [operator, inner, operands @ ..] if inner.pair().is_some() => {
                (operator, inner, operands)
            }
            _ => return self.library(set),
        };
        let Some(library) = self.import_set(inner)? else { return Ok(None) };
        let available = &library.exports;
        let exports = match (operator.name(), operands) {
            (Some("only"), names) => names
                .iter()
                .map(|name| self.member(name, available, inner))
                .collect::<Fallible<_>>()?,
            (Some("except"), names) => {
                let mut exports = available.clone();
                for name in names {
                    exports.swap_remove(&self.member(name, available, inner)?.0);
                }
                exports
            }
            (Some("prefix"), [prefix]) => {
                let prefix = &self.expect_identifier(prefix)?.name;
                available.iter().map(|(name, &it)| (format!("{prefix}{name}").into(), it)).collect()
            }
            (Some("rename"), renamings) => self.renamed(renamings, available, inner)?,
            _ => {
                let help = "write a library name, or one of (only set name ...), \
                    (except set name ...), (prefix set prefix) and (rename set (old new) ...)";
                return Err(self.error(set, "malformed import set").with_help(help).into());
            }
        };
        Ok(Some(Rc::new(Library { exports, is_builtin: library.is_builtin })))
    }

    fn renamed(
        &self,
        renamings: &[Syntax],
        available: &Exports,
        set: &Syntax,
    ) -> Fallible<Exports> {
        let (mut kept, mut renamed) = (available.clone(), Vec::new());
        for renaming in renamings {
            let parts = renaming.to_vec().unwrap_or_default();
            let [old, new] = parts.as_slice() else {
                return self.fail(renaming, "expected (old-name new-name)");
            };
            let (old, binding) = self.member(old, available, set)?;
            kept.swap_remove(&old);
            renamed.push((self.expect_identifier(new)?.name.clone(), binding));
        }
        kept.extend(renamed);
        Ok(kept)
    }

    fn member(
        &self,
        form: &Syntax,
        available: &Exports,
        set: &Syntax,
    ) -> Fallible<(Rc<str>, Binding)> {
        let name = &self.expect_identifier(form)?.name;
        let Some(&binding) = available.get(name) else {
            let mut error = self.error(form, format!("{set} does not export `{name}`"));
            error.help = did_you_mean(name, available.keys().map(|name| &**name));
            return Err(error.into());
        };
        Ok((name.clone(), binding))
    }
}
