//! Class prediction: which kinds of number will each expression have in fact?
//!
//! Any number from `read` may be complex, and so may all that is computed from it, which leaves the
//! sound analysis little to say about most numeric programs. So the constraints are solved again,
//! hopefully: input is a fixnum, nothing overflows, and a cold branch yields nothing. The answers
//! choose the cases that are tested for first and the layouts that are tried, and prove nothing.
//!
//! A fixnum that only comes from input or from the literal 0 is *tentative*: it often stands where
//! a float is meant. The cost is at most that of the first solution.

use super::Types;
use super::graph::Graph;
use super::solve::{self, Outlook};
use crate::budget;
use crate::context::Context;
use vivace_frontend::hir::{Kinds, NodeId};

#[derive(Clone, Copy, Default)]
pub struct Prediction {
    /// Empty where the hopeful solution never arrives.
    pub kinds: Kinds,
    /// Whether any of its exact numbers is more than tentative.
    pub is_firm: bool,
}

pub fn run(types: &mut Types, cx: &Context) {
    let mut graph: Graph = types.graph.unsolved();
    solve::run(&mut graph, Outlook::Hopeful, cx);
    for (node, sound) in &types.graph.nodes {
        let value = &graph.nodes[node].value;
        let kinds = value.kinds & sound.value.kinds;
        types.predictions[node] = Prediction { kinds, is_firm: value.is_firm };
    }
    let is_mixed = |it: &Prediction| it.is_firm && it.kinds.contains(Kinds::FIXNUM | Kinds::FLONUM);
    if types.predictions.values().filter(|it| is_mixed(it)).count() > budget::MIXED_PREDICTIONS {
        let mixed = types.predictions.values_mut().filter(|it| is_mixed(it));
        mixed.for_each(|prediction| prediction.kinds -= Kinds::FLONUM);
    }
}

impl Types {
    pub fn is_predicted(&self) -> bool {
        !self.predictions.is_empty()
    }

    pub fn prediction(&self, node: NodeId) -> Prediction {
        self.predictions[node]
    }

    pub fn expects_flonums(&self, node: NodeId) -> bool {
        self.predictions[node].kinds.contains(Kinds::FLONUM)
    }

    /// Whether it is always a number, and probably a flonum.
    pub fn is_mostly_flonum(&self, node: NodeId) -> bool {
        let Prediction { kinds, is_firm } = self.predictions[node];
        Kinds::NUMBER.contains(self.kinds(node))
            && kinds - Kinds::RATIONAL == Kinds::FLONUM
            && !is_firm
    }
}
