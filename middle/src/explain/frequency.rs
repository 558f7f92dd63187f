//! Estimates how often each block runs, from loops, recursion and heat. It only orders remarks.

use crate::mir::{BlockId, CallGraph, Callee, Cfg, Function, FunctionId, Heat, Program};
use cranelift_entity::SecondaryMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// The iterations that a loop or a recursion is taken to make.
pub const ITERATIONS: f64 = 16.0;
/// Loops that are nested deeper count no more.
const DEEPEST_LOOP: i32 = 6;

pub type Frequencies = SecondaryMap<FunctionId, SecondaryMap<BlockId, f64>>;

pub fn estimate(program: &Program) -> Frequencies {
    let mut frequencies = Frequencies::new();
    program
        .reachable()
        .into_iter()
        .for_each(|id| frequencies[id] = per_call(&program.functions[id]));
    let (cycles, callees_first) = CallGraph::of_all_calls(program).cycles();
    let cycle = |id: FunctionId| cycles[id.as_u32() as usize];
    let mut calls = SecondaryMap::<FunctionId, f64>::new();
    program.roots().for_each(|root| calls[root] = 1.0);
    // A delimited call is no edge of the call graph, and the program itself starts with one.
    let called: FxHashSet<_> = program.callee_sets.values().flatten().collect();
    called.into_iter().for_each(|&entry| calls[entry] = 1.0);
    for group in callees_first.chunk_by(|&a, &b| cycle(a).is_some() && cycle(a) == cycle(b)).rev() {
        let entered = group.iter().map(|&id| calls[id]).fold(0.0, f64::max);
        let runs = if cycle(group[0]).is_some() { entered * ITERATIONS } else { entered };
        for &id in group {
            let mut most = FxHashMap::<FunctionId, f64>::default();
            for (block, frequency) in frequencies[id].iter_mut() {
                *frequency *= runs;
                for (callee, _) in program.functions[id].blocks[block].calls() {
                    let targets = match &callee {
                        Callee::Direct(function) => std::slice::from_ref(function),
                        Callee::Indirect(set) => program.callee_sets[*set].as_slice(),
                        Callee::Delimited => &[],
                    };
                    for &target in targets {
                        let known = most.entry(target).or_default();
                        *known = known.max(*frequency / targets.len() as f64);
                    }
                }
            }
            most.into_iter().for_each(|(target, frequency)| calls[target] += frequency);
        }
    }
    frequencies
}

/// Specialization joins the copies of a loop into larger cycles by way of its rare blocks, so the
/// depth of a hot block is taken among the hot blocks alone.
fn per_call(function: &Function) -> SecondaryMap<BlockId, f64> {
    let cfg = Cfg::new(function);
    let mut frequencies = SecondaryMap::new();
    for (heat, share) in [(Heat::Cold, 1e-4), (Heat::Rare, 1e-3), (Heat::Hot, 1.0)] {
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
