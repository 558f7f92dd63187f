//! Reads the graph off the MIR.

use super::{Holder, Holders, Node, Place, Possible, Purpose, Results, Use, part_read};
use crate::budget;
use crate::mir::{
    BlockId, Callee, Cfg, Function, FunctionId, Heat, Inst, Op, Program, Shape, Terminator, Test,
    Value,
};
use cranelift_entity::{EntityRef, SecondaryMap};
use vivace_frontend::hir::{Kinds, Primitive};

/// The kinds of the objects that are worth following.
const OBJECTS: Kinds = Kinds::PAIR
    .union(Kinds::VECTOR)
    .union(Kinds::RECORD)
    .union(Kinds::PROCEDURE)
    .union(Kinds::COMPNUM)
    .union(Kinds::VALUES)
    .union(Kinds::OPAQUE);

pub fn build(program: &Program, follows_fields: bool, also: Kinds) -> Holders {
    let mut graph = Holders {
        nodes: Default::default(),
        uses: Vec::new(),
        outgoing: SecondaryMap::new(),
        incoming: SecondaryMap::new(),
        makes: Vec::new(),
        results: Results::new(program),
    };
    for id in program.reachable() {
        let function = &program.functions[id];
        let cfg = &Cfg::new(function);
        let mut reader = Reader {
            program,
            graph: &mut graph,
            follows_fields,
            followed: OBJECTS | also,
            id,
            function,
            cfg,
            loop_depths: cfg.loop_depths(),
            homes: SecondaryMap::new(),
        };
        cfg.order.iter().for_each(|&block| reader.read_block(block));
    }
    graph
}

struct Reader<'a> {
    program: &'a Program,
    graph: &'a mut Holders,
    follows_fields: bool,
    followed: Kinds,
    id: FunctionId,
    function: &'a Function,
    cfg: &'a Cfg,
    loop_depths: SecondaryMap<BlockId, u32>,
    /// The depth of loops at each definition.
    homes: SecondaryMap<Value, u32>,
}

