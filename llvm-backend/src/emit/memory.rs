//! Loads and stores, each labelled with the class of memory that it touches, so that LLVM knows
//! which can alias.

use super::{Emitted, Unit};
use inkwell::types::BasicType;
use inkwell::values::{
    BasicValue, BasicValueEnum, InstructionValue, IntValue, MetadataValue, PointerValue,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use vivace_middle::mir::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// May alias anything.
    Any,
    /// Does not change once the program has started.
    Constant,
    /// Headers, and the buffer of a wide string.
    Header,
    Field(Shape, u32),
    Bytes,
    Globals,
    Roots,
    Allocator,
    Site,
    Arguments,
}

impl Memory {
    pub const ELEMENT: Self = Self::Field(Shape::Vector, 0);
    pub const DOUBLE: Self = Self::Field(Shape::Doubles, 0);

    pub fn field(shape: Shape, field: u32) -> Self {
        match (shape, field) {
            (Shape::Vector | Shape::Doubles, _) => Self::Field(shape, 0),
            // A call loads the code without knowing the shape.
            (Shape::DoubleClosure(_), 0) => Self::Field(Shape::Closure, 0),
            _ => Self::Field(shape, field),
        }
    }
}

pub type AliasTags<'c> = RefCell<FxHashMap<Memory, MetadataValue<'c>>>;

impl<'c> Unit<'c, '_> {
    pub fn load(
        &self,
        contents: impl BasicType<'c>,
        address: PointerValue<'c>,
        memory: Memory,
    ) -> Emitted<BasicValueEnum<'c>> {
        let value = self.builder.build_load(contents, address, "")?;
        self.label(value.as_instruction_value().expect("a load is an instruction"), memory);
        Ok(value)
    }

    pub fn load_word(&self, address: PointerValue<'c>, memory: Memory) -> Emitted<IntValue<'c>> {
        Ok(self.load(self.word, address, memory)?.into_int_value())
    }

    pub fn store(
        &self,
        address: PointerValue<'c>,
        value: impl BasicValue<'c>,
        memory: Memory,
    ) -> Emitted {
        self.label(self.builder.build_store(address, value)?, memory);
        Ok(())
    }

    pub fn offset(&self, base: PointerValue<'c>, bytes: IntValue<'c>) -> Emitted<PointerValue<'c>> {
        // SAFETY: one index is right for a pointer to bytes.
        unsafe { self.builder.build_gep(self.context.i8_type(), base, &[bytes], "") }
    }

    /// The address of the word at `index` from `base`.
    pub fn word_at(&self, base: PointerValue<'c>, index: u64) -> Emitted<PointerValue<'c>> {
        self.offset(base, self.int(index * self.plan.target.word_bytes))
    }

    /// The address of one of the words of the object that a value with this tag points to.
    pub fn object_word(
        &self,
        value: IntValue<'c>,
        tag: u64,
        index: u64,
    ) -> Emitted<PointerValue<'c>> {
        let tagged = self.builder.build_int_to_ptr(value, self.pointer, "")?;
        self.offset(tagged, self.int((index * self.plan.target.word_bytes).wrapping_sub(tag)))
    }

    pub fn load_header(&self, value: IntValue<'c>, tag: u64) -> Emitted<IntValue<'c>> {
        self.load_word(self.object_word(value, tag, 0)?, Memory::Header)
    }

    fn label(&self, access: InstructionValue<'c>, memory: Memory) {
        // A double that follows a 32-bit header is aligned only to a word.
        let natural = access.get_alignment().expect("it is a load or a store");
        let alignment = natural.min(self.plan.target.word_bytes as u32);
        access.set_alignment(alignment).expect("it is a power of two");
        match memory {
            Memory::Any => {}
            Memory::Constant => {
                self.attach(access, "invariant.load", self.context.metadata_node(&[]))
            }
            _ => self.attach(access, "tbaa", self.alias_tag(memory)),
        }
    }

    pub fn attach(&self, instruction: InstructionValue<'c>, kind: &str, node: MetadataValue<'c>) {
        instruction
            .set_metadata(node, self.context.get_kind_id(kind))
            .expect("the metadata is a node");
    }

    fn alias_tag(&self, memory: Memory) -> MetadataValue<'c> {
        *self.alias_tags.borrow_mut().entry(memory).or_insert_with(|| {
            let context = self.context;
            let zero = context.i64_type().const_zero().into();
            let root = context.metadata_node(&[context.metadata_string("vivace").into()]);
            let name = context.metadata_string(&format!("{memory:?}"));
            let class = context.metadata_node(&[name.into(), root.into(), zero]);
            context.metadata_node(&[class.into(), class.into(), zero])
        })
    }
}
