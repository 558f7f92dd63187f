//! Turns a chain of comparisons of one value with constants into a switch.
//!
//! It serves `case` and any `cond` of the same shape, on fixnums, characters or symbols. The symbols
//! of a switch are laid out side by side, so that their addresses index a table as integers do. This
//! comes last, and no other pass has to know of switches. Linear in the program.

use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{BlockId, Function, Literal, Program, Terminator, Test, Value};
use crate::remark::{Label, Outcome};
use indexmap::{IndexMap, IndexSet};
use vivace_frontend::hir::{ConstantId, Kinds, Primitive};
use vivace_frontend::source::Origin;
use vivace_runtime::layout;

/// Fewer comparisons are as quick as a table.
const FEWEST_CASES: usize = 5;

pub fn run(program: &mut Program, cx: &mut Context) {
    for id in program.reachable() {
        let _scope = activity::in_procedure(program.functions[id].name.clone());
        let function = &mut program.functions[id];
        for block in crate::mir::Cfg::new(function).order {
            if let Some(chain) = Chain::at(function, block) {
                chain.replace(function, &mut program.ordered_symbols, cx);
            }
        }
    }
}

struct Chain {
    /// Each ends in one of the comparisons, and all but the first do nothing else.
    blocks: Vec<BlockId>,
    key: Value,
    kind: Kinds,
    cases: IndexMap<Literal, BlockId>,
    otherwise: BlockId,
}

/// One link of a chain.
struct Comparison {
    key: Value,
    constant: Value,
    targets: [BlockId; 2],
}

impl Comparison {
    fn at(function: &Function, block: BlockId) -> Option<Self> {
        let Terminator::Branch {
            test: Test::Primitive(Primitive::Eq | Primitive::FxEqual),
            ref operands,
            targets,
            check: None,
            ..
        } = function.blocks[block].terminator
        else {
            return None;
        };
        let side = operands.iter().position(|&operand| function.is_literal(operand))?;
        Some(Self { key: operands[1 - side], constant: operands[side], targets })
    }
}

impl Chain {
    fn at(function: &Function, start: BlockId) -> Option<Self> {
        let Comparison { key, constant, .. } = Comparison::at(function, start)?;
        let kind = function.values[constant].kinds;
        let mut chain =
            Self { blocks: Vec::new(), key, kind, cases: IndexMap::new(), otherwise: start };
        while let Some(next) = Comparison::at(function, chain.otherwise)
            && (chain.blocks.is_empty() || function.blocks[chain.otherwise].insts.is_empty())
            && let constant = function.values[next.constant]
            && (next.key, constant.kinds) == (key, kind)
            && let Some(literal) =
                constant.literal.filter(|literal| !chain.cases.contains_key(literal))
        {
            chain.cases.insert(literal, next.targets[0]);
            chain.blocks.push(std::mem::replace(&mut chain.otherwise, next.targets[1]));
        }
        let can_index = matches!(kind, Kinds::FIXNUM | Kinds::CHAR | Kinds::SYMBOL);
        (can_index && chain.cases.len() >= FEWEST_CASES).then_some(chain)
    }

    fn replace(
        self,
        function: &mut Function,
        symbols: &mut IndexSet<ConstantId>,
        cx: &mut Context,
    ) {
        let origin = function.blocks[self.blocks[0]].terminator.origin().expect("it is a branch");
        let indices: Vec<_> =
            self.cases.keys().map(|&literal| index_of(literal, symbols)).collect();
        explain(&indices, self.kind, origin, cx);
        self.blocks
            .iter()
            .for_each(|&block| function.blocks[block].terminator = Terminator::Unreachable);
        function.blocks[self.blocks[0]].terminator = Terminator::Switch {
            key: self.key,
            cases: self.cases.keys().copied().collect(),
            targets: self.cases.into_values().chain([self.otherwise]).collect(),
            origin,
        };
    }
}

fn index_of(literal: Literal, symbols: &mut IndexSet<ConstantId>) -> i64 {
    match literal {
        Literal::Fixnum(n) => n,
        Literal::Immediate(character) => (character >> layout::CHAR_SHIFT) as i64,
        Literal::Datum(symbol) => symbols.insert_full(symbol).0 as i64,
        _ => unreachable!("a case is a fixnum, a character or a symbol"),
    }
}

fn explain(indices: &[i64], kind: Kinds, origin: Origin, cx: &mut Context) {
    let count = indices.len();
    let [low, high] =
        [indices.iter().min(), indices.iter().max()].map(|end| *end.expect("there are cases"));
    let entries = high.abs_diff(low) + 1;
    cx.remark(Label::Itab1, Outcome::Info, origin, |_| {
        format!("trying a jump table for {count} comparisons, each with {}", kind.describe())
    });
    cx.remark(Label::Itab2, Outcome::Info, origin, |_| match kind {
        Kinds::SYMBOL => format!("the symbols have places {low} to {high} in memory"),
        _ => format!("the keys range from {low} to {high}"),
    });
    if entries <= (count * budget::TABLE_ENTRIES_PER_CASE) as u64 {
        cx.remark(Label::Itab3, Outcome::Info, origin, |_| {
            format!("{entries} entries cover the keys")
        });
        cx.remark(Label::Itab4, Outcome::Done, origin, |_| "one indexed jump chooses the clause");
    }
}
