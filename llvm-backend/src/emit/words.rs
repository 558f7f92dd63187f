//! Arithmetic on bare 64-bit words, and their conversions. Only 64-bit targets have them.

use super::function::Emitter;
use super::memory::Memory;
use super::{Emitted, Unit};
use crate::layout::{self, TAG_OBJECT};
use inkwell::IntPredicate;
use inkwell::values::{BasicValueEnum, IntValue};
use vivace_frontend::hir::Primitive;
use vivace_middle::mir::Inst;

impl<'c> Emitter<'_, 'c, '_> {
    /// Gives nothing for a primitive of another sort.
    pub fn emit_word_primitive(
        &self,
        primitive: Primitive,
        inst: &Inst,
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        use Primitive::*;
        let (builder, unit): (_, &Unit) = (&self.builder, self);
        let (a, b) = (|| self.word(inst.operands[0]), || self.word(inst.operands[1]));
        let word = match primitive {
            MakeWord => {
                let high = builder.build_left_shift(self.untag(a()?)?, self.int(32), "")?;
                builder.build_or(high, self.untag(b()?)?, "")?
            }
            WordAdd => builder.build_int_add(a()?, b()?, "")?,
            WordSubtract => builder.build_int_sub(a()?, b()?, "")?,
            WordMultiply => builder.build_int_mul(a()?, b()?, "")?,
            WordQuotient => builder.build_int_unsigned_div(a()?, b()?, "")?,
            WordRemainder => builder.build_int_unsigned_rem(a()?, b()?, "")?,
            WordAnd => builder.build_and(a()?, b()?, "")?,
            WordOr => builder.build_or(a()?, b()?, "")?,
            WordXor => builder.build_xor(a()?, b()?, "")?,
            WordShiftLeft => builder.build_left_shift(a()?, b()?, "")?,
            WordShiftRight => builder.build_right_shift(a()?, b()?, false, "")?,
            FixnumToWord => self.untag(a()?)?,
            WordToFixnum => self.tag(a()?)?,
            BignumToWord => {
                let limb = self.load_word(self.object_word(a()?, TAG_OBJECT, 1)?, Memory::Any)?;
                let is_negative = self.has_header_byte(a()?, layout::HEADER_NEGATIVE_BIGNUM)?;
                self.negated_if(is_negative, limb)?
            }
            WordToBignum => self.bignum_of_word(inst)?,
            WordToFlonum => {
                return Ok(Some(
                    builder.build_unsigned_int_to_float(a()?, unit.double, "")?.into(),
                ));
            }
            WordAsFlonum => return builder.build_bit_cast(a()?, unit.double, "").map(Some),
            FlonumAsWord => {
                return builder
                    .build_bit_cast(self.double(inst.operands[0])?, unit.word, "")
                    .map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(word.into()))
    }

    fn bignum_of_word(&self, inst: &Inst) -> Emitted<IntValue<'c>> {
        let (builder, word) = (&self.builder, self.word(inst.operands[1])?);
        let compare = |predicate, a, b| builder.build_int_compare(predicate, a, self.int(b), "");
        let is_signed = compare(IntPredicate::EQ, self.word(inst.operands[2])?, layout::TRUE)?;
        let is_negative = builder.build_and(is_signed, compare(IntPredicate::SLT, word, 0)?, "")?;
        let [negative, positive] = [layout::HEADER_NEGATIVE_BIGNUM, layout::HEADER_POSITIVE_BIGNUM];
        let limb_bytes = self.plan.target.word_bytes;
        let bignum = self.allocate(inst, TAG_OBJECT, positive, limb_bytes)?;
        let [negative, positive] =
            [negative, positive].map(|byte| self.int(layout::header(byte, 1)));
        let header = builder.build_select(is_negative, negative, positive, "")?;
        self.store(self.object_word(bignum, TAG_OBJECT, 0)?, header, Memory::Header)?;
        let limb = self.negated_if(is_negative, word)?;
        self.store(self.object_word(bignum, TAG_OBJECT, 1)?, limb, Memory::Any)?;
        Ok(bignum)
    }

    fn negated_if(&self, condition: IntValue<'c>, word: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let negated = self.builder.build_int_neg(word, "")?;
        Ok(self.builder.build_select(condition, negated, word, "")?.into_int_value())
    }
}
