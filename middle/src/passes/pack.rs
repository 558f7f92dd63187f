//! Packs the small fields of a record type, where that makes its objects smaller.
//!
//! A field that only holds booleans or characters keeps the low bytes of the word. One that only
//! holds a few literals keeps an index into a table of them, in a byte. Packed fields lie among the
//! raw words, which the collector skips. Linear in the program.

use super::clean::clean;
use super::holders::{Holder, Holders, Node};
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    BlockId, Builder, Function, Inst, Literal, Op, Program, RecordLayout, Shape, Storage, Test,
    Value,
};
use crate::remark::{Label, Outcome};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use vivace_frontend::hir::{Constant, ConstantId, Constants, Kinds, Primitive, RecordId};

const IN_FOUR_BYTES: Kinds = Kinds::IMMEDIATE.difference(Kinds::FIXNUM);
const IN_ONE_BYTE: Kinds = IN_FOUR_BYTES.difference(Kinds::CHAR);
const ENUMERABLE: Kinds =
    Kinds::SYMBOL.union(Kinds::FIXNUM).union(Kinds::BOOLEAN).union(Kinds::NULL);

type Field = (RecordId, u32);

struct Enumeration {
    literals: IndexSet<Literal>,
    /// A vector of them.
    table: ConstantId,
}

pub fn run(program: &mut Program, cx: &mut Context) {
    let graph = Holders::with_fields(program, ENUMERABLE);
    let mut enumerations = FxHashMap::default();
    let mut savings = IndexMap::new();
    for record in program.records.keys().collect::<Vec<_>>() {
        let mut storage = program.records[record].storage.clone();
        let mut enumerated = Vec::new();
        for (held, field) in storage.iter_mut().zip(0..).filter(|(held, _)| **held == Storage::Word)
        {
            let Some(node) = graph.node(Holder::Field(record, field)) else { continue };
            let kinds = kinds_held(&graph, node);
            if IN_FOUR_BYTES.contains(kinds) && !kinds.is_empty() {
                *held =
                    if IN_ONE_BYTE.contains(kinds) { Storage::Byte } else { Storage::Character };
            } else if let Some(literals) = literals_held(program, &graph, node) {
                *held = Storage::Byte;
                enumerated.push((field, literals));
            }
        }
        let layout = RecordLayout::of(storage, program.target);
        let sizes = [&program.records[record], &layout].map(|it| it.bytes(program.target));
        if sizes[1] < sizes[0] {
            program.records[record] = layout;
            savings.insert(Shape::Record(record), sizes);
            for (field, literals) in enumerated {
                let table = table_of(&literals, &mut program.tables.constants);
                enumerations.insert((record, field), Enumeration { literals, table });
            }
        }
    }
    for &(_, make) in &graph.makes {
        if let Some([before, after]) = savings.get(&make.shape_made(program)) {
            cx.remark(Label::Idyn2, Outcome::Info, make.origin(program), |_| {
                format!("small fields are packed, so the record takes {after} bytes, not {before}")
            });
        }
    }
    for id in program.reachable().into_iter().filter(|_| !enumerations.is_empty()) {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        let block_count = function.blocks.len();
        for block in function.blocks.keys().collect::<Vec<_>>() {
            for index in (0..function.blocks[block].insts.len()).rev() {
                rewrite(function, block, index, &enumerations);
            }
        }
        if function.blocks.len() > block_count {
            clean(id, function, cx);
        }
    }
}

/// What is both stored and loaded. A field that is never loaded keeps what is stored.
fn kinds_held(graph: &Holders, field: Node) -> Kinds {
    let stored = graph.sources_of(field).map(|source| source.possible.kinds).collect();
    let loaded: Kinds = graph.uses_of(field).map(|load| load.possible.kinds).collect();
    if loaded.is_empty() { stored } else { loaded & stored }
}

