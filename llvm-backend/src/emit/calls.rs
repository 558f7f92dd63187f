//! Calls to Scheme and to the runtime.

use super::definitions::ARGUMENTS;
use super::function::Emitter;
use super::memory::Memory;
use super::{Emitted, Unit};
use crate::convention::{Location, Prototype, Transfer};
use inkwell::llvm_sys::LLVMTailCallKind;
use inkwell::types::BasicType;
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum, CallSiteValue, PointerValue};
use vivace_frontend::source::Origin;
use vivace_middle::mir::{Callee, Rep, Role, Shape, Value};

impl<'c> Unit<'c, '_> {
    /// A full set of arguments that are not set.
    pub fn padding(&self, prototype: Prototype) -> Vec<BasicMetadataValueEnum<'c>> {
        let mut arguments = vec![self.pointer.get_poison().into()];
        arguments.resize(1 + prototype.words, self.word.get_poison().into());
        arguments.resize(1 + prototype.words + prototype.doubles, self.double.get_poison().into());
        arguments
    }

    /// Calls a C function whose type follows from the arguments and `result`.
    pub fn call_c(
        &self,
        name: &str,
        arguments: &[BasicValueEnum<'c>],
        result: Option<&dyn BasicType<'c>>,
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        let params: Vec<_> = arguments.iter().map(|argument| argument.get_type().into()).collect();
        let signature = match result {
            Some(result) => result.fn_type(&params, false),
            None => self.context.void_type().fn_type(&params, false),
        };
        let function = self.c_code(name, signature);
        let arguments: Vec<_> = arguments.iter().map(|&argument| argument.into()).collect();
        let call = self.builder.build_indirect_call(signature, function, &arguments, "")?;
        Ok(call.try_as_basic_value().basic())
    }

    pub fn buffer_slot(&self, slot: usize) -> Emitted<PointerValue<'c>> {
        self.slot(ARGUMENTS, slot)
    }

    /// Calls compiled Scheme code.
    pub fn call_code(
        &self,
        prototype: Prototype,
        code: PointerValue<'c>,
        arguments: &[BasicMetadataValueEnum<'c>],
    ) -> Emitted<CallSiteValue<'c>> {
        let call =
            self.builder.build_indirect_call(self.function_type(prototype), code, arguments, "")?;
        call.set_call_convention(self.plan.target.calling_convention);
        Ok(call)
    }

    /// The address of one of the eight-byte slots of a global buffer.
    pub fn slot(&self, buffer: &str, slot: usize) -> Emitted<PointerValue<'c>> {
        self.offset(self.symbol(buffer), self.int(8 * slot as u64))
    }
}

/// The index among LLVM's parameters of one that is in a register.
fn register_index(location: Location, prototype: Prototype) -> Result<usize, usize> {
    match location {
        Location::Word(index) => Ok(1 + index),
        Location::Double(index) => Ok(1 + prototype.words + index),
        Location::Buffer(slot) => Err(slot),
    }
}

impl<'c> Emitter<'_, 'c, '_> {
    pub fn receive_arguments(&mut self) -> Emitted {
        let convention = &self.plan.convention;
        let prototype = convention.prototype(Callee::Direct(self.id));
        for (&param, location) in
            self.function.params().iter().zip(convention.locations(self.function))
        {
            let value = match register_index(location, prototype) {
                Ok(index) => self.output.get_nth_param(index as u32).expect("the prototype has it"),
                Err(slot) => self.load(
                    self.type_of(self.rep(param)),
                    self.buffer_slot(slot)?,
                    Memory::Arguments,
                )?,
            };
            self.define(param, value);
        }
        Ok(())
    }

