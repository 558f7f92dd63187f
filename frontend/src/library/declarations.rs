//! The declarations inside `define-library`.

use super::Exports;
use crate::diagnostic::did_you_mean;
use crate::environment::{Binding, Scope};
use crate::expander::{Expander, Fallible};
use crate::syntax::Syntax;

#[derive(Default)]
struct Declarations {
    imports: Vec<Syntax>,
    exports: Vec<Syntax>,
    /// The libraries whose exports are all passed on, which only the standard library can ask for.
    reexports: Vec<Syntax>,
    body: Vec<Syntax>,
}

impl Expander<'_> {
    /// Gives nothing if an import has errors, which have been reported.
    pub(super) fn expand_library(&mut self, form: &Syntax) -> Fallible<Option<Exports>> {
        let mut declarations = Declarations::default();
        for declaration in form.elements().skip(2) {
            self.gather(declaration, &mut declarations)?;
        }
        let scope = self.environment.new_top_level();
        if !self.import_all(&declarations.imports, scope) {
            return Ok(None);
        }
        if self.is_builtin(form) {
            self.add_standard_top_level(&declarations.body, scope);
        } else {
            self.add_user_top_level(&declarations.body, scope);
        }
        let mut exports = Exports::default();
        for name in &declarations.reexports {
            exports.extend(self.library(name)?.iter().flat_map(|it| it.exports.clone()));
        }
        for spec in &declarations.exports {
            let exported = self.export(spec, scope, &mut exports);
            self.recover(exported);
        }
        Ok(Some(exports))
    }

    fn gather(&mut self, declaration: &Syntax, gathered: &mut Declarations) -> Fallible<()> {
        let operands: Vec<_> = declaration.elements().skip(1).cloned().collect();
        let mut nested = Vec::new();
        match declaration.head_name().filter(|_| declaration.is_list()) {
            Some("import") => gathered.imports.extend(operands),
            Some("export") => gathered.exports.extend(operands),
            Some("export-all-from") if self.is_builtin(declaration) => {
                gathered.reexports.extend(operands);
            }
            Some("begin") => gathered.body.extend(operands),
            Some("include") => gathered.body.extend(self.include(&operands, false)?),
            Some("include-ci") => gathered.body.extend(self.include(&operands, true)?),
            Some("include-library-declarations") => nested = self.include(&operands, false)?,
            Some("cond-expand") => nested = self.cond_expand(&operands)?,
            _ => {
                let error = self.error(declaration, "this is not a library declaration");
                let help = "a library's definitions and expressions go inside (begin ...)";
                return Err(error.with_help(help).into());
            }
        }
        nested.iter().try_for_each(|declaration| self.gather(declaration, gathered))
    }

    fn export(&mut self, spec: &Syntax, scope: Scope, exports: &mut Exports) -> Fallible<()> {
        let parts = spec.to_vec();
        let (inner, outer) = match parts.as_deref() {
            None => (spec, spec),
            Some([head, inner, outer]) if head.name() == Some("rename") => (inner, outer),
            Some(_) => return self.fail(spec, "expected a name or (rename name exported-name)"),
        };
        let (identifier, name) = (self.expect_identifier(inner)?, self.expect_identifier(outer)?);
        let binding = self.environment.resolve(identifier, scope).unwrap_or_else(|| {
            let mut error = self.error(inner, format!("`{inner}` is exported but not defined"));
            let visible = self.environment.visible_names(identifier, scope);
            error.help = did_you_mean(&identifier.name, visible);
            self.report(error);
            Binding::Faulty
        });
        match exports.insert(name.name.clone(), binding) {
            Some(earlier) if earlier != binding => {
                self.fail(outer, format!("two different things are exported as `{outer}`"))
            }
            _ => Ok(()),
        }
    }
}
