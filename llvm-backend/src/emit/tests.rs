//! Branches, and the cheapest way to tell one set of kinds from another.

use super::Emitted;
use super::function::Emitter;
use crate::layout::{self, OBJECT_KINDS, TAGGED_KINDS};
use inkwell::basic_block::BasicBlock;
use inkwell::values::IntValue;
use inkwell::{FloatPredicate, IntPredicate};
use vivace_frontend::hir::{Kinds, Primitive};
use vivace_middle::mir::{BlockId, Heat, Literal, Shape, Test, Value};

/// How often a branch goes each way.
pub type Weights = Option<[u32; 2]>;
pub const EVEN: Weights = None;
pub const USUAL: Weights = Some([16, 1]);
pub const UNUSUAL: Weights = Some([1, 16]);
pub const LIKELY: Weights = Some([2000, 1]);

fn reversed(weights: Weights) -> Weights {
    weights.map(|[first, second]| [second, first])
}

fn weights_for([first, second]: [Heat; 2]) -> Weights {
    match (first, second) {
        _ if first == second => EVEN,
        _ if first > second => reversed(weights_for([second, first])),
        (_, Heat::Cold) => LIKELY,
        _ => USUAL,
    }
}

impl<'c> Emitter<'_, 'c, '_> {
    pub fn emit_branch(
        &mut self,
        test: Test,
        operands: &[Value],
        targets: [BlockId; 2],
    ) -> Emitted {
        let measured = self.function.branch_weights.get(&self.block).copied();
        let weights =
            measured.or(weights_for(targets.map(|target| self.function.blocks[target].heat)));
        let [yes, no] = targets.map(|target| self.basic_block(target));
        let condition = match test {
            Test::Is { yes: wanted, no: others } => {
                let word = self.word(operands[0])?;
                return if cost(wanted, others) <= cost(others, wanted) {
                    self.branch_on_kinds(word, [wanted, others], [yes, no], weights)
                } else {
                    self.branch_on_kinds(word, [others, wanted], [no, yes], reversed(weights))
                };
            }
            Test::IsRecord { record, among } => {
                let word = self.word(operands[0])?;
                self.require_object(word, among, no, weights)?;
                let expected =
                    layout::header_of(Shape::Record(record), 0).expect("a record has one");
                self.equals(self.load_header(word, layout::TAG_OBJECT)?, expected)?
            }
            Test::Primitive(primitive) => self.condition(primitive, operands, targets[1])?,
            Test::IsUnwinding => {
                let difference = self.int(layout::CAPTURING ^ layout::ESCAPING);
                let either = self.builder.build_or(self.word(operands[0])?, difference, "")?;
                self.equals(either, layout::CAPTURING | layout::ESCAPING)?
            }
            Test::HasRoom(bytes) => self.has_room(self.int(bytes))?,
            Test::CanSelfTag => {
                self.has_tag(self.self_tag(self.double(operands[0])?)?, layout::TAG_FLONUM)?
            }
        };
        self.weighted_branch(condition, [yes, no], weights)
    }

    pub fn weighted_branch(
        &self,
        condition: IntValue<'c>,
        [yes, no]: [BasicBlock<'c>; 2],
        weights: Weights,
    ) -> Emitted {
        let branch = self.builder.build_conditional_branch(condition, yes, no)?;
        if let Some(weights) = weights {
            let [yes, no] =
                weights.map(|weight| self.context.i32_type().const_int(weight.into(), false));
            let name = self.context.metadata_string("branch_weights");
            self.attach(
                branch,
                "prof",
                self.context.metadata_node(&[name.into(), yes.into(), no.into()]),
            );
        }
        Ok(())
    }

    fn condition(
        &mut self,
        primitive: Primitive,
        operands: &[Value],
        otherwise: BlockId,
    ) -> Emitted<IntValue<'c>> {
        use Primitive::*;
        let word = |index: usize| self.word(operands[index]);
        let fixnums = |predicate| {
            self.builder.build_int_compare(
                predicate,
                self.scalable(operands[0])?,
                self.scalable(operands[1])?,
                "",
            )
        };
        let words = |predicate| self.builder.build_int_compare(predicate, word(0)?, word(1)?, "");
        let doubles = |predicate| {
            self.builder.build_float_compare(
                predicate,
                self.double(operands[0])?,
                self.double(operands[1])?,
                "",
            )
        };
        let (checked, intrinsic, arguments) = match primitive {
            Eq | WordEqual => return words(IntPredicate::EQ),
            WordLess => return words(IntPredicate::ULT),
            FxEqual => return fixnums(IntPredicate::EQ),
            FxLess => return fixnums(IntPredicate::SLT),
            FxLessOrEqual => return fixnums(IntPredicate::SLE),
            FxIsIndex => return fixnums(IntPredicate::ULT),
            FlEqual => return doubles(FloatPredicate::OEQ),
            FlLess => return doubles(FloatPredicate::OLT),
            FlLessOrEqual => return doubles(FloatPredicate::OLE),
            IsHole => return self.is_hole(self.double(operands[0])?),
            HasHadHoles => return self.has_had_holes(word(0)?),
            HoldsDoubles => return self.holds_doubles(word(0)?),
            IsNarrow => return self.has_header_byte(word(0)?, layout::HEADER_NARROW_STRING),
            BignumIsNegative => {
                return self.has_header_byte(word(0)?, layout::HEADER_NEGATIVE_BIGNUM);
            }
            IsSuspended => return self.equals(word(0)?, layout::CAPTURING),
            IsEscaped => return self.equals(word(0)?, layout::ESCAPING),
            FxAddOverflows => (FxAdd, "llvm.sadd.with.overflow", [word(0)?, word(1)?]),
            FxSubtractOverflows => (FxSubtract, "llvm.ssub.with.overflow", [word(0)?, word(1)?]),
            FxMultiplyOverflows => (FxMultiply, "llvm.smul.with.overflow", self.factors(operands)?),
            _ => unreachable!("{primitive:?} is not a test in MIR"),
        };
        let both = self.intrinsic(intrinsic, &arguments.map(Into::into))?.into_struct_value();
        let result = self.builder.build_extract_value(both, 0, "")?.into_int_value();
        self.checked_results.insert((otherwise, checked, [operands[0], operands[1]]), result);
        Ok(self.builder.build_extract_value(both, 1, "")?.into_int_value())
    }

