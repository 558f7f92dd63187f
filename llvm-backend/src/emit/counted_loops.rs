//! Fixnums in a counted loop with no checks, which are computed without their tag.
//!
//! LLVM cannot follow a counter through the shift that untags it, nor see that a tagged sum of bytes
//! is narrow, and it needs both to vectorize. Each result is tagged as usual, but the next operation
//! undoes that, so no shift is left in the loop.

use super::Emitted;
use super::function::Emitter;
use cranelift_entity::EntitySet;
use inkwell::values::{BasicValueEnum, IntValue};
use vivace_frontend::hir::Kinds;
use vivace_middle::mir::{BlockId, Cfg, Function, Value};

pub fn counted_blocks(function: &Function, cfg: &Cfg) -> EntitySet<BlockId> {
    let mut blocks = EntitySet::new();
    for &header in cfg.order.iter().filter(|&&block| function.blocks[block].is_counted_loop) {
        blocks.extend(cfg.loop_body(header));
    }
    blocks
}

impl<'c> Emitter<'_, 'c, '_> {
    /// A fixnum, for an operation that gives the same result whether or not it is scaled.
    pub fn scalable(&self, fixnum: Value) -> Emitted<IntValue<'c>> {
        let word = self.word(fixnum)?;
        if self.counted.contains(self.block) { self.untag(word) } else { Ok(word) }
    }

    /// The fixnum that such an operation has given.
    pub fn rescale(&self, result: IntValue<'c>) -> Emitted<IntValue<'c>> {
        if !self.counted.contains(self.block) {
            return Ok(result);
        }
        let fixnum = self.tag(result)?;
        if let Some(shift) = fixnum.as_instruction() {
            shift.set_no_signed_wrap_flag(true).expect("a shift has the flag");
        }
        Ok(fixnum)
    }

    /// What a jump passes to the phi of one of the target's parameters.
    pub fn incoming(
        &self,
        target: BlockId,
        param: Value,
        argument: Value,
    ) -> Emitted<BasicValueEnum<'c>> {
        if self.is_untagged(target, param) {
            return Ok(self.untag(self.word(argument)?)?.into());
        }
        self.value_as(argument, self.rep(param))
    }

    /// Follows the phis of the current block.
    pub fn tag_params(&mut self) -> Emitted {
        for &param in &self.function.blocks[self.block].params {
            if self.is_untagged(self.block, param) {
                self.define(param, self.rescale(self.word(param)?)?.into());
            }
        }
        Ok(())
    }

    fn is_untagged(&self, block: BlockId, param: Value) -> bool {
        self.counted.contains(block) && self.function.values[param].kinds == Kinds::FIXNUM
    }
}
