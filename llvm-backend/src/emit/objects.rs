//! Allocation, fields and the write barrier.

use super::function::Emitter;
use super::memory::Memory;
use super::tests::{EVEN, UNUSUAL};
use super::{Emitted, Unit};
use crate::layout::{self, header_of, tag_of};
use inkwell::IntPredicate;
use inkwell::types::IntType;
use inkwell::values::{BasicValueEnum, IntValue, PointerValue};
use vivace_middle::mir::{ENTRY, Inst, Rep, Shape, Storage, Value};
use vivace_middle::profile::Point;

pub const HEAP_NEXT: &str = "vv_heap_next";

/// The runtime decides where anything larger goes.
const LARGEST_INLINE_BYTES: u64 = 1024;

impl<'c> Emitter<'_, 'c, '_> {
    pub fn heap_next(&self) -> Emitted<IntValue<'c>> {
        self.load_word(self.symbol(HEAP_NEXT), Memory::Allocator)
    }

    /// Returns the address of bytes that there is room for.
    fn bump(&self, bytes: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let address = self.heap_next()?;
        let end = self.builder.build_int_add(address, bytes, "")?;
        self.store(self.symbol(HEAP_NEXT), end, Memory::Allocator)?;
        Ok(address)
    }

    pub fn has_room(&self, bytes: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let next = self.heap_next()?;
        let end = self.builder.build_int_add(next, bytes, "")?;
        let limit = self.load_word(self.symbol("vv_heap_limit"), Memory::Allocator)?;
        self.builder.build_int_compare(IntPredicate::ULE, end, limit, "")
    }

    pub fn collect(&self, bytes: u64, roots: u32) -> Emitted {
        let arguments = [self.root_top(roots)?.into(), self.int(bytes).into()];
        self.call_c("vv_collect", &arguments, None).map(drop)
    }

    pub fn make(&self, shape: Shape, fields: &[Value]) -> Emitted<IntValue<'c>> {
        let bytes = shape.bytes(fields.len(), self.plan.records, self.plan.target);
        self.initialize(self.bump(self.int(bytes))?, shape, fields)
    }

    pub fn make_on_stack(&self, shape: Shape, fields: &[Value]) -> Emitted<IntValue<'c>> {
        let bytes = shape.bytes(fields.len(), self.plan.records, self.plan.target);
        // Only at the very start is the room a fixed part of the frame.
        let (at_start, entry) = (self.context.create_builder(), self.basic_block(ENTRY));
        match entry.get_first_instruction() {
            Some(first) => at_start.position_before(&first),
            None => at_start.position_at_end(entry),
        }
        let room = at_start.build_alloca(self.context.i8_type().array_type(bytes as u32), "")?;
        let instruction = room.as_instruction().expect("it is an instruction");
        instruction.set_alignment(1 << layout::TAG_BITS).expect("it is a power of two");
        self.initialize(
            self.builder.build_ptr_to_int(room, self.int(0).get_type(), "")?,
            shape,
            fields,
        )
    }

    fn initialize(
        &self,
        address: IntValue<'c>,
        shape: Shape,
        fields: &[Value],
    ) -> Emitted<IntValue<'c>> {
        let object = self.builder.build_int_to_ptr(address, self.pointer, "")?;
        if let Some(header) = header_of(shape, fields.len()) {
            self.store(object, self.int(header), Memory::Header)?;
        }
        for (field, &value) in (0..).zip(fields) {
            let (slot, rep) = self.field_slot(address, 0, shape, field)?;
            let contents = match self.packed_type(shape, field) {
                Some(packed) => {
                    self.builder.build_int_truncate(self.word(value)?, packed, "")?.into()
                }
                None => self.value_as(value, rep)?,
            };
            self.store(slot, contents, Memory::field(shape, field))?;
        }
        self.builder.build_int_add(address, self.int(tag_of(shape)), "")
    }

    pub fn allocate_vector(&self, inst: &Inst) -> Emitted<IntValue<'c>> {
        self.allocate(inst, layout::TAG_VECTOR, layout::HEADER_VECTOR, self.plan.target.word_bytes)
    }

    /// Allocates an object whose length is the instruction's operand, and writes its header.
    pub fn allocate(
        &self,
        inst: &Inst,
        tag: u64,
        header_byte: u64,
        element_bytes: u64,
    ) -> Emitted<IntValue<'c>> {
        self.allocate_with(inst, tag, header_byte, element_bytes, 0)
    }

    /// Leaves room for `extra_bytes` after the elements.
    pub fn allocate_with(
        &self,
        inst: &Inst,
        tag: u64,
        header_byte: u64,
        element_bytes: u64,
        extra_bytes: u64,
    ) -> Emitted<IntValue<'c>> {
        let (builder, word_bytes) = (&self.builder, self.plan.target.word_bytes);
        let length = self.untag(self.word(inst.operands[0])?)?;
        let contents = builder.build_int_mul(length, self.int(element_bytes), "")?;
        // The first element is aligned to its size.
        let start = word_bytes.max(element_bytes);
        let padded = builder.build_int_add(
            contents,
            self.int(start + extra_bytes + 2 * word_bytes - 1),
            "",
        )?;
        let bytes = builder.build_and(padded, self.int(!(2 * word_bytes - 1)), "")?;
        let from_runtime = || {
            let (unit, arguments): (&Unit, _) =
                (self, [self.root_top(inst.roots)?.into(), bytes.into()]);
            let address = self.call_c("vv_allocate", &arguments, Some(&unit.word))?;
            Ok(address.expect("it returns a word").into_int_value())
        };
        let is_small = builder.build_int_compare(
            IntPredicate::ULE,
            bytes,
            self.int(LARGEST_INLINE_BYTES),
            "",
        )?;
        let is_inline = builder.build_and(is_small, self.has_room(bytes)?, "")?;
        let address = self.choose(is_inline, || self.bump(bytes), from_runtime)?.into_int_value();
        self.count(Point::Bytes(inst.result), bytes)?;
        let header = self.header_for(length, header_byte)?;
        self.store(self.object_word(address, 0, 0)?, header, Memory::Header)?;
        builder.build_int_add(address, self.int(tag), "")
    }

    pub fn header_for(&self, length: IntValue<'c>, header_byte: u64) -> Emitted<IntValue<'c>> {
        let payload = self.builder.build_left_shift(length, self.int(layout::PAYLOAD_SHIFT), "")?;
        self.builder.build_or(payload, self.int(header_byte), "")
    }

    /// The address of a field of the object that `word` points to, and how the field is held.
    fn field_slot(
        &self,
        word: IntValue<'c>,
        tag: u64,
        shape: Shape,
        field: u32,
    ) -> Emitted<(PointerValue<'c>, Rep)> {
        let (offset, is_double) = shape.field(field, self.plan.records, self.plan.target);
        let slot = self.offset(self.object_word(word, tag, 0)?, self.int(offset))?;
        Ok((slot, if is_double { Rep::Double } else { Rep::Tagged }))
    }

    /// The low bits of its word that a packed field keeps.
    fn packed_type(&self, shape: Shape, field: u32) -> Option<IntType<'c>> {
        let Shape::Record(record) = shape else { return None };
        match self.plan.records[record].storage[field as usize] {
            Storage::Byte => Some(self.context.i8_type()),
            Storage::Character => Some(self.context.i32_type()),
            Storage::Word | Storage::Double => None,
        }
    }

    pub fn load_field(
        &self,
        shape: Shape,
        field: u32,
        object: IntValue<'c>,
    ) -> Emitted<BasicValueEnum<'c>> {
        let (slot, rep) = self.field_slot(object, tag_of(shape), shape, field)?;
        let memory = Memory::field(shape, field);
        let Some(packed) = self.packed_type(shape, field) else {
            return self.load(self.type_of(rep), slot, memory);
        };
        let bits = self.load(packed, slot, memory)?.into_int_value();
        Ok(self.builder.build_int_z_extend(bits, object.get_type(), "")?.into())
    }

    pub fn store_field(&self, shape: Shape, field: u32, operands: &[Value]) -> Emitted {
        let (object, memory) = (self.word(operands[0])?, Memory::field(shape, field));
        match self.field_slot(object, tag_of(shape), shape, field)? {
            (slot, Rep::Double) => self.store(slot, self.double(operands[1])?, memory),
            (slot, _) if let Some(packed) = self.packed_type(shape, field) => self.store(
                slot,
                self.builder.build_int_truncate(self.word(operands[1])?, packed, "")?,
                memory,
            ),
            (slot, _) => self.store_with_barrier(object, slot, operands[1], memory),
        }
    }

    pub fn store_with_barrier(
        &self,
        object: IntValue<'c>,
        slot: PointerValue<'c>,
        value: Value,
        memory: Memory,
    ) -> Emitted {
        let word = self.word(value)?;
        if self.rep(value) == Rep::Tagged {
            self.when(self.is_young(word)?, EVEN, || {
                let is_old = self.builder.build_not(self.is_young(object)?, "")?;
                self.when(is_old, UNUSUAL, || {
                    self.call_c("vv_remember", &[slot.into()], None).map(drop)
                })
            })?;
        }
        self.store(slot, word, memory)
    }

    pub fn is_young(&self, word: IntValue<'c>) -> Emitted<IntValue<'c>> {
        let base = self.load_word(self.symbol("vv_young_base"), Memory::Constant)?;
        let span = self.load_word(self.symbol("vv_young_span"), Memory::Constant)?;
        let distance = self.builder.build_int_sub(word, base, "")?;
        self.builder.build_int_compare(IntPredicate::ULT, distance, span, "")
    }
}
