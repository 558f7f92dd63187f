//! Divides the program into modules that LLVM can compile at the same time.
//!
//! The division depends on the program alone, not on the machine, so the output is reproducible.

use crate::{Options, Output};
use rustc_hash::FxHashSet;
use vivace_middle::Level;
use vivace_middle::mir::{Block, FunctionId, Program, Role};

/// MIR instructions in a module. LLVM takes about a third of a second for so many.
const PARTITION_SIZE: usize = 4000;
/// Operands in a function past which LLVM's optimizers take far more than linear time.
const LARGEST_OPTIMIZED_FUNCTION: usize = 100_000;

pub struct Partition {
    pub functions: Vec<FunctionId>,
    pub level: Level,
    /// Whether it also defines the static data, and what the runtime calls.
    pub is_main: bool,
}

pub fn split(program: &Program, options: &Options) -> Vec<Partition> {
    let reachable = program.reachable();
    if options.output != Output::Objects {
        return vec![Partition { functions: reachable, level: options.level, is_main: true }];
    }
    let mut ordinary = program.reachable_through(|function| function.role != Role::Final);
    let operands = |id| program.functions[id].blocks.values().flat_map(Block::uses).count();
    ordinary.retain(|&id| operands(id) <= LARGEST_OPTIMIZED_FUNCTION);
    let is_ordinary: FxHashSet<_> = ordinary.iter().collect();
    let unoptimized = reachable.iter().copied().filter(|id| !is_ordinary.contains(id)).collect();

    let size = |id: FunctionId| program.functions[id].size();
    let total: usize = ordinary.iter().map(|&id| size(id)).sum();
    let share = total.div_ceil(total.div_ceil(PARTITION_SIZE).next_multiple_of(2));
    let mut partitions: Vec<Partition> = Vec::new();
    let mut placed = 0;
    for &id in &ordinary {
        if placed + size(id) / 2 >= partitions.len() * share {
            partitions.push(Partition {
                functions: Vec::new(),
                level: options.level,
                is_main: false,
            });
        }
        partitions.last_mut().expect("the first function starts one").functions.push(id);
        placed += size(id);
    }
    partitions.push(Partition { functions: unoptimized, level: Level::O0, is_main: true });
    partitions
}
