//! The expander: from forms to HIR.
//!
//! A body or a top level is first scanned for its definitions, and only then are its expressions
//! expanded, so that each sees every name. An error spoils only the expression that holds it.

mod body;
mod core;
mod declare;
mod errors;
mod expression;
mod foreign;
mod generic;
mod lambda;
mod primitives;
mod quote;
mod record;
mod reflection;
mod structure;
mod subtypes;
mod top_level;
mod transformer;
mod unbound;
mod written;

pub use core::Core;
pub use errors::Fallible;
pub use primitives::primitive_exports;

use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::environment::Environment;
use crate::hir::{Constant, Expr, ExprKind, Program, Tables, Variable, VariableId};
use crate::library::Libraries;
use crate::loader::Loader;
use crate::macros::{Macro, MacroId};
use crate::policy::Policy;
use crate::source::{Origin, OriginData, SourceMap};
use crate::syntax::{Place, Syntax};
use crate::{FileSystem, Options};
use cranelift_entity::PrimaryMap;
use declare::Declared;
use errors::Errors;
use generic::Generics;
use primitives::Wrappers;
use record::{Layouts, RecordProcedure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use structure::Structures;
use top_level::TopLevel;

pub struct Expander<'a> {
    pub options: &'a Options,
    pub sources: &'a mut SourceMap,
    pub loader: Loader<'a>,
    pub libraries: Libraries,
    pub environment: Environment,
    pub budget: Budget,
    pub tables: Tables,
    macros: PrimaryMap<MacroId, Macro>,
    open_codings: FxHashMap<VariableId, OpenCoding>,
    layouts: Layouts,
    structures: Structures,
    declared: Declared,
    generics: Generics,
    assigned: FxHashSet<VariableId>,
    wrappers: Wrappers,
    top_level: TopLevel,
    errors: Errors,
    /// The declarations in force at the form being expanded, if it is in the user's code.
    policy: Option<Policy>,
    depth: usize,
}

/// What a call to a variable may be replaced by.
#[derive(Clone)]
enum OpenCoding {
    Rules(MacroId),
    Record(RecordProcedure),
}

impl<'a> Expander<'a> {
    pub fn new(
        options: &'a Options,
        files: &'a dyn FileSystem,
        sources: &'a mut SourceMap,
    ) -> Self {
        Self {
            options,
            wrappers: Wrappers::new(sources),
            sources,
            loader: Loader::new(files),
            libraries: Libraries::default(),
            environment: Environment::default(),
            budget: Budget::default(),
            tables: Tables::default(),
            macros: PrimaryMap::new(),
            open_codings: FxHashMap::default(),
            layouts: Layouts::new(),
            structures: Structures::default(),
            declared: Declared::default(),
            generics: Generics::default(),
            assigned: FxHashSet::default(),
            top_level: TopLevel::default(),
            errors: Errors::default(),
            policy: None,
            depth: 0,
        }
    }

    pub fn finish(&mut self) -> Result<Program, Vec<Diagnostic>> {
        self.enforce_user_declarations();
        let selections = self.select_methods();
        self.expand_demanded();
        let errors = self.take_errors();
        if !errors.is_empty() {
            return Err(errors);
        }
        let statements = self.wrappers.take_statements().chain(self.top_level.take_statements());
        let tables = std::mem::take(&mut self.tables);
        let mut program = Program { statements: statements.collect(), tables };
        subtypes::admit_subtypes(&mut program, &self.layouts);
        // Last, since its tests are for one record type each.
        if let Some(selections) = selections {
            selections.write_dispatch(&mut program, self.sources);
        }
        Ok(program)
    }

    pub fn is_builtin(&self, form: &Syntax) -> bool {
        self.sources.files[form.span().file].is_builtin
    }

    fn origin(&mut self, form: &Syntax) -> Origin {
        let Place { span, macro_use } = form.place();
        self.sources.origins.push(OriginData::new(span, macro_use, self.policy))
    }

    fn new_variable(&mut self, name: impl Into<Rc<str>>, origin: Origin) -> VariableId {
        self.tables.variables.push(Variable { name: name.into(), origin })
    }

    fn constant(&mut self, constant: Constant, origin: Origin) -> Expr {
        Expr::new(ExprKind::Constant(self.tables.constants.add(constant)), origin)
    }

    fn unspecified(&mut self, form: &Syntax) -> Expr {
        let origin = self.origin(form);
        self.constant(Constant::Unspecified, origin)
    }
}
