//! Calls to C, and C's values in memory.
//!
//! Targets disagree on who extends a narrow integer, and how far. So every integer leaves as at
//! least a whole word, extended by its own sign, and only the low bits of one that arrives are
//! trusted. That satisfies them all.

use super::function::Emitter;
use super::memory::Memory;
use super::{Emitted, Unit};
use crate::layout;
use inkwell::IntPredicate;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType, IntType};
use inkwell::values::{BasicValue, BasicValueEnum, IntValue, PointerValue};
use vivace_frontend::hir::{
    CInteger, ForeignAction, ForeignFunction, ForeignId, ForeignType, Kinds,
};
use vivace_middle::LongDouble;
use vivace_middle::mir::{Inst, Op, Value};

/// Where the root stack ends while C code that can call back is running, and null otherwise.
const ROOTS_TOP: &str = "vv_foreign_roots_top";

impl<'c> Emitter<'_, 'c, '_> {
    pub fn emit_foreign(&self, id: ForeignId, inst: &Inst) -> Emitted<Option<BasicValueEnum<'c>>> {
        let function = &self.plan.foreign[id];
        let typed_operands = inst.operands.iter().zip(&function.parameters);
        let values = typed_operands.map(|(&operand, &c_type)| self.c_value(operand, c_type));
        let values = values.collect::<Emitted<Vec<_>>>()?;
        let place = || self.offset(self.as_pointer(values[0])?, values[1].into_int_value());
        let result = match function.action {
            ForeignAction::Load => {
                let stored = self.stored_type(function.result).expect("`void` cannot be loaded");
                Some(self.load_unaligned(stored, place()?)?)
            }
            ForeignAction::Store => {
                let store = self.builder.build_store(place()?, values[2])?;
                store.set_alignment(1).expect("it is a power of two");
                None
            }
            ForeignAction::Locate => {
                let symbol = self.c_symbol(&function.name);
                Some(self.builder.build_ptr_to_int(symbol, self.word, "")?.into())
            }
            ForeignAction::Entry { .. } => Some(self.entry_address(id, values[0])?.into()),
            _ if inst.op == Op::CallOut(id) => {
                self.publish_roots(function, inst)?;
                let result = self.call_foreign(function, &values, inst)?;
                self.store(self.symbol(ROOTS_TOP), self.pointer.const_null(), Memory::Any)?;
                result
            }
            _ => self.call_foreign(function, &values, inst)?,
        };
        result.map(|result| self.scheme_value(result, function.result)).transpose()
    }

    fn call_foreign(
        &self,
        function: &ForeignFunction,
        mut values: &[BasicValueEnum<'c>],
        inst: &Inst,
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        let (mut types, mut code) = (function.parameters.as_slice(), None);
        let named = match function.action {
            ForeignAction::Call { named } => named,
            ForeignAction::CallPointer { named } => {
                code = Some(self.as_pointer(values[0])?);
                (values, types) = (&values[1..], &types[1..]);
                named
            }
            _ => None,
        };
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for (index, (&value, &c_type)) in values.iter().zip(types).enumerate() {
            let mut argument = self.extended(value, c_type)?;
            if named.is_none_or(|named| index < named) {
                parameters.push(argument.get_type().into());
            } else if c_type == ForeignType::Float {
                argument = self.scheme_value(argument, c_type)?;
            }
            arguments.push(argument.into());
        }
        let signature =
            self.c_signature(&parameters, self.stored_type(function.result), named.is_some());
        let code = code.unwrap_or_else(|| self.c_code(&function.name, signature));
        let call = self.builder.build_indirect_call(signature, code, &arguments, "")?;
        if matches!(inst.op, Op::CallOut(_)) {
            self.mark_call(Some(inst.origin))?;
        }
        Ok(call.try_as_basic_value().basic())
    }

    /// Puts the buffers that C is given, and their number, on top of the roots. A collection during
    /// a callback leaves them where they are.
    fn publish_roots(&self, function: &ForeignFunction, inst: &Inst) -> Emitted {
        let mut slot = inst.roots;
        for (&operand, &c_type) in inst.operands.iter().zip(&function.parameters) {
            if c_type == ForeignType::Address && !Kinds::INTEGER.contains(self.kinds(operand)) {
                self.store(self.root_slot(slot)?, self.word(operand)?, Memory::Roots)?;
                slot += 1;
            }
        }
        let count = self.tag(self.int((slot - inst.roots).into()))?;
        self.store(self.root_slot(slot)?, count, Memory::Roots)?;
        self.store(self.symbol(ROOTS_TOP), self.root_slot(slot + 1)?, Memory::Any)
    }

    /// The operand as C would store it.
    fn c_value(&self, operand: Value, c_type: ForeignType) -> Emitted<BasicValueEnum<'c>> {
        let stored = self.stored_type(c_type).expect("`void` is no parameter");
        Ok(match (c_type, stored) {
            (_, BasicTypeEnum::FloatType(float)) => {
                self.builder.build_float_cast(self.double(operand)?, float, "")?.into()
            }
            (ForeignType::Int | ForeignType::Small(_) | ForeignType::Char, _) => {
                self.resize(self.untag(self.word(operand)?)?, stored.into_int_type(), true)?.into()
            }
            (ForeignType::Wide(_), _) => self.low_bits(operand, stored.into_int_type())?.into(),
            (ForeignType::Bytes, _) => self.bytes_address(operand)?.into(),
            (ForeignType::Address, _) => self.address(operand)?.into(),
            _ => self.word(operand)?.into(),
        })
    }

    fn low_bits(&self, integer: Value, width: IntType<'c>) -> Emitted<IntValue<'c>> {
        let word = self.word(integer)?;
        let of_fixnum = || self.resize(self.untag(word)?, width, true);
        if self.kinds(integer) == Kinds::FIXNUM {
            return of_fixnum();
        }
        let of_bignum = || {
            let bits = self.context.i64_type();
            let low = self.call_c("vv_bignum_low_bits", &[word.into()], Some(&bits))?;
            self.resize(low.expect("it has a result").into_int_value(), width, true)
        };
        Ok(self.choose(self.is_fixnum_word(word)?, of_fixnum, of_bignum)?.into_int_value())
    }

    fn address(&self, operand: Value) -> Emitted<IntValue<'c>> {
        let (kinds, word) = (self.kinds(operand), self.word(operand)?);
        if Kinds::INTEGER.contains(kinds) {
            return self.low_bits(operand, self.word);
        }
        if !kinds.intersects(Kinds::INTEGER) {
            return self.bytes_address(operand);
        }
        let of_object = || {
            let address = self.call_c("vv_address_in", &[word.into()], Some(&self.word))?;
            Ok(address.expect("it has a result").into_int_value())
        };
        Ok(self
            .choose(self.is_fixnum_word(word)?, || self.untag(word), of_object)?
            .into_int_value())
    }

    fn bytes_address(&self, object: Value) -> Emitted<IntValue<'c>> {
        let bytes = self.object_word(self.word(object)?, layout::TAG_OBJECT, 1)?;
        self.builder.build_ptr_to_int(bytes, self.word, "")
    }

    fn scheme_value(
        &self,
        value: BasicValueEnum<'c>,
        c_type: ForeignType,
    ) -> Emitted<BasicValueEnum<'c>> {
        Ok(match (c_type, value) {
            (_, BasicValueEnum::FloatValue(float)) => {
                self.builder.build_float_cast(float, self.context.f64_type(), "")?.into()
            }
            (ForeignType::Int | ForeignType::Small(_) | ForeignType::Char, _) => {
                self.tag(self.extended(value, c_type)?.into_int_value())?.into()
            }
            (ForeignType::Wide(integer), _) => {
                self.fixnum_if_small(value.into_int_value(), integer)?
            }
            (ForeignType::Bool, _) => {
                let [yes, no] = [layout::TRUE, layout::FALSE].map(|word| self.int(word));
                self.builder.build_select(value.into_int_value(), yes, no, "")?
            }
            (ForeignType::Text, _) => {
                let text = self.call_c("vv_text_result", &[value], Some(&self.word))?;
                text.expect("it has a result")
            }
            _ => value,
        })
    }

    fn fixnum_if_small(&self, value: IntValue<'c>, of: CInteger) -> Emitted<BasicValueEnum<'c>> {
        let (target, width) = (self.plan.target, value.get_type());
        let least = if of.is_signed { target.fixnum_min() } else { 0 };
        let above_least =
            self.builder.build_int_sub(value, width.const_int(least as u64, true), "")?;
        let span = width.const_int((target.fixnum_max() - least) as u64, false);
        let fits = self.builder.build_int_compare(IntPredicate::ULE, above_least, span, "")?;
        let set_aside = || {
            let bits = self.resize(value, self.context.i64_type(), of.is_signed)?;
            self.store(self.symbol("vv_wide_result"), bits, Memory::Any)?;
            Ok(self.int(layout::FALSE))
        };
        self.choose(fits, || self.tag(self.resize(value, self.word, true)?), set_aside)
    }

    fn load_unaligned(
        &self,
        contents: BasicTypeEnum<'c>,
        address: PointerValue<'c>,
    ) -> Emitted<BasicValueEnum<'c>> {
        let value = self.builder.build_load(contents, address, "")?;
        let load = value.as_instruction_value().expect("a load is an instruction");
        load.set_alignment(1).expect("it is a power of two");
        Ok(value)
    }

    fn kinds(&self, value: Value) -> Kinds {
        self.function.values[value].kinds
    }
}

