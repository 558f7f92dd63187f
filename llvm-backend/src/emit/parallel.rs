//! Calls to a kernel that several threads may run.

use super::function::Emitter;
use super::memory::Memory;
use super::{Emitted, Unit};
use crate::convention::Prototype;
use inkwell::module::Linkage;
use inkwell::types::{BasicTypeEnum, StructType};
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum, PointerValue};

impl<'c> Emitter<'_, 'c, '_> {
    /// Leaves the arguments where every thread can read them, and hands the runtime a C function
    /// that makes the call. Those in the global buffer stay there: a kernel never writes to it.
    pub fn call_in_parallel(
        &self,
        prototype: Prototype,
        kernel: PointerValue<'c>,
        arguments: &[BasicMetadataValueEnum<'c>],
    ) -> Emitted {
        let value = |&argument| BasicValueEnum::try_from(argument).expect("it is no metadata");
        let values: Vec<_> = arguments.iter().map(value).collect();
        let types: Vec<BasicTypeEnum> = values.iter().map(BasicValueEnum::get_type).collect();
        let layout = self.context.struct_type(&types, false);
        let shared = self.module.add_global(layout, None, "kernel.arguments");
        shared.set_linkage(Linkage::Internal);
        shared.set_initializer(&layout.const_zero());
        let shared = shared.as_pointer_value();
        for (index, value) in (0..).zip(values) {
            self.store(
                self.builder.build_struct_gep(layout, shared, index, "")?,
                value,
                Memory::Any,
            )?;
        }
        let (block, location) = (self.current_block(), self.builder.get_current_debug_location());
        self.builder.unset_current_debug_location();
        let caller = self.define_caller(prototype, kernel, layout, shared)?;
        self.builder.position_at_end(block);
        location.into_iter().for_each(|location| self.builder.set_current_debug_location(location));
        self.call_c("vv_work_in_parallel", &[caller.into()], None).map(drop)
    }
}

impl<'c> Unit<'c, '_> {
    fn define_caller(
        &self,
        prototype: Prototype,
        kernel: PointerValue<'c>,
        layout: StructType<'c>,
        shared: PointerValue<'c>,
    ) -> Emitted<PointerValue<'c>> {
        let signature = self.context.void_type().fn_type(&[], false);
        let caller = self.module.add_function("kernel.caller", signature, Some(Linkage::Internal));
        self.add_attribute(caller, "nounwind");
        self.builder.position_at_end(self.context.append_basic_block(caller, ""));
        let mut arguments = Vec::new();
        for (index, contents) in (0..).zip(layout.get_field_types()) {
            let address = self.builder.build_struct_gep(layout, shared, index, "")?;
            arguments.push(self.load(contents, address, Memory::Any)?.into());
        }
        self.call_code(prototype, kernel, &arguments)?;
        self.builder.build_return(None)?;
        Ok(caller.as_global_value().as_pointer_value())
    }
}
