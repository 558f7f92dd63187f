//! Finds the loops that are worth a copy.

use crate::budget;
use crate::mir::{Access, BlockId, Cfg, Function, Heat, Location, Op};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// The hot blocks on the cycles through one header, among which there is no other cycle.
pub struct Loop {
    /// In reverse postorder, so the header is first.
    pub blocks: IndexSet<BlockId, FxBuildHasher>,
    /// The targets of the branches that leave it.
    pub exits: Vec<BlockId>,
}

pub fn find(function: &Function) -> Vec<Loop> {
    let cfg = Cfg::new(function);
    let headers = cfg.order.iter().copied().filter(|&block| cfg.is_loop_header(block));
    let loops = headers.filter_map(|header| Loop::new(function, &cfg, header));
    loops.filter(|body| body.is_innermost(function, &cfg) && body.is_simple(function)).collect()
}

impl Loop {
    fn new(function: &Function, cfg: &Cfg, header: BlockId) -> Option<Self> {
        let is_inside = |block: BlockId| {
            function.blocks[block].heat == Heat::Hot && cfg.position(block) > cfg.position(header)
        };
        let mut reaching = cfg.blocks_reaching(cfg.latches(header), |block| !is_inside(block));
        reaching.retain(|&block| is_inside(block));
        reaching.sort_unstable_by_key(|&block| cfg.position(block));
        let mut blocks = IndexSet::from_iter([header]);
        for block in reaching {
            if cfg.predecessors[block].iter().any(|from| blocks.contains(from)) {
                blocks.insert(block);
            }
        }
        let targets = blocks.iter().flat_map(|&id| function.blocks[id].terminator.successors());
        let exits = targets.copied().filter(|target| !blocks.contains(target)).collect();
        let is_loop = blocks.len() > 1 && function.blocks[header].heat == Heat::Hot;
        is_loop.then_some(Self { blocks, exits })
    }

    pub fn header(&self) -> BlockId {
        self.blocks[0]
    }

    /// The one way on from a block that does not leave the loop, if there is just one.
    pub fn only_successor(&self, function: &Function, block: BlockId) -> Option<BlockId> {
        let targets = function.blocks[block].terminator.successors().iter();
        let mut inside = targets.filter(|&target| self.blocks.contains(target));
        inside.next().copied().filter(|_| inside.next().is_none())
    }

    /// Whether every iteration that is followed by another passes through a block that `cuts`.
    pub fn is_cut_by(&self, function: &Function, cuts: impl Fn(BlockId) -> bool) -> bool {
        let mut reached = FxHashSet::<BlockId>::default();
        for &block in &self.blocks {
            if (block == self.header() || reached.contains(&block)) && !cuts(block) {
                reached.extend(function.blocks[block].terminator.successors());
            }
        }
        !reached.contains(&self.header())
    }

    /// Whether a block ends in a test that seldom leaves the loop.
    pub fn checks(&self, function: &Function, block: BlockId) -> bool {
        let mut targets = function.blocks[block].terminator.successors().iter();
        targets.any(|&target| function.blocks[target].heat != Heat::Hot)
    }

    pub fn indexes_memory(&self, function: &Function) -> bool {
        self.ops(function).any(|op| match op.access() {
            Access::Reads(location) | Access::Writes(location) => location.is_indexed(),
            _ => false,
        })
    }

    fn ops<'f>(&'f self, function: &'f Function) -> impl Iterator<Item = Op> + 'f {
        self.blocks.iter().flat_map(|&id| &function.blocks[id].insts).map(|inst| inst.op)
    }

    fn is_innermost(&self, function: &Function, cfg: &Cfg) -> bool {
        self.blocks.iter().all(|&from| {
            let mut targets = function.blocks[from].terminator.successors().iter();
            targets.all(|&to| {
                to == self.header() || !self.blocks.contains(&to) || !cfg.is_back_edge(from, to)
            })
        })
    }

    /// Beside a call, the checks cost too little to matter.
    fn is_simple(&self, function: &Function) -> bool {
        let calls = |op: Op| {
            matches!(
                op.access(),
                Access::Calls(_) | Access::Writes(Location::Foreign) | Access::Unknown
            )
        };
        self.blocks.len() + self.ops(function).count() <= budget::VERSIONED_LOOP
            && !self.ops(function).any(calls)
    }
}
