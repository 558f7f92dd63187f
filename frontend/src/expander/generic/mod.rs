//! `define-generic`, `define-method` and `next-method`.
//!
//! A method is an ordinary top-level procedure with no name of its own. Any library can add one, so
//! a generic procedure gets its body, and its calls their tests, once the whole program is expanded.

mod classes;
mod dispatch;
mod selection;

pub use classes::BUILT_IN_CLASSES;

use super::body::{Body, Item, Value, ValueKind};
use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Scope};
use crate::hir::traversal::take;
use crate::hir::{Expr, ExprKind, Statement, VariableId};
use crate::source::Origin;
use crate::syntax::Syntax;
use classes::Class;
use indexmap::IndexMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Generics {
    all: IndexMap<VariableId, Generic>,
    /// The method whose body is being expanded.
    current: Option<MethodBody>,
}

struct Generic {
    name: Rc<str>,
    arity: usize,
    /// Of the lambda expression that waits for its body, and of nothing else.
    origin: Origin,
    methods: IndexMap<VariableId, Method>,
}

struct Method {
    /// `(name parameter ...)`.
    header: Syntax,
    classes: Vec<Class>,
    /// What `next-method` calls until the next method is known, and where it first does.
    next: Option<(VariableId, Syntax)>,
}

struct MethodBody {
    arguments: Vec<VariableId>,
    next: Option<(VariableId, Syntax)>,
}

impl Expander<'_> {
    pub(super) fn scan_generic(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
        body: &mut Body,
    ) -> Fallible<()> {
        let (name, parameters) = self.header(Core::DefineGeneric, form, operands, body)?;
        if operands.len() > 1 || parameters.iter().any(|it| it.identifier().is_none()) {
            return self.malformed(form, Core::DefineGeneric);
        }
        let identifier = self.expect_identifier(&name)?;
        if self.own_variable(identifier, body).is_some() {
            return self.fail(&name, format!("`{name}` is already defined"));
        }
        let (arity, origin) = (parameters.len(), self.origin(form));
        let kind = ValueKind::Generic { arity, origin };
        self.define_variable(&name, Value { form: form.clone(), kind }, body)?;
        let variable = self.own_variable(identifier, body).expect("it has just been defined");
        let generic =
            Generic { name: identifier.name.clone(), arity, origin, methods: IndexMap::new() };
        self.generics.all.insert(variable, generic);
        Ok(())
    }

    pub(super) fn scan_method(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
        body: &mut Body,
    ) -> Fallible<()> {
        let (name, parameters) = self.header(Core::DefineMethod, form, operands, body)?;
        let variable = self.variable_named(&name)?;
        let kind = ValueKind::Method { name, parameters };
        body.items.push(Item::Definition(variable, Value { form: form.clone(), kind }));
        Ok(())
    }

    /// Takes apart the `(name parameter ...)` that both definitions start with.
    fn header(
        &self,
        core: Core,
        form: &Syntax,
        operands: &[Syntax],
        body: &Body,
    ) -> Fallible<(Syntax, Vec<Syntax>)> {
        if !self.environment.is_top_level(body.scope) {
            return self.fail(form, format!("`{}` belongs at top level", core.name()));
        }
        match operands.first().and_then(Syntax::to_vec).as_deref() {
            Some([name, parameters @ ..]) => Ok((name.clone(), parameters.to_vec())),
            _ => self.malformed(form, core),
        }
    }

    /// The procedure that `variable` is defined as by the `define-method` in `form`.
    pub(super) fn method(
        &mut self,
        variable: VariableId,
        form: &Syntax,
        name: &Syntax,
        parameters: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let parts = form.to_vec().unwrap_or_default();
        let (header, body) = (parts[1].clone(), &parts[2..]);
        let generic = self.generic_named(name, scope)?;
        let arity = self.generics.all[&generic].arity;
        if parameters.len() != arity {
            let (plural, count) = (if arity == 1 { "" } else { "s" }, parameters.len());
            let message =
                format!("`{name}` takes {arity} argument{plural}, but this method has {count}");
            return self.fail(&header, message);
        }
        let parameters = parameters.iter().map(|parameter| self.specialized(parameter, scope));
        let (names, classes): (Vec<_>, Vec<_>) = parameters.collect::<Fallible<_>>()?;

        // `next-method` passes on the arguments, whatever the body does to its parameters.
        let arguments = names.iter().map(|name| self.variable_named(name));
        let arguments = arguments.collect::<Fallible<_>>()?;
        self.generics.current = Some(MethodBody { arguments, next: None });
        let formals = Syntax::proper_list(names, header.place());
        let procedure = self.lambda(form, &formals, body, scope);
        let MethodBody { arguments, next } =
            self.generics.current.take().expect("it was set above");
        let mut procedure = procedure?;
        if next.is_some() {
            self.receive_in(arguments, &mut procedure);
        }
        self.generics.all[&generic].methods.insert(variable, Method { header, classes, next });
        Ok(procedure)
    }

    pub(super) fn next_method(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
        scope: Scope,
    ) -> Fallible<Expr> {
        let (origin, mut operands) = (self.origin(form), self.expressions(operands, scope));
        let fresh = self.new_variable(Core::NextMethod.name(), origin);
        let Some(MethodBody { arguments, next }) = &mut self.generics.current else {
            return self.fail(form, "`next-method` belongs in the body of a method");
        };
        if operands.is_empty() {
            operands = arguments.iter().map(|&it| Expr::variable(it, origin)).collect();
        } else if operands.len() != arguments.len() {
            return self.fail(form, "`next-method` takes no operands, or one for each parameter");
        }
        Ok(Expr::call(next.get_or_insert((fresh, form.clone())).0, operands, origin))
    }

    fn generic_named(&self, name: &Syntax, scope: Scope) -> Fallible<VariableId> {
        match self.environment.resolve(self.expect_identifier(name)?, scope) {
            Some(Binding::Variable(it)) if self.generics.all.contains_key(&it) => Ok(it),
            _ => {
                let error = self.error(name, format!("`{name}` is not a generic procedure"));
                Err(error.with_help(format!("add (define-generic ({name} parameter ...))")).into())
            }
        }
    }

    /// Takes apart `name` or `(name class)`.
    fn specialized(&self, parameter: &Syntax, scope: Scope) -> Fallible<(Syntax, Class)> {
        match parameter.to_vec().as_deref() {
            None => Ok((parameter.clone(), Class::ANY)),
            Some([name, class]) => Ok((name.clone(), self.class_named(class, scope)?)),
            Some(_) => self.malformed(parameter, Core::DefineMethod),
        }
    }

    /// Makes `arguments` the parameters of a procedure, and binds its own to them.
    fn receive_in(&mut self, arguments: Vec<VariableId>, procedure: &mut Expr) {
        let ExprKind::Lambda(lambda) = &mut procedure.kind else { unreachable!("it is a method") };
        let clause = &mut lambda.clauses[0];
        let parameters = std::mem::replace(&mut clause.required, arguments);
        let bind = |(parameter, &argument): (VariableId, &VariableId)| {
            let origin = self.tables.variables[argument].origin;
            Statement::Bind(parameter, Expr::variable(argument, origin))
        };
        let bindings = parameters.into_iter().zip(&clause.required).map(bind).collect();
        clause.body.kind = ExprKind::Block(bindings, Box::new(take(&mut clause.body)));
    }
}
