//! Lays out the program's literals as the objects of `vv_static_data`.

use crate::layout::{self, header, header_of, tag_of};
use indexmap::IndexSet;
use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Constant, ConstantId, Constants, Primitive};
use vivace_middle::Target;
use vivace_middle::mir::{FunctionId, Literal, Op, Program, Shape};

#[derive(Clone, Copy)]
pub enum Word {
    Bits(u64),
    /// The address of the data plus so many bytes, tag included.
    Data(u64),
    Code(FunctionId),
}

pub struct StaticData {
    pub words: Vec<Word>,
    /// The tagged form of every literal in the program.
    pub literals: FxHashMap<Literal, Word>,
    /// What `%static-symbols` yields, if the program uses it.
    pub symbol_table: Option<Word>,
}

impl StaticData {
    pub fn new(program: &Program) -> Self {
        let mut writer = Writer {
            target: program.target,
            constants: &program.tables.constants,
            data: Self { words: Vec::new(), literals: FxHashMap::default(), symbol_table: None },
            unfilled: Vec::new(),
            symbols: Vec::new(),
        };
        writer.ordered_symbols(&program.ordered_symbols);
        let functions: Vec<_> =
            program.reachable().into_iter().map(|id| &program.functions[id]).collect();
        let used = functions.iter().flat_map(|function| function.values.values());
        let initial = program.globals.values().map(|global| global.initial);
        for literal in used.filter_map(|value| value.literal).chain(initial) {
            writer.literal(literal);
        }
        // Fields are filled in afterwards, so neither a cycle nor a long list recurses.
        while let Some((index, id)) = writer.unfilled.pop() {
            writer.data.words[index] =
                writer.literal(Literal::of_constant(id, writer.constants, writer.target));
        }
        if functions.iter().any(|function| function.has_op(Op::Primitive(Primitive::StaticSymbols)))
        {
            let symbols = std::mem::take(&mut writer.symbols);
            writer.data.symbol_table = Some(writer.object(Shape::Vector, &symbols));
        }
        writer.data
    }
}

struct Writer<'p> {
    target: &'p Target,
    constants: &'p Constants,
    data: StaticData,
    /// Words that are still to receive a constant.
    unfilled: Vec<(usize, ConstantId)>,
    symbols: Vec<Word>,
}

