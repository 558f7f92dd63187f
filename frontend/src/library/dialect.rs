//! Programs in an older dialect of Scheme, whose vocabulary is a set of standard libraries.

use super::name::LibraryName;
use crate::environment::{Binding, Scope};
use crate::expander::{Expander, Fallible};
use crate::hir::VariableId;
use crate::loader::Location;
use crate::syntax::{Identifier, Syntax};
use std::path::{Path, PathBuf};

/// The export that is called with the value of the program's last expression.
const ENDING: &str = "%end-program";

/// A program in a dialect differs from an R7RS program in these ways:
///
/// - Its names have no letter case.
/// - A body may be empty or define a name twice, and `begin` as an expression holds a body.
/// - `include` searches a path and takes a file once. An included file serves as a library does:
///   a procedure in it is expanded only if something refers to it.
#[derive(Clone, Debug)]
pub struct Dialect {
    /// The parts of the names of the standard libraries that the program gets without `import`.
    pub libraries: Vec<Vec<&'static str>>,
    /// Standard libraries that it gets, ahead of those, only if it leaves one of their exports
    /// unbound. Each can therefore replace procedures at no cost to programs that do not use it.
    pub extensions: Vec<Vec<&'static str>>,
    pub include_path: Vec<PathBuf>,
    /// Implied where the name of an included file has none.
    pub extension: &'static str,
}

impl Dialect {
    pub(super) fn library_names(&self) -> Vec<LibraryName> {
        self.libraries.iter().map(|parts| LibraryName::of(parts)).collect()
    }
}

impl Expander<'_> {
    pub fn is_in_dialect(&self) -> bool {
        self.options.dialect.is_some()
    }

    /// The dialect in which to expand the program again, if it has turned out to use more of the
    /// extensions.
    pub fn extended_dialect(&mut self) -> Option<Dialect> {
        let dialect = self.options.dialect.as_ref()?;
        let unbound = self.unbound_names();
        let is_used = |parts: &&Vec<&'static str>| {
            let library = LibraryName::of(parts);
            dialect.libraries.contains(parts) || unbound.iter().any(|it| self.exports(&library, it))
        };
        let used = dialect.extensions.iter().filter(is_used);
        let others = dialect.libraries.iter().filter(|parts| !dialect.extensions.contains(parts));
        let libraries: Vec<_> = used.chain(others).cloned().collect();
        (libraries != dialect.libraries).then(|| Dialect { libraries, ..dialect.clone() })
    }

    pub(super) fn ending(&self, scope: Scope) -> Option<VariableId> {
        match self.environment.resolve(&Identifier::plain(ENDING), scope)? {
            Binding::Variable(variable) if self.is_in_dialect() => Some(variable),
            _ => None,
        }
    }

    /// Finds the file that `name` spells as `path`, unless another form has included it.
    pub(super) fn search_include_path(
        &mut self,
        dialect: &Dialect,
        name: &Syntax,
        path: &Path,
    ) -> Fallible<Option<Location>> {
        let path = match path.extension() {
            Some(_) => path.to_owned(),
            None => path.with_extension(dialect.extension),
        };
        let in_folder = |folder: &PathBuf| Location { path: folder.join(&path), is_builtin: false };
        let mut candidates = dialect.include_path.iter().map(in_folder);
        let Some(location) = candidates.find(|location| self.loader.open(location).is_ok()) else {
            let error = self.error(name, format!("cannot find {}", path.display()));
            return Err(error.with_help("name its folder with -I").into());
        };
        let first_mention = self.libraries.included.entry(location.clone()).or_insert(name.span());
        Ok((*first_mention == name.span()).then_some(location))
    }
}
