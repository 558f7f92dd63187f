//! Where a record keeps each field.

use crate::target::Target;
use cranelift_entity::PrimaryMap;
use vivace_frontend::hir::RecordId;
use vivace_runtime::layout::DOUBLE_BYTES;

pub type Records = PrimaryMap<RecordId, RecordLayout>;

/// The fields that only ever hold flonums come first, as bare doubles.
pub struct RecordLayout {
    /// For each field, its offset in bytes and whether it is a double.
    pub fields: Vec<(u64, bool)>,
    /// The words between the header and the first value, which the collector skips.
    pub raw_words: u64,
    pub value_words: u64,
}

impl RecordLayout {
    pub fn new(is_double: &[bool], target: &Target) -> Self {
        let doubles = is_double.iter().filter(|&&is_double| is_double).count() as u64;
        let first_value =
            if doubles == 0 { target.word_bytes } else { (1 + doubles) * DOUBLE_BYTES };
        let mut next = [first_value, DOUBLE_BYTES];
        let mut place = |&is_double: &bool| {
            let offset = &mut next[usize::from(is_double)];
            let size = if is_double { DOUBLE_BYTES } else { target.word_bytes };
            (std::mem::replace(offset, *offset + size), is_double)
        };
        Self {
            fields: is_double.iter().map(&mut place).collect(),
            raw_words: first_value / target.word_bytes - 1,
            value_words: is_double.len() as u64 - doubles,
        }
    }
}