impl Writer<'_> {
    /// Their names come afterwards, so that the symbols themselves are evenly spaced.
    fn ordered_symbols(&mut self, ids: &IndexSet<ConstantId>) {
        let mut name_fields = Vec::new();
        for &id in ids {
            let symbol = self.symbol(Word::Bits(0));
            self.data.literals.insert(Literal::Datum(id), symbol);
            name_fields.push(self.data.words.len() - 1);
        }
        for (&id, field) in ids.iter().zip(name_fields) {
            let Constant::Symbol(name) = &self.constants[id] else {
                unreachable!("it is a symbol")
            };
            self.data.words[field] = self.string(name);
        }
    }

    fn symbol(&mut self, name: Word) -> Word {
        let symbol = self.object(Shape::Symbol, &[name]);
        self.symbols.push(symbol);
        symbol
    }

    fn literal(&mut self, literal: Literal) -> Word {
        if let Some(&word) = self.data.literals.get(&literal) {
            return word;
        }
        let word = match literal {
            Literal::Fixnum(n) => Word::Bits((n << self.target.fixnum_shift()) as u64),
            Literal::Site(site) => Word::Bits(u64::from(site) << self.target.fixnum_shift()),
            Literal::Immediate(bits) => Word::Bits(bits),
            Literal::Flonum(bits) => self.flonum(bits),
            Literal::Datum(id) => self.datum(id),
            Literal::Closure(entry) => self.object(Shape::Closure, &[Word::Code(entry)]),
            Literal::Code(entry) => Word::Code(entry),
        };
        self.data.literals.insert(literal, word);
        word
    }

    fn datum(&mut self, id: ConstantId) -> Word {
        match &self.constants[id] {
            Constant::Integer(integer) => self.bignum(integer),
            &Constant::Ratnum(n, d) => self.object_of_constants(Shape::Ratnum, &[n, d]),
            &Constant::Compnum(re, im) => self.object_of_constants(Shape::Compnum, &[re, im]),
            &Constant::Pair(car, cdr) => self.object_of_constants(Shape::Pair, &[car, cdr]),
            Constant::Vector(elements) => self.object_of_constants(Shape::Vector, elements),
            Constant::Bytevector(bytes) => {
                self.raw(header(layout::HEADER_BYTEVECTOR, bytes.len()), bytes)
            }
            Constant::String(text) => self.string(text),
            Constant::Symbol(name) => {
                let name = self.string(name);
                self.symbol(name)
            }
            other => unreachable!("{other:?} is an immediate literal"),
        }
    }

    fn flonum(&mut self, bits: u64) -> Word {
        if let Some(word) =
            layout::self_tagged(bits).filter(|_| self.target.has_self_tagged_flonums())
        {
            return Word::Bits(word);
        }
        let mut bytes = vec![0; (layout::FLONUM_OFFSET - self.target.word_bytes) as usize];
        bytes.extend(self.in_target_order(&bits.to_le_bytes()));
        self.raw(header(layout::HEADER_FLONUM, 0), &bytes)
    }

    fn bignum(&mut self, integer: &BigInt) -> Word {
        let (sign, mut magnitude) = integer.to_bytes_le();
        let limb_bytes = self.target.word_bytes as usize;
        magnitude.resize(magnitude.len().next_multiple_of(limb_bytes), 0);
        let byte = match sign {
            Sign::Minus => layout::HEADER_NEGATIVE_BIGNUM,
            _ => layout::HEADER_POSITIVE_BIGNUM,
        };
        let limbs: Vec<_> =
            magnitude.chunks(limb_bytes).flat_map(|limb| self.in_target_order(limb)).collect();
        self.raw(header(byte, limbs.len() / limb_bytes), &limbs)
    }

    fn string(&mut self, text: &str) -> Word {
        if let Ok(bytes) = text.chars().map(u8::try_from).collect::<Result<Vec<_>, _>>() {
            return self.raw(header(layout::HEADER_NARROW_STRING, bytes.len()), &bytes);
        }
        let codes = text.chars().flat_map(|c| self.in_target_order(&u32::from(c).to_le_bytes()));
        let codes: Vec<_> = codes.collect();
        let buffer = self.raw(header(layout::HEADER_BYTEVECTOR, codes.len()), &codes);
        let header = Word::Bits(header(layout::HEADER_WIDE_STRING, text.chars().count()));
        self.append(layout::TAG_OBJECT, [header, buffer])
    }

    fn object_of_constants(&mut self, shape: Shape, fields: &[ConstantId]) -> Word {
        let first = self.data.words.len() + usize::from(header_of(shape, 0).is_some());
        self.unfilled.extend((first..).zip(fields.iter().copied()));
        self.object(shape, &vec![Word::Bits(0); fields.len()])
    }

    fn object(&mut self, shape: Shape, fields: &[Word]) -> Word {
        let header = header_of(shape, fields.len()).map(Word::Bits);
        self.append(tag_of(shape), header.into_iter().chain(fields.iter().copied()))
    }

    fn raw(&mut self, header: u64, bytes: &[u8]) -> Word {
        let word_bytes = self.target.word_bytes as usize;
        let pack = |chunk: &[u8]| {
            let mut padded = chunk.to_vec();
            padded.resize(word_bytes, 0);
            let least_first = self.in_target_order(&padded);
            least_first.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        let words: Vec<_> =
            std::iter::once(header).chain(bytes.chunks(word_bytes).map(pack)).collect();
        self.append(layout::TAG_OBJECT, words.into_iter().map(Word::Bits))
    }

    fn append(&mut self, tag: u64, words: impl IntoIterator<Item = Word>) -> Word {
        let all = &mut self.data.words;
        let offset = all.len() as u64 * self.target.word_bytes;
        all.extend(words);
        all.resize(all.len().next_multiple_of(2), Word::Bits(0));
        Word::Data(offset + tag)
    }

    /// Converts one number's bytes between least significant first and the target's order.
    fn in_target_order(&self, bytes: &[u8]) -> Vec<u8> {
        let mut ordered = bytes.to_vec();
        if self.target.is_big_endian {
            ordered.reverse();
        }
        ordered
    }
}
