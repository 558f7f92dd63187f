//! `declare`, `declaim` and `the`.
//!
//! What a declaration asks of the optimizer becomes the policy of the origins in its scope. What it
//! says of a variable's type is noted here, and `enforce` turns it into checks once every binding
//! and assignment of the variable has been expanded.

mod clauses;
mod enforce;
mod type_tests;
mod types;

use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Provenance, Scope};
use crate::hir::{Expr, Statement, VariableId};
use crate::policy::{
    Declarations, DeclarationsId, DynamicExtent, Inlining, Policy, TypeDeclaration,
};
use crate::source::Origin;
use crate::syntax::Syntax;
use clauses::{Clauses, Named, Typed};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use std::iter::successors;
use type_tests::TypeCheck;

/// What has been declared about variables.
#[derive(Default)]
pub struct Declared {
    checks: FxHashMap<VariableId, Vec<TypeCheck>>,
    /// A body that declares the type of an outer variable binds a stand-in for it.
    stands_in_for: FxHashMap<VariableId, VariableId>,
    /// The entry in the source map that waits to learn what the variable is bound to.
    dynamic_extents: FxHashMap<VariableId, (DeclarationsId, usize)>,
    inlining: SecondaryMap<DeclarationsId, Vec<(Binding, Inlining)>>,
}

impl Expander<'_> {
    /// Puts the `declare` forms of a body in force. The body, or the form that it belongs to,
    /// binds the variables of `own_scopes`. Gives the statements that the body must start with.
    pub(super) fn enter_declarations(
        &mut self,
        forms: &[Syntax],
        scope: Scope,
        own_scopes: &[Scope],
    ) -> Vec<Statement> {
        let outer = self.policy.unwrap_or_default();
        let mut clauses = Clauses::under(outer);
        for clause in forms.iter().flat_map(|form| form.elements().skip(1)) {
            let parsed = self.parse_clause(clause, scope, &mut clauses);
            self.recover(parsed);
        }
        let id = self.sources.declarations.next_key();
        self.policy = Some(Policy { declarations: Some(id), ..clauses.policy });
        self.declared.inlining[id] = clauses.inlining;

        let mut entry = Declarations {
            origin: self.origin(&forms[0]),
            outer: outer.declarations,
            optimize: clauses.optimize.map(|clause| self.origin(&clause)),
            types: Vec::new(),
            dynamic_extents: Vec::new(),
            promises: clauses.promises,
        };
        let mut prologue = Vec::new();
        for typed in clauses.types {
            let is_own = own_scopes.iter().any(|&scope| self.defines(scope, &typed.subject.name));
            entry.types.push(self.declare_type(typed, is_own, &mut prologue));
        }
        for (index, Named { name, variable }) in clauses.dynamic_extents.into_iter().enumerate() {
            self.declared.dynamic_extents.insert(variable, (id, index));
            let (variable, origin) = (name.to_string(), self.origin(&name));
            entry.dynamic_extents.push(DynamicExtent { variable, origin, value: None });
        }
        self.sources.declarations.push(entry);
        prologue
    }

    /// The policy holds for the rest of the top level, and a type wherever its variable is set.
    pub(super) fn declaim(&mut self, form: &Syntax, scope: Scope) {
        let imports = self.enter_declarations(std::slice::from_ref(form), scope, &[scope]);
        if !imports.is_empty() {
            let error = self.error(form, "cannot declaim the type of an imported variable");
            self.report(error.with_help("declaim it in the library that defines it"));
        }
    }

    pub(super) fn the(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [written, value] = operands else { return self.malformed(form, Core::The) };
        let (value, declared) = (self.expression(value, scope), self.parse_type(written, scope)?);
        let origin = self.origin(form);
        let check = TypeCheck { declared, subject: "the".into(), origin, is_trusted: false };
        Ok(self.checked(value, &check, origin))
    }

    pub(super) fn misplaced_declaration<T>(&self, form: &Syntax, core: Core) -> Fallible<T> {
        let help = match core {
            Core::Declare => {
                "it goes first in a procedure, `let` or `do`; at top level, write `declaim`"
            }
            _ => "it goes at top level; in a body, write `declare`",
        };
        Err(self.error(form, format!("misplaced `{}`", core.name())).with_help(help).into())
    }

    pub(super) fn is_notinline(&self, procedure: Binding) -> bool {
        self.inlining_of(procedure, self.policy) == Some(Inlining::NotInline)
    }

    /// What the declarations of a policy say about inlining a procedure.
    fn inlining_of(&self, procedure: Binding, policy: Option<Policy>) -> Option<Inlining> {
        let ids = successors(policy?.declarations, |&id| self.sources.declarations[id].outer);
        let mut entries = ids.flat_map(|id| self.declared.inlining[id].iter().rev());
        entries.find(|(named, _)| *named == procedure).map(|&(_, inlining)| inlining)
    }

    /// Notes that in the origin of a call of the procedure, or of its lambda expression.
    pub(super) fn note_inlining(&mut self, procedure: Binding, origin: Origin) {
        let inlining = self.inlining_of(procedure, self.sources.origins[origin].policy);
        if let Some(policy) = &mut self.sources.origins[origin].policy {
            policy.inlining = inlining;
        }
    }

    fn defines(&self, scope: Scope, name: &Syntax) -> bool {
        let entry = name.identifier().and_then(|name| self.environment.entry_in(scope, name));
        entry.is_some_and(|entry| entry.provenance == Provenance::Defined)
    }

    fn declare_type(
        &mut self,
        Typed { subject: Named { name, mut variable }, declared, is_trusted }: Typed,
        is_own: bool,
        prologue: &mut Vec<Statement>,
    ) -> TypeDeclaration {
        let origin = self.origin(&name);
        if !is_own {
            let outer =
                std::mem::replace(&mut variable, self.new_variable(name.to_string(), origin));
            self.demand(outer);
            self.declared.stands_in_for.insert(variable, outer);
            prologue.push(Statement::Bind(variable, Expr::variable(outer, origin)));
        }
        let spelling = declared.spelling.clone();
        let check = TypeCheck { declared, subject: name.to_string().into(), origin, is_trusted };
        self.declared.checks.entry(variable).or_default().push(check);
        TypeDeclaration { variable: name.to_string(), origin, spelling }
    }
}
