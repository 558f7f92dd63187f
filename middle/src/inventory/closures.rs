//! What closure conversion decides for the user's lambda expressions.

use crate::context::Context;
use crate::flow::Types;
use crate::lower::closures::{self, Environment};
use crate::tree::shake;
use vivace_frontend::hir::{Program, VariableId};
use vivace_frontend::source::Span;

/// Of one copy of a lambda expression.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conversion {
    pub span: Span,
    pub form: Form,
    /// The free variables, and whether each is assigned, and so shared through a cell.
    pub variables: Vec<(String, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Static,
    /// Its callers pass the variables as arguments.
    Lifted,
    Closure,
}

/// Decides as lowering will, and leaves the program as it was.
pub fn conversions(program: &mut Program, types: &Types, cx: &Context) -> Vec<Conversion> {
    let original = program.statements.clone();
    let census = shake::run(program, cx.sources);
    let shaken = std::mem::replace(&mut program.statements, original);
    let closures = closures::analyze(&shaken, &census, types, cx);
    let describe = |&variable: &VariableId| {
        (program.tables.variables[variable].name.to_string(), census.usage[variable].is_assigned)
    };
    let lambdas = closures.lambdas.values().filter_map(|lambda| {
        let (form, variables) = match &lambda.environment {
            Environment::Static => (Form::Static, &[][..]),
            Environment::Lifted(variables) => (Form::Lifted, variables.as_slice()),
            Environment::Closure(variables) => (Form::Closure, variables.as_slice()),
        };
        let span = cx.sources.written_span(lambda.expr.origin)?;
        Some(Conversion { span, form, variables: variables.iter().map(describe).collect() })
    });
    let mut all: Vec<_> = lambdas.collect();
    all.sort();
    all.dedup();
    all
}
