//! Defines what `abi.h` asks of a compiled program, and the variables that its code shares.

use super::memory::Memory;
use super::trampoline::DEFERRED_CALL;
use super::{Emitted, Unit};
use inkwell::values::{BasicValue, GlobalValue, IntValue};
use vivace_middle::mir::{Callee, Op};

/// Holds what `%current-site` yields.
pub const SITE: &str = "vv_current_site";
/// Holds the arguments that do not fit in registers, and multiple values.
pub const ARGUMENTS: &str = "vv_arguments";

impl<'c> Unit<'c, '_> {
    pub fn define_data(&self) {
        let (data, tables) = (&self.plan.data, &self.plan.tables);
        // Declared with its true type before any of its words refers to it.
        let objects =
            self.add_global("vv_static_data", self.word.array_type(data.words.len() as u32));
        let words: Vec<_> = data.words.iter().map(|&word| self.constant_word(word)).collect();
        objects.set_initializer(&self.word.const_array(&words));
        objects.set_alignment(2 * self.plan.target.word_bytes as u32);
        self.define_constant("vv_static_words", self.int(words.len() as u64));

        let initial =
            self.plan.globals.iter().map(|literal| self.constant_word(data.literals[literal]));
        let globals: Vec<_> = initial.collect();
        self.define_variable("vv_globals", self.word.const_array(&globals));
        self.define_constant("vv_global_count", self.int(globals.len() as u64));

        let mut functions =
            self.plan.functions.values().flat_map(|function| function.blocks.values());
        let uses_stack = functions
            .any(|block| block.insts.iter().any(|inst| matches!(inst.op, Op::MakeOnStack(_))));
        self.define_constant("vv_has_stack_objects", self.int(uses_stack.into()));

        self.define_constant("vv_names", self.context.const_string(&tables.names, false));
        for (name, numbers) in [
            ("vv_record_types", &tables.record_types),
            ("vv_sites", &tables.sites),
            ("vv_frames", &tables.frames),
        ] {
            let number = self.context.i32_type();
            let numbers: Vec<IntValue> =
                numbers.iter().map(|&n| number.const_int(n.into(), false)).collect();
            self.define_constant(name, number.const_array(&numbers));
        }

        self.define_variable(SITE, self.int(0));
        let padded = self.plan.convention.padded(false);
        for (name, slots) in [
            (ARGUMENTS, self.plan.convention.buffer_length),
            (DEFERRED_CALL, 1 + self.padding(padded).len()),
        ] {
            let buffer = self.double.array_type(slots as u32);
            self.define_variable(name, buffer.const_zero()).set_alignment(8);
        }
    }

    pub fn define_variable(&self, name: &str, initial: impl BasicValue<'c>) -> GlobalValue<'c> {
        let global = self.add_global(name, initial.as_basic_value_enum().get_type());
        global.set_initializer(&initial);
        global
    }

    pub fn define_constant(&self, name: &str, value: impl BasicValue<'c>) {
        self.define_variable(name, value).set_constant(true);
    }

    pub fn define_exports(&self) -> Emitted {
        for (name, id) in self.plan.exports {
            let export = self.c_function(name, self.context.void_type().fn_type(&[], false));
            self.add_unwind_table(export);
            self.builder.position_at_end(self.context.append_basic_block(export, ""));
            let prototype = self.plan.convention.prototype(Callee::Direct(id));
            let mut arguments = self.padding(prototype);
            arguments[0] =
                self.load(self.pointer, self.symbol("vv_roots_base"), Memory::Constant)?.into();
            let code = self.function(id).as_global_value().as_pointer_value();
            self.call_code(prototype, code, &arguments)?;
            if self.plan.convention.may_defer(Callee::Direct(id)) {
                self.run_trampoline(prototype.returns_double)?;
            }
            self.builder.build_return(None)?;
        }
        Ok(())
    }
}
