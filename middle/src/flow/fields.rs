//! Chooses the fields of records that hold a bare double on the guess that flonums arrive.
//!
//! Such a record needs a spare field for when the guess is wrong. That pays for one that is updated
//! in place, and not for one that is made, read and dropped. One traversal.

use super::Types;
use crate::context::Context;
use crate::remark::{Label, Outcome};
use crate::tree::walk_all;
use indexmap::IndexMap;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, Operation, Program, RecordField, RecordId};
use vivace_frontend::policy::Switch;

pub struct GuessedFields {
    pub fields: Vec<u32>,
    pub spare: u32,
}

impl GuessedFields {
    pub fn index_of(&self, field: u32) -> Option<i64> {
        self.fields.iter().position(|&guessed| guessed == field).map(|index| index as i64)
    }
}

pub fn run(program: &mut Program, types: &mut Types, cx: &mut Context) {
    let is_guessed = |record, field: u32| {
        let node = types.record_fields(record)[field as usize];
        types.kinds(node) != Kinds::FLONUM && types.is_mostly_flonum(node)
    };
    let mut updated = IndexMap::new();
    let mut note = |expr: &Expr| {
        if let ExprKind::Operation(Operation::RecordSet(record, field), _) = expr.kind
            && is_guessed(record, field)
            && cx.sources.policy(expr.origin).allows(Switch::Optimize)
        {
            updated.entry(record).or_insert(expr.origin);
        }
    };
    walk_all(&program.statements, &mut note);
    let mut guesses = Vec::new();
    for (record, origin) in updated {
        let all = &mut program.tables.records[record].fields;
        let spare = all.len() as u32;
        all.push(RecordField { accessor: "spare".into(), modifier: None });
        let fields = (0..spare).filter(|&field| is_guessed(record, field)).collect();
        guesses.push((record, GuessedFields { fields, spare }));
        cx.remark(Label::Igen2, Outcome::Done, origin, |_| {
            "this field probably holds floats, so it keeps them unboxed, and any other number aside"
        });
    }
    types.guessed_fields.extend(guesses);
}

impl Types {
    pub fn guessed_fields(&self, record: RecordId) -> Option<&GuessedFields> {
        self.guessed_fields.get(&record)
    }

    pub fn is_double_field(&self, record: RecordId, field: u32) -> bool {
        let node = self.record_fields(record).get(field as usize);
        node.is_some_and(|&node| self.kinds(node) == Kinds::FLONUM)
            || self.guessed_fields(record).is_some_and(|guessed| guessed.fields.contains(&field))
    }
}
