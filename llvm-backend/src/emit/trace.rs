//! Debug information for `inspect`, which leads back to MIR rather than to source lines.
//!
//! The line of an instruction is the number of its origin, and its column says whether it is in a
//! counted loop. The line of a variable is its number, and whether it holds a double.

use super::debug_info::{new_builder, new_subprogram};
use super::function::Emitter;
use inkwell::context::Context;
use inkwell::debug_info::{AsDIScope, DIFile, DIFlags, DIFlagsConstants, DIType, DebugInfoBuilder};
use inkwell::llvm_sys::debuginfo::LLVMDIBuilderInsertDbgValueRecordAtEnd;
use inkwell::module::Module;
use inkwell::values::AsValueRef;
use vivace_frontend::hir::VariableId;
use vivace_frontend::source::Origin;
use vivace_middle::mir::{BlockId, Rep, Value};

const FILE: &str = "origins";

/// Reads `FILE:LINE:COLUMN` as an origin, and whether that code is in a counted loop.
pub fn read_place(place: &str) -> Option<(Origin, bool)> {
    let (line, column) = place.split_once(FILE)?.1.strip_prefix(':')?.split_once(':')?;
    Some((Origin::from_u32(line.parse::<u32>().ok()?.checked_sub(1)?), column == "1"))
}

pub fn read_variable(line: u32) -> (VariableId, bool) {
    (VariableId::from_u32(line / 2 - 1), line % 2 == 1)
}

// Line 0 would mean no line.
fn origin_line(origin: Origin) -> u32 {
    origin.as_u32() + 1
}

fn variable_line(variable: VariableId, is_float: bool) -> u32 {
    2 * (variable.as_u32() + 1) + u32::from(is_float)
}

pub struct Trace<'c> {
    builder: DebugInfoBuilder<'c>,
    file: DIFile<'c>,
    word: DIType<'c>,
    double: DIType<'c>,
}

impl<'c> Trace<'c> {
    pub fn new(context: &'c Context, module: &Module<'c>, word_bits: u64) -> Self {
        let builder = new_builder(context, module, FILE, true);
        let basic = |name, bits, encoding: gimli::DwAte| {
            let basic = builder.create_basic_type(name, bits, encoding.0.into(), DIFlags::ZERO);
            basic.expect("it has a name").as_type()
        };
        let word = basic("word", word_bits, gimli::DW_ATE_unsigned);
        let double = basic("double", 64, gimli::DW_ATE_float);
        Self { file: builder.create_file(FILE, "."), builder, word, double }
    }
}

impl Emitter<'_, '_, '_> {
    pub fn begin_trace(&self) {
        if let Some(Trace { builder, file, .. }) = &self.trace {
            let line = origin_line(self.function.origin);
            self.output.set_subprogram(new_subprogram(
                builder,
                &self.function.name,
                *file,
                line,
                true,
            ));
            self.trace_origin(self.function.origin, self.block);
        }
    }

    /// Gives what follows the place of a block's first instruction. LLVM places a loop by the jump
    /// into it, so a jump takes its target's.
    pub fn trace_block(&self, id: BlockId) {
        let block = &self.function.blocks[id];
        let first = block.terminator.origin().or(block.insts.first().map(|inst| inst.origin));
        self.trace_origin(first.unwrap_or(self.function.origin), id);
    }

    pub fn trace_origin(&self, origin: Origin, block: BlockId) {
        if let (Some(trace), Some(subprogram)) = (&self.trace, self.output.get_subprogram()) {
            let (line, column) = (origin_line(origin), self.counted.contains(block).into());
            let scope = subprogram.as_debug_info_scope();
            let location =
                trace.builder.create_debug_location(self.context, line, column, scope, None);
            self.builder.set_current_debug_location(location);
        }
    }

    /// Says that a value's variable, if it has one, holds the value from here on.
    pub fn trace_value(&self, value: Value) {
        let (Some(trace), Some(variable)) = (&self.trace, self.function.variable_of(value)) else {
            return;
        };
        let is_float = self.rep(value) == Rep::Double;
        let location = self.builder.get_current_debug_location().expect("traced code has a place");
        let described = trace.builder.create_auto_variable(
            location.get_scope(),
            "variable",
            trace.file,
            variable_line(variable, is_float),
            if is_float { trace.double } else { trace.word },
            false,
            DIFlags::ZERO,
            0,
        );
        // SAFETY: every operand belongs to this module. Inkwell can only insert before an instruction.
        unsafe {
            LLVMDIBuilderInsertDbgValueRecordAtEnd(
                trace.builder.as_mut_ptr(),
                self.definition(value).as_value_ref(),
                described.as_mut_ptr(),
                trace.builder.create_expression(Vec::new()).as_mut_ptr(),
                location.as_mut_ptr(),
                self.current_block().as_mut_ptr(),
            );
        }
    }
}
