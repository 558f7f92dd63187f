//! `%structure`: the procedures of a record type that no form defines.
//!
//! Such a type is known by its name alone, throughout the program. Its constructor gives its size.

use super::{Core, Expander, Fallible};
use crate::hir::{Expr, Operation, RecordField, RecordId, RecordType};
use crate::syntax::Syntax;
use rustc_hash::FxHashMap;
use std::rc::Rc;

const MAX_FIELDS: usize = 1000;

pub type Structures = FxHashMap<Rc<str>, Structure>;

#[derive(Clone, Copy)]
pub struct Structure {
    record: RecordId,
    /// Until it has a constructor, it grows to hold any field that is asked for.
    has_constructor: bool,
}

impl Expander<'_> {
    pub(super) fn structure_procedure(
        &mut self,
        form: &Syntax,
        operands: &[Syntax],
    ) -> Fallible<Expr> {
        let [role, name, numbers @ ..] = operands else {
            return self.malformed(form, Core::Structure);
        };
        let name = &self.expect_identifier(name)?.name;
        let record = self.structure_named(name).record;
        let (operation, operand_count) = match (role.name(), numbers) {
            (Some("predicate"), []) => (Operation::IsRecord(record), 1),
            (Some("constructor"), [size]) => {
                (Operation::MakeRecord(record), self.fix_size(name, size)?)
            }
            (Some("accessor"), [index]) => {
                (Operation::RecordRef(record, self.field_index(name, index)?), 1)
            }
            (Some("modifier"), [index]) => {
                let index = self.field_index(name, index)?;
                let field = &mut self.tables.records[record].fields[index as usize];
                field.modifier = Some("structure-set!".into());
                (Operation::RecordSet(record, index), 2)
            }
            _ => return self.malformed(form, Core::Structure),
        };
        let origin = self.wrappers.origin;
        Ok(self.generated_procedure(operand_count, origin, |_, operands| {
            Expr::operation(operation, operands, origin)
        }))
    }

    fn structure_named(&mut self, name: &Rc<str>) -> &mut Structure {
        self.structures.entry(name.clone()).or_insert_with(|| Structure {
            record: self.tables.records.push(RecordType { name: name.clone(), fields: Vec::new() }),
            has_constructor: false,
        })
    }

    fn fix_size(&mut self, name: &Rc<str>, written: &Syntax) -> Fallible<usize> {
        let size = self.small_number(written)?;
        if self.grow_structure(name, size) != size {
            let message = format!("the structure `{name}` is also used with another size");
            return self.fail(written, message);
        }
        self.structure_named(name).has_constructor = true;
        Ok(size)
    }

    fn field_index(&mut self, name: &Rc<str>, written: &Syntax) -> Fallible<u32> {
        let index = self.small_number(written)?;
        if self.grow_structure(name, index + 1) <= index {
            return self.fail(written, format!("the structure `{name}` has no field {index}"));
        }
        Ok(index as u32)
    }

    /// Gives the structure at least `wanted` fields, if it can still grow. Returns its size.
    fn grow_structure(&mut self, name: &Rc<str>, wanted: usize) -> usize {
        let Structure { record, has_constructor } = *self.structure_named(name);
        let fields = &mut self.tables.records[record].fields;
        if !has_constructor && fields.len() < wanted {
            fields.resize(wanted, RecordField { accessor: "structure-ref".into(), modifier: None });
        }
        fields.len()
    }

    fn small_number(&self, form: &Syntax) -> Fallible<usize> {
        match form.to_string().parse() {
            Ok(number) if number <= MAX_FIELDS => Ok(number),
            _ => self.fail(form, format!("expected a number up to {MAX_FIELDS}, but found {form}")),
        }
    }
}
