//! The top levels of all libraries and of the program, gathered into one list of statements.
//!
//! A definition of the standard library is expanded only once something refers to it. The user's
//! code is expanded whole, and may treat its top level as a REPL would: redefine a name, or use an
//! import and then define the same name.

use super::Expander;
use super::body::{Body, Item, Shadowed, Value, ValueKind, assignment};
use crate::environment::{Binding, Scope};
use crate::hir::{Expr, ExprKind, Statement, VariableId};
use crate::policy::Policy;
use crate::syntax::{Identifier, Syntax};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, VecDeque};

#[derive(Default)]
pub struct TopLevel {
    /// The standard library, in order. The slot of a definition is empty until it is demanded.
    slots: Vec<Option<Statement>>,
    user_statements: Vec<Statement>,
    deferred: FxHashMap<VariableId, Deferred>,
    demanded: Vec<Deferred>,
    /// The variables that the statement being expanded refers to.
    references: Vec<VariableId>,
    /// The implicit imports that the program has turned out to assign.
    assigned_imports: IndexMap<Identifier, (Syntax, Binding)>,
    /// Calls may have been open-coded to a variable that has turned out to be assigned.
    is_stale: bool,
}

struct Deferred {
    slot: usize,
    item: Item,
    scope: Scope,
}

struct Expanded {
    statement: Statement,
    references: Vec<VariableId>,
}

impl TopLevel {
    pub fn take_statements(&mut self) -> impl Iterator<Item = Statement> {
        self.slots.drain(..).flatten().chain(self.user_statements.drain(..))
    }
}

