//! Everything that differs between machines.

mod table;
mod tools;

pub use tools::{Gmp, Library, Tools};
use vivace_runtime::layout;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub name: &'static str,
    pub triple: &'static str,
    /// The oldest processor that the default output runs on.
    pub cpu: &'static str,
    /// What the system's conventions ask of LLVM on any processor.
    pub features: &'static str,
    pub word_bytes: u64,
    pub is_big_endian: bool,
    /// Of C's plain `char`.
    pub is_char_signed: bool,
    pub long_double: LongDouble,
    pub has_register_windows: bool,
    /// LLVM's number for it.
    pub calling_convention: u32,
    pub tail_calls: TailCalls,
    /// How many word and float arguments travel in registers. The rest go through a global buffer,
    /// so a tail call never has to move the stack.
    pub word_arguments: usize,
    pub float_arguments: usize,
    pub registers: Registers,
    /// The host needs none.
    pub tools: Option<Tools>,
}

/// The format of C's `long double`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LongDouble {
    Extended,
    Quadruple,
    /// Returned through a hidden first parameter.
    QuadrupleInMemory,
    TwoDoubles,
}

/// What remarks need to know of the registers, by DWARF's numbers for them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Registers {
    /// The general ones that keep their values across a call to Scheme code.
    pub preserved: &'static [u16],
    /// The general ones are all below this.
    pub first_float: u16,
}

/// Which tail calls between functions of equal prototype LLVM can make as jumps. The others in a
/// cycle of tail calls go through a trampoline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TailCalls {
    /// All of them.
    Jump,
    /// Those to a known function in the same module.
    JumpWithinModule,
    /// None.
    Trampoline,
}

impl Target {
    /// Takes a name or a Linux triple, with or without a vendor.
    pub fn find(text: &str) -> Option<&'static Target> {
        let triple = match text.split('-').collect::<Vec<_>>()[..] {
            [processor, "linux", "gnu"] | [processor, "pc", "linux", "gnu"] => {
                format!("{processor}-unknown-linux-gnu")
            }
            _ => text.to_owned(),
        };
        Self::ALL.into_iter().find(|target| target.name == text || target.triple == triple)
    }

    pub fn word_bits(&self) -> u64 {
        self.word_bytes * 8
    }

    pub fn fixnum_shift(&self) -> u64 {
        if self.word_bytes == 8 { layout::FIXNUM_SHIFT_64 } else { layout::FIXNUM_SHIFT_32 }
    }

    pub fn fixnum_bits(&self) -> u64 {
        self.word_bits() - self.fixnum_shift()
    }

    pub fn fixnum_max(&self) -> i64 {
        (1 << (self.fixnum_bits() - 1)) - 1
    }

    pub fn fixnum_min(&self) -> i64 {
        -self.fixnum_max() - 1
    }

    /// The longest vector, string or bytevector that a header can describe.
    pub fn max_length(&self) -> i64 {
        (1 << (self.word_bits() - layout::PAYLOAD_SHIFT)) - 1
    }

    pub fn has_self_tagged_flonums(&self) -> bool {
        self.word_bytes == 8
    }

    /// How many arguments an unknown callee gets one by one; the others come as a list. With the
    /// root stack, the closure, the count and that list, they fill the registers of x86-64.
    pub fn spread_arguments(&self) -> usize {
        6
    }

    /// Rounds up to the alignment of objects.
    pub fn object_bytes(&self, bytes: u64) -> u64 {
        bytes.next_multiple_of(2 * self.word_bytes)
    }
}
