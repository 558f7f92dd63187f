//! Everything that differs between machines.

use vivace_runtime::layout;

#[derive(Debug, PartialEq, Eq)]
pub struct Target {
    pub name: &'static str,
    pub triple: &'static str,
    /// The oldest processor that the default output runs on.
    pub cpu: &'static str,
    pub word_bytes: u64,
    pub is_big_endian: bool,
    pub tail_calls: TailCalls,
    /// How many word and float arguments travel in registers. The rest go through a global buffer,
    /// so a tail call never has to move the stack.
    pub word_arguments: usize,
    pub float_arguments: usize,
}

/// How a tail call is made to run in constant space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TailCalls {
    /// A jump between functions of equal prototype, in a convention with no saved registers.
    PaddedJump,
}

impl Target {
    pub const X86_64: Target = Target {
        name: "x86-64",
        triple: "x86_64-unknown-linux-gnu",
        cpu: "x86-64",
        word_bytes: 8,
        is_big_endian: false,
        tail_calls: TailCalls::PaddedJump,
        word_arguments: 10,
        float_arguments: 8,
    };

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

    /// How many arguments an unknown callee gets one by one; the others come as a list. The root
    /// stack, the closure, the count and that list take the remaining registers.
    pub fn spread_arguments(&self) -> usize {
        (self.word_arguments - 4).min(6)
    }

    /// Rounds up to the alignment of objects.
    pub fn object_bytes(&self, bytes: u64) -> u64 {
        bytes.next_multiple_of(2 * self.word_bytes)
    }
}
