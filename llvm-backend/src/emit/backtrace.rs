//! Marks calls, so that `backtrace.c` can tell from a return address which frames it stands for.
//!
//! A mark is an assembler label after the call, and an entry for it in a section of its own. It
//! makes no instruction, and it stands where the call has already put everything in order. Being
//! distinct, marks also keep LLVM from merging calls that were written in different places.

use super::function::Emitter;
use super::{Emitted, Unit};
use crate::tables::NO_FRAME;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::FunctionValue;
use vivace_frontend::source::Origin;

impl Emitter<'_, '_, '_> {
    /// Follows a call that is not a jump. One with no origin stands for no frame.
    pub fn mark_call(&self, origin: Option<Origin>) -> Emitted {
        let Some(origin) = origin else { return self.mark(NO_FRAME) };
        match self.plan.tables.call_frames.get(&(self.id, origin)) {
            Some(&frame) => self.mark(frame),
            None => Ok(()),
        }
    }
}

impl Unit<'_, '_> {
    /// The table is right at every instruction, for profilers and for a stack overflow.
    pub fn add_unwind_table(&self, function: FunctionValue) {
        const ASYNCHRONOUS: u64 = 2;
        let kind = Attribute::get_named_enum_kind_id("uwtable");
        let attribute = self.context.create_enum_attribute(kind, ASYNCHRONOUS);
        function.add_attribute(AttributeLoc::Function, attribute);
    }

    fn mark(&self, frame: u32) -> Emitted {
        let text = format!(
            "1:\n.pushsection vv_marks,\"aR\"\n.p2align 2\n.long 1b-.,{frame}\n.popsection"
        );
        let signature = self.context.void_type().fn_type(&[], false);
        self.assembly(&text, "", signature, &[]).map(drop)
    }
}
