//! Settles how each call of a generic procedure selects its method.
//!
//! The expander has written the tests at the call, beside a plain call that the analysis does not
//! enter. Where only a few cases are possible, the tests stay and `prune` removes the others.
//! Elsewhere the plain call takes their place, so that one table serves all such calls.

use super::Types;
use crate::budget;
use crate::context::Context;
use crate::remark::{Label, Note, Outcome};
use crate::tree::{for_each_child_mut, for_each_in_statement_mut, take};
use indexmap::IndexSet;
use vivace_frontend::hir::{
    Constant, Constants, Expr, ExprKind, Kinds, Operation, Primitive, Program, Statement,
};
use vivace_frontend::source::Origin;

/// Says whether any call became a plain one, which makes `types` out of date.
pub fn run(Program { statements, tables }: &mut Program, types: &Types, cx: &mut Context) -> bool {
    let mut settler = Settler { constants: &tables.constants, types, cx, has_changed: false };
    for statement in statements {
        for_each_in_statement_mut(statement, &mut |expr| settler.settle(expr));
    }
    settler.has_changed
}

struct Settler<'a, 'cx> {
    constants: &'a Constants,
    types: &'a Types,
    cx: &'a mut Context<'cx>,
    has_changed: bool,
}

impl<'a> Settler<'a, '_> {
    fn settle(&mut self, expr: &mut Expr) {
        if let ExprKind::If(parts) = &mut expr.kind
            && let Some(generic) = self.marked_name(&parts[0], Primitive::SelectsInline)
            && !self.types.kinds(parts[0].id).is_empty()
        {
            let mut cases = Vec::new();
            self.collect_cases(&parts[1], &mut cases);
            let is_inline = cases.iter().flatten().count() <= budget::INLINE_METHOD_CASES;
            self.remark(generic, &cases, is_inline, expr.origin);
            if !is_inline {
                *expr = take(&mut parts[2]);
                self.has_changed = true;
            }
        }
        for_each_child_mut(expr, &mut |child| self.settle(child));
    }

    /// Adds the method of each case that can be reached, or nothing where none applies.
    fn collect_cases(&self, expr: &Expr, cases: &mut Vec<Option<&'a str>>) {
        match &expr.kind {
            ExprKind::If(parts) => {
                let tested = self.types.kinds(parts[0].id);
                for (outcome, branch) in [(!Kinds::FALSE, &parts[1]), (Kinds::FALSE, &parts[2])] {
                    if tested.intersects(outcome) {
                        self.collect_cases(branch, cases);
                    }
                }
            }
            ExprKind::Block(statements, _)
                if let Some(Statement::Evaluate(first)) = statements.first() =>
            {
                cases.push(self.marked_name(first, Primitive::Selected));
            }
            _ => cases.push(None),
        }
    }

    fn marked_name(&self, expr: &Expr, marker: Primitive) -> Option<&'a str> {
        if let ExprKind::Operation(Operation::Primitive(primitive), operands) = &expr.kind
            && *primitive == marker
            && let ExprKind::Constant(id) = operands[0].kind
            && let Constant::Symbol(name) = &self.constants[id]
        {
            return Some(name);
        }
        None
    }

    fn remark(&mut self, generic: &str, cases: &[Option<&str>], is_inline: bool, at: Origin) {
        let methods: IndexSet<_> = cases.iter().flatten().collect();
        let listed =
            || Vec::from_iter(methods.iter().map(|method| format!("`{method}`"))).join(", ");
        self.cx.remark(Label::Igen3, Outcome::Info, at, |_| match methods.len() {
            0 => format!("no method of `{generic}` applies to what arrives here"),
            _ => format!("the methods of `{generic}` that can apply here are {}", listed()),
        });
        match methods.len() {
            0 => {}
            _ if !is_inline => self.cx.remark(Label::Igen4, Outcome::Missed, at, |_| {
                Note::new(format!(
                    "the method of `{generic}` is chosen by a table, since many classes arrive here"
                ))
                .help("if only a few can, declare them with `(type (or ...) variable)`")
            }),
            1 if cases.contains(&None) => self.cx.remark(Label::Igen4, Outcome::Done, at, |_| {
                format!("the method {} is called after an inline test that it applies", listed())
            }),
            1 => self.cx.remark(Label::Igen4, Outcome::Done, at, |_| {
                format!("the method {} is chosen at compile time", listed())
            }),
            count => self.cx.remark(Label::Igen4, Outcome::Done, at, |_| {
                format!("one of {count} methods of `{generic}` is chosen by an inline test")
            }),
        }
    }
}