/// Every value that can reach the field, if they are a few literals.
fn literals_held(program: &Program, graph: &Holders, field: Node) -> Option<IndexSet<Literal>> {
    let mut literals = IndexSet::new();
    let mut reached = IndexSet::from([field]);
    let mut next = 0;
    while let Some(&node) = reached.get_index(next) {
        // Only a holder that jumps, calls and fields lead to has all of its sources in the graph.
        graph.sources_of(node).next()?;
        for source in graph.sources_of(node) {
            let kinds = source.possible.kinds;
            let literal = match graph.holder(source.from) {
                Holder::Value(id, _) if program.roots().any(|root| root == id) => return None,
                Holder::Value(id, value) => program.functions[id].values[value].literal,
                _ => None,
            };
            match literal {
                Some(Literal::Site(_)) => return None,
                Some(literal) if ENUMERABLE.contains(kinds) && !kinds.is_empty() => {
                    _ = literals.insert(literal)
                }
                Some(_) => return None,
                None if (ENUMERABLE & IN_ONE_BYTE).contains(kinds) => {
                    literals.extend(kinds.iter().filter_map(Literal::singleton));
                }
                None => _ = reached.insert(source.from),
            }
        }
        if literals.len() > budget::ENUMERATED_VALUES || reached.len() > budget::TRACED_HOLDERS {
            return None;
        }
        next += 1;
    }
    (!literals.is_empty()).then_some(literals)
}

fn table_of(literals: &IndexSet<Literal>, constants: &mut Constants) -> ConstantId {
    let constant_of = |&literal: &Literal| match literal {
        Literal::Datum(symbol) => symbol,
        Literal::Fixnum(n) => constants.add(Constant::Integer(n.into())),
        Literal::NULL => constants.add(Constant::Null),
        truth => constants.add(Constant::Boolean(truth == Literal::TRUE)),
    };
    let elements = literals.iter().map(constant_of).collect();
    constants.add(Constant::Vector(elements))
}

fn rewrite(
    function: &mut Function,
    block: BlockId,
    index: usize,
    enumerations: &FxHashMap<Field, Enumeration>,
) {
    let Inst { op, ref operands, .. } = function.blocks[block].insts[index];
    let enumeration_at = |operand: usize| match op {
        Op::Make(Shape::Record(record)) => enumerations.get(&(record, operand as u32)),
        Op::Store(Shape::Record(record), field) if operand == 1 => {
            enumerations.get(&(record, field))
        }
        _ => None,
    };
    let loaded = match op {
        Op::Load(Shape::Record(record), field) => enumerations.get(&(record, field)),
        _ => None,
    };
    if loaded.is_none() && (0..operands.len()).all(|operand| enumeration_at(operand).is_none()) {
        return;
    }
    let after = function.split_block(block, index);
    let mut inst = function.blocks[after].insts[0].clone();
    Builder::edit(function, block, inst.origin, |builder| {
        for (operand, value) in inst.operands.iter_mut().enumerate() {
            *value = enumeration_at(operand).map_or(*value, |it| it.encode(builder, *value));
        }
        if let Some(enumeration) = loaded {
            let code = builder.emit(op, &inst.operands, Kinds::FIXNUM);
            let table = builder.literal(Literal::Datum(enumeration.table));
            builder.function.values[table].kinds = Kinds::VECTOR;
            inst = Inst::new(
                inst.result,
                Op::Primitive(Primitive::VectorRef),
                &[table, code],
                inst.origin,
            );
        }
        builder.jump(after, &[]);
    });
    function.blocks[after].insts[0] = inst;
}

impl Enumeration {
    fn encode(&self, builder: &mut Builder, value: Value) -> Value {
        if let Some(literal) = builder.function.values[value].literal {
            let code = self.literals.get_index_of(&literal).expect("each literal is listed");
            return builder.fixnum(code as i64);
        }
        let join = builder.new_block();
        for (code, &literal) in self.literals.iter().enumerate() {
            let otherwise = (code + 1 < self.literals.len()).then(|| {
                let expected = builder.literal(literal);
                builder.branch(Test::Primitive(Primitive::Eq), &[value, expected])
            });
            let code = builder.fixnum(code as i64);
            builder.jump(join, &[code]);
            builder.block = otherwise.unwrap_or(join);
        }
        builder.add_param(join, Kinds::FIXNUM)
    }
}
