//! The shape of one function's control flow, and liveness.

use super::{BlockId, ENTRY, Function, Value};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

pub struct Cfg {
    /// The reachable blocks in reverse postorder, the first target of a branch before the second.
    pub order: Vec<BlockId>,
    pub predecessors: SecondaryMap<BlockId, SmallVec<[BlockId; 2]>>,
    positions: SecondaryMap<BlockId, Option<u32>>,
}

/// The values that are live at the start of each block, its own parameters apart, in order.
pub type LiveIn = SecondaryMap<BlockId, Vec<Value>>;

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let mut order = Vec::new();
        let mut predecessors = SecondaryMap::<_, SmallVec<_>>::new();
        let mut is_seen = SecondaryMap::<BlockId, bool>::new();
        let successors = |block: BlockId| function.blocks[block].terminator.successors().iter();
        let mut stack = vec![(ENTRY, successors(ENTRY))];
        while let Some((block, unvisited)) = stack.last_mut() {
            match unvisited.next_back() {
                Some(&next) if !std::mem::replace(&mut is_seen[next], true) => {
                    stack.push((next, successors(next)));
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        let mut positions = SecondaryMap::new();
        for (position, &block) in order.iter().enumerate() {
            positions[block] = Some(position as u32);
            successors(block).for_each(|&next| predecessors[next].push(block));
        }
        Self { order, predecessors, positions }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.positions[block].is_some()
    }

    pub fn position(&self, block: BlockId) -> u32 {
        self.positions[block].expect("the block is reachable")
    }

    pub fn is_merge(&self, block: BlockId) -> bool {
        self.predecessors[block].len() > 1
    }

    /// Every cycle has such an edge.
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.position(from) >= self.position(to)
    }

    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.predecessors[block].iter().any(|&from| self.is_back_edge(from, block))
    }

    /// The blocks that jump back to a loop's header.
    pub fn latches(&self, header: BlockId) -> Vec<BlockId> {
        self.predecessors[header]
            .iter()
            .copied()
            .filter(|&from| self.is_back_edge(from, header))
            .collect()
    }

    /// The blocks of a loop in order, its header first.
    pub fn loop_body(&self, header: BlockId) -> Vec<BlockId> {
        let start = self.position(header);
        let mut body =
            self.blocks_reaching(self.latches(header), |block| self.position(block) <= start);
        body.retain(|&block| self.position(block) >= start);
        body.sort_unstable_by_key(|&block| self.position(block));
        body
    }

    /// How many loops each block is in.
    pub fn loop_depths(&self) -> SecondaryMap<BlockId, u32> {
        let mut depths = SecondaryMap::new();
        for &header in self.order.iter().filter(|&&block| self.is_loop_header(block)) {
            self.loop_body(header).into_iter().for_each(|block| depths[block] += 1);
        }
        depths
    }

    /// Whether a loop's body can only be entered through its header.
    pub fn has_one_entry(&self, body: &[BlockId]) -> bool {
        let mut sources = body[1..].iter().flat_map(|&block| &self.predecessors[block]);
        sources.all(|&from| self.position(from) >= self.position(body[0]))
    }

    /// The blocks from which one of `targets` can be reached without passing through `barrier`.
    pub fn blocks_reaching(
        &self,
        targets: impl IntoIterator<Item = BlockId>,
        barrier: impl Fn(BlockId) -> bool,
    ) -> Vec<BlockId> {
        let mut found = indexmap::IndexSet::<BlockId, rustc_hash::FxBuildHasher>::default();
        let mut pending: Vec<_> = targets.into_iter().collect();
        while let Some(block) = pending.pop() {
            if found.insert(block) && !barrier(block) {
                pending.extend(&self.predecessors[block]);
            }
        }
        found.into_iter().collect()
    }

    /// Walks up from each use to its definition, so the cost is the size of the result.
    pub fn live_in(&self, function: &Function, is_tracked: impl Fn(Value) -> bool) -> LiveIn {
        let mut homes = SecondaryMap::<Value, Option<BlockId>>::new();
        let mut uses = Vec::new();
        for &id in &self.order {
            let block = &function.blocks[id];
            block.definitions().for_each(|value| homes[value] = Some(id));
            let is_foreign =
                |&value: &Value| homes[value] != Some(id) && !function.is_literal(value);
            uses.extend(
                block.uses().filter(is_foreign).filter(|&v| is_tracked(v)).map(|v| (v, id)),
            );
        }
        uses.sort_unstable();
        let mut live_in = LiveIn::new();
        let mut pending = Vec::new();
        for (value, user) in uses {
            pending.push(user);
            while let Some(block) = pending.pop() {
                if homes[value] != Some(block) && live_in[block].last() != Some(&value) {
                    live_in[block].push(value);
                    pending.extend(&self.predecessors[block]);
                }
            }
        }
        live_in
    }
}

impl Function {
    /// The most loops that any block is in.
    pub fn loop_depth(&self) -> usize {
        let cfg = Cfg::new(self);
        let mut depths = SecondaryMap::<BlockId, usize>::new();
        let headers = cfg.order.iter().filter(|&&block| cfg.is_loop_header(block));
        headers.flat_map(|&header| cfg.loop_body(header)).for_each(|block| depths[block] += 1);
        depths.values().copied().max().unwrap_or(0)
    }

    /// How many parameters [`Self::close_merges`] would add.
    pub fn merged_values(&self) -> usize {
        let cfg = Cfg::new(self);
        let live_in = cfg.live_in(self, |_| true);
        let merges = cfg.order.iter().filter(|&&block| cfg.is_merge(block));
        merges.map(|&block| live_in[block].len()).sum()
    }

    /// Turns every value that is live into a merge block into a parameter of it, so that the tree
    /// of blocks below each merge refers to nothing outside itself and can be copied or entered
    /// from elsewhere. The new parameters follow the old. `clean` takes the needless ones out again.
    pub fn close_merges(&mut self, is_also_merge: impl Fn(BlockId) -> bool) {
        let cfg = Cfg::new(self);
        let live_in = cfg.live_in(self, |_| true);
        let is_merge = |block| cfg.is_merge(block) || is_also_merge(block);
        let mut names = SecondaryMap::<Value, Option<Value>>::new();
        for &root in cfg.order.iter().filter(|&&block| block == ENTRY || is_merge(block)) {
            for &value in &live_in[root] {
                let param = self.add_value_like(value);
                self.blocks[root].params.push(param);
                names[value] = Some(param);
            }
            let mut tree = vec![root];
            while let Some(id) = tree.pop() {
                let block = &mut self.blocks[id];
                match *block.terminator.successors() {
                    [target] if is_merge(target) => {
                        block.terminator.jump_arguments().extend_from_slice(&live_in[target]);
                    }
                    ref below => tree.extend(below),
                }
                block.uses_mut().for_each(|value| *value = names[*value].unwrap_or(*value));
            }
            live_in[root].iter().for_each(|&value| names[value] = None);
        }
    }
}