impl<'c> Unit<'c, '_> {
    /// The type that C keeps such a value in.
    pub fn stored_type(&self, c_type: ForeignType) -> Option<BasicTypeEnum<'c>> {
        let context = self.context;
        Some(match c_type {
            ForeignType::Void | ForeignType::Never => return None,
            ForeignType::Bool => context.bool_type().into(),
            ForeignType::Char => context.i8_type().into(),
            ForeignType::Small(integer) | ForeignType::Wide(integer) => match integer.bits {
                8 => context.i8_type().into(),
                16 => context.i16_type().into(),
                32 => context.i32_type().into(),
                _ => context.i64_type().into(),
            },
            ForeignType::Float => context.f32_type().into(),
            ForeignType::Double => self.double.into(),
            ForeignType::LongDouble => match self.plan.target.long_double {
                LongDouble::Extended => context.x86_f80_type().into(),
                LongDouble::Quadruple | LongDouble::QuadrupleInMemory => context.f128_type().into(),
                LongDouble::TwoDoubles => context.ppc_f128_type().into(),
            },
            _ => self.word.into(),
        })
    }

    /// The value as it travels in a register.
    pub fn extended(
        &self,
        value: BasicValueEnum<'c>,
        c_type: ForeignType,
    ) -> Emitted<BasicValueEnum<'c>> {
        let is_signed = match c_type {
            ForeignType::Small(integer) => integer.is_signed,
            ForeignType::Char => self.plan.target.is_char_signed,
            _ => return Ok(value),
        };
        Ok(self.resize(value.into_int_value(), self.word, is_signed)?.into())
    }

    pub fn c_signature(
        &self,
        parameters: &[BasicMetadataTypeEnum<'c>],
        result: Option<BasicTypeEnum<'c>>,
        is_variadic: bool,
    ) -> FunctionType<'c> {
        match result {
            Some(result) => result.fn_type(parameters, is_variadic),
            None => self.context.void_type().fn_type(parameters, is_variadic),
        }
    }

    /// A program can both call a symbol and take its address, and a module declares it once.
    pub fn c_code(&self, name: &str, signature: FunctionType<'c>) -> PointerValue<'c> {
        let declared = self.module.get_global(name);
        declared
            .unwrap_or_else(|| self.c_function(name, signature).as_global_value())
            .as_pointer_value()
    }

    fn c_symbol(&self, name: &str) -> PointerValue<'c> {
        let function = self.module.get_function(name).map(|it| it.as_global_value());
        let declare = || self.module.add_global(self.context.i8_type(), None, name);
        function.or(self.module.get_global(name)).unwrap_or_else(declare).as_pointer_value()
    }

    fn resize(
        &self,
        value: IntValue<'c>,
        to: IntType<'c>,
        is_signed: bool,
    ) -> Emitted<IntValue<'c>> {
        self.builder.build_int_cast_sign_flag(value, to, is_signed, "")
    }

    fn as_pointer(&self, address: BasicValueEnum<'c>) -> Emitted<PointerValue<'c>> {
        self.builder.build_int_to_ptr(address.into_int_value(), self.pointer, "")
    }

    fn is_fixnum_word(&self, word: IntValue<'c>) -> Emitted<IntValue<'c>> {
        self.has_zero_bits(word, (1 << self.plan.target.fixnum_shift()) - 1)
    }
}
