//! Estimates how often each block runs, from loops, recursion and heat. It only orders remarks.

use crate::mir::{BlockId, Callee, Cfg, Function, FunctionId, Heat, Program};
use cranelift_entity::SecondaryMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::DfsPostOrder;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The iterations that a loop or a recursion is taken to make.
pub const ITERATIONS: f64 = 16.0;
/// The share of runs that take a rare path.
const RARE: f64 = 1e-3;
/// Loops that are nested deeper count no more.
const DEEPEST_LOOP: i32 = 6;

pub type Frequencies = SecondaryMap<FunctionId, SecondaryMap<BlockId, f64>>;

pub fn estimate(program: &Program) -> Frequencies {
    let mut frequencies = Frequencies::new();
    let mut graph = DiGraphMap::<FunctionId, f64>::new();
    for id in program.reachable() {
        frequencies[id] = per_call(&program.functions[id]);
        graph.add_node(id);
        for (callee, share) in calls(program, id, &frequencies[id]) {
            // Errors lead back to everything, through the handlers.
            if share > RARE {
                graph.add_edge(id, callee, share);
            }
        }
    }
    let mut cycles = SecondaryMap::<FunctionId, usize>::new();
    for (number, members) in kosaraju_scc(&graph).iter().enumerate() {
        members.iter().for_each(|&member| cycles[member] = number);
    }
    // Each function after its callers, but for those that it leads to. One with none runs once.
    let mut order = Vec::new();
    let mut search = DfsPostOrder::empty(&graph);
    for start in graph.nodes() {
        search.move_to(start);
        order.extend(std::iter::from_fn(|| search.next(&graph)));
    }
    let mut entered = SecondaryMap::<FunctionId, f64>::new();
    let mut repeated_cycles = FxHashSet::default();
    for &id in order.iter().rev() {
        let is_in_cycle = graph.neighbors(id).any(|callee| cycles[callee] == cycles[id]);
        let repeats =
            (is_in_cycle && repeated_cycles.insert(cycles[id])) || graph.contains_edge(id, id);
        let runs = entered[id].max(1.0) * if repeats { ITERATIONS } else { 1.0 };
        frequencies[id].values_mut().for_each(|frequency| *frequency *= runs);
        graph.edges(id).for_each(|(_, callee, share)| entered[callee] += runs * share);
    }
    frequencies
}

/// How often one run of a function calls each other. Copies of one call are not added up.
fn calls(
    program: &Program,
    id: FunctionId,
    frequencies: &SecondaryMap<BlockId, f64>,
) -> BTreeMap<FunctionId, f64> {
    let mut most = BTreeMap::<FunctionId, f64>::new();
    for (block, contents) in &program.functions[id].blocks {
        for (callee, _) in contents.calls() {
            let targets = match &callee {
                Callee::Direct(function) => std::slice::from_ref(function),
                Callee::Indirect(set) => program.callee_sets[*set].as_slice(),
                Callee::Delimited => &[],
            };
            for &target in targets {
                let known = most.entry(target).or_default();
                *known = known.max(frequencies[block] / targets.len() as f64);
            }
        }
    }
    most
}

/// Specialization joins the copies of a loop into larger cycles by way of its rare blocks, so the
/// depth of a hot block is taken among the hot blocks alone.
fn per_call(function: &Function) -> SecondaryMap<BlockId, f64> {
    let cfg = Cfg::new(function);
    let mut frequencies = SecondaryMap::new();
    for (heat, share) in [(Heat::Cold, RARE / 100.0), (Heat::Rare, RARE), (Heat::Hot, 1.0)] {
        let blocks = cfg.order.iter().copied().filter(|&it| function.blocks[it].heat <= heat);
        let blocks: Vec<_> = blocks.collect();
        blocks.iter().for_each(|&block| frequencies[block] = share);
        repeat_loops(&cfg, &blocks, &FxHashSet::default(), 0, &mut frequencies);
    }
    frequencies
}

/// Scales the cycles among `blocks` that pass through none of `headers`, and then those inside them.
fn repeat_loops(
    cfg: &Cfg,
    blocks: &[BlockId],
    headers: &FxHashSet<BlockId>,
    depth: i32,
    frequencies: &mut SecondaryMap<BlockId, f64>,
) {
    let inside: FxHashSet<_> = blocks.iter().filter(|block| !headers.contains(block)).collect();
    let edges_to = |&to: &BlockId| cfg.predecessors[to].iter().map(move |&from| (from, to));
    let edges = blocks.iter().flat_map(edges_to);
    let edges = edges.filter(|(from, to)| inside.contains(from) && inside.contains(to));
    let graph = DiGraphMap::<_, ()>::from_edges(edges);
    for cycle in kosaraju_scc(&graph) {
        if (cycle.len() == 1 && !graph.contains_edge(cycle[0], cycle[0])) || depth == DEEPEST_LOOP {
            continue;
        }
        let members: FxHashSet<_> = cycle.iter().collect();
        let is_entered =
            |&block: &BlockId| cfg.predecessors[block].iter().any(|from| !members.contains(from));
        let entries = cycle.iter().copied().filter(is_entered).collect();
        cycle.iter().for_each(|&block| frequencies[block] *= ITERATIONS);
        repeat_loops(cfg, &cycle, &entries, depth + 1, frequencies);
    }
}
