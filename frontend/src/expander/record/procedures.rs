//! The code of a record type's constructor, predicate, accessors and modifiers.

use super::{Layout, Slot};
use crate::expander::Expander;
use crate::hir::{
    Constant, Expr, ExprKind, Operation, Primitive, RecordId, RecordType, Statement, VariableId,
};
use crate::source::Origin;
use crate::syntax::Syntax;
use std::rc::Rc;

#[derive(Clone)]
pub struct RecordProcedure {
    pub(super) record: RecordId,
    pub(super) token: Option<VariableId>,
    pub(super) role: Role,
}

#[derive(Clone)]
pub(super) enum Role {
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

impl Expander<'_> {
    pub(in crate::expander) fn record_token(&mut self, form: &Syntax) -> Expr {
        let origin = self.origin(form);
        let parts = vec![self.constant(Constant::Null, origin); 2];
        Expr::operation(Primitive::Cons, parts, origin)
    }

    pub(in crate::expander) fn record_procedure(&mut self, procedure: &RecordProcedure) -> Expr {
        let origin = self.wrappers.origin;
        self.generated_procedure(procedure.operand_count(), origin, |this, operands| {
            this.record_operation(procedure, operands, origin)
        })
    }

    /// What a call does. A type with a token is never open-coded, so its operands are variables.
    pub(in crate::expander) fn record_operation(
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
        Expr::operation(operation, operands, origin)
    }

    /// What the type's predicate would say of a variable.
    pub(in crate::expander) fn record_test(&mut self, record: RecordId, subject: &Expr) -> Expr {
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
        let apply = |operation| Expr::operation(operation, vec![subject.clone()], origin);
        let RecordType { name, fields } = &self.tables.records[record];
        let held = apply(Operation::RecordRef(record, fields.len() as u32 - 1));
        let own = Expr::variable(token, origin);
        let is_own = Expr::operation(Primitive::Eq, vec![held, own], origin);
        let stranger = self.constant(Constant::Symbol(format!("another-{name}").into()), origin);
        let checked = Expr::conditional(is_own, subject.clone(), stranger);
        Expr::conditional(apply(Operation::IsRecord(record)), checked, subject.clone())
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
            Slot::Token(token) => Expr::variable(*token, origin),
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
                Expr::variable(temporary, origin)
            };
        }
        let operation = Operation::MakeRecord(procedure.record);
        let record = Expr::operation(operation, fields, origin);
        if is_in_order {
            return record;
        }
        Expr::new(ExprKind::Block(temporaries, Box::new(record)), origin)
    }
}
