//! Fixnum and flonum arithmetic, and the conversions between their tagged and bare forms.

use super::function::Emitter;
use super::{Emitted, Unit};
use crate::layout;
use inkwell::IntPredicate;
use inkwell::intrinsics::Intrinsic;
use inkwell::values::{BasicValue, BasicValueEnum, FastMathFlags, FloatValue, IntValue};
use vivace_frontend::hir::Primitive;
use vivace_frontend::policy::Switch;
use vivace_middle::mir::{Inst, Shape, Value};

/// The odd number nearest to 2^64 over the golden ratio: it spreads nearby addresses far apart.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl<'c> Unit<'c, '_> {
    pub fn tag(&self, integer: IntValue<'c>) -> Emitted<IntValue<'c>> {
        self.builder.build_left_shift(integer, self.int(self.plan.target.fixnum_shift()), "")
    }

    /// The shift is exact, so LLVM cancels it against the next shift left.
    pub fn untag(&self, fixnum: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let shift = self.int(self.plan.target.fixnum_shift());
        let integer = self.builder.build_right_shift(fixnum, shift, true, "")?;
        if let Some(instruction) = integer.as_instruction() {
            instruction.set_exact_flag(true).expect("a shift can be exact");
        }
        Ok(integer)
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument.
    pub fn intrinsic(
        &self,
        name: &str,
        arguments: &[BasicValueEnum<'c>],
    ) -> Emitted<BasicValueEnum<'c>> {
        let function = Intrinsic::find(name)
            .and_then(|intrinsic| {
                intrinsic.get_declaration(&self.module, &[arguments[0].get_type()])
            })
            .expect("LLVM has the intrinsic");
        let arguments: Vec<_> = arguments.iter().map(|&argument| argument.into()).collect();
        Ok(self.builder.build_call(function, &arguments, "")?.try_as_basic_value().unwrap_basic())
    }

    pub fn has_tag(&self, word: IntValue<'c>, tag: u64) -> Emitted<IntValue<'c>> {
        // Subtracting first lets x86 test the bits without copying the word.
        let untagged = self.builder.build_int_sub(word, self.int(tag), "")?;
        self.has_zero_bits(untagged, layout::TAG_MASK)
    }

    pub fn has_zero_bits(&self, word: IntValue<'c>, mask: u64) -> Emitted<IntValue<'c>> {
        let bits = self.builder.build_and(word, self.int(mask), "")?;
        self.builder.build_int_compare(IntPredicate::EQ, bits, self.int(0), "")
    }

    /// The word is a flonum if it has the flonum tag, and garbage otherwise.
    pub fn self_tag(&self, double: FloatValue<'c>) -> Emitted<IntValue<'c>> {
        let bits = self.builder.build_bit_cast(double, self.word, "")?.into_int_value();
        let biased = self.builder.build_int_add(bits, self.int(layout::FLONUM_TAG_BIAS), "")?;
        self.rotate("llvm.fshl", biased)
    }

    fn rotate(&self, direction: &str, word: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let arguments = [word, word, self.int(layout::FLONUM_ROTATION)].map(Into::into);
        Ok(self.intrinsic(direction, &arguments)?.into_int_value())
    }
}

impl<'c> Emitter<'_, 'c, '_> {
    pub fn self_tag_or(&self, double: Value, boxed: Option<Value>) -> Emitted<BasicValueEnum<'c>> {
        let tagged = self.self_tag(self.double(double)?)?;
        let Some(boxed) = boxed else { return Ok(tagged.into()) };
        let fits = self.has_tag(tagged, layout::TAG_FLONUM)?;
        self.builder.build_select(fits, tagged, self.word(boxed)?, "")
    }

    pub fn unbox(&self, flonum: IntValue<'c>) -> Emitted<FloatValue<'c>> {
        let unit: &Unit = self;
        let decode = || {
            let biased = self.rotate("llvm.fshr", flonum)?;
            let bits = self.builder.build_int_sub(biased, self.int(layout::FLONUM_TAG_BIAS), "")?;
            self.builder.build_bit_cast(bits, unit.double, "")
        };
        let load = || self.load_field(Shape::Flonum, 0, flonum);
        let double = if self.plan.target.has_self_tagged_flonums() {
            self.choose(self.has_tag(flonum, layout::TAG_FLONUM)?, decode, load)?
        } else {
            load()?
        };
        Ok(double.into_float_value())
    }

    /// Gives nothing for a primitive of another sort.
    pub fn emit_numeric(
        &self,
        primitive: Primitive,
        operands: &[Value],
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        if let Some(fixnum) = self.emit_fixnum(primitive, operands)? {
            return Ok(Some(fixnum.into()));
        }
        Ok(self.emit_flonum(primitive, operands)?.map(Into::into))
    }

    /// LLVM fuses a product with a sum only if both say that it may.
    pub fn allow_contraction(
        &self,
        result: BasicValueEnum<'c>,
        primitive: Primitive,
        inst: &Inst,
    ) -> BasicValueEnum<'c> {
        if matches!(primitive, Primitive::FlAdd | Primitive::FlSubtract | Primitive::FlMultiply)
            && self.plan.sources.policy(inst.origin).allows(Switch::ContractFloats)
            && let Some(instruction) = result.as_instruction_value()
        {
            instruction
                .set_fast_math_flags(FastMathFlags::AllowContract)
                .expect("it is arithmetic on floats");
        }
        result
    }

    fn emit_fixnum(
        &self,
        primitive: Primitive,
        operands: &[Value],
    ) -> Emitted<Option<IntValue<'c>>> {
        use Primitive::*;
        if let &[a, b] = operands
            && let Some(&result) = self.checked_results.get(&(self.block, primitive, [a, b]))
        {
            return Ok(Some(result));
        }
        let (builder, unit): (_, &Unit) = (&self.builder, self);
        let (a, b) = (|| self.word(operands[0]), || self.word(operands[1]));
        let (x, y) = (|| self.scalable(operands[0]), || self.scalable(operands[1]));
        let result = match primitive {
            FxAdd => self.rescale(builder.build_int_nsw_add(x()?, y()?, "")?)?,
            FxSubtract => self.rescale(builder.build_int_nsw_sub(x()?, y()?, "")?)?,
            FxMultiply if self.counted.contains(self.block) => {
                self.rescale(builder.build_int_nsw_mul(x()?, y()?, "")?)?
            }
            FxMultiply | FxMultiplyWrapping => {
                let [scaled, bare] = self.factors(operands)?;
                builder.build_int_mul(scaled, bare, "")?
            }
            FxQuotient => self.tag(builder.build_int_signed_div(x()?, y()?, "")?)?,
            FxRemainder => self.rescale(builder.build_int_signed_rem(x()?, y()?, "")?)?,
            FxModulo => self.rescale(self.modulo(x()?, y()?)?)?,
            FxProductModulo | FxProductRemainder => self.product_modulo(primitive, operands)?,
            FxAnd => self.rescale(builder.build_and(x()?, y()?, "")?)?,
            FxOr => self.rescale(builder.build_or(x()?, y()?, "")?)?,
            FxXor => self.rescale(builder.build_xor(x()?, y()?, "")?)?,
            FxShiftLeft => builder.build_left_shift(a()?, self.untag(b()?)?, "")?,
            FxShiftRight => self.tag(builder.build_right_shift(
                self.untag(a()?)?,
                self.untag(b()?)?,
                true,
                "",
            )?)?,
            FlonumToFixnum => self.tag(builder.build_float_to_signed_int(
                self.double(operands[0])?,
                unit.word,
                "",
            )?)?,
            AddressHash => {
                let mixed = builder.build_int_mul(a()?, self.int(HASH_MULTIPLIER), "")?;
                let half = self.int(self.plan.target.word_bits() / 2);
                self.tag(builder.build_right_shift(mixed, half, false, "")?)?
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    /// Two numbers whose product is the tagged product. A literal is untagged for free.
    pub fn factors(&self, operands: &[Value]) -> Emitted<[IntValue<'c>; 2]> {
        let bare = usize::from(!self.function.is_literal(operands[0]));
        Ok([self.word(operands[1 - bare])?, self.untag(self.word(operands[bare])?)?])
    }

    /// The divisor is positive.
    fn modulo(&self, dividend: IntValue<'c>, divisor: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let (builder, width) = (&self.builder, divisor.get_type());
        let constant = divisor.get_zero_extended_constant();
        if let Some(power_of_two) = constant.filter(|divisor| divisor.is_power_of_two()) {
            return builder.build_and(dividend, width.const_int(power_of_two - 1, false), "");
        }
        let remainder = builder.build_int_signed_rem(dividend, divisor, "")?;
        let is_negative =
            builder.build_int_compare(IntPredicate::SLT, remainder, width.const_zero(), "")?;
        let wrapped = builder.build_int_add(remainder, divisor, "")?;
        Ok(builder.build_select(is_negative, wrapped, remainder, "")?.into_int_value())
    }

    /// Divides in a single word when the dividend fits in one, since that is far quicker.
    fn product_modulo(&self, primitive: Primitive, operands: &[Value]) -> Emitted<IntValue<'c>> {
        let (builder, word) = (&self.builder, self.int(0).get_type());
        let wide = if word.get_bit_width() == 64 {
            self.context.i128_type()
        } else {
            self.context.i64_type()
        };
        let narrow = |index: usize| self.untag(self.word(operands[index])?);
        let widened = |index| builder.build_int_s_extend(narrow(index)?, wide, "");
        let product = builder.build_int_mul(widened(0)?, widened(1)?, "")?;
        let dividend = builder.build_int_add(product, widened(2)?, "")?;
        let low = builder.build_int_truncate(dividend, word, "")?;
        let extended = builder.build_int_s_extend(low, wide, "")?;
        let is_small = builder.build_int_compare(IntPredicate::EQ, extended, dividend, "")?;
        let divide = |dividend, divisor| match primitive {
            Primitive::FxProductModulo => self.modulo(dividend, divisor),
            _ => builder.build_int_signed_rem(dividend, divisor, ""),
        };
        let in_one_word = || divide(low, narrow(3)?);
        let in_two_words = || builder.build_int_truncate(divide(dividend, widened(3)?)?, word, "");
        self.tag(self.choose(is_small, in_one_word, in_two_words)?.into_int_value())
    }

    fn emit_flonum(
        &self,
        primitive: Primitive,
        operands: &[Value],
    ) -> Emitted<Option<FloatValue<'c>>> {
        use Primitive::*;
        let (builder, unit): (_, &Unit) = (&self.builder, self);
        let (a, b) = (|| self.double(operands[0]), || self.double(operands[1]));
        let unary = |name| Ok(self.intrinsic(name, &[a()?.into()])?.into_float_value());
        let result = match primitive {
            FlAdd => builder.build_float_add(a()?, b()?, ""),
            FlSubtract => builder.build_float_sub(a()?, b()?, ""),
            FlMultiply => builder.build_float_mul(a()?, b()?, ""),
            FlDivide => builder.build_float_div(a()?, b()?, ""),
            FlNegate => builder.build_float_neg(a()?, ""),
            FlAbs => unary("llvm.fabs"),
            FlSqrt => unary("llvm.sqrt"),
            FlSin => unary("llvm.sin"),
            FlCos => unary("llvm.cos"),
            FlExp => unary("llvm.exp"),
            FlLog => unary("llvm.log"),
            FlFloor => unary("llvm.floor"),
            FlCeiling => unary("llvm.ceil"),
            FlTruncate => unary("llvm.trunc"),
            FlRound => unary("llvm.roundeven"),
            Single => {
                let single = builder.build_float_trunc(a()?, self.context.f32_type(), "")?;
                builder.build_float_ext(single, unit.double, "")
            }
            FixnumToFlonum => builder.build_signed_int_to_float(
                self.untag(self.word(operands[0])?)?,
                unit.double,
                "",
            ),
            _ => return Ok(None),
        };
        result.map(Some)
    }
}
