//! The primitives on vectors, bytevectors, strings and the limbs of bignums.

use super::Emitted;
use super::function::Emitter;
use super::memory::Memory;
use crate::layout::{self, TAG_OBJECT, TAG_VECTOR};
use inkwell::IntPredicate;
use inkwell::types::IntType;
use inkwell::values::{BasicValueEnum, FloatValue, IntValue, PointerValue};
use vivace_frontend::hir::Primitive;
use vivace_middle::mir::{Inst, Rep, Value};

const CODE_BYTES: u64 = 4;

impl<'c> Emitter<'_, 'c, '_> {
    pub fn emit_sequence_primitive(
        &self,
        primitive: Primitive,
        inst: &Inst,
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        use Primitive::*;
        let word = |index: usize| self.word(inst.operands[index]);
        let element = || self.element_address(word(0)?, word(1)?);
        let double = || self.double_address(word(0)?, word(1)?);
        let byte = || self.byte_address(word(0)?, self.untag(word(1)?)?);
        let (u8_type, u32_type) = (self.context.i8_type(), self.context.i32_type());
        let nothing = |emitted: Emitted| emitted.map(|()| None);
        let result = match primitive {
            VectorLength => self.vector_length(word(0)?)?,
            VectorRef => self.load_word(element()?, Memory::ELEMENT)?,
            VectorSet => {
                return nothing(self.store_with_barrier(
                    word(0)?,
                    element()?,
                    inst.operands[2],
                    Memory::ELEMENT,
                ));
            }
            MakeDoubles => {
                self.allocate(inst, TAG_VECTOR, layout::HEADER_DOUBLES, layout::DOUBLE_BYTES)?
            }
            MakeGuessedDoubles => self.allocate_guessed(inst)?,
            DoublesRef => {
                return self.load(self.type_of(Rep::Double), double()?, Memory::DOUBLE).map(Some);
            }
            DoublesSet => {
                return nothing(self.store(
                    double()?,
                    self.double(inst.operands[2])?,
                    Memory::DOUBLE,
                ));
            }
            DoublesFill => {
                let (vector, fill) = (word(0)?, self.double(inst.operands[1])?);
                let store =
                    |index| self.store(self.double_address(vector, index)?, fill, Memory::DOUBLE);
                return nothing(self.fill(vector, fill.into(), "vv_doubles_fill", store));
            }
            VectorMove | DoublesMove => {
                let name =
                    if primitive == VectorMove { "vv_vector_move" } else { "vv_doubles_move" };
                let index = |index| self.untag(word(index)?);
                let arguments = [word(0)?, index(1)?, word(2)?, index(3)?, index(4)?];
                return self.call_c(name, &arguments.map(Into::into), None);
            }

            MakeBytevector => self.allocate(inst, TAG_OBJECT, layout::HEADER_BYTEVECTOR, 1)?,
            MakeString => self.allocate(inst, TAG_OBJECT, layout::HEADER_NARROW_STRING, 1)?,
            MakeBignum => self.allocate(
                inst,
                TAG_OBJECT,
                layout::HEADER_POSITIVE_BIGNUM,
                self.plan.target.word_bytes,
            )?,
            BytevectorLength | StringLength | BignumLength => self.tag(self.payload(word(0)?)?)?,

            BytevectorRef | BytesRefU8 => self.tag(self.load_unsigned(u8_type, byte()?)?)?,
            BytesRefU32 => self.tag(self.load_unsigned(u32_type, byte()?)?)?,
            BytevectorSet | BytesSetU8 => {
                return nothing(self.store_low(u8_type, byte()?, self.untag(word(2)?)?));
            }
            BytesSetU32 => {
                return nothing(self.store_low(u32_type, byte()?, self.untag(word(2)?)?));
            }
            BytesRefUnsigned | BytesRefSigned | BytesSetInteger | BytesRefFloat | BytesSetFloat
            | BytesRefWord | BytesSetWord => {
                return self.emit_element_access(primitive, &inst.operands);
            }

            StringRef => {
                let code = self.access_character(word(0)?, word(1)?, |unit, at| {
                    self.load_unsigned(unit, at)
                })?;
                self.character(code)?
            }
            StringSet => {
                let code = self.code_of(word(2)?)?;
                self.access_character(word(0)?, word(1)?, |unit, at| {
                    self.store_low(unit, at, code).map(|()| code)
                })?;
                return Ok(None);
            }
            StringWiden => return nothing(self.widen(inst)),
            StringCodes => self.wide_codes(word(0)?)?,
            CharToInteger => self.tag(self.code_of(word(0)?)?)?,
            IntegerToChar => self.character(self.untag(word(0)?)?)?,
            _ => unreachable!("{primitive:?} is lowered before it reaches the back end"),
        };
        Ok(Some(result.into()))
    }

