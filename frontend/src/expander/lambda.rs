//! The forms that bind variables: `lambda`, `case-lambda`, `letrec`, and a `lambda` called at once.

use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Scope};
use crate::hir::{Clause, Expr, ExprKind, Lambda, Statement, VariableId};
use crate::policy::Policy;
use crate::source::Origin;
use crate::syntax::{Identifier, Syntax};

impl Expander<'_> {
    pub(super) fn lambda(
        &mut self,
        form: &Syntax,
        formals: &Syntax,
        body: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let (clause, policy) = self.clause(form, formals, body, scope)?;
        let origin = self.origin(form);
        self.sources.origins[origin].policy = policy;
        Ok(procedure(vec![clause], origin))
    }

    pub(super) fn case_lambda(
        &mut self,
        form: &Syntax,
        written_clauses: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let mut clauses = Vec::new();
        for clause in written_clauses {
            let parts = clause.to_vec().unwrap_or_default();
            let [formals, body @ ..] = parts.as_slice() else {
                return self.malformed(clause, Core::CaseLambda);
            };
            clauses.push(self.clause(clause, formals, body, scope)?.0);
        }
        Ok(procedure(clauses, self.origin(form)))
    }

    fn clause(
        &mut self,
        form: &Syntax,
        formals: &Syntax,
        body: &[Syntax],
        scope: Scope,
    ) -> Fallible<(Clause, Option<Policy>)> {
        let inner = self.environment.new_scope(scope);
        let required = formals.elements().map(|formal| self.bind_variable(formal, inner));
        let required = required.collect::<Fallible<_>>()?;
        let rest = (!formals.is_list()).then(|| self.bind_variable(formals.end(), inner));
        let rest = rest.transpose()?;
        let (body, policy) = self.body_and_policy(form, body, inner)?;
        Ok((Clause { required, rest, body }, policy))
    }

    /// Makes a block of `((lambda (variable ...) body ...) operand ...)`, if `form` is that.
    pub(super) fn direct_application(
        &mut self,
        form: &Syntax,
        operator: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Option<Expr>> {
        if self.environment.resolve_head(operator, scope) != Some(Binding::Core(Core::Lambda)) {
            return Ok(None);
        }
        let parts = operator.to_vec().unwrap_or_default();
        let [_, formals, body @ ..] = parts.as_slice() else { return Ok(None) };
        if !formals.is_list() || formals.pair_count() != operands.len() {
            return Ok(None);
        }
        let values = self.expressions(operands, scope);
        let (Clause { required, body, .. }, _) = self.clause(operator, formals, body, scope)?;
        let mut statements = self.parallel_bindings(required, values);
        statements.push(Statement::Evaluate(body));
        Ok(Some(self.block(form, statements)))
    }

    /// An assigned variable is bound after all the values are known, since re-entering a later
    /// operand's continuation must give it a fresh location.
    fn parallel_bindings(
        &mut self,
        variables: Vec<VariableId>,
        values: Vec<Expr>,
    ) -> Vec<Statement> {
        let is_simple = |value: &Expr| {
            matches!(
                value.kind,
                ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Lambda(_)
            )
        };
        let last_to_capture = values.iter().rposition(|value| !is_simple(value)).unwrap_or(0);
        let (mut statements, mut delayed) = (Vec::new(), Vec::new());
        for (index, (variable, value)) in variables.into_iter().zip(values).enumerate() {
            let value = self.named(variable, value);
            if index < last_to_capture && self.assigned.contains(&variable) {
                let temporary = self.tables.variables.push(self.tables.variables[variable].clone());
                let reference = Expr::variable(temporary, value.origin);
                statements.push(Statement::Bind(temporary, value));
                delayed.push(Statement::Bind(variable, reference));
            } else {
                statements.push(Statement::Bind(variable, value));
            }
        }
        statements.append(&mut delayed);
        statements
    }

    pub(super) fn letrec(
        &mut self,
        core: Core,
        form: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let [bindings, body @ ..] = operands else { return self.malformed(form, core) };
        let bindings = self.binding_pairs(bindings, core)?;
        let inner = self.environment.new_scope(scope);
        let variables = bindings.iter().map(|(name, _)| self.bind_variable(name, inner));
        let variables = variables.collect::<Fallible<Vec<_>>>()?;
        let mut statements = Vec::new();
        for (variable, (_, init)) in variables.into_iter().zip(&bindings) {
            let value = self.expression(init, inner);
            statements.push(Statement::Define(variable, self.named(variable, value)));
        }
        statements.push(Statement::Evaluate(self.body(form, body, inner)?));
        Ok(self.block(form, statements))
    }

    /// Takes apart `((name form) ...)`.
    pub(super) fn binding_pairs(
        &self,
        bindings: &Syntax,
        core: Core,
    ) -> Fallible<Vec<(Syntax, Syntax)>> {
        if !bindings.is_list() {
            return self.malformed(bindings, core);
        }
        let pair = |binding: &Syntax| match binding.to_vec().as_deref() {
            Some([name, form]) => Ok((name.clone(), form.clone())),
            _ => self.malformed(binding, core),
        };
        bindings.elements().map(pair).collect()
    }

    fn bind_variable(&mut self, name: &Syntax, scope: Scope) -> Fallible<VariableId> {
        let variable = self.variable_named(name)?;
        self.bind_once(name, Binding::Variable(variable), scope)?;
        Ok(variable)
    }

    pub(super) fn variable_named(&mut self, name: &Syntax) -> Fallible<VariableId> {
        let origin = self.origin(name);
        Ok(self.new_variable(self.expect_identifier(name)?.name.clone(), origin))
    }

    pub(super) fn bind_once(
        &mut self,
        name: &Syntax,
        binding: Binding,
        scope: Scope,
    ) -> Fallible<()> {
        let identifier = self.expect_identifier(name)?;
        if self.environment.entry_in(scope, identifier).is_some() {
            return self.fail(name, format!("`{name}` is bound twice in the same scope"));
        }
        self.environment.define(scope, identifier.clone(), binding);
        Ok(())
    }

    pub fn expect_identifier<'s>(&self, form: &'s Syntax) -> Fallible<&'s Identifier> {
        match form.identifier() {
            Some(identifier) => Ok(identifier),
            None => self.fail(form, format!("expected a name, but found {form}")),
        }
    }

    /// Names a lambda after its variable, unless that is a temporary of the standard library.
    pub(super) fn named(&mut self, variable: VariableId, mut value: Expr) -> Expr {
        if let ExprKind::Lambda(_) = value.kind {
            self.note_inlining(Binding::Variable(variable), value.origin);
        }
        let is_builtin =
            |origin| self.sources.files[self.sources.origins[origin].span.file].is_builtin;
        let variable = &self.tables.variables[variable];
        if let ExprKind::Lambda(lambda) = &mut value.kind
            && (is_builtin(value.origin) || !is_builtin(variable.origin))
        {
            lambda.name = Some(variable.name.clone());
        }
        value
    }

    /// A procedure of `count` parameters, whose body `build` makes from references to them.
    pub(super) fn generated_procedure(
        &mut self,
        count: usize,
        origin: Origin,
        build: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let required: Vec<_> = (0..count).map(|_| self.new_variable("operand", origin)).collect();
        let operands = required.iter().map(|&it| Expr::variable(it, origin));
        let body = build(self, operands.collect());
        procedure(vec![Clause { required, rest: None, body }], origin)
    }
}

fn procedure(clauses: Vec<Clause>, origin: Origin) -> Expr {
    Expr::new(ExprKind::Lambda(Box::new(Lambda { name: None, clauses })), origin)
}
