//! Estimates how often each piece of the user's code runs, from loops, recursion and heat. It only
//! orders remarks.
//!
//! It runs before any pass has copied a loop, while the control flow still shows how they nest.
//! Linear in the program, times the depth of nested loops.

use crate::context::Context;
use crate::mir::{BlockId, Callee, Cfg, Function, FunctionId, Heat, Program};
use cranelift_entity::SecondaryMap;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use vivace_frontend::source::{Origin, Span};

/// The iterations that a loop or a recursion is taken to make.
pub const ITERATIONS: f64 = 16.0;
/// Keeps sums of estimates finite.
const MOST_RUNS: f64 = 1e100;
/// The share of runs that take a rare path.
const RARE: f64 = 1e-3;

/// The most frequent instruction of each origin and of each site.
#[derive(Default)]
pub struct Frequencies {
    origins: FxHashMap<Origin, f64>,
    pub sites: BTreeMap<Span, f64>,
    /// The sites that make a call on their usual path.
    pub calling: FxHashSet<Span>,
}

impl Frequencies {
    /// Inlining makes new origins, which have only their site to go by.
    pub fn get(&self, origin: Origin, site: Span) -> Option<f64> {
        self.origins.get(&origin).or(self.sites.get(&site)).copied()
    }

    fn note(&mut self, origin: Origin, site: Span, frequency: f64) {
        for known in [self.origins.entry(origin).or_default(), self.sites.entry(site).or_default()]
        {
            *known = known.max(frequency);
        }
    }
}

pub fn run(program: &mut Program, cx: &mut Context) {
    if cx.remarks.is_none() {
        return;
    }
    for (id, frequencies) in estimate(program).iter() {
        for (block, &frequency) in frequencies.iter() {
            let block = &program.functions[id].blocks[block];
            let origins =
                block.insts.iter().map(|inst| inst.origin).chain(block.terminator.origin());
            for (origin, site) in origins.filter_map(|it| Some((it, cx.sources.user_span(it)?))) {
                cx.frequencies.note(origin, site, (frequency / share(block.heat)).min(MOST_RUNS));
            }
            let calls = block
                .insts
                .iter()
                .filter(|inst| inst.op.callee().is_some())
                .map(|inst| inst.origin);
            let tail_call =
                block.terminator.origin().filter(|_| block.terminator.successors().is_empty());
            let hot_calls = calls.chain(tail_call).filter(|_| block.heat == Heat::Hot);
            cx.frequencies.calling.extend(hot_calls.filter_map(|it| cx.sources.user_span(it)));
        }
    }
}

fn estimate(program: &Program) -> SecondaryMap<FunctionId, SecondaryMap<BlockId, f64>> {
    let mut frequencies = SecondaryMap::<FunctionId, SecondaryMap<_, _>>::new();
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

fn per_call(function: &Function) -> SecondaryMap<BlockId, f64> {
    let cfg = Cfg::new(function);
    let mut frequencies = SecondaryMap::new();
    cfg.order.iter().for_each(|&block| frequencies[block] = share(function.blocks[block].heat));
    for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
        cfg.loop_body(header).into_iter().for_each(|block| frequencies[block] *= ITERATIONS);
    }
    frequencies
}

/// The share of its surroundings' runs that a block of this heat is taken to have.
pub fn share(heat: Heat) -> f64 {
    match heat {
        Heat::Hot => 1.0,
        Heat::Rare => RARE,
        Heat::Cold => RARE / 100.0,
    }
}
