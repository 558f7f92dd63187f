//! Chooses the vectors that hold bare doubles.
//!
//! Those of an allocation site do if only flonums are stored in them, or if only numbers are and
//! those are predicted to be flonums. Their header says so, so an access that can meet other vectors
//! tests it, and `write` or `equal?` forces no layout on anything. Only a bulk move needs its two
//! sides to agree. Linear in the accesses, times the few sites that each can meet.

use super::Types;
use super::graph::{Field, SiteId};
use crate::context::Context;
use crate::remark::{Label, Outcome};
use crate::tree::walk_all;
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, NodeId, Operation, Primitive, Program};
use vivace_frontend::policy::Switch;

/// How a vector holds its elements. Each can hold all that the later ones can.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Elements {
    #[default]
    Tagged,
    /// Doubles, with holes for any other numbers.
    Guessed,
    Doubles,
}

pub fn run(program: &Program, types: &mut Types, cx: &mut Context) {
    use Primitive::*;
    let (mut made, mut moves, mut updated) = (Vec::new(), Vec::new(), EntitySet::new());
    let mut note = |expr: &Expr| {
        let ExprKind::Operation(Operation::Primitive(primitive), operands) = &expr.kind else {
            return;
        };
        match primitive {
            Vector | MakeVector | MakeBlankVector
                if cx.sources.policy(expr.origin).allows(Switch::Optimize) =>
            {
                made.extend(
                    types.vector_sites(expr.id).map(|site| (site, *primitive, expr.origin)),
                );
            }
            VectorSet => updated.extend(types.vector_sites(operands[0].id)),
            VectorMove => moves.push([operands[0].id, operands[2].id]),
            _ => {}
        }
    };
    walk_all(&program.statements, &mut note);
    for &(site, primitive, _) in &made {
        // The spare field is too dear for a small vector that is made, read and dropped.
        types.elements[site] =
            types.best_elements(site, primitive != Vector || updated.contains(site));
    }
    agree_on_moves(types, moves);
    for (site, _, origin) in made {
        let message = match types.elements[site] {
            Elements::Tagged => continue,
            Elements::Guessed => {
                "this vector probably holds floats, so it keeps them unboxed, and any other number aside"
            }
            Elements::Doubles => "only floats are stored in this vector, so it holds them unboxed",
        };
        cx.remark(Label::Iref1, Outcome::Done, origin, |_| message);
    }
}

fn agree_on_moves(types: &mut Types, mut pending: Vec<[NodeId; 2]>) {
    let mut moves_of = FxHashMap::<SiteId, Vec<_>>::default();
    for &sides in &pending {
        let sites = sides.into_iter().flat_map(|side| types.vector_sites(side));
        sites.for_each(|site| moves_of.entry(site).or_default().push(sides));
    }
    while let Some(sides) = pending.pop() {
        let Some(widest) = sides.into_iter().flat_map(|side| types.elements_at(side)).min() else {
            continue;
        };
        for site in sides.map(|side| Vec::from_iter(types.vector_sites(side))).concat() {
            if std::mem::replace(&mut types.elements[site], widest) != widest {
                pending.extend(&moves_of[&site]);
            }
        }
    }
}

impl Types {
    /// Of all the vectors that arrive at a node, with repeats.
    pub fn elements_at(&self, node: NodeId) -> impl Iterator<Item = Elements> + '_ {
        let is_pooled = self.graph.nodes[node].value.pooled.contains(Kinds::VECTOR);
        let listed = self.vector_sites(node).map(|site| self.elements[site]);
        listed.chain(is_pooled.then_some(Elements::Tagged))
    }

    /// Those whose vectors never get an element are left out, as no access to one succeeds.
    fn vector_sites(&self, node: NodeId) -> impl Iterator<Item = SiteId> + '_ {
        let has_elements = |&site: &SiteId| {
            self.graph.field(site, Field::ELEMENT).is_some_and(|node| !self.kinds(node).is_empty())
        };
        self.graph.nodes[node].value.sites.iter().copied().filter(has_elements)
    }

    fn best_elements(&self, site: SiteId, may_guess: bool) -> Elements {
        match self.graph.field(site, Field::ELEMENT) {
            // It would add a test to every access through the pool.
            _ if self.graph.sites[site].is_pooled => Elements::Tagged,
            Some(node) if self.kinds(node) == Kinds::FLONUM => Elements::Doubles,
            Some(node) if may_guess && self.is_mostly_flonum(node) => Elements::Guessed,
            _ => Elements::Tagged,
        }
    }
}