    /// A short vector is always young, so its stores need no barrier.
    pub fn initialize_vector(&self, operands: &[Value]) -> Emitted {
        let (vector, fill) = (self.word(operands[0])?, self.value_as(operands[1], Rep::Tagged)?);
        let store = |index| self.store(self.element_address(vector, index)?, fill, Memory::ELEMENT);
        self.fill(vector, fill, "vv_vector_initialize", store)
    }

    /// Fills a vector of one to four elements by four stores, which may coincide, and others in C.
    fn fill(
        &self,
        vector: IntValue<'c>,
        fill: BasicValueEnum<'c>,
        in_c: &str,
        store: impl Fn(IntValue<'c>) -> Emitted,
    ) -> Emitted {
        let (builder, one) = (&self.builder, self.int(1));
        let length = self.untag(self.vector_length(vector)?)?;
        let last = builder.build_int_sub(length, one, "")?;
        let is_short = builder.build_int_compare(IntPredicate::ULT, last, self.int(4), "")?;
        let half = |count| builder.build_right_shift(count, one, false, "");
        let inline = || {
            let indices = [self.int(0), half(last)?, half(length)?, last];
            indices.into_iter().try_for_each(|index| store(self.tag(index)?)).map(|()| vector)
        };
        let call = || self.call_c(in_c, &[vector.into(), fill], None).map(|_| vector);
        self.choose(is_short, inline, call).map(drop)
    }

    fn element_address(
        &self,
        vector: IntValue<'c>,
        index: IntValue<'c>,
    ) -> Emitted<PointerValue<'c>> {
        self.offset(self.object_word(vector, TAG_VECTOR, 1)?, index)
    }

