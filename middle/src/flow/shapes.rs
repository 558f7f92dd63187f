//! What allocation sites tell about the shape of data: how long a vector is, and whether a list can
//! be circular. It can only if one of its pairs is a circular literal's, or has had its cdr set.
//! Also notes whether any string is changed. One traversal.

use super::Types;
use super::graph::{POOL, SiteId};
use crate::tree::walk_all;
use std::ops::RangeInclusive;
use vivace_frontend::hir::{Expr, ExprKind, Kinds, NodeId, Operation, Primitive, Program};

pub fn run(program: &Program, types: &mut Types) {
    let mut changed = Vec::new();
    let mut changes_strings = false;
    let mut note = |expr: &Expr| match &expr.kind {
        ExprKind::Operation(Operation::Primitive(Primitive::SetCdr), operands) => {
            changed.push(operands[0].id)
        }
        ExprKind::Operation(Operation::Primitive(Primitive::ChangesString), _) => {
            changes_strings = true
        }
        _ => {}
    };
    walk_all(&program.statements, &mut note);
    if changed.iter().any(|&node| types.is_pooled(node, Kinds::PAIR)) {
        changed.push(POOL);
    }
    let sites: Vec<_> =
        changed.iter().flat_map(|&node| types.listed_sites(node, Kinds::PAIR)).collect();
    sites.into_iter().for_each(|site| types.graph.sites[site].may_be_circular = true);
    let is_marked = |site: SiteId| types.graph.sites[site].may_be_circular;
    let is_pool_circular = types.listed_sites(POOL, Kinds::PAIR).any(is_marked);
    types.shapes = Some(Shapes { is_pool_circular, changes_strings });
}

#[derive(Clone, Copy)]
pub struct Shapes {
    is_pool_circular: bool,
    changes_strings: bool,
}

impl Types {
    pub fn may_be_circular(&self, node: NodeId) -> bool {
        self.shapes.is_none_or(|shapes| {
            (shapes.is_pool_circular && self.is_pooled(node, Kinds::PAIR))
                || self
                    .listed_sites(node, Kinds::PAIR)
                    .any(|site| self.graph.sites[site].may_be_circular)
        })
    }

    pub fn may_change_strings(&self) -> bool {
        self.shapes.is_none_or(|shapes| shapes.changes_strings)
    }

    /// Of the vectors that arrive at a node, if all were made with a constant length.
    pub fn vector_lengths(&self, node: NodeId) -> Option<RangeInclusive<u32>> {
        self.shapes.filter(|_| !self.is_pooled(node, Kinds::VECTOR))?;
        let lengths =
            self.listed_sites(node, Kinds::VECTOR).map(|site| self.graph.sites[site].lengths);
        lengths.reduce(Lengths::join)?.range()
    }

    pub(super) fn is_pooled(&self, node: NodeId, kind: Kinds) -> bool {
        self.graph.nodes[node].value.pooled.contains(kind)
    }

    fn listed_sites(&self, node: NodeId, kind: Kinds) -> impl Iterator<Item = SiteId> + '_ {
        let sites = self.graph.nodes[node].value.sites.iter().copied();
        sites.filter(move |&site| self.graph.sites[site].kinds() == kind)
    }
}

/// The least and the greatest length of a site's vectors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lengths(u32, u32);

impl Lengths {
    pub const NONE: Self = Self(u32::MAX, 0);
    pub const ANY: Self = Self(0, u32::MAX);

    pub fn exactly(length: usize) -> Self {
        u32::try_from(length).map_or(Self::ANY, |length| Self(length, length))
    }

    pub fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn range(self) -> Option<RangeInclusive<u32>> {
        (self.0 <= self.1 && self.1 < u32::MAX).then_some(self.0..=self.1)
    }
}