impl Expander<'_> {
    pub fn add_standard_top_level(&mut self, forms: &[Syntax], scope: Scope) {
        for item in self.scan(forms, scope).items {
            let slot = self.top_level.slots.len();
            match item {
                Item::Meaning(..) => continue,
                Item::Definition(variable, _) => {
                    self.top_level.deferred.insert(variable, Deferred { slot, item, scope });
                }
                _ => self.top_level.demanded.push(Deferred { slot, item, scope }),
            }
            self.top_level.slots.push(None);
        }
    }

    /// Notes a reference to a variable, so that its definition will be part of the program.
    pub fn demand(&mut self, variable: VariableId) {
        self.top_level.references.push(variable);
        self.top_level.demanded.extend(self.top_level.deferred.remove(&variable));
    }

    pub fn demand_everything(&mut self) {
        let TopLevel { deferred, demanded, .. } = &mut self.top_level;
        demanded.extend(deferred.drain().map(|(_, definition)| definition));
    }

    pub fn expand_demanded(&mut self) {
        while let Some(Deferred { slot, item, scope }) = self.top_level.demanded.pop() {
            self.top_level.slots[slot] = self.statement(&item, scope);
        }
    }

    pub fn add_user_top_level(&mut self, forms: &[Syntax], scope: Scope) {
        let outer = self.policy.replace(Policy::default());
        let body = self.scan(forms, scope);
        let mut copies = Vec::new();
        let expanded = loop {
            self.top_level.is_stale = false;
            let expanded = self.expand_items(&body);
            self.policy = Some(Policy::default());
            if !self.top_level.is_stale {
                break expanded;
            }
            copies.extend(self.shadow_assigned_imports(scope));
        };

        // A variable that may be read before its definition starts with the import's value.
        let early = read_before_definition(&expanded);
        copies.extend(body.shadowed.into_iter().filter(|it| early.contains(&it.variable)));
        let copied: FxHashSet<_> = copies.iter().map(|copy| copy.variable).collect();
        for Shadowed { name, variable, import } in copies {
            let value = self.value_of(import, &name);
            let definition = self.recover(value).map(|value| Statement::Define(variable, value));
            self.top_level.user_statements.extend(definition);
        }
        for Expanded { statement, .. } in expanded {
            self.top_level.user_statements.push(match statement {
                Statement::Define(variable, value) if copied.contains(&variable) => {
                    assignment(variable, value)
                }
                other => other,
            });
        }
        self.policy = outer;
    }

    pub(super) fn enforce_user_declarations(&mut self) {
        let mut statements = std::mem::take(&mut self.top_level.user_statements);
        self.enforce_declarations(&mut statements);
        self.top_level.user_statements = statements;
    }

    pub(super) fn note_assignment(&mut self, variable: VariableId) {
        self.assigned.insert(variable);
        self.top_level.is_stale |= self.open_codings.remove(&variable).is_some();
    }

    pub(super) fn note_assigned_import(&mut self, name: &Syntax, import: Binding) {
        let identifier = Identifier::plain(name.name().unwrap_or_default());
        self.top_level.assigned_imports.insert(identifier, (name.clone(), import));
        self.top_level.is_stale = true;
    }

    pub fn user_statements(&mut self) -> &mut Vec<Statement> {
        &mut self.top_level.user_statements
    }

    /// Calls `procedure` with the value of the user's last statement, if that has one.
    pub fn pass_last_value_to(&mut self, procedure: VariableId) {
        let statements = &mut self.top_level.user_statements;
        let is_expression = |last: &mut Statement| matches!(last, Statement::Evaluate(_));
        let Some(Statement::Evaluate(last)) = statements.pop_if(is_expression) else { return };
        let origin = self.wrappers.origin;
        let operator = Box::new(Expr::new(ExprKind::Variable(procedure), origin));
        statements
            .push(Statement::Evaluate(Expr::new(ExprKind::Call(operator, vec![last]), origin)));
        self.demand(procedure);
    }

    fn expand_items(&mut self, body: &Body) -> Vec<Expanded> {
        let mut unused = FxHashMap::default();
        let mut pending = VecDeque::new();
        for (index, item) in body.items.iter().enumerate() {
            match item {
                Item::Definition(variable, value) if self.is_expanded_on_demand(value) => {
                    unused.insert(*variable, index);
                }
                _ => pending.push_back(index),
            }
        }
        let mut expanded = BTreeMap::new();
        while let Some(index) = pending.pop_front() {
            self.top_level.references.clear();
            let Some(statement) = self.statement(&body.items[index], body.scope) else { continue };
            let references = self.top_level.references.clone();
            pending.extend(references.iter().filter_map(|variable| unused.remove(variable)));
            expanded.insert(index, Expanded { statement, references });
        }
        expanded.into_values().collect()
    }

    /// Whether it is a procedure that a program in a dialect has from some other file.
    fn is_expanded_on_demand(&self, Value { form, kind }: &Value) -> bool {
        let is_included = || self.loader.inclusion_chain(form.span().file).count() > 1;
        self.is_in_dialect()
            && matches!(kind, ValueKind::Procedure { .. })
            && (self.is_builtin(form) || is_included())
    }

    /// Gives the program a variable of its own for each import that it assigns.
    fn shadow_assigned_imports(&mut self, scope: Scope) -> Vec<Shadowed> {
        let imports = std::mem::take(&mut self.top_level.assigned_imports);
        let shadow = |(identifier, (name, import)): (Identifier, (Syntax, Binding))| {
            let origin = self.origin(&name);
            let variable = self.new_variable(identifier.name.clone(), origin);
            self.environment.define(scope, identifier, Binding::Variable(variable));
            Shadowed { name, variable, import }
        };
        imports.into_iter().map(shadow).collect()
    }
}

/// The variables that code which runs before their definition can reach.
fn read_before_definition(statements: &[Expanded]) -> FxHashSet<VariableId> {
    let (mut reached, mut early) = (FxHashSet::default(), FxHashSet::default());
    let mut uncalled: FxHashMap<VariableId, &[VariableId]> = FxHashMap::default();
    for Expanded { statement, references } in statements {
        if let Statement::Define(variable, value) = statement
            && matches!(value.kind, ExprKind::Lambda(_))
            && !reached.contains(variable)
        {
            uncalled.insert(*variable, references);
            continue;
        }
        let mut pending = references.clone();
        while let Some(variable) = pending.pop() {
            reached.insert(variable);
            pending.extend(uncalled.remove(&variable).unwrap_or_default());
        }
        if let Statement::Define(variable, _) = statement
            && reached.contains(variable)
        {
            early.insert(*variable);
        }
    }
    early
}
