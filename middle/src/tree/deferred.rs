//! Turns each `(%deferred 'purpose procedure operand …)` into a call, and has it inlined.
//!
//! The library defers the calls whose code is large until flow analysis has pruned it, such as
//! `aref`. As one node, they keep the user's procedures small enough to be inlined themselves, and
//! passes can tell what they are. A program with none pays for one traversal.

use super::{for_each_child_mut, for_each_in_statement_mut, simplify, take, unmade};
use crate::context::{Context, Level};
use crate::remark::{Label, Outcome};
use cranelift_entity::EntitySet;
use vivace_frontend::hir::{
    Constant, Constants, Expr, ExprKind, Operation, Primitive, Program, VariableId,
};
use vivace_frontend::source::Origin;

pub const DEFERRED: Operation = Operation::Primitive(Primitive::Deferred);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Call,
    ArrayRef,
    ArraySet,
    ArrayMap,
    VectorMap,
    Fold,
}

impl Purpose {
    pub fn of(expr: &Expr, constants: &Constants) -> Option<Self> {
        let ExprKind::Operation(DEFERRED, operands) = &expr.kind else { return None };
        let name = match operands[0].kind {
            ExprKind::Constant(id) if let Constant::Symbol(name) = &constants[id] => name,
            _ => return Some(Self::Call),
        };
        Some(match &**name {
            "aref" => Self::ArrayRef,
            "aset!" => Self::ArraySet,
            "array-map" => Self::ArrayMap,
            "vector-map" => Self::VectorMap,
            "fold" => Self::Fold,
            _ => Self::Call,
        })
    }

    /// The index of the call's first argument. Those between the procedure and it are for `fuse`.
    pub fn first_argument(self) -> usize {
        match self {
            Self::Call | Self::ArrayRef | Self::ArraySet => 2,
            Self::Fold => 3,
            Self::ArrayMap | Self::VectorMap => 6,
        }
    }

    /// For a map or a fold, the index of the first array.
    pub fn first_array(self) -> usize {
        self.first_argument() + if self == Self::Fold { 2 } else { 1 }
    }

    pub fn is_map(self) -> bool {
        matches!(self, Self::ArrayMap | Self::VectorMap)
    }
}

pub fn run(program: &mut Program, cx: &mut Context) {
    let mut callees = EntitySet::new();
    for statement in &mut program.statements {
        for_each_in_statement_mut(statement, &mut |expr| {
            open(expr, &program.tables.constants, &mut callees, cx);
        });
    }
    if !callees.is_empty() && cx.is_enabled("simplify", Level::O1) {
        unmade::run(program, cx);
        simplify::inline_preferred(program, cx, &callees);
    }
}

fn open(
    expr: &mut Expr,
    constants: &Constants,
    callees: &mut EntitySet<VariableId>,
    cx: &mut Context,
) {
    for_each_child_mut(expr, &mut |child| open(child, constants, callees, cx));
    let Some(purpose) = Purpose::of(expr, constants) else { return };
    let ExprKind::Operation(_, operands) = &mut expr.kind else { unreachable!("it is deferred") };
    let arguments = operands.split_off(purpose.first_argument());
    let procedure = take(&mut operands[1]);
    if let ExprKind::Variable(callee) = procedure.kind {
        callees.insert(callee);
    }
    let indices = match (purpose, arguments.as_slice()) {
        (Purpose::ArrayRef, [_, indices @ ..]) | (Purpose::ArraySet, [_, indices @ .., _]) => {
            indices
        }
        _ => &[],
    };
    if indices.len() > 1 {
        remark_on_indices(indices, expr.origin, cx);
    }
    expr.kind = ExprKind::Call(Box::new(procedure), arguments);
}

fn remark_on_indices(indices: &[Expr], origin: Origin, cx: &mut Context) {
    let constant = indices.iter().take_while(|index| matches!(index.kind, ExprKind::Constant(_)));
    let mut remark =
        |label, text: &str| cx.remark(label, Outcome::Info, origin, |_| text.to_owned());
    match constant.count() {
        all if all == indices.len() => remark(Label::Iref4, "every index is a constant"),
        leading => {
            remark(Label::Iref4, "not every index is a constant");
            remark(Label::Iref5, "looking for leading indices that are constants");
            match leading {
                0 => remark(Label::Iref6, "the first index is not a constant"),
                1 => remark(Label::Iref7, "the first index is a constant"),
                _ => remark(Label::Iref7, &format!("the first {leading} indices are constants")),
            }
        }
    }
}
