//! Defines the entries: each picks a clause by the number of arguments and passes them on.
//!
//! An entry handles only the counts that the program can give it, so one that always gets the same
//! count has no test at all, and one that is never called has no code.

use super::calls::clause_operands;
use super::closures::Environment;
use super::{ClauseCode, Procedure, Unit};
use crate::mir::{Builder, Callee, Check, ENTRY, Op, Shape, Test, Value};
use indexmap::IndexMap;
use std::collections::BTreeSet;
use vivace_frontend::hir::{Kinds, NodeId, Primitive};

pub(super) fn define_all(unit: &mut Unit) {
    let mut counts = IndexMap::<NodeId, BTreeSet<Option<usize>>>::new();
    for targets in unit.call_targets.values().filter(|targets| !targets.counts.is_empty()) {
        for &lambda in &targets.lambdas {
            counts.entry(lambda).or_default().extend(&targets.counts);
        }
    }
    for (lambda, counts) in counts {
        let procedure = unit.procedures[&lambda].clone();
        define(unit, &procedure, &counts);
    }
}

/// Starts a function with the parameters of an entry.
pub fn with_entry_params(function: crate::mir::Function, spread: usize) -> Builder {
    let mut builder = Builder::new(function);
    let leading = [Kinds::PROCEDURE, Kinds::FIXNUM].into_iter();
    for kinds in leading.chain(std::iter::repeat_n(Kinds::ANY, spread + 1)) {
        builder.add_param(ENTRY, kinds);
    }
    builder
}

fn define(unit: &mut Unit, procedure: &Procedure, counts: &BTreeSet<Option<usize>>) {
    let spread = unit.cx.options.target.spread_arguments();
    let builder = with_entry_params(unit.functions[procedure.entry].empty_copy(), spread);
    let params = builder.function.params().to_vec();
    let mut entry = Entry { builder, procedure, params };
    let count = entry.params[1];

    // Past this, every count goes to the same clause, with more in the list.
    let longest =
        procedure.clauses.iter().map(|clause| clause.arity.required).fold(spread, usize::max);
    let takes_any = counts.contains(&None);
    let possible: Vec<usize> = if takes_any {
        (0..=longest).collect()
    } else {
        counts.iter().flatten().copied().collect()
    };
    let accepted: Vec<_> =
        possible.iter().filter_map(|&n| Some((n, procedure.clause_for(n)?))).collect();
    let can_fail = takes_any || accepted.len() < possible.len();
    for (index, &(n, clause)) in accepted.iter().enumerate() {
        let otherwise = (can_fail || index + 1 < accepted.len()).then(|| {
            let expected = entry.builder.fixnum(n as i64);
            entry.builder.check(
                Check::Arity,
                Test::Primitive(Primitive::FxEqual),
                &[count, expected],
            )
        });
        entry.pass(clause, n);
        entry.builder.block = otherwise.unwrap_or(entry.builder.block);
    }
    if takes_any && let Some(clause) = procedure.clause_for(longest + 1) {
        let limit = entry.builder.fixnum(longest as i64);
        let otherwise =
            entry.builder.check(Check::Arity, Test::Primitive(Primitive::FxLess), &[limit, count]);
        entry.pass(clause, longest + 1);
        entry.builder.block = otherwise;
    }
    // The place of a wrong call is its caller's, which is the current site.
    entry.builder.origin = unit.builtin_origin();
    unit.fail_arity(&mut entry.builder, procedure, count);
    unit.functions[procedure.entry] = entry.builder.function;
}

struct Entry<'p> {
    builder: Builder,
    procedure: &'p Procedure,
    params: Vec<Value>,
}

impl Entry<'_> {
    /// Calls a clause with `count` arguments, or with more if that many reach into the list.
    fn pass(&mut self, clause: ClauseCode, count: usize) {
        let [closure, _, spread @ .., list] = self.params.as_slice() else {
            unreachable!("an entry has these parameters")
        };
        let mut arguments: Vec<_> = spread.iter().copied().take(count).collect();
        let mut more = (count > spread.len()).then_some(*list);
        while let Some(pair) = more.filter(|_| arguments.len() < clause.arity.required) {
            arguments.push(self.builder.emit(Op::Load(Shape::Pair, 0), &[pair], Kinds::ANY));
            more = Some(self.builder.emit(Op::Load(Shape::Pair, 1), &[pair], Kinds::LIST));
        }
        let has_closure = matches!(self.procedure.environment, Environment::Closure(_));
        let mut operands = Vec::from_iter(has_closure.then_some(*closure));
        operands.extend(clause_operands(&mut self.builder, clause, &arguments, more));
        self.builder.tail_call(Callee::Direct(clause.function), &operands);
    }
}
