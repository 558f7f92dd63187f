//! The instructions of the `regions` pass.

use super::Emitted;
use super::function::Emitter;
use super::memory::Memory;
use super::objects::HEAP_NEXT;
use super::tests::{EVEN, UNUSUAL, USUAL};
use inkwell::IntPredicate;
use inkwell::values::IntValue;
use vivace_middle::mir::{Rep, Value};

const EPOCH: &str = "vv_heap_epoch";

impl<'c> Emitter<'_, 'c, '_> {
    pub fn epoch(&self) -> Emitted<IntValue<'c>> {
        self.load_word(self.symbol(EPOCH), Memory::Allocator)
    }

    pub fn end_epoch(&self) -> Emitted {
        let next = self.builder.build_int_add(self.epoch()?, self.tag(self.int(1))?, "")?;
        self.store(self.symbol(EPOCH), next, Memory::Allocator)
    }

    pub fn end_epoch_if_young(&self, value: Value) -> Emitted {
        if self.rep(value) != Rep::Tagged {
            return Ok(());
        }
        self.when(self.is_young(self.word(value)?)?, EVEN, || self.end_epoch())
    }

    pub fn end_epoch_if_older(&self, operands: &[Value]) -> Emitted {
        let (object, mark) = (self.word(operands[0])?, self.word(operands[1])?);
        let end_if_outside = || {
            let builder = &self.builder;
            let is_below = builder.build_int_compare(IntPredicate::ULT, object, mark, "")?;
            let is_above =
                builder.build_int_compare(IntPredicate::UGE, object, self.heap_next()?, "")?;
            self.when(builder.build_or(is_below, is_above, "")?, UNUSUAL, || self.end_epoch())
        };
        match operands.get(2) {
            Some(&value) if self.rep(value) != Rep::Tagged => Ok(()),
            Some(&value) => self.when(self.is_young(self.word(value)?)?, EVEN, end_if_outside),
            None => end_if_outside(),
        }
    }

    pub fn expect_scratch(&self) -> Emitted {
        self.store(self.symbol("vv_scratch_epoch"), self.epoch()?, Memory::Allocator)
    }

    pub fn release_region(&self, operands: &[Value]) -> Emitted {
        let (builder, mark) = (&self.builder, self.word(operands[0])?);
        let next = self.heap_next()?;
        let size = builder.build_int_sub(next, mark, "")?;
        let mut is_dead = builder.build_int_compare(
            IntPredicate::EQ,
            self.epoch()?,
            self.word(operands[1])?,
            "",
        )?;
        for &survivor in operands[2..].iter().filter(|&&value| self.rep(value) == Rep::Tagged) {
            let offset = builder.build_int_sub(self.word(survivor)?, mark, "")?;
            let is_outside = builder.build_int_compare(IntPredicate::UGE, offset, size, "")?;
            is_dead = builder.build_and(is_dead, is_outside, "")?;
        }
        // A branch, so that the next allocation need not wait for the survivors. No access may move
        // across the store, since the same bytes are about to hold objects of other shapes.
        self.when(is_dead, USUAL, || self.store(self.symbol(HEAP_NEXT), mark, Memory::Any))
    }
}
