//! Unfolds the recursive calls within a trial.
//!
//! While constants have settled every test on the way to such a call, it is simply inlined. Under a
//! test that stays, that might never end, so the call goes to a version of its procedure for the
//! operands that have only so many values: the parts of literals, and the indices into them. A jump
//! back in an interpreted program finds its version already there, and so becomes a loop.

use super::{Simplifier, Wanted, sequence};
use crate::budget;
use crate::tree::candidate::Callee;
use crate::tree::letrec;
use indexmap::IndexMap;
use vivace_frontend::hir::{
    Clause, Constant, ConstantId, Expr, ExprKind, Kinds, Lambda, VariableId,
};
use vivace_frontend::source::Origin;

/// The unfolding of one group of mutually recursive procedures, from a call outside it.
pub struct Recursion {
    group: Option<VariableId>,
    /// Each copy counts as inlined here, so that origins form no long chain.
    call: Origin,
    activation: Activation,
    /// A version has no lambda while it is being made.
    pub versions: IndexMap<VersionKey, (VariableId, Option<Expr>)>,
    /// The reads of literals so far, and the calls that have been unfolded since the last one.
    reads: usize,
    idle_calls: usize,
}

/// A procedure, and those of its operands that a version has as constants.
type VersionKey = (VariableId, Vec<Option<ConstantId>>);

/// The copy of a member that is being simplified.
#[derive(Clone, Copy)]
struct Activation {
    /// The tests and lambdas around its body.
    dynamic_depth: usize,
    /// The pairs in its literal operands.
    weight: usize,
}

impl Simplifier<'_, '_> {
    pub(super) fn open_recursion(&self, callee: Callee) -> Option<usize> {
        let group = callee.candidate.group?;
        self.trials.recursions.iter().rposition(|recursion| recursion.group == Some(group))
    }

    pub(super) fn begin_recursion(
        &mut self,
        callee: Callee,
        operands: &[Expr],
        wanted: Wanted,
        at: Origin,
    ) -> Expr {
        self.trials.recursions.push(Recursion {
            group: callee.candidate.group,
            call: at,
            activation: self.activation(operands),
            versions: IndexMap::new(),
            reads: self.trials.progress.reads,
            idle_calls: 0,
        });
        let body = self.activate(self.trials.recursions.len() - 1, callee, operands, wanted);
        let versions =
            self.trials.recursions.pop().into_iter().flat_map(|it| it.versions.into_values());
        let versions =
            versions.map(|(variable, lambda)| (variable, lambda.expect("it is made by now")));
        sequence(letrec::group_procedures(versions.collect()), body, at)
    }

    /// What a call within the recursion at `index` becomes, unless it stays.
    pub(super) fn recur(
        &mut self,
        index: usize,
        callee: Callee,
        operands: &[Expr],
        wanted: Wanted,
        at: Origin,
    ) -> Option<Expr> {
        let (reads, recursion) = (self.trials.progress.reads, &mut self.trials.recursions[index]);
        let has_read = std::mem::replace(&mut recursion.reads, reads) != reads;
        recursion.idle_calls = if has_read { 0 } else { recursion.idle_calls + 1 };
        if recursion.idle_calls > budget::IDLE_UNFOLDINGS {
            self.trials.is_stuck = true;
            return None;
        }
        let caller = recursion.activation;
        self.trials.progress.iterations += usize::from(has_read);
        // A version could not take the known pairs, and a descent into a literal comes to an end.
        let has_known_pair = operands
            .iter()
            .any(|it| self.data.as_ref().is_some_and(|data| data.pair(it).is_some()));
        if self.dynamic_depth == caller.dynamic_depth
            || (has_known_pair && self.activation(operands).weight < caller.weight)
        {
            return Some(self.activate(index, callee, operands, wanted));
        }
        let constants: Vec<_> =
            (0..operands.len()).map(|it| self.bounded_constant(callee, operands, it)).collect();
        let is_on_literal = |index: usize| {
            constants[index]
                .is_some_and(|id| self.is_from_literal(id) || self.steers(callee, operands, index))
        };
        if !(0..operands.len()).any(is_on_literal) {
            return None;
        }
        let others = operands.iter().zip(&constants).filter(|(_, constant)| constant.is_none());
        let others = others.map(|(operand, _)| operand.clone()).collect();
        Some(Expr::call(self.version(index, callee, constants), others, at))
    }