    /// The high bits of a vector's header byte are zero, so one shift makes the length a fixnum.
    fn vector_length(&self, vector: IntValue<'c>) -> Emitted<IntValue<'c>> {
        const _: () = assert!(
            (layout::HEADER_VECTOR | layout::HEADER_GUESSED_DOUBLES)
                >> (layout::PAYLOAD_SHIFT - layout::FIXNUM_SHIFT_64)
                == 0
        );
        let shift = self.int(layout::PAYLOAD_SHIFT - self.plan.target.fixnum_shift());
        self.builder.build_right_shift(self.load_header(vector, TAG_VECTOR)?, shift, false, "")
    }

    pub fn holds_doubles(&self, vector: IntValue<'c>) -> Emitted<IntValue<'c>> {
        const TAGGED: u64 = layout::HEADER_VECTOR & !layout::HEADER_DOUBLES;
        const _: () = assert!(TAGGED != 0 && layout::HEADER_GUESSED_DOUBLES & TAGGED == 0);
        self.has_zero_bits(self.load_header(vector, TAG_VECTOR)?, TAGGED)
    }

    pub fn has_had_holes(&self, vector: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let kind = self.builder.build_and(
            self.load_header(vector, TAG_VECTOR)?,
            self.int(layout::HEADER_BYTE_MASK),
            "",
        )?;
        let has_spare = self.builder.build_int_compare(
            IntPredicate::EQ,
            kind,
            self.int(layout::HEADER_GUESSED_DOUBLES),
            "",
        )?;
        let is_used = || {
            let spare = self.load_word(
                self.double_address(vector, self.vector_length(vector)?)?,
                Memory::ELEMENT,
            )?;
            self.builder.build_int_compare(IntPredicate::NE, spare, self.int(layout::UNDEFINED), "")
        };
        Ok(self
            .choose(has_spare, is_used, || Ok(self.context.bool_type().const_zero()))?
            .into_int_value())
    }

    pub fn is_hole(&self, double: FloatValue<'c>) -> Emitted<IntValue<'c>> {
        let i64_type = self.context.i64_type();
        let bits = self.builder.build_bit_cast(double, i64_type, "")?.into_int_value();
        self.builder.build_int_compare(
            IntPredicate::EQ,
            bits,
            i64_type.const_int(layout::HOLE, false),
            "",
        )
    }

    /// The spare field lies where one more double would.
    fn allocate_guessed(&self, inst: &Inst) -> Emitted<IntValue<'c>> {
        let extra = self.plan.target.word_bytes;
        let vector = self.allocate_with(
            inst,
            TAG_VECTOR,
            layout::HEADER_GUESSED_DOUBLES,
            layout::DOUBLE_BYTES,
            extra,
        )?;
        let spare = self.double_address(vector, self.word(inst.operands[0])?)?;
        self.store(spare, self.int(layout::UNDEFINED), Memory::ELEMENT)?;
        Ok(vector)
    }

    fn double_address(
        &self,
        vector: IntValue<'c>,
        index: IntValue<'c>,
    ) -> Emitted<PointerValue<'c>> {
        let first =
            self.offset(self.object_word(vector, TAG_VECTOR, 0)?, self.int(layout::FLONUM_OFFSET))?;
        let offset = self.builder.build_int_nsw_mul(
            self.untag(index)?,
            self.int(layout::DOUBLE_BYTES),
            "",
        )?;
        self.offset(first, offset)
    }

    fn payload(&self, object: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let header = self.load_header(object, TAG_OBJECT)?;
        self.builder.build_right_shift(header, self.int(layout::PAYLOAD_SHIFT), false, "")
    }

    pub fn header_byte(&self, object: IntValue<'c>) -> Emitted<IntValue<'c>> {
        self.builder.build_int_truncate(
            self.load_header(object, TAG_OBJECT)?,
            self.context.i8_type(),
            "",
        )
    }

    pub fn has_header_byte(&self, object: IntValue<'c>, byte: u64) -> Emitted<IntValue<'c>> {
        let byte = self.context.i8_type().const_int(byte, false);
        self.builder.build_int_compare(IntPredicate::EQ, self.header_byte(object)?, byte, "")
    }

    fn byte_address(
        &self,
        object: IntValue<'c>,
        offset: IntValue<'c>,
    ) -> Emitted<PointerValue<'c>> {
        self.offset(self.object_word(object, TAG_OBJECT, 1)?, offset)
    }

    fn load_unsigned(&self, unit: IntType<'c>, address: PointerValue<'c>) -> Emitted<IntValue<'c>> {
        let loaded = self.load(unit, address, Memory::Bytes)?.into_int_value();
        self.builder.build_int_z_extend_or_bit_cast(loaded, self.int(0).get_type(), "")
    }

    fn store_low(
        &self,
        unit: IntType<'c>,
        address: PointerValue<'c>,
        value: IntValue<'c>,
    ) -> Emitted {
        self.store(
            address,
            self.builder.build_int_truncate_or_bit_cast(value, unit, "")?,
            Memory::Bytes,
        )
    }

    /// Calls `access` with the width and the address of a character, for each form of string.
    fn access_character(
        &self,
        string: IntValue<'c>,
        index: IntValue<'c>,
        access: impl Fn(IntType<'c>, PointerValue<'c>) -> Emitted<IntValue<'c>>,
    ) -> Emitted<IntValue<'c>> {
        let index = self.untag(index)?;
        let narrow = || access(self.context.i8_type(), self.byte_address(string, index)?);
        let wide = || {
            let offset = self.builder.build_int_mul(index, self.int(CODE_BYTES), "")?;
            access(self.context.i32_type(), self.byte_address(self.wide_codes(string)?, offset)?)
        };
        let is_narrow = self.has_header_byte(string, layout::HEADER_NARROW_STRING)?;
        Ok(self.choose(is_narrow, narrow, wide)?.into_int_value())
    }

    fn wide_codes(&self, string: IntValue<'c>) -> Emitted<IntValue<'c>> {
        self.load_word(self.object_word(string, TAG_OBJECT, 1)?, Memory::Header)
    }

    fn widen(&self, inst: &Inst) -> Emitted {
        let (string, codes) = (self.word(inst.operands[0])?, inst.operands[1]);
        let length = self.builder.build_int_unsigned_div(
            self.payload(self.word(codes)?)?,
            self.int(CODE_BYTES),
            "",
        )?;
        let header = self.header_for(length, layout::HEADER_WIDE_STRING)?;
        self.store(self.object_word(string, TAG_OBJECT, 0)?, header, Memory::Header)?;
        // The barrier looks at the slot's old value, which has been characters until now.
        let slot = self.object_word(string, TAG_OBJECT, 1)?;
        self.store(slot, self.int(0), Memory::Any)?;
        self.store_with_barrier(string, slot, codes, Memory::Any)
    }

    fn character(&self, code: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let shifted = self.builder.build_left_shift(code, self.int(layout::CHAR_SHIFT), "")?;
        self.builder.build_or(shifted, self.int(layout::CHAR_TAG), "")
    }

    fn code_of(&self, character: IntValue<'c>) -> Emitted<IntValue<'c>> {
        self.builder.build_right_shift(character, self.int(layout::CHAR_SHIFT), false, "")
    }
}
