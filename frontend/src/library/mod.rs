//! The library system: finds each imported library, and expands it once.
//!
//! The user's code sees the user's library of a name before the standard one. Standard libraries
//! see only one another.

mod declarations;
mod dialect;
mod features;
mod import;
mod include;
mod missing;
mod name;
mod outside;
mod program;

pub use dialect::Dialect;

use crate::diagnostic::Diagnostic;
use crate::environment::Binding;
use crate::expander::{Expander, Fallible, primitive_exports};
use crate::hir::VariableId;
use crate::loader::{File, Location};
use crate::source::{FileId, Span};
use crate::syntax::Syntax;
use indexmap::IndexMap;
use name::LibraryName;
use rustc_hash::{FxHashMap, FxHashSet};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

type Exports = IndexMap<Rc<str>, Binding, rustc_hash::FxBuildHasher>;

pub struct Library {
    pub exports: Exports,
    is_builtin: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    name: LibraryName,
    is_builtin: bool,
}

enum State {
    /// Holds the `define-library` form.
    Declared(Syntax),
    Loading,
    Loaded(Rc<Library>),
    /// The reason has been reported.
    Failed,
}

pub struct Libraries {
    states: FxHashMap<Key, State>,
    /// The libraries being loaded, each imported by the one before.
    loading: Vec<Key>,
    imported_by_user: IndexMap<LibraryName, Rc<Library>>,
    search_path: Vec<PathBuf>,
    files_read: FxHashSet<Location>,
    /// Where a program in a dialect first names each file that it includes.
    included: FxHashMap<Location, Span>,
}

impl Default for Libraries {
    fn default() -> Self {
        let exports = primitive_exports().map(|(name, binding)| (name.into(), binding)).collect();
        let primitives = State::Loaded(Rc::new(Library { exports, is_builtin: true }));
        let key = Key { name: LibraryName::primitives(), is_builtin: true };
        let states = FxHashMap::from_iter([(key, primitives)]);
        Self {
            states,
            loading: Vec::new(),
            imported_by_user: IndexMap::new(),
            search_path: Vec::new(),
            files_read: FxHashSet::default(),
            included: FxHashMap::default(),
        }
    }
}

