//! Scopes, and what identifiers mean in them.
//!
//! Hygiene is by renaming (Clinger and Rees, "Macros That Work"). Each use of a macro replaces the
//! identifiers of its template by fresh aliases. A binding of an alias captures only that alias,
//! and an alias that nothing binds means what its original means where the macro was defined.

use crate::expander::Core;
use crate::hir::{Kinds, Operation, RecordId, VariableId};
use crate::macros::MacroId;
use crate::syntax::{Alias, Identifier, Syntax};
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope(u32);
entity_impl!(Scope, "scope");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binding {
    Variable(VariableId),
    Primitive(Operation),
    Macro(MacroId),
    Core(Core),
    RecordType(RecordId),
    /// A built-in class of `(vivace generic)`.
    Class(Kinds),
    /// A keyword whose definition had an error, which has been reported.
    Faulty,
}

/// How a name came into its scope.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    Defined,
    /// Given to a program that imports nothing.
    Implicit,
    StandardLibrary,
    UserLibrary,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub binding: Binding,
    pub provenance: Provenance,
}

struct ScopeData {
    parent: Option<Scope>,
    top_level: Scope,
    entries: FxHashMap<Identifier, Entry>,
}

#[derive(Default)]
pub struct Environment {
    scopes: PrimaryMap<Scope, ScopeData>,
    /// What each alias renames, and the scope of its macro.
    aliases: PrimaryMap<Alias, (Identifier, Scope)>,
    /// The search for any other identifier goes straight to the top level.
    bound_locally: FxHashSet<Identifier>,
}

impl Environment {
    pub fn new_top_level(&mut self) -> Scope {
        let top_level = self.scopes.next_key();
        self.scopes.push(ScopeData { parent: None, top_level, entries: FxHashMap::default() })
    }

    pub fn new_scope(&mut self, parent: Scope) -> Scope {
        let (parent, top_level) = (Some(parent), self.scopes[parent].top_level);
        self.scopes.push(ScopeData { parent, top_level, entries: FxHashMap::default() })
    }

    pub fn is_top_level(&self, scope: Scope) -> bool {
        self.scopes[scope].parent.is_none()
    }

    pub fn define(&mut self, scope: Scope, identifier: Identifier, binding: Binding) {
        self.insert(scope, identifier, Entry { binding, provenance: Provenance::Defined });
    }

    pub fn insert(&mut self, scope: Scope, identifier: Identifier, entry: Entry) {
        if !self.is_top_level(scope) {
            self.bound_locally.insert(identifier.clone());
        }
        self.scopes[scope].entries.insert(identifier, entry);
    }

    /// A fresh alias for an identifier in a template that was written in `scope`.
    pub fn rename(&mut self, identifier: &Identifier, scope: Scope) -> Identifier {
        let alias = self.aliases.push((identifier.clone(), scope));
        Identifier { name: identifier.name.clone(), alias: Some(alias) }
    }

    /// Looks in `scope` alone.
    pub fn entry_in(&self, scope: Scope, identifier: &Identifier) -> Option<Entry> {
        self.scopes[scope].entries.get(identifier).copied()
    }

    pub fn entry(&self, identifier: &Identifier, scope: Scope) -> Option<Entry> {
        self.originals(identifier, scope).find_map(|(identifier, scope)| {
            let is_local = self.bound_locally.contains(identifier);
            let innermost = if is_local { scope } else { self.scopes[scope].top_level };
            self.enclosing(innermost).find_map(|scope| self.entry_in(scope, identifier))
        })
    }

    pub fn resolve(&self, identifier: &Identifier, scope: Scope) -> Option<Binding> {
        self.entry(identifier, scope).map(|entry| entry.binding)
    }

    /// The binding of the identifier that starts `form`.
    pub fn resolve_head(&self, form: &Syntax, scope: Scope) -> Option<Binding> {
        self.resolve(form.pair()?.0.identifier()?, scope)
    }

    /// Whether both have the same binding, or have none and are spelled alike.
    pub fn mean_the_same(&self, a: (&Identifier, Scope), b: (&Identifier, Scope)) -> bool {
        match (self.resolve(a.0, a.1), self.resolve(b.0, b.1)) {
            (None, None) => a.0.name == b.0.name,
            (first, second) => first == second,
        }
    }

    /// Whether `form` is the given keyword, be it imported or not.
    pub fn is_keyword(&self, form: &Syntax, scope: Scope, keyword: Core) -> bool {
        form.identifier().is_some_and(|identifier| match self.resolve(identifier, scope) {
            Some(binding) => binding == Binding::Core(keyword),
            None => *identifier.name == *keyword.name(),
        })
    }

    /// The names that could have been written in place of `identifier`.
    pub fn visible_names<'a>(
        &'a self,
        identifier: &'a Identifier,
        scope: Scope,
    ) -> impl Iterator<Item = &'a str> {
        self.originals(identifier, scope)
            .last()
            .into_iter()
            .flat_map(|(_, written_in)| self.enclosing(written_in))
            .flat_map(|scope| self.scopes[scope].entries.keys())
            .filter(|visible| visible.alias.is_none())
            .map(|visible| &*visible.name)
    }

    /// The identifier, and then each that it is a renaming of, with the scope to look it up in.
    fn originals<'a>(
        &'a self,
        identifier: &'a Identifier,
        scope: Scope,
    ) -> impl Iterator<Item = (&'a Identifier, Scope)> {
        std::iter::successors(Some((identifier, scope)), |(renamed, _)| {
            let (original, scope) = &self.aliases[renamed.alias?];
            Some((original, *scope))
        })
    }

    fn enclosing(&self, scope: Scope) -> impl Iterator<Item = Scope> {
        std::iter::successors(Some(scope), |&inner| self.scopes[inner].parent)
    }
}