impl Reader<'_> {
    fn read_block(&mut self, id: BlockId) {
        let block = &self.function.blocks[id];
        block.definitions().for_each(|value| self.homes[value] = self.loop_depths[id]);
        let function = self.id;
        let place = |index| Place { function, block: id, index, operand: None };
        let returned = Results::set_by(block).map(|set| set.result);
        let mut last_callee = None;
        for (index, inst) in block.insts.iter().enumerate() {
            match inst.op {
                Op::SetResults if returned == Some(inst.result) => {
                    self.return_values(place(index), &inst.operands);
                }
                Op::Call(callee) => {
                    self.pass(place(index), callee, &inst.operands);
                    last_callee = self.leader_of(callee);
                    let unbuffered =
                        last_callee.filter(|&l| self.graph.results.buffered(l).is_none());
                    if let Some(leader) = unbuffered {
                        self.receive(place(index), Holder::Result(leader, 0), inst.result);
                    }
                }
                Op::Result(slot) => {
                    let leader = last_callee.expect("results are read just after their call");
                    self.receive(place(index), Holder::Result(leader, slot), inst.result);
                }
                _ => self.read_inst(place(index), inst),
            }
        }
        if returned.is_none() {
            self.read_terminator(place(block.insts.len()), &block.terminator);
        }
    }

    fn read_inst(&mut self, place: Place, inst: &Inst) {
        if let Op::Make(_) = inst.op {
            let made = self.node(Holder::Value(self.id, inst.result));
            self.graph.makes.push((made, place));
        }
        if let Op::Load(Shape::Record(record), field) = inst.op
            && self.follows_fields
        {
            self.receive(place, Holder::Field(record, field), inst.result);
        }
        let read = part_read(self.function, inst);
        for (index, &value) in inst.operands.iter().enumerate() {
            let place = place.with_operand(index);
            match (inst.op, index) {
                (_, 0) if let Some((shape, part)) = read => {
                    self.note(place, value, Purpose::Read(shape, part), shape.kinds());
                }
                (Op::Store(shape, _), 0) => self.note(place, value, Purpose::Other, shape.kinds()),
                (Op::Store(Shape::Record(record), field), _) if self.follows_fields => {
                    self.send(place, value, Holder::Field(record, field), Kinds::ANY);
                }
                (Op::Make(Shape::Record(record)), _) if self.follows_fields => {
                    self.send(place, value, Holder::Field(record, index as u32), Kinds::ANY);
                }
                (Op::Primitive(primitive), _) => {
                    self.note(place, value, Purpose::Other, primitive.signature().operand(index));
                }
                _ => self.note(place, value, Purpose::Other, Kinds::ANY),
            }
        }
    }

    fn read_terminator(&mut self, place: Place, terminator: &Terminator) {
        let operands = terminator.operands();
        match *terminator {
            Terminator::Jump(target, _) => {
                self.send_all(place, operands, self.id, &self.function.blocks[target].params);
            }
            Terminator::Branch { test, .. } => {
                for (index, &value) in operands.iter().enumerate() {
                    let (purpose, kinds) = self.purpose_of_test(test, operands, index);
                    self.note(place.with_operand(index), value, purpose, kinds);
                }
            }
            Terminator::Return(_) => self.return_values(place, operands),
            Terminator::TailCall { callee, .. } => {
                self.pass(place, callee, operands);
                if let Some(leader) = self.leader_of(callee)
                    && self.graph.results.leader(self.id).is_none()
                {
                    let possible = Possible { kinds: Kinds::ANY, excluded: None };
                    self.add(Holder::Result(leader, 0), place, Purpose::Other, possible);
                }
            }
            _ => {
                for (index, &value) in operands.iter().enumerate() {
                    self.note(place.with_operand(index), value, Purpose::Other, Kinds::ANY);
                }
            }
        }
    }

    fn purpose_of_test(&self, test: Test, operands: &[Value], index: usize) -> (Purpose, Kinds) {
        match test {
            Test::Is { .. } | Test::IsRecord { .. } => (Purpose::Test, Kinds::ANY),
            Test::Primitive(Primitive::Eq) if self.function.is_literal(operands[1 - index]) => {
                (Purpose::Other, self.function.values[operands[1 - index]].kinds)
            }
            Test::Primitive(primitive) => (Purpose::Other, primitive.signature().operand(index)),
            _ => (Purpose::Other, Kinds::ANY),
        }
    }

    fn leader_of(&self, callee: Callee) -> Option<FunctionId> {
        self.graph.results.leader(callee.function()?)
    }

    fn pass(&mut self, place: Place, callee: Callee, arguments: &[Value]) {
        if let Some(callee) = callee.function() {
            return self.send_all(
                place,
                arguments,
                callee,
                self.program.functions[callee].params(),
            );
        }
        for (index, &value) in arguments.iter().enumerate() {
            self.note(place.with_operand(index), value, Purpose::Other, Kinds::ANY);
        }
    }

    fn return_values(&mut self, place: Place, values: &[Value]) {
        for (index, &value) in values.iter().enumerate() {
            let place = place.with_operand(index);
            match self.graph.results.leader(self.id) {
                Some(leader) => {
                    self.send(place, value, Holder::Result(leader, index as u32), Kinds::ANY);
                }
                None => self.note(place, value, Purpose::Other, Kinds::ANY),
            }
        }
    }

    fn send_all(&mut self, place: Place, values: &[Value], to: FunctionId, params: &[Value]) {
        for (index, (&value, &param)) in values.iter().zip(params).enumerate() {
            let kinds = self.program.functions[to].values[param].kinds;
            if kinds.intersects(self.followed) {
                self.send(place.with_operand(index), value, Holder::Value(to, param), kinds);
            } else {
                self.note(place.with_operand(index), value, Purpose::Other, kinds);
            }
        }
    }

    fn send(&mut self, place: Place, value: Value, to: Holder, accepted: Kinds) {
        let purpose = Purpose::Flow(self.node(to));
        let possible = self.possible(value, place.block, accepted);
        self.add(Holder::Value(self.id, value), place, purpose, possible);
    }

    fn receive(&mut self, place: Place, from: Holder, value: Value) {
        let purpose = Purpose::Flow(self.node(Holder::Value(self.id, value)));
        let possible = Possible { kinds: self.function.values[value].kinds, excluded: None };
        self.add(from, place, purpose, possible);
    }

    fn note(&mut self, place: Place, value: Value, purpose: Purpose, accepted: Kinds) {
        if !self.function.is_literal(value)
            && self.function.values[value].kinds.intersects(self.followed)
        {
            let possible = self.possible(value, place.block, accepted);
            self.add(Holder::Value(self.id, value), place, purpose, possible);
        }
    }

    fn add(&mut self, from: Holder, place: Place, purpose: Purpose, possible: Possible) {
        let is_hot = self.function.blocks[place.block].heat == Heat::Hot;
        let follows_loop = matches!(from, Holder::Value(_, value)
            if self.homes[value] > self.loop_depths[place.block]);
        let (from, index) = (self.node(from), self.graph.uses.len() as u32);
        self.graph.outgoing[from].push(index);
        if let Purpose::Flow(target) = purpose {
            self.graph.incoming[target].push(index);
        }
        self.graph.uses.push(Use { from, place, purpose, possible, is_hot, follows_loop });
    }

    fn node(&mut self, holder: Holder) -> Node {
        Node::new(self.graph.nodes.insert_full(holder).0)
    }

    fn possible(&self, value: Value, mut block: BlockId, accepted: Kinds) -> Possible {
        let kinds = self.function.values[value].kinds & accepted;
        let mut possible = Possible { kinds, excluded: None };
        for _ in 0..budget::ENCLOSING_TESTS {
            let [above] = self.cfg.predecessors[block][..] else { break };
            if let Terminator::Branch { test, operands, targets, .. } =
                &self.function.blocks[above].terminator
                && operands.first() == Some(&value)
            {
                match (*test, targets[0] == block) {
                    (Test::Is { yes, .. }, true) => possible.kinds &= yes,
                    (Test::Is { no, .. }, false) => possible.kinds &= no,
                    (Test::IsRecord { .. }, true) => possible.kinds &= Kinds::RECORD,
                    (Test::IsRecord { record, .. }, false) => possible.excluded = Some(record),
                    _ => {}
                }
            }
            block = above;
        }
        possible
    }
}
