//! `(vivace primitives)`: its exports, and the procedures that wrap primitives.

use super::generic::BUILT_IN_CLASSES;
use super::{Core, Expander, Fallible};
use crate::environment::Binding;
use crate::hir::{Expr, Kinds, Operation, Primitive, Statement, VariableId};
use crate::source::{Origin, OriginData, SourceFile, SourceMap, Span};
use crate::syntax::Syntax;
use indexmap::IndexMap;

pub fn primitive_exports() -> impl Iterator<Item = (&'static str, Binding)> {
    let syntax = Core::ALL.iter().map(|&core| (core.name(), Binding::Core(core)));
    let classes = BUILT_IN_CLASSES.iter().map(|&(name, kinds)| (name, Binding::Class(kinds)));
    let primitives = operations().map(|(name, operation)| (name, Binding::Primitive(operation)));
    primitives.chain(syntax).chain(classes)
}

fn operations() -> impl Iterator<Item = (&'static str, Operation)> {
    let primitives =
        Primitive::ALL.iter().map(|&it| (it.signature().name, Operation::Primitive(it)));
    primitives.chain(Kinds::PREDICATES.iter().map(|&(name, kinds)| (name, Operation::Is(kinds))))
}

pub fn accepts(operation: Operation, count: usize) -> bool {
    match operation {
        Operation::Primitive(primitive) => primitive.signature().accepts(count),
        _ => count == 1,
    }
}

/// One procedure for each primitive that is used as a value.
pub struct Wrappers {
    /// In no file of the user's, so that a failure is reported at the call.
    pub origin: Origin,
    definitions: IndexMap<Operation, (VariableId, Expr)>,
}

impl Wrappers {
    pub fn new(sources: &mut SourceMap) -> Self {
        let file = SourceFile::new("vivace/primitives".into(), String::new(), true);
        let span = Span { file: sources.files.push(file), start: 0, end: 0 };
        let origin = sources.origins.push(OriginData::new(span, None, None));
        Self { origin, definitions: IndexMap::new() }
    }

    pub fn take_statements(&mut self) -> impl Iterator<Item = Statement> {
        self.definitions.drain(..).map(|(_, (variable, value))| Statement::Define(variable, value))
    }
}

impl Expander<'_> {
    /// The variable that holds `operation` as a procedure, for the reference `form`.
    pub(super) fn wrapper(&mut self, operation: Operation, form: &Syntax) -> Fallible<VariableId> {
        if let Some(&(variable, _)) = self.wrappers.definitions.get(&operation) {
            return Ok(variable);
        }
        let count = match operation {
            Operation::Primitive(primitive) if primitive.signature().is_variadic => {
                return self
                    .fail(form, format!("`{form}` can only be called, not used as a value"));
            }
            Operation::Primitive(primitive) => primitive.signature().operands.len(),
            _ => 1,
        };
        let (name, _) = operations().find(|&(_, it)| it == operation).expect("it was imported");
        let origin = self.wrappers.origin;
        let variable = self.new_variable(name, origin);
        let procedure = self.generated_procedure(count, origin, |_, operands| {
            Expr::operation(operation, operands, origin)
        });
        let procedure = self.named(variable, procedure);
        self.wrappers.definitions.insert(operation, (variable, procedure));
        Ok(variable)
    }
}
