//! Scans a body or a top level for its definitions, expanding only as much as that takes.

use super::record::RecordProcedure;
use super::{Core, Expander, Fallible, OpenCoding};
use crate::environment::{Binding, Entry, Provenance, Scope};
use crate::hir::{Expr, ExprKind, Statement, VariableId};
use crate::policy::Policy;
use crate::source::Origin;
use crate::syntax::{Identifier, Syntax};

pub struct Body {
    pub scope: Scope,
    pub items: Vec<Item>,
    pub shadowed: Vec<Shadowed>,
    /// The `declare` forms that it starts with.
    declarations: Vec<Syntax>,
}

/// A top-level variable that takes over the name of an import.
pub struct Shadowed {
    pub name: Syntax,
    pub variable: VariableId,
    pub import: Binding,
}

/// A form whose expressions are still to be expanded.
pub enum Item {
    Expression(Syntax),
    Definition(VariableId, Value),
    /// A second definition of a variable, which assigns it.
    Redefinition(VariableId, Value),
    /// A top-level name can change its meaning; it has this one in the items that follow.
    Meaning(Identifier, Binding),
    Declaim(Syntax),
}

pub struct Value {
    /// The whole definition.
    pub form: Syntax,
    pub kind: ValueKind,
}

pub enum ValueKind {
    Expression(Syntax),
    Procedure {
        formals: Syntax,
        body: Vec<Syntax>,
    },
    Record(RecordProcedure),
    /// Its body is written once every method is known.
    Generic {
        arity: usize,
        origin: Origin,
    },
    Method {
        name: Syntax,
        parameters: Vec<Syntax>,
    },
    /// A fresh object, which tells apart the evaluations of a record type's definition.
    Token,
    Unspecified,
}

