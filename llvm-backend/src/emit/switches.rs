//! Switches, on the distance of a word from the first of its kind, counted in steps between keys.

use super::Emitted;
use super::function::Emitter;
use crate::data::Word;
use crate::layout;
use vivace_middle::mir::{BlockId, Literal, Value};

impl Emitter<'_, '_, '_> {
    /// The bits below a step are rotated to the top, so a word of another kind matches no case.
    pub fn emit_switch(&self, key: Value, cases: &[Literal], targets: &[BlockId]) -> Emitted {
        let target = self.plan.target;
        let (first, step) = match cases[0] {
            Literal::Fixnum(_) => (Word::Bits(0), target.fixnum_shift()),
            Literal::Immediate(_) => (Word::Bits(layout::CHAR_TAG), layout::CHAR_SHIFT),
            _ => (Word::Data(layout::TAG_OBJECT), (2 * target.word_bytes).ilog2().into()),
        };
        let distance =
            self.builder.build_int_sub(self.word(key)?, self.constant_word(first), "")?;
        let arguments = [distance, distance, self.int(step)].map(Into::into);
        let index = self.intrinsic("llvm.fshr", &arguments)?.into_int_value();
        let case = |(literal, &block): (&Literal, &BlockId)| {
            let (Word::Bits(bits) | Word::Data(bits)) = self.plan.data.literals[literal] else {
                unreachable!("code is no key")
            };
            let in_word = self.int(bits).get_zero_extended_constant().expect("it is a constant");
            (self.int(in_word >> step), self.basic_block(block))
        };
        let otherwise = self.basic_block(targets[cases.len()]);
        let cases: Vec<_> = cases.iter().zip(targets).map(case).collect();
        self.builder.build_switch(index, otherwise, &cases).map(drop)
    }
}
