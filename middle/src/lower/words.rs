//! Lowers the conversions between exact integers and machine words, each to a case for fixnums and
//! a case for bignums.

use super::body::{Body, Destination, Operand};
use crate::mir::{Heat, Literal, Test, Value};
use vivace_frontend::hir::{Kinds, Primitive};

impl Body<'_, '_, '_> {
    pub fn integer_to_word(&mut self, integer: Operand, to: Destination) {
        let kinds = integer.kinds & Kinds::INTEGER;
        let large = self.builder.branch_on_kinds(integer.value, kinds, Kinds::FIXNUM);
        let word = self.builder.primitive(Primitive::FixnumToWord, &[integer.value]);
        self.deliver(word, Kinds::WORD, to);
        self.builder.block = large;
        let word = self.builder.primitive(Primitive::BignumToWord, &[integer.value]);
        self.deliver(word, Kinds::WORD, to);
    }

    pub fn word_to_integer(&mut self, word: Value, is_signed: bool, to: Destination) {
        let target = self.unit.cx.options.target;
        let least = if is_signed { target.fixnum_min() } else { 0 };
        let [least, greatest] = [least, target.fixnum_max()].map(|bound| {
            let bound = self.builder.fixnum(bound);
            self.builder.primitive(Primitive::FixnumToWord, &[bound])
        });
        let [span, offset] = [greatest, word]
            .map(|value| self.builder.primitive(Primitive::WordSubtract, &[value, least]));
        let small = self.builder.branch(Test::Primitive(Primitive::WordLess), &[span, offset]);
        self.builder.cool(Heat::Rare);
        let is_signed =
            self.builder.literal(if is_signed { Literal::TRUE } else { Literal::FALSE });
        let limbs = self.builder.fixnum(1);
        let bignum = self.builder.primitive(Primitive::WordToBignum, &[limbs, word, is_signed]);
        self.deliver(bignum, Kinds::BIGNUM, to);
        self.builder.block = small;
        let fixnum = self.builder.primitive(Primitive::WordToFixnum, &[word]);
        self.deliver(fixnum, Kinds::FIXNUM, to);
    }
}
