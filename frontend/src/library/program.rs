//! The program's own file, and the hooks that every program has.

use super::Key;
use super::name::LibraryName;
use crate::diagnostic::Diagnostic;
use crate::environment::{Binding, Entry, Provenance, Scope};
use crate::expander::{Expander, Fallible};
use crate::hir::Hook;
use crate::loader::Location;
use crate::syntax::{Identifier, Syntax};
use std::path::Path;

#[derive(Default)]
struct Parts {
    libraries: Vec<Key>,
    imports: Option<Vec<Syntax>>,
    body: Vec<Syntax>,
}

impl Expander<'_> {
    pub fn load_hooks(&mut self) {
        let name = LibraryName::of(&["vivace", "internal", "hooks"]);
        let Some(library) = self.standard_library(&name) else {
            return self.report(Diagnostic::error(None, format!("cannot load {name}")));
        };
        for &(hook, export) in Hook::ALL {
            if let Some(&Binding::Variable(variable)) = library.exports.get(export) {
                self.demand(variable);
                self.tables.hooks.insert(hook, variable);
            } else {
                self.report(Diagnostic::error(None, format!("{name} lacks `{export}`")));
            }
        }
    }

    pub fn load_program(&mut self, path: &Path) {
        let folder = path.parent().map(Path::to_path_buf);
        let (before, after) = (&self.options.prepended_paths, &self.options.appended_paths);
        self.libraries.search_path = before.iter().chain(&folder).chain(after).cloned().collect();

        let location = Location { path: path.into(), is_builtin: false };
        let forms = match self.loader.open(&location) {
            Ok(file) => self.read_file(file, None, self.is_in_dialect()),
            Err(error) => return self.report(self.unreadable_program(&location, &error)),
        };
        let mut parts = Parts::default();
        let sorted = forms.iter().flatten().try_for_each(|form| self.sort_form(form, &mut parts));
        if self.recover(sorted).is_none() {
            return;
        }
        let mut exports = Vec::new();
        if parts.body.is_empty() {
            // The file is a library, which is checked though nothing imports it.
            for key in parts.libraries {
                exports.extend(
                    self.load_library(key).iter().flat_map(|it| it.exports.values().copied()),
                );
            }
        }
        let scope = self.environment.new_top_level();
        match parts.imports {
            Some(sets) if !self.import_all(&sets, scope) => return,
            Some(_) if !self.is_in_dialect() => {}
            _ => self.import_implicitly(scope),
        }
        self.add_user_top_level(&parts.body, scope);
        if let Some(ending) = self.ending(scope) {
            self.pass_last_value_to(ending);
        }
        if let Some(names) = &self.options.exposed {
            self.expose(&exports, names);
        }
    }

    fn sort_form(&mut self, form: &Syntax, parts: &mut Parts) -> Fallible<()> {
        let operands = || form.elements().skip(1).cloned().collect::<Vec<_>>();
        // A program that does not start with imports may have its own meaning for `import`.
        let can_import = parts.body.is_empty() || parts.imports.is_some();
        match form.head_name().filter(|_| form.is_list()) {
            Some("define-library") => parts.libraries.push(self.declare_library(form)?),
            Some("import") if can_import => {
                parts.imports.get_or_insert_default().extend(operands())
            }
            Some("cond-expand") if can_import => {
                for chosen in self.cond_expand(&operands())? {
                    self.sort_form(&chosen, parts)?;
                }
            }
            _ => parts.body.push(form.clone()),
        }
        Ok(())
    }

    fn import_implicitly(&mut self, scope: Scope) {
        let names = match &self.options.dialect {
            Some(dialect) => dialect.library_names(),
            None => LibraryName::public().filter(LibraryName::is_implicit).collect(),
        };
        for name in names {
            let Some(library) = self.standard_library(&name) else { continue };
            for (name, &binding) in &library.exports {
                let identifier = Identifier::plain(name.clone());
                if self.environment.entry_in(scope, &identifier).is_none() {
                    let entry = Entry { binding, provenance: Provenance::Implicit };
                    self.environment.insert(scope, identifier, entry);
                }
            }
        }
    }
}
