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

struct Layout<'f> {
    order: Vec<BlockId>,
    exits: SecondaryMap<BlockId, Vec<Exit<'f>>>,
    labels: SecondaryMap<BlockId, String>,
}

/// Where a terminator leads, past any bare edge.
#[derive(Clone)]
struct Exit<'f> {
    target: BlockId,
    arguments: &'f [Value],
    /// Whether it is a branch's way to the next line, which needs no mention.
    falls_through: bool,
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

    fn layout(&self) -> Layout<'_> {
        let (blocks, edges) = (&self.function.blocks, self.function.bare_edges());
        let mut order = Cfg::new(self.function).order;
        order.retain(|&id| !edges.contains(id));
        // The entry stays first whatever its heat.
        order[1..].sort_by_key(|&id| blocks[id].heat != Heat::Hot);

        let (mut exits, mut is_named) = (SecondaryMap::<_, Vec<_>>::new(), EntitySet::new());
        for (position, &id) in order.iter().enumerate() {
            let is_branch = matches!(blocks[id].terminator, Terminator::Branch { .. });
            let mut next = order.get(position + 1).filter(|_| is_branch);
            for &successor in blocks[id].terminator.successors() {
                let last = if edges.contains(successor) { successor } else { id };
                let (target, arguments) = match &blocks[last].terminator {
                    Terminator::Jump(target, arguments) => (*target, arguments.as_slice()),
                    _ => (successor, &[][..]),
                };
                let falls_through =
                    next.take_if(|next| **next == target && arguments.is_empty()).is_some();
                if !falls_through {
                    is_named.insert(target);
                }
                exits[id].push(Exit { target, arguments, falls_through });
            }
        }

        let (mut labels, mut counts) = (SecondaryMap::new(), [0; 2]);
        for &id in order.iter().filter(|&&id| is_named.contains(id)) {
            let series = usize::from(blocks[id].heat != Heat::Hot);
            counts[series] += 1;
            labels[id] = format!("{}{}", ["L", "cold"][series], counts[series]);
        }
        Layout { order, exits, labels }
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
        let (terminator, exits) = (&self.function.blocks[id].terminator, &layout.exits[id]);
        let operation = self.spelling.terminator(terminator);
        let own = if let Terminator::Jump(..) = terminator { &[] } else { terminator.operands() };
        let text = expression(&operation, &self.readable(own));
        let go = |exit: &Exit| format!("goto {}{}", layout.labels[exit.target], self.moves(exit));
        let reading = match (terminator, exits.as_slice()) {
            (Terminator::Jump(..), [exit]) => go(exit),
            (Terminator::Switch { cases, .. }, _) => format!(
                "{text}: {}",
                self.spelling.cases(cases, &Vec::from_iter(exits.iter().map(go)))
            ),
            (Terminator::Branch { .. }, [yes, no]) => match (yes.falls_through, no.falls_through) {
                (true, _) => format!("unless {text} {}", go(no)),
                (_, true) => format!("if {text} {}", go(yes)),
                _ => format!("if {text} {} else {}", go(yes), go(no)),
            },
            _ => text,
        };
        let destination = |exit: &Exit| match exit.arguments {
            [] => layout.labels[exit.target].clone(),
            arguments => {
                format!("{}({})", layout.labels[exit.target], self.raw(arguments).join(" "))
            }
        };
        let mut operands = self.raw(own);
        operands.extend(exits.iter().filter(|exit| !exit.falls_through).map(destination));
        Line { operation, operands, reading }
    }

    /// They all happen at once. A value that is already in its register does not move.
    fn moves(&self, exit: &Exit) -> String {
        let pairs = self.function.blocks[exit.target].params.iter().zip(exit.arguments);
        let moved = pairs.filter(|&(&to, &from)| self.registers[to] != self.registers[from]);
        let moves: Vec<_> = moved
            .map(|(&to, &from)| format!("{} = {}", self.name(to), self.operand(from)))
            .collect();
        if moves.is_empty() { String::new() } else { format!(" with {}", moves.join(", ")) }
    }

    fn raw(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    fn readable(&self, values: &[Value]) -> Vec<String> {
        values.iter().map(|&value| self.name(value)).collect()
    }
}
