//! What the tag table says about each shape and each kind.

use vivace_frontend::hir::Kinds;
use vivace_middle::mir::Shape;
pub use vivace_runtime::layout::*;

/// The kinds that have a pointer tag to themselves.
pub const TAGGED_KINDS: &[(Kinds, u64)] =
    &[(Kinds::PAIR, TAG_PAIR), (Kinds::VECTOR, TAG_VECTOR), (Kinds::PROCEDURE, TAG_PROCEDURE)];

/// The kinds that share `TAG_OBJECT`, with the header bytes that tell them apart.
pub const OBJECT_KINDS: &[(Kinds, u64)] = &[
    (Kinds::BIGNUM, HEADER_POSITIVE_BIGNUM),
    (Kinds::BIGNUM, HEADER_NEGATIVE_BIGNUM),
    (Kinds::RATNUM, HEADER_RATNUM),
    (Kinds::FLONUM, HEADER_FLONUM),
    (Kinds::COMPNUM, HEADER_COMPNUM),
    (Kinds::STRING, HEADER_NARROW_STRING),
    (Kinds::STRING, HEADER_WIDE_STRING),
    (Kinds::BYTEVECTOR, HEADER_BYTEVECTOR),
    (Kinds::SYMBOL, HEADER_SYMBOL),
    (Kinds::RECORD, HEADER_RECORD),
    (Kinds::VALUES, HEADER_VALUES),
    (Kinds::WORD, HEADER_WORD),
    (Kinds::OPAQUE, HEADER_CELL),
];

pub fn tag_of(shape: Shape) -> u64 {
    let own = TAGGED_KINDS.iter().find(|&&(kind, _)| kind == shape.kinds());
    own.map_or(TAG_OBJECT, |&(_, tag)| tag)
}

pub fn header(byte: u64, payload: usize) -> u64 {
    (payload as u64) << PAYLOAD_SHIFT | byte
}

/// A pair has none.
pub fn header_of(shape: Shape, fields: usize) -> Option<u64> {
    Some(match shape {
        Shape::Pair => return None,
        Shape::Vector => header(HEADER_VECTOR, fields),
        Shape::Doubles => header(HEADER_DOUBLES, fields),
        Shape::DoubleClosure(doubles) => {
            let values = fields - 1 - usize::from(doubles);
            header(HEADER_DOUBLE_CLOSURE, values << CLOSURE_VALUES_SHIFT | usize::from(doubles))
        }
        Shape::Cell => header(HEADER_CELL, fields),
        Shape::Values => header(HEADER_VALUES, fields),
        Shape::Symbol => header(HEADER_SYMBOL, fields),
        Shape::Ratnum => header(HEADER_RATNUM, fields),
        Shape::Compnum => header(HEADER_COMPNUM, fields),
        Shape::Flonum | Shape::DoubleCell => header(HEADER_FLONUM, 0),
        Shape::Word => header(HEADER_WORD, size_of::<u64>()),
        Shape::Record(record) => header(HEADER_RECORD, record.as_u32() as usize),
        Shape::Closure => header(HEADER_CLOSURE, fields - 1),
    })
}

pub const FLONUM_TAG_BIAS: u64 = FLONUM_BIAS << FLONUM_BIAS_SHIFT;

pub fn self_tagged(bits: u64) -> Option<u64> {
    let word = bits.wrapping_add(FLONUM_TAG_BIAS).rotate_left(FLONUM_ROTATION as u32);
    (word & TAG_MASK == TAG_FLONUM).then_some(word)
}
