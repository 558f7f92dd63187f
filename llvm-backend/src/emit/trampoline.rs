//! Tail calls in constant space, where the target cannot jump.
//!
//! Such a call is deferred: its caller stores the code address and the arguments, and returns a
//! result that means nothing. Whoever called into that cycle of tail calls finds the address set,
//! and runs the trampoline, which makes deferred calls until one returns with none left. Nothing
//! collects between the store and the call, so the stored arguments are not roots.

use super::memory::Memory;
use super::{Emitted, Unit};
use crate::convention::Prototype;
use inkwell::basic_block::BasicBlock;
use inkwell::module::Linkage;
use inkwell::types::BasicType;
use inkwell::values::{
    AnyValue, BasicMetadataValueEnum, BasicValueEnum, FunctionValue, IntValue, PointerValue,
};

/// In slots of eight bytes: the code address, or null, and then the arguments for the registers.
pub const DEFERRED_CALL: &str = "vv_deferred_call";

impl<'c> Unit<'c, '_> {
    /// The arguments that pass through the buffer are already there.
    pub fn defer_call(
        &self,
        code: PointerValue<'c>,
        arguments: &[BasicMetadataValueEnum<'c>],
    ) -> Emitted {
        self.store(self.symbol(DEFERRED_CALL), code, Memory::Arguments)?;
        for (slot, &argument) in (1..).zip(arguments) {
            let argument = BasicValueEnum::try_from(argument).expect("an argument is a value");
            if !argument.is_poison() {
                self.store(self.slot(DEFERRED_CALL, slot)?, argument, Memory::Arguments)?;
            }
        }
        Ok(())
    }

    pub fn nothing_is_deferred(&self) -> Emitted<IntValue<'c>> {
        self.builder.build_is_null(self.deferred_code()?, "")
    }

    /// Gives the result of the last of the deferred calls.
    pub fn run_trampoline(&self, returns_double: bool) -> Emitted<BasicValueEnum<'c>> {
        let name = if returns_double { "vv_trampoline_double" } else { "vv_trampoline" };
        let trampoline = match self.module.get_function(name) {
            Some(trampoline) => trampoline,
            None => self.define_trampoline(name, self.plan.convention.padded(returns_double))?,
        };
        Ok(self.builder.build_call(trampoline, &[], "")?.try_as_basic_value().unwrap_basic())
    }

    fn define_trampoline(&self, name: &str, prototype: Prototype) -> Emitted<FunctionValue<'c>> {
        let result = self.function_type(prototype).get_return_type().expect("there is a result");
        let signature = result.fn_type(&[], false);
        let trampoline = self.module.add_function(name, signature, Some(Linkage::Internal));
        self.add_unwind_table(trampoline);

        let interrupted = self.builder.get_insert_block().expect("the builder is in a block");
        let location = self.builder.get_current_debug_location();
        self.builder.unset_current_debug_location();
        let blocks = [(); 3].map(|()| self.context.append_basic_block(trampoline, ""));
        self.emit_trampoline(prototype, blocks)?;
        self.builder.position_at_end(interrupted);
        if let Some(location) = location {
            self.builder.set_current_debug_location(location);
        }
        Ok(trampoline)
    }

    fn emit_trampoline(
        &self,
        prototype: Prototype,
        [start, again, done]: [BasicBlock<'c>; 3],
    ) -> Emitted {
        self.builder.position_at_end(start);
        self.builder.build_unconditional_branch(again)?;

        self.builder.position_at_end(again);
        let code = self.deferred_code()?;
        self.store(self.symbol(DEFERRED_CALL), self.pointer.const_null(), Memory::Arguments)?;
        let mut arguments = self.padding(prototype);
        for (slot, argument) in (1..).zip(&mut arguments) {
            let contents = BasicValueEnum::try_from(*argument).expect("it is a value").get_type();
            *argument =
                self.load(contents, self.slot(DEFERRED_CALL, slot)?, Memory::Arguments)?.into();
        }
        let result = self.call_code(prototype, code, &arguments)?.try_as_basic_value();
        self.builder.build_conditional_branch(self.nothing_is_deferred()?, done, again)?;

        self.builder.position_at_end(done);
        self.builder.build_return(Some(&result.unwrap_basic())).map(drop)
    }

    fn deferred_code(&self) -> Emitted<PointerValue<'c>> {
        let code = self.load(self.pointer, self.symbol(DEFERRED_CALL), Memory::Arguments)?;
        Ok(code.into_pointer_value())
    }
}
