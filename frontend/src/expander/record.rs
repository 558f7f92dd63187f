//! `define-record-type`, which defines ordinary procedures over the record operations.
//!
//! A definition inside a body makes a new type each time it is evaluated. Its records hold a token
//! in an extra field, and its procedures compare that with the token of their own evaluation.
//!
//! As in SRFI 131, a type may have a parent. It then starts with the parent's fields and tokens.

use super::body::{Body, Item, Value, ValueKind};
use super::{Core, Expander, Fallible};
use crate::environment::{Binding, Scope};
use crate::hir::{
    Constant, Expr, ExprKind, Operation, Primitive, RecordField, RecordId, RecordType, Statement,
    VariableId,
};
use crate::source::Origin;
use crate::syntax::{Identifier, Syntax};
use cranelift_entity::SecondaryMap;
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

#[derive(Clone)]
pub struct RecordProcedure {
    record: RecordId,
    token: Option<VariableId>,
    role: Role,
}

#[derive(Clone)]
enum Role {
    /// Holds the field that each operand fills.
    Constructor(Rc<[usize]>),
    Predicate,
    Accessor(u32),
    Modifier(u32),
}

impl RecordProcedure {
    pub fn operand_count(&self) -> usize {
        match &self.role {
            Role::Constructor(fields) => fields.len(),
            Role::Predicate | Role::Accessor(_) => 1,
            Role::Modifier(_) => 2,
        }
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

    pub(super) fn record_token(&mut self, form: &Syntax) -> Expr {
        let origin = self.origin(form);
        let parts = vec![self.constant(Constant::Null, origin); 2];
        Expr::new(ExprKind::Operation(Operation::Primitive(Primitive::Cons), parts), origin)
    }

    pub(super) fn record_procedure(&mut self, procedure: &RecordProcedure) -> Expr {
        let origin = self.wrappers.origin;
        self.generated_procedure(procedure.operand_count(), origin, |this, operands| {
            this.record_operation(procedure, operands, origin)
        })
    }

    /// What a call does. A type with a token is never open-coded, so its operands are variables.
    pub(super) fn record_operation(
        &mut self,
        procedure: &RecordProcedure,
        mut operands: Vec<Expr>,
        origin: Origin,
    ) -> Expr {
        let record = procedure.record;
        let operation = match &procedure.role {
            Role::Constructor(filled) => {
                return self.construct(procedure, filled, operands, origin);
            }
            Role::Predicate => Operation::IsRecord(record),
            Role::Accessor(field) => Operation::RecordRef(record, *field),
            Role::Modifier(field) => Operation::RecordSet(record, *field),
        };
        if let Some(token) = procedure.token {
            operands[0] = self.reject_other_tokens(record, token, &operands[0]);
        }
        Expr::new(ExprKind::Operation(operation, operands), origin)
    }

    pub(super) fn record_type_named(&self, name: &Syntax, scope: Scope) -> Option<RecordId> {
        match self.environment.resolve(name.identifier()?, scope)? {
            Binding::RecordType(record) => Some(record),
            _ => None,
        }
    }

    /// What the type's predicate would say of a variable.
    pub(super) fn record_test(&mut self, record: RecordId, subject: &Expr) -> Expr {
        let Layout { slots, inherited_count, .. } = &self.layouts[record];
        let token = match slots[*inherited_count..].last() {
            Some(&Slot::Token(token)) => Some(token),
            _ => None,
        };
        let predicate = RecordProcedure { record, token, role: Role::Predicate };
        self.record_operation(&predicate, vec![subject.clone()], subject.origin)
    }

    /// Yields `subject`, or a symbol in place of a record from another evaluation of its type.
    fn reject_other_tokens(&mut self, record: RecordId, token: VariableId, subject: &Expr) -> Expr {
        let origin = subject.origin;
        let apply =
            |operation, operands| Expr::new(ExprKind::Operation(operation, operands), origin);
        let choose = |parts| Expr::new(ExprKind::If(Box::new(parts)), origin);
        let RecordType { name, fields } = &self.tables.records[record];
        let held =
            apply(Operation::RecordRef(record, fields.len() as u32 - 1), vec![subject.clone()]);
        let own = Expr::new(ExprKind::Variable(token), origin);
        let is_own = apply(Operation::Primitive(Primitive::Eq), vec![held, own]);
        let stranger = self.constant(Constant::Symbol(format!("another-{name}").into()), origin);
        let is_record = apply(Operation::IsRecord(record), vec![subject.clone()]);
        choose([is_record, choose([is_own, subject.clone(), stranger]), subject.clone()])
    }

    fn construct(
        &mut self,
        procedure: &RecordProcedure,
        filled: &[usize],
        operands: Vec<Expr>,
        origin: Origin,
    ) -> Expr {
        let unfilled = self.constant(Constant::Boolean(false), origin);
        let initial = |slot: &Slot| match slot {
            Slot::Field(_) => unfilled.clone(),
            Slot::Token(token) => Expr::new(ExprKind::Variable(*token), origin),
        };
        let mut fields: Vec<_> = self.layouts[procedure.record].slots.iter().map(initial).collect();
        // Temporaries keep the order of evaluation when it is not that of the fields.
        let is_in_order = filled.is_sorted();
        let mut temporaries = Vec::new();
        for (&field, operand) in filled.iter().zip(operands) {
            fields[field] = if is_in_order {
                operand
            } else {
                let temporary = self.new_variable("field", origin);
                temporaries.push(Statement::Bind(temporary, operand));
                Expr::new(ExprKind::Variable(temporary), origin)
            };
        }
        let operation = Operation::MakeRecord(procedure.record);
        let record = Expr::new(ExprKind::Operation(operation, fields), origin);
        if is_in_order {
            return record;
        }
        Expr::new(ExprKind::Block(temporaries, Box::new(record)), origin)
    }
}
