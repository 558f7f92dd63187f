//! `define-record-type`, which defines ordinary procedures over the record operations.
//!
//! A definition inside a body makes a new type each time it is evaluated. Its records hold a token
//! in an extra field, and its procedures compare that with the token of their own evaluation.
//!
//! As in SRFI 131, a type may have a parent. It then starts with the parent's fields and tokens.

mod procedures;

pub use procedures::RecordProcedure;

use super::body::{Body, Item, Value, ValueKind};
use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Scope};
use crate::hir::{RecordField, RecordId, RecordType, VariableId};
use crate::syntax::{Identifier, Syntax};
use cranelift_entity::SecondaryMap;
use procedures::Role;
use std::rc::Rc;

pub type Layouts = SecondaryMap<RecordId, Layout>;

#[derive(Clone, Default)]
pub struct Layout {
    pub parent: Option<RecordId>,
    slots: Vec<Slot>,
    inherited_count: usize,
}

#[derive(Clone)]
enum Slot {
    Field(Identifier),
    Token(VariableId),
}

impl Layout {
    /// The index and name of each field, inherited ones first.
    fn fields(&self) -> impl Iterator<Item = (usize, &Identifier)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match slot {
            Slot::Field(name) => Some((index, name)),
            Slot::Token(_) => None,
        })
    }

    /// A field hides an inherited one, which is known by its spelling alone.
    fn field_named(&self, wanted: &Identifier) -> Option<usize> {
        let matches = |&(index, name): &(usize, &Identifier)| {
            name == wanted || (index < self.inherited_count && name.name == wanted.name)
        };
        self.fields().filter(matches).last().map(|(index, _)| index)
    }
}

struct FieldSpec {
    name: Syntax,
    accessor: Option<Syntax>,
    modifier: Option<Syntax>,
}

impl FieldSpec {
    fn describe(&self) -> RecordField {
        let spelling = |name: &Syntax| Rc::from(name.to_string());
        RecordField {
            accessor: spelling(self.accessor.as_ref().unwrap_or(&self.name)),
            modifier: self.modifier.as_ref().map(spelling),
        }
    }
}

impl Expander<'_> {
    pub(super) fn scan_record_type(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
        body: &mut Body,
    ) -> Fallible<()> {
        let [type_spec, constructor, predicate, fields @ ..] = operands else {
            return self.malformed(form, Core::DefineRecordType);
        };
        let (type_name, parent) = match type_spec.to_vec().as_deref() {
            Some([name, parent]) => (&name.clone(), Some(self.parent_type(parent, body.scope)?)),
            _ => (type_spec, None),
        };
        let name = self.expect_identifier(type_name)?.name.clone();
        let specs = self.field_specs(fields)?;
        let (mut fields, mut slots) = match parent {
            Some(it) => (self.tables.records[it].fields.clone(), self.layouts[it].slots.clone()),
            None => Default::default(),
        };
        let inherited_count = slots.len();
        for spec in &specs {
            fields.push(spec.describe());
            slots.push(Slot::Field(self.expect_identifier(&spec.name)?.clone()));
        }
        let token = (!self.environment.is_top_level(body.scope)).then(|| {
            let origin = self.origin(type_name);
            self.new_variable(name.clone(), origin)
        });
        if let Some(token) = token {
            fields.push(RecordField { accessor: name.clone(), modifier: None });
            slots.push(Slot::Token(token));
            let value = Value { form: form.clone(), kind: ValueKind::Token };
            body.items.push(Item::Definition(token, value));
        }
        let record = self.tables.records.push(RecordType { name, fields });
        self.layouts[record] = Layout { parent, slots, inherited_count };

        let mut procedures = Vec::from_iter(self.constructor_spec(constructor, record)?);
        if !predicate.is_false() {
            procedures.push((predicate.clone(), Role::Predicate));
        }
        for (index, spec) in (inherited_count as u32..).zip(specs) {
            procedures.extend(spec.accessor.map(|name| (name, Role::Accessor(index))));
            procedures.extend(spec.modifier.map(|name| (name, Role::Modifier(index))));
        }
        if procedures.iter().all(|(name, _)| name.identifier() != type_name.identifier()) {
            self.declare(type_name, Binding::RecordType(record), body)?;
        }
        for (name, role) in procedures {
            let kind = ValueKind::Record(RecordProcedure { record, token, role });
            self.define_variable(&name, Value { form: name.clone(), kind }, body)?;
        }
        Ok(())
    }

    fn parent_type(&self, name: &Syntax, scope: Scope) -> Fallible<RecordId> {
        match self.record_type_named(name, scope) {
            Some(record) => Ok(record),
            None => self.fail(name, format!("the parent `{name}` is not a record type")),
        }
    }

    fn field_specs(&self, fields: &[Syntax]) -> Fallible<Vec<FieldSpec>> {
        let mut specs: Vec<FieldSpec> = Vec::new();
        for field in fields {
            let mut parts = field.to_vec().unwrap_or_else(|| vec![field.clone()]).into_iter();
            let (Some(name), accessor, modifier, None) =
                (parts.next(), parts.next(), parts.next(), parts.next())
            else {
                return self.malformed(field, Core::DefineRecordType);
            };
            let identifier = self.expect_identifier(&name)?;
            if specs.iter().any(|spec| spec.name.identifier() == Some(identifier)) {
                return self.fail(&name, format!("the field `{name}` is declared twice"));
            }
            specs.push(FieldSpec { name, accessor, modifier });
        }
        Ok(specs)
    }

    fn constructor_spec(
        &self,
        spec: &Syntax,
        record: RecordId,
    ) -> Fallible<Option<(Syntax, Role)>> {
        let layout = &self.layouts[record];
        let Some((name, arguments)) = spec.pair().filter(|_| spec.is_list()) else {
            let every_field = Role::Constructor(layout.fields().map(|(index, _)| index).collect());
            return Ok((!spec.is_false()).then(|| (spec.clone(), every_field)));
        };
        let mut filled = Vec::new();
        for argument in arguments.elements() {
            match argument.identifier().and_then(|name| layout.field_named(name)) {
                Some(field) if !filled.contains(&field) => filled.push(field),
                Some(_) => return self.fail(argument, format!("`{argument}` is given twice")),
                None => return self.fail(argument, format!("`{argument}` is not a field")),
            }
        }
        Ok(Some((name.clone(), Role::Constructor(filled.into()))))
    }

    pub(super) fn record_type_named(&self, name: &Syntax, scope: Scope) -> Option<RecordId> {
        match self.environment.resolve(name.identifier()?, scope)? {
            Binding::RecordType(record) => Some(record),
            _ => None,
        }
    }
}
