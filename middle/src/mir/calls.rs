//! The call graph. An indirect call leads to its callee set, and that to each entry in it.

use super::{Callee, CalleeSetId, FunctionId, Program};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

pub struct CallGraph {
    /// Functions first, by id, and then callee sets.
    graph: DiGraph<(), ()>,
    function_count: usize,
}

/// Something about each function and each callee set.
#[derive(Default)]
pub struct CalleeMap<T> {
    entries: Vec<T>,
    function_count: usize,
}

/// A set of functions and callee sets.
pub type CalleeMarks = CalleeMap<bool>;

impl CallGraph {
    pub fn of_all_calls(program: &Program) -> Self {
        Self::new(program, |id| program.functions[id].calls().map(|(callee, _)| callee).collect())
    }

    pub fn of_direct_calls(program: &Program) -> Self {
        Self::new(program, |id| {
            let callees = program.functions[id].calls().map(|(callee, _)| callee);
            callees.filter(|callee| callee.function().is_some()).collect()
        })
    }

    pub fn of_tail_calls(program: &Program) -> Self {
        Self::new(program, |id| {
            let calls = program.functions[id].calls();
            calls.filter_map(|(callee, is_tail)| is_tail.then_some(callee)).collect()
        })
    }

    /// The graph of the calls that `callees_of` picks from each reachable function. A delimited
    /// call is never an edge.
    pub fn new(program: &Program, callees_of: impl Fn(FunctionId) -> Vec<Callee>) -> Self {
        let function_count = program.functions.len();
        let mut graph = DiGraph::new();
        (0..function_count + program.callee_sets.len()).for_each(|_| _ = graph.add_node(()));
        for caller in program.reachable() {
            for callee in callees_of(caller) {
                if let Some(callee) = node(callee, function_count) {
                    graph.add_edge(function_node(caller), callee, ());
                }
            }
        }
        for (set, entries) in &program.callee_sets {
            for &entry in entries {
                graph.add_edge(set_node(set, function_count), function_node(entry), ());
            }
        }
        Self { graph, function_count }
    }

    /// The given functions, and whatever can lead to one of them.
    pub fn callers_of(&self, functions: impl IntoIterator<Item = FunctionId>) -> CalleeMarks {
        self.closure(functions, Direction::Incoming)
    }

    /// The given functions, and whatever one of them can lead to.
    pub fn callees_of(&self, functions: impl IntoIterator<Item = FunctionId>) -> CalleeMarks {
        self.closure(functions, Direction::Outgoing)
    }

    fn closure(
        &self,
        functions: impl IntoIterator<Item = FunctionId>,
        way: Direction,
    ) -> CalleeMarks {
        let mut is_marked = vec![false; self.graph.node_count()];
        let mut pending: Vec<_> = functions.into_iter().map(function_node).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_marked[node.index()], true) {
                pending.extend(self.graph.neighbors_directed(node, way));
            }
        }
        CalleeMarks { entries: is_marked, function_count: self.function_count }
    }

    /// For each callee, the sum by `add` of what `own` gives for every function that it can lead to.
    pub fn gather<T: Clone + Default>(
        &self,
        own: impl Fn(FunctionId) -> T,
        add: impl Fn(&mut T, &T),
    ) -> CalleeMap<T> {
        let mut entries = vec![T::default(); self.graph.node_count()];
        for component in petgraph::algo::kosaraju_scc(&self.graph) {
            let mut sum = T::default();
            for &node in &component {
                if node.index() < self.function_count {
                    add(&mut sum, &own(FunctionId::from_u32(node.index() as u32)));
                }
                self.graph
                    .neighbors(node)
                    .for_each(|callee| add(&mut sum, &entries[callee.index()]));
            }
            component.iter().for_each(|node| entries[node.index()] = sum.clone());
        }
        CalleeMap { entries, function_count: self.function_count }
    }

    /// Numbers the cycles: two functions get the same number if each can lead to the other, and one
    /// that cannot lead to itself gets none. Also gives every function, callees first.
    pub fn cycles(&self) -> (Vec<Option<usize>>, Vec<FunctionId>) {
        let mut cycles = vec![None; self.function_count];
        let mut order = Vec::new();
        for (number, component) in petgraph::algo::kosaraju_scc(&self.graph).iter().enumerate() {
            let is_cycle =
                component.len() > 1 || self.graph.contains_edge(component[0], component[0]);
            for node in component.iter().filter(|node| node.index() < self.function_count) {
                cycles[node.index()] = is_cycle.then_some(number);
                order.push(FunctionId::from_u32(node.index() as u32));
            }
        }
        (cycles, order)
    }
}

impl<T> CalleeMap<T> {
    /// Nothing is known of a delimited call.
    pub fn get(&self, callee: Callee) -> Option<&T> {
        node(callee, self.function_count).map(|node| &self.entries[node.index()])
    }
}

impl Callee {
    /// Whether a call from `caller` may be part of one of the [`CallGraph::cycles`].
    pub fn may_lead_back(self, caller: FunctionId, cycles: &[Option<usize>]) -> bool {
        let cycle = |function: FunctionId| cycles[function.as_u32() as usize];
        cycle(caller).is_some() && self.function().is_none_or(|id| cycle(id) == cycle(caller))
    }
}

impl CalleeMarks {
    pub fn has(&self, callee: Callee) -> bool {
        self.get(callee) == Some(&true)
    }

    pub fn has_function(&self, function: FunctionId) -> bool {
        self.has(Callee::Direct(function))
    }
}

fn node(callee: Callee, function_count: usize) -> Option<NodeIndex> {
    match callee {
        Callee::Direct(function) => Some(function_node(function)),
        Callee::Indirect(set) => Some(set_node(set, function_count)),
        Callee::Delimited => None,
    }
}

fn function_node(function: FunctionId) -> NodeIndex {
    NodeIndex::new(function.as_u32() as usize)
}

fn set_node(set: CalleeSetId, function_count: usize) -> NodeIndex {
    NodeIndex::new(function_count + set.as_u32() as usize)
}
