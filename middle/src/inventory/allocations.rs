//! Where the objects that the user's code makes live, read from the final MIR.
//!
//! What is made only on the way to an error or to a bignum is left out.

use crate::explain::Explanation;
use crate::flow::describe::kinds_type;
use crate::mir::{Block, CallGraph, Callee, Cost, FunctionId, Heat, Inst, Op, Program, Shape};
use crate::remark::Label;
use std::collections::BTreeSet;
use vivace_frontend::hir::Primitive;
use vivace_frontend::source::{SourceMap, Span};

/// Copies of one site can differ, and then it has several of these.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Allocation {
    pub span: Span,
    pub storage: Storage,
    pub description: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storage {
    Heap,
    /// A pass has kept it off the heap, or gives it back early. The description is its remark.
    Spared,
}

pub fn allocations(
    program: &Program,
    explanation: &Explanation,
    sources: &SourceMap,
) -> BTreeSet<Allocation> {
    let reachable = program.reachable();
    let usual_calls = CallGraph::new(program, |id| {
        usual_blocks(program, id).flat_map(Block::calls).map(|(callee, _)| callee).collect()
    });
    let allocates = |&id: &_| {
        let mut insts = usual_blocks(program, id).flat_map(|block| &block.insts);
        insts.any(|inst| object(inst, program).is_some())
    };
    let allocating = usual_calls.callers_of(reachable.iter().copied().filter(allocates));

    let mut found = BTreeSet::new();
    let mut add = |origin, description| {
        let span = sources.user_span(origin);
        found.extend(span.map(|span| Allocation { span, storage: Storage::Heap, description }));
    };
    for &id in &reachable {
        let function = &program.functions[id];
        for block in function.blocks.keys().filter(|&it| function.blocks[it].heat != Heat::Cold) {
            for inst in &function.blocks[block].insts {
                object(inst, program).into_iter().for_each(|object| add(inst.origin, object));
            }
            for (cost, origin) in function.costs(block, sources) {
                if let Some(callee @ Callee::Direct(called)) = cost.callee()
                    && let called = &program.functions[called]
                    && allocating.has(callee)
                    && !called.result.is_empty()
                    && sources.user_span(called.origin).is_none()
                {
                    add(origin, "whatever the library makes for this call".into());
                }
            }
        }
    }
    let spared = explanation.remarks.iter().filter(|it| it.remark.label == Label::Idyn3);
    found.extend(spared.map(|it| Allocation {
        span: it.span,
        storage: Storage::Spared,
        description: it.remark.note.message.clone(),
    }));
    found
}

fn usual_blocks(program: &Program, id: FunctionId) -> impl Iterator<Item = &Block> {
    program.functions[id]
        .blocks
        .values()
        .filter(|block| block.heat != Heat::Cold && !block.raises())
}

fn object(inst: &Inst, program: &Program) -> Option<String> {
    inst.cost().filter(|&it| it == Cost::Allocation || it == Cost::Box { allocates: true })?;
    let Op::Make(shape) = inst.op else {
        let name = match inst.op {
            Op::Primitive(Primitive::MakeString) => "string",
            Op::Primitive(Primitive::MakeBytevector) => "bytevector",
            Op::Primitive(Primitive::MakeBignum) => "bignum",
            _ => "vector",
        };
        return Some(name.into());
    };
    let name = match shape {
        Shape::Record(record) => format!("record {}", program.tables.records[record].name),
        Shape::Closure | Shape::DoubleClosure(_) => "closure".into(),
        Shape::Cell | Shape::DoubleCell => "cell of an assigned variable".into(),
        _ => kinds_type(shape.kinds()),
    };
    let bytes = shape.bytes(inst.operands.len(), &program.records, program.target);
    Some(format!("{name}, {bytes} bytes"))
}
