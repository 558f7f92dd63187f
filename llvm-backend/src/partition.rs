//! Divides the program into modules that LLVM can compile at the same time.
//!
//! The division depends on the program alone, not on the machine, so the output is reproducible.

use crate::{Options, Output};
use rustc_hash::FxHashSet;
use vivace_middle::Level;
use vivace_middle::mir::{Block, Function, FunctionId, Program, Role};

/// MIR instructions in a module. LLVM takes about a third of a second for so many.
const PARTITION_SIZE: usize = 4000;
/// Operands in a function past which LLVM's optimizers take far more than linear time.
const LARGEST_OPTIMIZED_FUNCTION: usize = 100_000;
/// MIR instructions at the top level past which, without a loop, it is not worth optimizing.
const LONG_TOP_LEVEL: usize = 500;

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
    ordinary.retain(|&id| is_worth_optimizing(&program.functions[id]));
    let is_ordinary: FxHashSet<_> = ordinary.iter().collect();
    let mut others: Vec<_> =
        reachable.iter().copied().filter(|id| !is_ordinary.contains(id)).collect();

    let mut partitions = divide(program, &ordinary, options.level);
    if total_size(program, &others) > PARTITION_SIZE {
        partitions.extend(divide(program, &others, Level::O0));
        others.clear();
    }
    partitions.push(Partition { functions: others, level: Level::O0, is_main: true });
    partitions
}

fn is_worth_optimizing(function: &Function) -> bool {
    let is_long_and_runs_once = function.role == Role::TopLevel
        && function.size() > LONG_TOP_LEVEL
        && function.loop_depth() == 0;
    let operands = function.blocks.values().flat_map(Block::uses).count();
    !is_long_and_runs_once && operands <= LARGEST_OPTIMIZED_FUNCTION
}

/// An even number of partitions, of much the same size.
fn divide(program: &Program, functions: &[FunctionId], level: Level) -> Vec<Partition> {
    let total = total_size(program, functions);
    let share = total.div_ceil(total.div_ceil(PARTITION_SIZE).next_multiple_of(2));
    let mut partitions: Vec<Partition> = Vec::new();
    let mut placed = 0;
    for &id in functions {
        let size = program.functions[id].size();
        if placed + size / 2 >= partitions.len() * share {
            partitions.push(Partition { functions: Vec::new(), level, is_main: false });
        }
        partitions.last_mut().expect("the first function starts one").functions.push(id);
        placed += size;
    }
    partitions
}

fn total_size(program: &Program, functions: &[FunctionId]) -> usize {
    functions.iter().map(|&id| program.functions[id].size()).sum()
}
