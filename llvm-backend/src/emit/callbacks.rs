//! The C functions that stand for Scheme procedures. `lib/vivace/foreign/callbacks.scm` has the
//! other half.
//!
//! Each function type has a table of entries. An entry adds its own number to the arguments, and
//! passes them to code that the table shares, which goes through `vv_callback_slots`.

use super::memory::Memory;
use super::{Emitted, Unit};
use crate::layout;
use inkwell::module::Linkage;
use inkwell::types::{BasicMetadataTypeEnum, FunctionType};
use inkwell::values::{BasicValue, BasicValueEnum, FunctionValue, IntValue, PointerValue};
use vivace_frontend::hir::{CALLBACK_SLOT_BYTES, ForeignAction, ForeignId, ForeignType};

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
                let entries = (0..*count).map(|number| self.define_entry(shared, number));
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
        let stored = parameters.iter().filter_map(|&parameter| self.stored_type(parameter));
        let number = self.context.i32_type().into();
        let types: Vec<BasicMetadataTypeEnum> = stored.map(Into::into).chain([number]).collect();
        let returned = match result {
            ForeignType::Small(_) | ForeignType::Char => Some(self.word.into()),
            _ => self.stored_type(result),
        };
        let function = self.begin_entry(self.c_signature(&types, returned, false));
        let mut arguments = function.get_params();
        arguments.rotate_right(1);
        for (index, argument) in (0..).zip(arguments) {
            self.store(self.callback_slot(index)?, argument, Memory::Any)?;
        }
        self.call_c("vv_call_back", &[], None)?;
        let load =
            |stored| self.extended(self.load(stored, self.callback_slot(0)?, Memory::Any)?, result);
        self.end_entry(self.stored_type(result).map(load).transpose()?)?;
        Ok(function)
    }

    fn define_entry(&self, shared: FunctionValue<'c>, number: u32) -> Emitted<PointerValue<'c>> {
        let mut types = shared.get_type().get_param_types();
        types.pop();
        let entry =
            self.begin_entry(self.c_signature(&types, shared.get_type().get_return_type(), false));
        let number = self.context.i32_type().const_int(number.into(), false).into();
        let arguments: Vec<_> = entry.get_param_iter().map(Into::into).chain([number]).collect();
        let result = self.builder.build_call(shared, &arguments, "")?;
        self.end_entry(result.try_as_basic_value().basic())?;
        Ok(entry.as_global_value().as_pointer_value())
    }

    fn begin_entry(&self, signature: FunctionType<'c>) -> FunctionValue<'c> {
        let function = self.module.add_function("callback.", signature, Some(Linkage::Private));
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