impl Expander<'_> {
    /// The library that `form` names, or nothing if it has errors, which have been reported.
    pub fn library(&mut self, form: &Syntax) -> Fallible<Option<Rc<Library>>> {
        let name = self.library_name(form)?;
        let Some(key) = self.find_library(&name, form)? else {
            return Err(self.missing_library(&name, form));
        };
        if let Some(start) = self.libraries.loading.iter().position(|it| *it == key) {
            let cycle = self.libraries.loading[start..].iter();
            let cycle: String = cycle.map(|it| format!("{} imports ", it.name)).collect();
            return self
                .fail(form, format!("libraries import each other in a cycle: {cycle}{name}"));
        }
        let library = self.load_library(key);
        if !self.is_builtin(form) {
            self.libraries.imported_by_user.extend(library.clone().map(|it| (name, it)));
        }
        Ok(library)
    }

    fn standard_library(&mut self, name: &LibraryName) -> Option<Rc<Library>> {
        let key = Key { name: name.clone(), is_builtin: true };
        let is_found = self.search(&key, &[PathBuf::new()]).is_ok_and(|is_found| is_found);
        is_found.then(|| self.load_library(key))?
    }

    /// What `(vivace internal LIBRARY)` exports as `name`, for code that the expander writes.
    pub fn internal_export(&mut self, library: &str, name: &str) -> Binding {
        let library = self.standard_library(&LibraryName::of(&["vivace", "internal", library]));
        let export = library.and_then(|library| library.exports.get(name).copied());
        export.unwrap_or_else(|| panic!("the standard library lacks `{name}`"))
    }

    pub fn internal_procedure(&mut self, library: &str, name: &str) -> VariableId {
        let Binding::Variable(procedure) = self.internal_export(library, name) else {
            panic!("the standard library's `{name}` is not a procedure")
        };
        self.demand(procedure);
        procedure
    }

    pub fn load_standard_libraries(&mut self) {
        for name in LibraryName::standard() {
            self.standard_library(&name);
        }
    }

    /// What `eval` can import: all of R7RS-small, and whatever else the user's code imports. The
    /// layers beneath the public libraries are left out: some of their procedures work only where
    /// the compiler sees the call, such as a primitive that takes a literal width.
    pub fn libraries_for_eval(&mut self) -> IndexMap<LibraryName, Rc<Library>> {
        let mut libraries = IndexMap::new();
        for name in LibraryName::small_language() {
            libraries.extend(self.standard_library(&name).map(|library| (name, library)));
        }
        libraries.extend(self.libraries.imported_by_user.clone());
        libraries.retain(|name, library| !library.is_builtin || name.is_public());
        libraries
    }

    /// The first public standard library that exports `name`.
    pub fn standard_library_exporting(&mut self, name: &str) -> Option<String> {
        let exporter = LibraryName::public().find(|library| self.exports(library, name));
        exporter.map(|library| library.to_string())
    }

    fn exports(&mut self, standard_library: &LibraryName, name: &str) -> bool {
        self.standard_library(standard_library).is_some_and(|it| it.exports.contains_key(name))
    }

    /// Looks for the library as the file that holds `importer` sees it.
    fn find_library(&mut self, name: &LibraryName, importer: &Syntax) -> Fallible<Option<Key>> {
        let user = (false, self.libraries.search_path.clone());
        let user = (!self.is_builtin(importer)).then_some(user);
        for (is_builtin, folders) in user.into_iter().chain([(true, vec![PathBuf::new()])]) {
            let key = Key { name: name.clone(), is_builtin };
            match self.search(&key, &folders) {
                Ok(true) => return Ok(Some(key)),
                Ok(false) => {}
                Err(message) => return self.fail(importer, message),
            }
        }
        Ok(None)
    }

    /// Whether the library is known, or is in one of the folders.
    fn search(&mut self, key: &Key, folders: &[PathBuf]) -> Result<bool, String> {
        if self.libraries.states.contains_key(key) {
            return Ok(true);
        }
        for folder in folders {
            let location =
                Location { path: folder.join(key.name.path()), is_builtin: key.is_builtin };
            match self.loader.open(&location) {
                Ok(file) => {
                    self.declare_library_file(key, file);
                    return Ok(true);
                }
                Err(error) if is_absent(&error) => {}
                Err(error) => return Err(cannot_read(&location, &error)),
            }
        }
        Ok(false)
    }

    fn declare_library_file(&mut self, key: &Key, file: File) {
        let path = file.location.path.display().to_string();
        if let Some(forms) = self.read_file(file, None, false) {
            for form in &forms {
                let declared = self.declare_library(form);
                self.recover(declared);
            }
            if !self.libraries.states.contains_key(key) {
                let message = format!("{path} does not define the library {}", key.name);
                self.report(Diagnostic::error(forms.first().map(Syntax::span), message));
            }
        }
        self.libraries.states.entry(key.clone()).or_insert(State::Failed);
    }

    /// Makes a `define-library` form known, to be expanded when it is imported.
    fn declare_library(&mut self, form: &Syntax) -> Fallible<Key> {
        let is_library = form.head_name() == Some("define-library") && form.is_list();
        let Some(written_name) = form.elements().nth(1).filter(|_| is_library) else {
            return self.fail(form, "expected (define-library (name ...) declaration ...)");
        };
        let key = Key { name: self.library_name(written_name)?, is_builtin: self.is_builtin(form) };
        if self.libraries.states.contains_key(&key) {
            return self.fail(written_name, format!("the library {} is defined twice", key.name));
        }
        self.libraries.states.insert(key.clone(), State::Declared(form.clone()));
        Ok(key)
    }

    fn load_library(&mut self, key: Key) -> Option<Rc<Library>> {
        let form = match &self.libraries.states[&key] {
            State::Declared(form) => form.clone(),
            State::Loaded(library) => return Some(library.clone()),
            State::Loading | State::Failed => return None,
        };
        self.libraries.states.insert(key.clone(), State::Loading);
        self.libraries.loading.push(key.clone());
        let exports = self.nested(&form, |this| this.expand_library(&form)).flatten();
        self.libraries.loading.pop();
        let library =
            exports.map(|exports| Rc::new(Library { exports, is_builtin: key.is_builtin }));
        self.libraries.states.insert(key, library.clone().map_or(State::Failed, State::Loaded));
        library
    }

    /// The forms of a file, or nothing if it has errors, which are reported.
    fn read_file(
        &mut self,
        file: File,
        includer: Option<FileId>,
        folds_case: bool,
    ) -> Option<Vec<Syntax>> {
        if !file.location.is_builtin && self.libraries.files_read.insert(file.location.clone()) {
            self.budget.allow_for_source(file.bytes.len());
        }
        let forms = self.loader.read(file, includer, folds_case, self.sources);
        forms.map_err(|errors| errors.into_iter().for_each(|error| self.report(error))).ok()
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub fn cannot_read(location: &Location, error: &io::Error) -> String {
    format!("cannot read {}: {error}", location.path.display())
}