    /// Backtraces leave out a call that has no origin.
    pub fn call(
        &self,
        callee: Callee,
        operands: &[Value],
        roots: u32,
        origin: Option<Origin>,
    ) -> Emitted<BasicValueEnum<'c>> {
        let prototype = self.plan.convention.prototype(callee);
        let (code, arguments) = self.prepare_call(callee, operands, roots)?;
        if callee.function().is_some_and(|id| self.plan.functions[id].role == Role::Parallel) {
            self.call_in_parallel(prototype, code, &arguments)?;
            return Ok(self.int(crate::layout::UNSPECIFIED).into());
        }
        let result =
            self.call_code(prototype, code, &arguments)?.try_as_basic_value().unwrap_basic();
        self.mark_call(origin)?;
        if !self.plan.convention.may_defer(callee) {
            return Ok(result);
        }
        let finish = || {
            let result = self.run_trampoline(prototype.returns_double)?;
            self.mark_call(origin).map(|()| result)
        };
        self.choose(self.nothing_is_deferred()?, || Ok(result), finish)
    }

    pub fn tail_call(&self, callee: Callee, operands: &[Value]) -> Emitted {
        let convention = &self.plan.convention;
        let jump = |kind| -> Emitted<BasicValueEnum<'c>> {
            let (code, arguments) = self.prepare_call(callee, operands, 0)?;
            let call = self.call_code(convention.prototype(callee), code, &arguments)?;
            call.set_tail_call_kind(kind);
            Ok(call.try_as_basic_value().unwrap_basic())
        };
        let is_near = |id| self.partition.functions.contains(&id);
        let result = match convention.transfer(self.id, callee, is_near) {
            Transfer::Jump => jump(LLVMTailCallKind::LLVMTailCallKindMustTail)?,
            Transfer::LikelyJump => jump(LLVMTailCallKind::LLVMTailCallKindTail)?,
            Transfer::Call => self.call(callee, operands, 0, None)?,
            Transfer::Deferred => {
                let (code, arguments) = self.prepare_call(callee, operands, 0)?;
                self.defer_call(code, &arguments)?;
                self.type_of(self.function.result_rep).const_zero()
            }
        };
        self.builder.build_return(Some(&result)).map(drop)
    }

    /// Fills the buffer. Gives the code to call, and the arguments for the registers.
    fn prepare_call(
        &self,
        callee: Callee,
        operands: &[Value],
        roots: u32,
    ) -> Emitted<(PointerValue<'c>, Vec<BasicMetadataValueEnum<'c>>)> {
        let convention = &self.plan.convention;
        let prototype = convention.prototype(callee);
        let mut arguments = self.padding(prototype);
        let (code, takes_roots, places): (_, _, Vec<(Location, Rep)>) = match callee.function() {
            Some(id) => {
                let function = &self.plan.functions[id];
                let reps = function.params().iter().map(|&param| function.values[param].rep);
                let places = convention.locations(function).into_iter().zip(reps).collect();
                (
                    Unit::function(self, id).as_global_value().as_pointer_value(),
                    function.takes_roots,
                    places,
                )
            }
            None => {
                let code =
                    self.load_field(Shape::Closure, 0, self.word(operands[0])?)?.into_int_value();
                let locations = convention.entry_locations().into_iter();
                let places = locations.map(|location| (location, Rep::Tagged)).collect();
                (self.builder.build_int_to_ptr(code, self.pointer, "")?, true, places)
            }
        };
        if takes_roots {
            arguments[0] = self.root_top(roots)?.into();
        }
        for (&operand, (location, rep)) in operands.iter().zip(places) {
            let value = self.value_as(operand, rep)?;
            match register_index(location, prototype) {
                Ok(index) => arguments[index] = value.into(),
                Err(slot) => self.store(self.buffer_slot(slot)?, value, Memory::Arguments)?,
            }
        }
        Ok((code, arguments))
    }

    pub fn set_results(&self, values: &[Value]) -> Emitted {
        let store = |(slot, &value)| {
            self.store(self.buffer_slot(slot)?, self.word(value)?, Memory::Arguments)
        };
        values.iter().enumerate().try_for_each(store)
    }
}
