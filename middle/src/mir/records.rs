//! Where a record keeps each field.

use crate::target::Target;
use cranelift_entity::PrimaryMap;
use vivace_frontend::hir::RecordId;
use vivace_runtime::layout::DOUBLE_BYTES;

pub type Records = PrimaryMap<RecordId, RecordLayout>;

/// Bare doubles come first, then the packed fields, and then the values.
pub struct RecordLayout {
    pub storage: Vec<Storage>,
    /// For each field, its offset in bytes and whether it is a double.
    pub fields: Vec<(u64, bool)>,
    /// The words between the header and the first value, which the collector skips.
    pub raw_words: u64,
    pub value_words: u64,
}

/// How a field is held, in the order in which a record has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    Double,
    /// The low four bytes of the word, which are all of any immediate but a fixnum.
    Character,
    /// The low byte of the word.
    Byte,
    Word,
}

impl Storage {
    pub fn unpacked(is_double: bool) -> Self {
        if is_double { Self::Double } else { Self::Word }
    }

    fn bytes(self, target: &Target) -> u64 {
        match self {
            Self::Double => DOUBLE_BYTES,
            Self::Character => 4,
            Self::Byte => 1,
            Self::Word => target.word_bytes,
        }
    }
}

impl RecordLayout {
    pub fn new(is_double: &[bool], target: &Target) -> Self {
        Self::of(is_double.iter().copied().map(Storage::unpacked).collect(), target)
    }

    pub fn of(storage: Vec<Storage>, target: &Target) -> Self {
        let mut order: Vec<_> = (0..storage.len()).collect();
        order.sort_by_key(|&field| storage[field]);
        let mut fields = vec![(0, false); storage.len()];
        let mut end = target.word_bytes;
        for field in order {
            let bytes = storage[field].bytes(target);
            let offset = end.next_multiple_of(bytes);
            fields[field] = (offset, storage[field] == Storage::Double);
            end = offset + bytes;
        }
        let value_words = storage.iter().filter(|&&held| held == Storage::Word).count() as u64;
        let raw_words = end.div_ceil(target.word_bytes) - 1 - value_words;
        Self { storage, fields, raw_words, value_words }
    }

    pub fn bytes(&self, target: &Target) -> u64 {
        target.object_bytes((1 + self.raw_words + self.value_words) * target.word_bytes)
    }
}
