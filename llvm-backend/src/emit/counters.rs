//! Counts for `vivace profile`.

use super::Emitted;
use super::function::Emitter;
use super::memory::Memory;
use inkwell::values::IntValue;
use vivace_middle::profile::Point;

impl<'c> Emitter<'_, 'c, '_> {
    /// Adds to the counter at a point, if it has one.
    pub fn count(&self, point: Point, amount: IntValue<'c>) -> Emitted {
        let counters = self.plan.counters.as_ref();
        let Some(index) = counters.and_then(|counters| counters.index(self.id, point)) else {
            return Ok(());
        };
        let (builder, counter) = (&self.builder, self.context.i64_type());
        let base = self.load(self.pointer, self.symbol("vv_counters"), Memory::Constant)?;
        let address = self.offset(base.into_pointer_value(), self.int(8 * index as u64))?;
        let before = self.load(counter, address, Memory::Any)?.into_int_value();
        let amount = builder.build_int_z_extend_or_bit_cast(amount, counter, "")?;
        self.store(address, builder.build_int_add(before, amount, "")?, Memory::Any)
    }
}
