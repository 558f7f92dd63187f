//! Sums up what a copy of a procedure could gain from its arguments: where in them the floats are,
//! and which procedures it would call. Other differences are seldom worth the code.

use super::super::Types;
use super::super::graph::{SiteId, SiteKind};
use crate::budget;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeSet;
use std::hash::BuildHasher;
use vivace_frontend::hir::{Kinds, NodeId};

/// A hash of the shape of data that holds floats, or nothing for other data.
type Shape = Option<u64>;

pub struct Signatures<'t> {
    types: &'t Types,
    /// By the levels that are looked at.
    shapes: FxHashMap<(SiteId, usize), Shape>,
}

impl<'t> Signatures<'t> {
    pub fn new(types: &'t Types) -> Self {
        Self { types, shapes: FxHashMap::default() }
    }

    /// Each argument comes with whether the procedure calls it.
    pub fn of_arguments(&mut self, arguments: impl Iterator<Item = (NodeId, bool)>) -> u64 {
        let describe = |(node, is_called): (NodeId, bool)| {
            let callees = is_called.then(|| self.types.callees(node));
            (self.node_shape(node, budget::SIGNATURE_DEPTH), callees)
        };
        FxBuildHasher.hash_one(Vec::from_iter(arguments.map(describe)))
    }

    fn node_shape(&mut self, node: NodeId, depth: usize) -> Shape {
        let types = self.types;
        let sites = types.graph.nodes[node].value.sites.iter().filter(|_| depth > 0);
        let inner: BTreeSet<_> =
            sites.filter_map(|&site| self.site_shape(site, depth - 1)).collect();
        // A copy gains nothing where any number can come, as from input, or text and symbols.
        let kinds = types.kinds(node);
        let has_floats = kinds.contains(Kinds::FLONUM)
            && !kinds.contains(Kinds::NUMBER)
            && !kinds.intersects(Kinds::STRING | Kinds::SYMBOL);
        let is_mixed = has_floats && kinds != Kinds::FLONUM;
        (has_floats || !inner.is_empty())
            .then(|| FxBuildHasher.hash_one((has_floats, is_mixed, inner)))
    }

    fn site_shape(&mut self, site: SiteId, depth: usize) -> Shape {
        if let Some(&shape) = self.shapes.get(&(site, depth)) {
            return shape;
        }
        let types = self.types;
        let SiteKind::Container { kind, fields } = &types.graph.sites[site].kind else {
            return None;
        };
        let fields: Vec<_> = fields.iter().map(|&field| self.node_shape(field, depth)).collect();
        let shape =
            fields.iter().any(Option::is_some).then(|| FxBuildHasher.hash_one((kind, fields)));
        self.shapes.insert((site, depth), shape);
        shape
    }
}