    fn activate(
        &mut self,
        index: usize,
        callee: Callee,
        operands: &[Expr],
        wanted: Wanted,
    ) -> Expr {
        let activation = self.activation(operands);
        let recursion = &mut self.trials.recursions[index];
        let (call, caller) =
            (recursion.call, std::mem::replace(&mut recursion.activation, activation));
        // The limits on ordinary inlining start afresh inside each copy.
        let outer_base = std::mem::replace(&mut self.inlining_base, self.inlining.len());
        let body = self.inline(callee, operands.to_vec(), wanted, call);
        self.inlining_base = outer_base;
        self.trials.recursions[index].activation = caller;
        body
    }

    fn activation(&self, operands: &[Expr]) -> Activation {
        let literals = operands.iter().filter_map(|operand| self.readable_literal(operand));
        Activation {
            dynamic_depth: self.dynamic_depth,
            weight: literals.map(|id| self.weight(id)).sum(),
        }
    }

    /// Counts the pairs of a literal, up to a limit that a circular one also reaches.
    fn weight(&self, literal: ConstantId) -> usize {
        let (mut pending, mut weight) = (vec![literal], 0);
        while let Some(id) = pending.pop().filter(|_| weight < budget::WEIGHED_PAIRS) {
            if let Constant::Pair(car, cdr) = self.tables.constants[id] {
                pending.extend([cdr, car]);
                weight += 1;
            }
        }
        weight
    }

    fn version(
        &mut self,
        index: usize,
        callee: Callee,
        constants: Vec<Option<ConstantId>>,
    ) -> VariableId {
        let key = (callee.variable, constants);
        if let Some(&(version, _)) = self.trials.recursions[index].versions.get(&key) {
            return version;
        }
        let (version, origin) =
            (self.copy_variable(callee.variable), self.copy_origin(callee.candidate.origin));
        let mut required = Vec::new();
        let mut operand = |constant: &Option<ConstantId>| match *constant {
            Some(id) => Expr::new(ExprKind::Constant(id), origin),
            None => {
                required.push(self.temporary(origin));
                Expr::variable(required[required.len() - 1], origin)
            }
        };
        let operands: Vec<_> = key.1.iter().map(&mut operand).collect();
        let (slot, _) = self.trials.recursions[index].versions.insert_full(key, (version, None));

        // It is defined where the recursion began, out of the scope of those that began later.
        let later = self.trials.recursions.split_off(index + 1);
        self.dynamic_depth += 1;
        let body = self.activate(index, callee, &operands, Wanted::Value);
        self.dynamic_depth -= 1;
        self.trials.recursions.extend(later);

        let name = Some(self.tables.variables[version].name.clone());
        let lambda = Lambda { name, clauses: vec![Clause { required, rest: None, body }] };
        self.trials.recursions[index].versions[slot].1 =
            Some(Expr::new(ExprKind::Lambda(lambda.into()), origin));
        version
    }

    /// The operand at `index`, if it is a constant and no recursion can give it endless values.
    fn bounded_constant(
        &self,
        callee: Callee,
        operands: &[Expr],
        index: usize,
    ) -> Option<ConstantId> {
        let ExprKind::Constant(id) = operands[index].kind else { return None };
        let is_number = Kinds::NUMBER.contains(self.tables.constants[id].kinds());
        (!is_number || self.is_from_literal(id) || self.steers(callee, operands, index))
            .then_some(id)
    }

    fn is_from_literal(&self, id: ConstantId) -> bool {
        (Kinds::LIST | Kinds::VECTOR | Kinds::STRING).contains(self.tables.constants[id].kinds())
            || self.data.as_ref().is_some_and(|data| data.elements.contains(&id))
    }

    /// Makes a call of a version a call of its procedure again. One in a local procedure may
    /// have more constants where that is inlined than where it was defined.
    pub(super) fn restore_call(&self, operator: &mut Expr, operands: &mut Vec<Expr>) {
        let ExprKind::Variable(variable) = &mut operator.kind else { return };
        let mut versions = self.trials.recursions.iter().flat_map(|recursion| &recursion.versions);
        if let Some(((procedure, constants), _)) =
            versions.find(|(_, (version, _))| version == variable)
        {
            *variable = *procedure;
            for (index, id) in
                constants.iter().enumerate().filter_map(|(index, id)| Some((index, (*id)?)))
            {
                operands.insert(index, Expr::new(ExprKind::Constant(id), operator.origin));
            }
        }
    }
}
