//! Chooses the vectors that hold bare doubles.
//!
//! Those of an allocation site do if only flonums are ever stored in them. Their header says so, so
//! an access that can meet both layouts tests it, and `write` or `equal?` forces no layout on
//! anything. Only a bulk move needs its two sides to agree. Linear in the accesses, times the
//! few sites that each can meet.

use super::Types;
use super::graph::{Field, SiteId};
use crate::context::Context;
use crate::remark::{Label, Outcome};
use crate::tree::{for_each_in_statement, walk};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, NodeId, Operation, Primitive, Program};
use vivace_frontend::policy::Switch;

/// How the vectors that arrive at a node hold their elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Elements {
    Tagged,
    Doubles,
    Either,
}

pub fn run(program: &Program, types: &mut Types, cx: &mut Context) {
    use Primitive::*;
    let mut chosen = IndexMap::new();
    let mut moves = Vec::new();
    let mut note = |expr: &Expr| match &expr.kind {
        ExprKind::Operation(Operation::Primitive(Vector | MakeVector | MakeBlankVector), _)
            if cx.sources.policy(expr.origin).allows(Switch::Optimize) =>
        {
            let sites = types.vector_sites(expr.id).filter(|&site| types.suits_doubles(site));
            chosen.extend(sites.map(|site| (site, expr.origin)));
        }
        ExprKind::Operation(Operation::Primitive(VectorMove), operands) => {
            moves.push([operands[0].id, operands[2].id]);
        }
        _ => {}
    };
    for statement in &program.statements {
        for_each_in_statement(statement, &mut |expr| walk(expr, &mut note));
    }
    types.double_vectors.extend(chosen.keys().copied());
    agree_on_moves(types, moves);
    for (_, origin) in chosen.into_iter().filter(|&(site, _)| types.double_vectors.contains(site)) {
        cx.remark(
            Label::Iref1,
            Outcome::Done,
            origin,
            |_| "only floats are stored in this vector, so it holds them unboxed",
        );
    }
}

fn agree_on_moves(types: &mut Types, mut pending: Vec<[NodeId; 2]>) {
    let mut moves_of = FxHashMap::<SiteId, Vec<_>>::default();
    for &sides in &pending {
        let sites = sides.into_iter().flat_map(|side| types.vector_sites(side));
        sites.for_each(|site| moves_of.entry(site).or_default().push(sides));
    }
    while let Some(sides) = pending.pop() {
        if types.elements_of_all(&sides) == Elements::Either {
            for site in sides.map(|side| Vec::from_iter(types.vector_sites(side))).concat() {
                types.double_vectors.remove(site);
                pending.extend(moves_of.remove(&site).into_iter().flatten());
            }
        }
    }
}

impl Types {
    pub fn elements_of_all(&self, nodes: &[NodeId]) -> Elements {
        let is_pooled =
            |&node: &NodeId| self.graph.nodes[node].value.pooled.contains(Kinds::VECTOR);
        let sites = || nodes.iter().flat_map(|&node| self.vector_sites(node));
        let has_tagged =
            nodes.iter().any(is_pooled) || sites().any(|site| !self.double_vectors.contains(site));
        match (sites().any(|site| self.double_vectors.contains(site)), has_tagged) {
            (false, _) => Elements::Tagged,
            (true, false) => Elements::Doubles,
            (true, true) => Elements::Either,
        }
    }

    /// Those whose vectors never get an element are left out, as no access to one succeeds.
    fn vector_sites(&self, node: NodeId) -> impl Iterator<Item = SiteId> + '_ {
        let sites = self.graph.nodes[node].value.sites.iter().copied();
        sites.filter(|&site| !self.element_kinds(site).is_empty())
    }

    fn element_kinds(&self, site: SiteId) -> Kinds {
        self.graph.field(site, Field::ELEMENT).map_or(Kinds::NONE, |elements| self.kinds(elements))
    }

    /// A site in the pool would add a test to every access through the pool.
    fn suits_doubles(&self, site: SiteId) -> bool {
        self.element_kinds(site) == Kinds::FLONUM && !self.graph.sites[site].is_pooled
    }
}
