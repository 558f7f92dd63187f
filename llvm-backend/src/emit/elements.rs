//! The elements of packed arrays. Each access names its width in bits with a literal.

use super::function::Emitter;
use super::memory::Memory;
use super::{Emitted, Unit};
use crate::layout::TAG_OBJECT;
use inkwell::types::{FloatType, IntType};
use inkwell::values::{BasicValueEnum, PointerValue};
use vivace_frontend::hir::Primitive;
use vivace_middle::mir::{Literal, Value};

impl<'c> Emitter<'_, 'c, '_> {
    /// Gives nothing for a store.
    pub fn emit_element_access(
        &self,
        primitive: Primitive,
        operands: &[Value],
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        use Primitive::*;
        let (builder, unit): (_, &Unit) = (&self.builder, self);
        let bits = match primitive {
            BytesRefWord | BytesSetWord => 64,
            _ => self.width(operands[2]),
        };
        let address = self.packed_address(operands[0], operands[1], bits)?;
        let stored = operands[operands.len() - 1];
        let load_integer = || {
            self.load(self.integer_type(bits), address, Memory::Bytes)
                .map(BasicValueEnum::into_int_value)
        };
        let element: BasicValueEnum = match primitive {
            BytesRefUnsigned | BytesRefSigned => {
                let is_signed = primitive == BytesRefSigned;
                let integer =
                    builder.build_int_cast_sign_flag(load_integer()?, unit.word, is_signed, "")?;
                return Ok(Some(self.tag(integer)?.into()));
            }
            BytesRefWord => return Ok(Some(load_integer()?.into())),
            BytesRefFloat => {
                let float = self.load(self.float_type(bits), address, Memory::Bytes)?;
                let double = builder.build_float_cast(float.into_float_value(), unit.double, "")?;
                return Ok(Some(double.into()));
            }
            BytesSetInteger => {
                let integer = self.untag(self.word(stored)?)?;
                builder.build_int_truncate_or_bit_cast(integer, self.integer_type(bits), "")?.into()
            }
            BytesSetWord => self.word(stored)?.into(),
            BytesSetFloat => {
                builder.build_float_cast(self.double(stored)?, self.float_type(bits), "")?.into()
            }
            _ => unreachable!("{primitive:?} is not an access to an element"),
        };
        self.store(address, element, Memory::Bytes).map(|()| None)
    }

    fn width(&self, operand: Value) -> u64 {
        match self.function.values[operand].literal {
            Some(Literal::Fixnum(bits)) => bits as u64,
            _ => unreachable!("the library gives every width as a literal"),
        }
    }

    fn packed_address(&self, bytes: Value, index: Value, bits: u64) -> Emitted<PointerValue<'c>> {
        let index = self.untag(self.word(index)?)?;
        let offset = self.builder.build_int_nsw_mul(index, self.int(bits / 8), "")?;
        self.offset(self.object_word(self.word(bytes)?, TAG_OBJECT, 1)?, offset)
    }

    fn integer_type(&self, bits: u64) -> IntType<'c> {
        match bits {
            8 => self.context.i8_type(),
            16 => self.context.i16_type(),
            32 => self.context.i32_type(),
            _ => self.context.i64_type(),
        }
    }

    fn float_type(&self, bits: u64) -> FloatType<'c> {
        if bits == 32 { self.context.f32_type() } else { self.context.f64_type() }
    }
}
