//! The C functions that stand for Scheme procedures. `lib/vivace/foreign/callbacks.scm` has the
//! other half.
//!
//! Each function type has a table of entries. An entry adds its own number to the arguments, and
//! passes them to code that the table shares, which goes through `vv_callback_slots`.

use super::memory::Memory;
use super::{Emitted, Unit};
use crate::layout;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Linkage;
use inkwell::types::{BasicMetadataTypeEnum, FunctionType};
use inkwell::values::{BasicValue, BasicValueEnum, FunctionValue, IntValue, PointerValue};
use vivace_frontend::hir::{CALLBACK_SLOT_BYTES, ForeignAction, ForeignId, ForeignType};
use vivace_middle::LongDouble;

const SLOTS: &str = "vv_callback_slots";

impl<'c> Unit<'c, '_> {
    pub fn entry_address(
        &self,
        id: ForeignId,
        number: BasicValueEnum<'c>,
    ) -> Emitted<IntValue<'c>> {
        let word_bytes = self.int(self.plan.target.word_bytes);
        let offset = self.builder.build_int_mul(number.into_int_value(), word_bytes, "")?;
        self.load_word(self.offset(self.symbol(&table_name(id)), offset)?, Memory::Constant)
    }

    pub fn define_callback_entries(&self) -> Emitted {
        self.define_slots();
        for (id, function) in self.plan.foreign {
            if let ForeignAction::Entry { count, parameters, result } = &function.action {
                let shared = self.define_shared_entry(parameters, *result)?;
                let hidden = self.hidden_result(*result);
                let entries = (0..*count).map(|number| self.define_entry(shared, number, hidden));
                let table = self.pointer.const_array(&entries.collect::<Emitted<Vec<_>>>()?);
                self.define_constant(&table_name(id), table);
            }
        }
        Ok(())
    }

    fn define_slots(&self) {
        let counts = self.plan.foreign.values().map(|function| match &function.action {
            ForeignAction::Entry { parameters, .. } => parameters.len(),
            _ => 0,
        });
        let bytes = (1 + counts.max().unwrap_or(0)) * CALLBACK_SLOT_BYTES as usize;
        let mut words = vec![self.int(layout::header(layout::HEADER_BYTEVECTOR, bytes))];
        words.resize(1 + bytes / self.plan.target.word_bytes as usize, self.int(0));
        let slots = self.define_variable(SLOTS, self.word.const_array(&words));
        slots.set_alignment(2 * self.plan.target.word_bytes as u32);
    }

    fn define_shared_entry(
        &self,
        parameters: &[ForeignType],
        result: ForeignType,
    ) -> Emitted<FunctionValue<'c>> {
        let hidden = self.hidden_result(result);
        let stored = parameters.iter().filter_map(|&parameter| self.stored_type(parameter));
        let mut types: Vec<BasicMetadataTypeEnum> = stored.map(Into::into).collect();
        types.splice(..0, hidden.map(|_| self.pointer.into()));
        types.push(self.context.i32_type().into());
        let returned = match result {
            ForeignType::Small(_) | ForeignType::Char => Some(self.word.into()),
            _ => self.stored_type(result).filter(|_| hidden.is_none()),
        };
        let function = self.begin_entry(self.c_signature(&types, returned, false), hidden);
        let mut arguments = function.get_params();
        let result_address = hidden.map(|_| arguments.remove(0).into_pointer_value());
        arguments.rotate_right(1);
        for (index, argument) in (0..).zip(arguments) {
            self.store(self.callback_slot(index)?, argument, Memory::Any)?;
        }
        self.call_c("vv_call_back", &[], None)?;
        let load =
            |stored| self.extended(self.load(stored, self.callback_slot(0)?, Memory::Any)?, result);
        let value = self.stored_type(result).map(load).transpose()?;
        if let Some((address, value)) = result_address.zip(value) {
            self.store(address, value, Memory::Any)?;
        }
        self.end_entry(returned.and(value))?;
        Ok(function)
    }

    fn define_entry(
        &self,
        shared: FunctionValue<'c>,
        number: u32,
        hidden: Option<Attribute>,
    ) -> Emitted<PointerValue<'c>> {
        let mut types = shared.get_type().get_param_types();
        types.pop();
        let signature = self.c_signature(&types, shared.get_type().get_return_type(), false);
        let entry = self.begin_entry(signature, hidden);
        let number = self.context.i32_type().const_int(number.into(), false).into();
        let arguments: Vec<_> = entry.get_param_iter().map(Into::into).chain([number]).collect();
        let call = self.builder.build_call(shared, &arguments, "")?;
        hidden.inspect(|&it| call.add_attribute(AttributeLoc::Param(0), it));
        self.end_entry(call.try_as_basic_value().basic())?;
        Ok(entry.as_global_value().as_pointer_value())
    }

    /// The attribute of the parameter that points to the result, if there is one. LLVM adds such a
    /// parameter by itself at a call, but does not return from a function as that call expects.
    fn hidden_result(&self, result: ForeignType) -> Option<Attribute> {
        let is_in_memory = result == ForeignType::LongDouble
            && self.plan.target.long_double == LongDouble::QuadrupleInMemory;
        let kind = Attribute::get_named_enum_kind_id("sret");
        is_in_memory
            .then(|| self.context.create_type_attribute(kind, self.context.f128_type().into()))
    }

    fn begin_entry(
        &self,
        signature: FunctionType<'c>,
        hidden: Option<Attribute>,
    ) -> FunctionValue<'c> {
        let function = self.module.add_function("callback.", signature, Some(Linkage::Private));
        hidden.inspect(|&it| function.add_attribute(AttributeLoc::Param(0), it));
        self.add_attribute(function, "nounwind");
        self.add_unwind_table(function);
        self.builder.position_at_end(self.context.append_basic_block(function, ""));
        function
    }

    fn end_entry(&self, result: Option<BasicValueEnum<'c>>) -> Emitted {
        self.builder.build_return(result.as_ref().map(|it| it as &dyn BasicValue)).map(drop)
    }

    /// The slots are the bytes of a bytevector.
    fn callback_slot(&self, index: u64) -> Emitted<PointerValue<'c>> {
        let offset = self.plan.target.word_bytes + index * CALLBACK_SLOT_BYTES;
        self.offset(self.symbol(SLOTS), self.int(offset))
    }
}

fn table_name(id: ForeignId) -> String {
    format!("vv_entries.{}", id.as_u32())
}
