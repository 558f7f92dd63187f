//! `include` and its relatives. A file is found relative to the one that names it, or else on the
//! path of a dialect.

use super::cannot_read;
use crate::expander::{Expander, Fallible};
use crate::syntax::Syntax;

/// Stops a cycle that spells a path differently each time round.
const MAX_INCLUSION_DEPTH: usize = 200;
/// The work of opening a file, besides that of its bytes.
const WORK_PER_FILE: usize = 500;

impl Expander<'_> {
    pub fn include(&mut self, names: &[Syntax], folds_case: bool) -> Fallible<Vec<Syntax>> {
        let mut forms = Vec::new();
        for name in names {
            forms.extend(self.include_file(name, folds_case)?);
        }
        Ok(forms)
    }

    fn include_file(&mut self, name: &Syntax, folds_case: bool) -> Fallible<Vec<Syntax>> {
        let Some(path) = name.string() else {
            return self.fail(name, format!("expected a file name in quotes, but found {name}"));
        };
        let includer = name.span().file;
        let is_in_program = !self.is_builtin(name) && self.libraries.loading.is_empty();
        let dialect = self.options.dialect.as_ref().filter(|_| is_in_program);
        let location = match dialect {
            Some(dialect) => self.search_include_path(dialect, name, (**path).as_ref())?,
            None => Some(self.loader.location(includer).sibling(path)),
        };
        let Some(location) = location else { return Ok(Vec::new()) };
        let chain: Vec<_> = self.loader.inclusion_chain(includer).collect();
        if chain.contains(&&location) || chain.len() > MAX_INCLUSION_DEPTH {
            return self.fail(name, format!("files include each other in a cycle through {name}"));
        }
        let file = match self.loader.open(&location) {
            Ok(file) => file,
            Err(error) => return self.fail(name, cannot_read(&location, &error)),
        };
        let work = WORK_PER_FILE + file.bytes.len();
        let folds_case = folds_case || dialect.is_some();
        let Some(forms) = self.read_file(file, Some(includer), folds_case) else {
            return self.fail(name, format!("the included file {name} has errors"));
        };
        match self.budget.spend(work) {
            Ok(()) => Ok(forms),
            Err(_) => Err(self.give_up(name).into()),
        }
    }
}
