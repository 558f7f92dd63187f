//! `(%libraries)`, which hands the exports of libraries to `eval`, macros included.
//!
//! Its value is a vector `#(libraries bindings fetch)`. Each library is `(name export ...)`, and an
//! export is `(symbol . number)`. The number indexes the vector `bindings`, which holds:
//!
//! - `(core name)` for the expander's own syntax;
//! - `(macro rules (symbol . number) ...)`, with the bindings of the identifiers in its rules;
//! - `(value)` for a variable whose value `(fetch number)` gives;
//! - `(variable)` for the same, if the value can change.

use super::quote::quote;
use super::{Expander, Fallible};
use crate::environment::Binding;
use crate::hir::{Constant, ConstantId, Expr, ExprKind, Operation, Primitive};
use crate::macros::MacroId;
use crate::syntax::{Identifier, Syntax};
use indexmap::{IndexMap, IndexSet};
use std::rc::Rc;

impl Expander<'_> {
    pub(super) fn reflect_libraries(&mut self, form: &Syntax) -> Fallible<Expr> {
        let mut numbered = IndexSet::new();
        let mut libraries = Vec::new();
        for (name, library) in self.libraries_for_eval() {
            let mut description = vec![self.describe_library_name(name.parts())];
            for (name, &binding) in &library.exports {
                description.extend(self.describe_name(name.clone(), binding, &mut numbered));
            }
            libraries.push(self.tables.constants.add_list(&description));
        }

        // Describing a macro numbers more bindings.
        let (mut bindings, mut values) = (Vec::new(), Vec::new());
        while let Some(&binding) = numbered.get_index(bindings.len()) {
            if !matches!(binding, Binding::Core(_) | Binding::Macro(_)) {
                values.push((bindings.len(), self.value_of(binding, form)?));
            }
            bindings.push(self.describe_binding(binding, &mut numbered));
        }

        let origin = self.origin(form);
        let libraries = self.tables.constants.add_list(&libraries);
        let parts = vec![
            Expr::new(ExprKind::Constant(libraries), origin),
            self.constant(Constant::Vector(bindings), origin),
            self.generated_procedure(1, origin, |this, number| {
                this.select_value(&number[0], &values)
            }),
        ];
        Ok(Expr::operation(Primitive::Vector, parts, origin))
    }

    fn describe_library_name(&mut self, parts: &[String]) -> ConstantId {
        let constants = &mut self.tables.constants;
        let describe = |part: &String| match part.parse() {
            Ok(number) => constants.add(Constant::Integer(number)),
            Err(_) => constants.add(Constant::Symbol(part.as_str().into())),
        };
        let parts: Vec<_> = parts.iter().map(describe).collect();
        constants.add_list(&parts)
    }

    /// Gives nothing for a class, or a primitive, that cannot be a value.
    fn describe_name(
        &mut self,
        name: Rc<str>,
        binding: Binding,
        numbered: &mut IndexSet<Binding>,
    ) -> Option<ConstantId> {
        match binding {
            Binding::Primitive(Operation::Primitive(it)) if it.signature().is_variadic => {
                return None;
            }
            Binding::Class(_) => return None,
            _ => {}
        }
        let constants = &mut self.tables.constants;
        let name = constants.add(Constant::Symbol(name));
        let number = constants.add(Constant::Integer(numbered.insert_full(binding).0.into()));
        Some(constants.add(Constant::Pair(name, number)))
    }

    fn describe_binding(
        &mut self,
        binding: Binding,
        numbered: &mut IndexSet<Binding>,
    ) -> ConstantId {
        let (kind, mut parts) = match binding {
            Binding::Core(core) => {
                ("core", vec![self.tables.constants.add(Constant::Symbol(core.name().into()))])
            }
            Binding::Macro(id) => ("macro", self.describe_macro(id, numbered)),
            Binding::Variable(variable) if self.assigned.contains(&variable) => {
                ("variable", vec![])
            }
            _ => ("value", vec![]),
        };
        parts.insert(0, self.tables.constants.add(Constant::Symbol(kind.into())));
        self.tables.constants.add_list(&parts)
    }

    fn describe_macro(&mut self, id: MacroId, numbered: &mut IndexSet<Binding>) -> Vec<ConstantId> {
        // Rules that a macro wrote may hold different identifiers with one spelling.
        let mut symbols: IndexMap<Identifier, Rc<str>> = IndexMap::new();
        let mut spell = |identifier: &Identifier| {
            let symbol = match symbols.keys().any(|other| other.name == identifier.name) {
                true => format!("{}.{}", identifier.name, symbols.len()).into(),
                false => identifier.name.clone(),
            };
            symbols.entry(identifier.clone()).or_insert(symbol).clone()
        };
        let mut parts =
            vec![quote(&self.macros[id].source, &mut self.tables.constants, &mut spell)];
        for (identifier, symbol) in symbols {
            if let Some(binding) = self.environment.resolve(&identifier, self.macros[id].scope) {
                parts.extend(self.describe_name(symbol, binding, numbered));
            }
        }
        parts
    }

    /// A binary search for the value that has the given number.
    fn select_value(&mut self, number: &Expr, values: &[(usize, Expr)]) -> Expr {
        if let [(_, only)] = values {
            return only.clone();
        }
        let origin = number.origin;
        let (low, high) = values.split_at(values.len() / 2);
        let operands =
            vec![number.clone(), self.constant(Constant::Integer(high[0].0.into()), origin)];
        let is_low = Expr::operation(Primitive::FxLess, operands, origin);
        Expr::conditional(is_low, self.select_value(number, low), self.select_value(number, high))
    }
}
