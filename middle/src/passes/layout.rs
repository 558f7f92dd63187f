//! Weighs each branch by how often a profile saw it go each way, so that the code generator makes
//! the usual path the straight one. It changes no instruction. Linear in the program.

use crate::activity;
use crate::context::Context;
use crate::mir::print::Spelling;
use crate::mir::{Heat, Program, Terminator};

/// The weight of a branch's busier side.
const FULL_WEIGHT: u128 = 2000;

pub fn run(program: &mut Program, cx: &mut Context) {
    let Some(profile) = cx.profile else { return };
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let (function, spelling) = (&program.functions[id], Spelling::anonymous(program));
        // The copies of a branch share their counts, which say nothing about a cold copy.
        let hot_blocks = function.blocks.iter().filter(|(_, block)| block.heat != Heat::Cold);
        let weights = hot_blocks.filter_map(|(block_id, block)| {
            let Terminator::Branch { test, origin, .. } = block.terminator else {
                return None;
            };
            let taken = *profile.site(origin, cx.sources)?.branches.get(&spelling.test(test))?;
            Some((block_id, scaled(taken)))
        });
        program.functions[id].branch_weights = weights.collect();
    }
}

fn scaled(taken: [u64; 2]) -> [u32; 2] {
    let most = u128::from(taken[0].max(taken[1]).max(1));
    taken.map(|times| 1 + (u128::from(times) * FULL_WEIGHT / most) as u32)
}