impl Expander<'_> {
    /// Expands the body of `form`. Definitions and expressions may come in any order.
    pub(super) fn body(&mut self, form: &Syntax, forms: &[Syntax], scope: Scope) -> Fallible<Expr> {
        Ok(self.body_and_policy(form, forms, scope)?.0)
    }

    /// Also gives the policy that the body's declarations make. They own the variables of `outer`.
    pub(super) fn body_and_policy(
        &mut self,
        form: &Syntax,
        forms: &[Syntax],
        outer: Scope,
    ) -> Fallible<(Expr, Option<Policy>)> {
        if forms.is_empty() && !self.is_in_dialect() {
            return self.fail(form, "the body of this form is empty");
        }
        let scope = self.environment.new_scope(outer);
        let body = self.scan(forms, scope);
        let (outer_policy, mut stand_ins) = (self.policy, Vec::new());
        if let Some(last) = body.declarations.last() {
            if body.items.is_empty() {
                return self.fail(last, "a body needs an expression after its declarations");
            }
            stand_ins = self.enter_declarations(&body.declarations, scope, &[scope, outer]);
        }
        let statements = body.items.iter().filter_map(|item| self.statement(item, scope)).collect();
        // A block of their own, since a procedure that the body defines may be moved to its start.
        stand_ins.push(Statement::Evaluate(self.block(form, statements)));
        let expr = self.block(form, stand_ins);
        Ok((expr, std::mem::replace(&mut self.policy, outer_policy)))
    }

    pub(super) fn scan(&mut self, forms: &[Syntax], scope: Scope) -> Body {
        let mut body =
            Body { scope, items: Vec::new(), shadowed: Vec::new(), declarations: Vec::new() };
        self.scan_forms(forms, &mut body);
        body
    }

    pub(super) fn statement(&mut self, item: &Item, scope: Scope) -> Option<Statement> {
        Some(match item {
            Item::Expression(form) => Statement::Evaluate(self.expression(form, scope)),
            Item::Definition(variable, value) => {
                Statement::Define(*variable, self.value(*variable, value, scope))
            }
            Item::Redefinition(variable, value) => {
                self.demand(*variable);
                assignment(*variable, self.value(*variable, value, scope))
            }
            Item::Meaning(identifier, binding) => {
                self.environment.define(scope, identifier.clone(), *binding);
                return None;
            }
            Item::Declaim(form) => {
                self.declaim(form, scope);
                return None;
            }
        })
    }

    fn value(&mut self, variable: VariableId, Value { form, kind }: &Value, scope: Scope) -> Expr {
        let value = self.nested(form, |this| match kind {
            ValueKind::Expression(init) => Ok(this.expression(init, scope)),
            ValueKind::Procedure { formals, body } => this.lambda(form, formals, body, scope),
            ValueKind::Record(procedure) => Ok(this.record_procedure(procedure)),
            &ValueKind::Generic { arity, origin } => {
                Ok(this.generated_procedure(arity, origin, |this, _| this.unspecified(form)))
            }
            ValueKind::Method { name, parameters } => {
                this.method(variable, form, name, parameters, scope)
            }
            ValueKind::Token => Ok(this.record_token(form)),
            ValueKind::Unspecified => Ok(this.unspecified(form)),
        });
        let value = value.unwrap_or_else(|| self.unspecified(form));
        self.named(variable, value)
    }

    fn scan_forms(&mut self, forms: &[Syntax], body: &mut Body) {
        for form in forms {
            self.nested(form, |this| this.scan_form(form, body));
        }
    }

    fn scan_form(&mut self, form: &Syntax, body: &mut Body) -> Fallible<()> {
        match self.environment.resolve_head(form, body.scope) {
            Some(Binding::Macro(id)) => {
                let expansion = self.expand_macro(id, form, body.scope)?;
                self.scan_forms(&[expansion], body);
            }
            Some(Binding::Core(core)) => match form.to_vec() {
                Some(parts) => self.scan_core(core, form, &parts[1..], body)?,
                None => self.malformed(form, core)?,
            },
            _ => body.items.push(Item::Expression(form.clone())),
        }
        Ok(())
    }

    fn scan_core(
        &mut self,
        core: Core,
        form: &Syntax,
        operands: &[Syntax],
        body: &mut Body,
    ) -> Fallible<()> {
        let is_top_level = self.environment.is_top_level(body.scope);
        match (core, operands) {
            (Core::Begin | Core::Include | Core::IncludeCi | Core::CondExpand, _) => {
                let forms = self.spliced_forms(core, operands)?;
                self.scan_forms(&forms, body);
                Ok(())
            }
            (Core::Define, [target, rest @ ..]) => self.scan_define(form, target, rest, body),
            (Core::DefineRecordType, _) => self.scan_record_type(form, operands, body),
            (Core::DefineGeneric, _) => self.scan_generic(form, operands, body),
            (Core::DefineMethod, _) => self.scan_method(form, operands, body),
            (Core::Declare, _) if !is_top_level && body.items.is_empty() => {
                body.declarations.push(form.clone());
                Ok(())
            }
            (Core::Declaim, _) if is_top_level => {
                body.items.push(Item::Declaim(form.clone()));
                Ok(())
            }
            (Core::DefineSyntax, [keyword, spec]) => {
                let binding = self.keyword_binding(spec, body.scope);
                self.declare(keyword, binding, body)
            }
            (Core::DefineOpenCoded, [name, spec]) => self.scan_open_coding(form, name, spec, body),
            (Core::Define | Core::DefineSyntax | Core::DefineOpenCoded, _) => {
                self.malformed(form, core)
            }
            _ => {
                body.items.push(Item::Expression(form.clone()));
                Ok(())
            }
        }
    }

    fn scan_define(
        &mut self,
        form: &Syntax,
        target: &Syntax,
        rest: &[Syntax],
        body: &mut Body,
    ) -> Fallible<()> {
        let (name, kind) = match (target.pair(), rest) {
            (Some((name, formals)), _) => {
                (name, ValueKind::Procedure { formals: formals.clone(), body: rest.to_vec() })
            }
            (None, [init]) => (target, ValueKind::Expression(init.clone())),
            (None, []) => (target, ValueKind::Unspecified),
            (None, _) => {
                self.declare(target, Binding::Faulty, body)?;
                return self.malformed(form, Core::Define);
            }
        };
        self.define_variable(name, Value { form: form.clone(), kind }, body)
    }

    fn scan_open_coding(
        &mut self,
        form: &Syntax,
        name: &Syntax,
        spec: &Syntax,
        body: &Body,
    ) -> Fallible<()> {
        let Some(variable) = self.own_variable(self.expect_identifier(name)?, body) else {
            return self.fail(name, format!("`{name}` must be defined before it is open-coded"));
        };
        let Some(Binding::Macro(id)) = self.transformer(spec, body.scope) else {
            return self.malformed(form, Core::DefineOpenCoded);
        };
        self.open_codings.insert(variable, OpenCoding::Rules(id));
        Ok(())
    }

    pub(super) fn define_variable(
        &mut self,
        name: &Syntax,
        value: Value,
        body: &mut Body,
    ) -> Fallible<()> {
        let identifier = self.expect_identifier(name)?;
        let is_top_level = self.environment.is_top_level(body.scope);
        let can_redefine = is_top_level || self.is_in_dialect();
        if can_redefine && let Some(variable) = self.own_variable(identifier, body) {
            self.open_codings.remove(&variable);
            body.items.push(Item::Redefinition(variable, value));
            return Ok(());
        }
        let variable = self.variable_named(name)?;
        if let Some(Entry { binding, .. }) = self.environment.entry_in(body.scope, identifier)
            && matches!(binding, Binding::Variable(_) | Binding::Primitive(_))
        {
            body.shadowed.push(Shadowed { name: name.clone(), variable, import: binding });
        }
        self.declare(name, Binding::Variable(variable), body)?;
        if is_top_level && let ValueKind::Record(procedure) = &value.kind {
            self.open_codings.insert(variable, OpenCoding::Record(procedure.clone()));
        }
        body.items.push(Item::Definition(variable, value));
        Ok(())
    }

    /// Binds a name in a body, where it must be new, or at top level, where it need not be.
    pub(super) fn declare(
        &mut self,
        name: &Syntax,
        binding: Binding,
        body: &mut Body,
    ) -> Fallible<()> {
        if !self.environment.is_top_level(body.scope) {
            return self.bind_once(name, binding, body.scope);
        }
        let identifier = self.expect_identifier(name)?;
        self.environment.define(body.scope, identifier.clone(), binding);
        body.items.push(Item::Meaning(identifier.clone(), binding));
        Ok(())
    }

    pub(super) fn own_variable(&self, identifier: &Identifier, body: &Body) -> Option<VariableId> {
        match self.environment.entry_in(body.scope, identifier)? {
            Entry { binding: Binding::Variable(it), provenance: Provenance::Defined } => Some(it),
            _ => None,
        }
    }
}

pub fn assignment(variable: VariableId, value: Expr) -> Statement {
    let origin = value.origin;
    Statement::Evaluate(Expr::new(ExprKind::Assign(variable, Box::new(value)), origin))
}
