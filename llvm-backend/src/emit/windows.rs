//! What a function needs on a processor with register windows.

use super::Emitted;
use super::function::Emitter;
use inkwell::attributes::AttributeLoc;
use inkwell::intrinsics::Intrinsic;
use inkwell::values::BasicValue;

/// More than the frames that can lie between two probes, and less than the guard.
const PROBE_DISTANCE: u64 = 64 << 10;

impl Emitter<'_, '_, '_> {
    pub fn prepare_register_window(&self) -> Emitted {
        // In a function with no window of its own, LLVM 22 can lose the return address of a tail
        // call, by hoisting the instructions that keep it above a branch.
        let own_window = self.context.create_string_attribute("frame-pointer", "all");
        self.output.add_attribute(AttributeLoc::Function, own_window);
        self.probe_stack()
    }

    /// No signal can be handled once a window has nowhere to be saved. So a stack overflow must
    /// strike earlier, at a load from well below the frame.
    fn probe_stack(&self) -> Emitted {
        let stack_save = Intrinsic::find("llvm.stacksave")
            .and_then(|intrinsic| intrinsic.get_declaration(&self.module, &[self.pointer.into()]))
            .expect("LLVM has the intrinsic");
        let top = self.builder.build_call(stack_save, &[], "")?.try_as_basic_value().unwrap_basic();
        let below =
            self.offset(top.into_pointer_value(), self.int(PROBE_DISTANCE.wrapping_neg()))?;
        let probe = self.builder.build_load(self.context.i8_type(), below, "")?;
        let probe = probe.as_instruction_value().expect("a load is an instruction");
        probe.set_volatile(true).expect("a load can be volatile");
        Ok(())
    }
}
