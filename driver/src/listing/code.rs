//! The lines of a listing: one an instruction, with its raw operands beside a reading of it.
//!
//! The hot blocks come first. A block has a label only if something other than the branch just
//! above leads to it, and the seldom used ones have labels of their own.

use super::Section;
use super::reading::expression;
use cranelift_entity::{EntitySet, SecondaryMap};
use std::fmt::Write;
use vivace_middle::mir::{BlockId, Cfg, Heat, Inst, Terminator, Value};

/// Fixed, so that one long line does not move all the others.
const OPERATION_WIDTH: usize = 20;
const OPERANDS_WIDTH: usize = 22;

pub struct Code {
    pub text: String,
    pub instructions: usize,
    pub hot_instructions: usize,
}

struct Line {
    operation: String,
    operands: Vec<String>,
    reading: String,
}

struct Layout {
    order: Vec<BlockId>,
    /// Where each block leads, past any bare edge.
    targets: SecondaryMap<BlockId, Vec<BlockId>>,
    labels: SecondaryMap<BlockId, String>,
}

impl Section<'_> {
    pub fn code(&self) -> Code {
        let layout = self.layout();
        let mut code = Code { text: String::new(), instructions: 0, hot_instructions: 0 };
        for &id in &layout.order {
            let block = &self.function.blocks[id];
            if !layout.labels[id].is_empty() {
                let params: Vec<_> =
                    block.params.iter().map(|&param| self.declaration(param)).collect();
                code.text += format!("{}: {}", layout.labels[id], params.join(", ")).trim_end();
                code.text.push('\n');
            }
            let lines = block.insts.iter().map(|inst| self.instruction(inst));
            for Line { operation, operands, reading } in lines.chain([self.terminator(id, &layout)])
            {
                let operands = operands.join(", ");
                writeln!(
                    code.text,
                    "    {operation:OPERATION_WIDTH$} {operands:OPERANDS_WIDTH$} {reading}"
                )
                .expect("a string takes any text");
                code.instructions += 1;
                code.hot_instructions += usize::from(block.heat == Heat::Hot);
            }
        }
        code
    }

    fn layout(&self) -> Layout {
        let (blocks, edges) = (&self.function.blocks, self.function.bare_edges());
        let mut order = Cfg::new(self.function).order;
        order.retain(|&id| !edges.contains(id));
        // The entry stays first whatever its heat.
        order[1..].sort_by_key(|&id| blocks[id].heat != Heat::Hot);

        let past_edge = |&id: &BlockId| {
            if edges.contains(id) { blocks[id].terminator.successors()[0] } else { id }
        };
        let (mut targets, mut is_named) = (SecondaryMap::<_, Vec<_>>::new(), EntitySet::new());
        for (position, &id) in order.iter().enumerate() {
            targets[id] = blocks[id].terminator.successors().iter().map(past_edge).collect();
            if let Terminator::Branch { .. } = blocks[id].terminator
                && let Some(side) =
                    targets[id].iter().position(|t| Some(t) == order.get(position + 1))
            {
                is_named.insert(targets[id][1 - side]);
            } else {
                targets[id].iter().for_each(|&target| _ = is_named.insert(target));
            }
        }

        let (mut labels, mut counts) = (SecondaryMap::new(), [0; 2]);
        for &id in order.iter().filter(|&&id| is_named.contains(id)) {
            let series = usize::from(blocks[id].heat != Heat::Hot);
            counts[series] += 1;
            labels[id] = format!("{}{}", ["L", "cold"][series], counts[series]);
        }
        Layout { order, targets, labels }
    }

    fn instruction(&self, inst: &Inst) -> Line {
        let operation = self.spelling.op(inst.op);
        let mut operands = self.raw(&inst.operands);
        let mut reading = expression(&operation, &self.readable(&inst.operands));
        if let Some(register) = self.registers[inst.result] {
            operands.insert(0, register.to_string());
            reading =
                format!("{} : {} = {reading}", self.name(inst.result), self.type_of(inst.result));
        }
        Line { operation, operands, reading }
    }

    fn terminator(&self, id: BlockId, layout: &Layout) -> Line {
        let terminator = &self.function.blocks[id].terminator;
        let operation = self.spelling.terminator(terminator);
        let labels: Vec<_> =
            layout.targets[id].iter().map(|&target| &layout.labels[target]).collect();
        let text = expression(&operation, &self.readable(terminator.operands()));
        let reading = match (terminator, labels.as_slice()) {
            (Terminator::Jump(target, arguments), [label]) => {
                format!("{}goto {label}", self.moves(*target, arguments))
            }
            (_, [yes, no]) if yes.is_empty() => format!("unless {text} goto {no}"),
            (_, [yes, no]) if no.is_empty() => format!("if {text} goto {yes}"),
            (_, [yes, no]) => format!("if {text} goto {yes} else {no}"),
            _ => text,
        };
        let mut operands = self.raw(terminator.operands());
        operands.extend(labels.into_iter().filter(|label| !label.is_empty()).cloned());
        Line { operation, operands, reading }
    }

    /// They all happen at once. A value that is already in its register does not move.
    fn moves(&self, target: BlockId, arguments: &[Value]) -> String {
        let pairs = self.function.blocks[target].params.iter().zip(arguments);
        let moved = pairs.filter(|&(&to, &from)| self.registers[to] != self.registers[from]);
        moved.map(|(&to, &from)| format!("{} = {}; ", self.name(to), self.operand(from))).collect()
    }

    fn raw(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    fn readable(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.name(value)).collect()
    }
}