    fn equals(&self, word: IntValue<'c>, bits: u64) -> Emitted<IntValue<'c>> {
        self.builder.build_int_compare(IntPredicate::EQ, word, self.int(bits), "")
    }

    /// Tests for each of the wanted kinds in turn, those that need no load first.
    fn branch_on_kinds(
        &self,
        word: IntValue<'c>,
        [wanted, others]: [Kinds; 2],
        [yes, no]: [BasicBlock<'c>; 2],
        weights: Weights,
    ) -> Emitted {
        let needs_header = has_object(wanted) && has_object(others);
        let mut conditions = self.conditions_on_word(word, wanted, others)?.into_iter();
        let first = conditions.next();
        let any =
            first.map(|first| conditions.try_fold(first, |a, b| self.builder.build_or(a, b, "")));
        if let Some(condition) = any.transpose()? {
            if !needs_header {
                return self.weighted_branch(condition, [yes, no], weights);
            }
            // A flonum nearly always tags itself.
            let next = self.new_block();
            self.weighted_branch(condition, [yes, next], weights)?;
            self.builder.position_at_end(next);
        }
        self.require_object(word, wanted | others, no, weights)?;
        let bytes = OBJECT_KINDS.iter().filter(|&&(kind, _)| wanted.contains(kind));
        let mut matches = self.context.bool_type().const_zero();
        for &(_, byte) in bytes {
            matches = self.builder.build_or(self.has_header_byte(word, byte)?, matches, "")?;
        }
        self.weighted_branch(matches, [yes, no], weights)
    }

    fn conditions_on_word(
        &self,
        word: IntValue<'c>,
        wanted: Kinds,
        others: Kinds,
    ) -> Emitted<Vec<IntValue<'c>>> {
        let mut conditions = Vec::new();
        if wanted.contains(Kinds::FIXNUM) {
            conditions.push(self.has_zero_bits(word, (1 << self.plan.target.fixnum_shift()) - 1)?);
        }
        if wanted.contains(Kinds::FLONUM) && self.plan.target.has_self_tagged_flonums() {
            conditions.push(self.has_tag(word, layout::TAG_FLONUM)?);
        }
        for &(_, tag) in TAGGED_KINDS.iter().filter(|&&(kind, _)| wanted.contains(kind)) {
            conditions.push(self.has_tag(word, tag)?);
        }
        for &(_, bits) in Literal::SINGLETONS.iter().filter(|&&(kind, _)| wanted.contains(kind)) {
            conditions.push(self.equals(word, bits)?);
        }
        if wanted.contains(Kinds::CHAR) {
            let tag = self.builder.build_and(word, self.int((1 << layout::CHAR_SHIFT) - 1), "")?;
            conditions.push(self.equals(tag, layout::CHAR_TAG)?);
        }
        if has_object(wanted) && !has_object(others) {
            conditions.push(self.has_tag(word, layout::TAG_OBJECT)?);
        }
        Ok(conditions)
    }

    /// Goes on where the word has a header to look at.
    fn require_object(
        &self,
        word: IntValue<'c>,
        kinds: Kinds,
        otherwise: BasicBlock<'c>,
        weights: Weights,
    ) -> Emitted {
        let always_has_header =
            |kind| has_object(kind) && !(Kinds::FLONUM | Kinds::OPAQUE).contains(kind);
        if !kinds.iter().all(always_has_header) {
            let next = self.new_block();
            self.weighted_branch(
                self.has_tag(word, layout::TAG_OBJECT)?,
                [next, otherwise],
                weights,
            )?;
            self.builder.position_at_end(next);
        }
        Ok(())
    }
}

fn has_object(kinds: Kinds) -> bool {
    OBJECT_KINDS.iter().any(|&(kind, _)| kinds.contains(kind))
}

/// Roughly the instructions that it takes to find the `wanted` kinds among the others.
fn cost(wanted: Kinds, others: Kinds) -> usize {
    if wanted.contains(Kinds::OPAQUE) {
        return usize::MAX;
    }
    let cost_of = |kind: Kinds| match kind {
        _ if Literal::singleton(kind).is_some() || kind == Kinds::FIXNUM => 1,
        _ if has_object(kind) && has_object(others) => 5,
        Kinds::FLONUM => 4,
        _ => 2,
    };
    wanted.iter().map(cost_of).sum()
}
