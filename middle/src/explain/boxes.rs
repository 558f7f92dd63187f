//! Remarks on boxes. Each is reported where its number is made, and blamed on what needs the
//! tagged form.

use super::Explainer;
use super::code::{Action, Site, Step};
use crate::flow::trace::Holder;
use crate::mir::{
    Callee, Cfg, Cost, Function, Heat, Inst, Op, Rep, Role, Shape, Terminator, Value,
};
use crate::remark::{Label, Note, Outcome};
use vivace_frontend::hir::{Kinds, NodeId, Primitive, VariableId};
use vivace_frontend::source::Origin;

const USE_FLOAT_VECTOR: &str =
    "keep the numbers in an `f64vector`, or in `(make-array n 'double-float)`";

/// The first use of a box.
pub enum Consumer<'p> {
    Inst(&'p Inst, usize),
    TailCall(Callee, usize, Origin),
    /// A variable that other types reach too.
    Variable(VariableId),
    Return,
    Unknown,
}

/// Why a consumer takes no bare number.
#[derive(Default)]
struct Need {
    reason: String,
    /// The nodes of the place that receives the box, which would hold a double if nothing else came.
    place: Vec<NodeId>,
    /// What to do if that is not the trouble.
    help: Option<&'static str>,
}

impl Consumer<'_> {
    pub fn origin(&self) -> Option<Origin> {
        match *self {
            Self::Inst(inst, _) => Some(inst.origin),
            Self::TailCall(_, _, origin) => Some(origin),
            _ => None,
        }
    }
}

impl<'a> Explainer<'a> {
    pub fn boxes(&self, site: &Site) {
        let is_box = |step: &Step| matches!(step.cost, Some(Cost::Box { .. }));
        let Some(step) = site.hottest(is_box) else { return };
        let consumer = self.consumer(step);
        let Need { reason, place, help } = self.need(&consumer, step);
        let (allocation, each) = match step.cost {
            Some(Cost::Box { allocates: true }) => ("on the heap", 10.0),
            _ => ("(on the heap only if huge or tiny)", 5.0),
        };
        let mut note =
            Note::new(format!("{} is boxed {allocation} {reason}", self.boxed_number(site, step)));
        let values = self.survey.values.get(&step.span).into_iter().flatten();
        let is_unlikely =
            |node: &NodeId| self.types.is_predicted() && !self.types.expects_flonums(*node);
        if !place.is_empty() && values.chain(&place).all(is_unlikely) {
            note.message += ", if one arrives at all";
            return self.pay(Label::Bgen1, Outcome::Info, step, note, each, step.span);
        }
        let used_at = consumer.origin().and_then(|origin| self.sources.user_span(origin));
        let mut source = used_at.unwrap_or(step.span);
        let is_mixed = self.types.joined_kinds(&place).contains(Kinds::FLONUM);
        if let Some(culprit) = self.culprit(&place, Kinds::FLONUM).filter(|_| is_mixed) {
            (note, source) = (self.blame(note, &culprit, Kinds::FLONUM), culprit.source);
        } else {
            note.help = help.map(String::from);
        }
        let note = note.cause(used_at.filter(|&it| it != step.span), "the box is needed here");
        let each = if note.help.is_some() { each } else { 0.0 };
        if step.heat == Heat::Hot {
            let message = format!("the result is computed bare, but needs a box {reason}");
            self.say(Label::Igen8, Outcome::Missed, step.origin, Note { message, ..note.clone() });
        }
        self.pay(Label::Bgen1, Outcome::Missed, step, note, each, source);
    }

    fn boxed_number(&self, site: &Site, step: &Step) -> &'static str {
        match self.program.functions[step.function].values[step.operands[0]].rep {
            _ if matches!(step.action, Action::Op(Op::Primitive(Primitive::WordToBignum), _)) => {
                "a 64-bit integer"
            }
            Rep::Word => "a 64-bit integer",
            _ if site.has_primitive(&[Primitive::Single]) => "a single-float",
            _ => "a double-float",
        }
    }

    /// Follows a box through jumps and root slots.
    pub fn consumer(&self, step: &Step) -> Consumer<'a> {
        let function = &self.program.functions[step.function];
        let Action::Op(_, made) = step.action else { return Consumer::Unknown };
        let (mut names, mut slot) = (vec![made], None);
        let cfg = Cfg::new(function);
        for &block in &cfg.order[cfg.position(step.block) as usize..] {
            let block = &function.blocks[block];
            for inst in &block.insts {
                match (inst.op, position(&inst.operands, &names)) {
                    (Op::RootStore(stored), Some(_)) => slot = Some(stored),
                    (Op::RootStore(stored), None) if slot == Some(stored) => slot = None,
                    (Op::RootLoad(loaded), _) if slot == Some(loaded) => names.push(inst.result),
                    (Op::Refine, Some(_)) => names.push(inst.result),
                    (_, Some(index)) => return Consumer::Inst(inst, index),
                    _ => {}
                }
            }
            let Some(index) = position(block.terminator.operands(), &names) else { continue };
            match block.terminator {
                Terminator::Jump(target, _) => {
                    let param = function.blocks[target].params[index];
                    match mixed_variable(function, param) {
                        Some(variable) => return Consumer::Variable(variable),
                        None => names.push(param),
                    }
                }
                Terminator::TailCall { callee, origin, .. } => {
                    return Consumer::TailCall(callee, index, origin);
                }
                Terminator::Return(_) => return Consumer::Return,
                _ => {}
            }
        }
        Consumer::Unknown
    }

    fn need(&self, consumer: &Consumer, step: &Step) -> Need {
        match *consumer {
            Consumer::Inst(inst, index) => match inst.op.callee() {
                Some(callee) => self.argument_need(callee, index),
                None => self.store_need(inst, index),
            },
            Consumer::TailCall(callee, index, _) => self.argument_need(callee, index),
            Consumer::Variable(variable) => Need {
                reason: format!("for {}", self.holder(Holder::Variable(variable))),
                place: vec![self.types.node_of(variable)],
                help: None,
            },
            Consumer::Return => {
                let function = &self.program.functions[step.function];
                let results = self.survey.results.get(&self.sources.origins[function.origin].span);
                let (reason, results) = match function.role {
                    Role::Entry => ("to be returned to an unknown caller", None),
                    _ => ("to be returned", results),
                };
                let help = "call the procedure by its name, or store the result in an array of \
                            floats and return something else";
                Need {
                    reason: reason.into(),
                    place: results.cloned().unwrap_or_default(),
                    help: Some(help),
                }
            }
            Consumer::Unknown => {
                Need { reason: "for a use that takes any type".into(), ..Need::default() }
            }
        }
    }

    fn argument_need(&self, callee: Callee, index: usize) -> Need {
        let Some(callee) = callee.function().map(|id| &self.program.functions[id]) else {
            let reason = "to be passed to a procedure that is not known".into();
            return Need {
                reason,
                place: Vec::new(),
                help: Some("call the procedure by its name"),
            };
        };
        let variable = callee.values[callee.params()[index]].variable;
        let place = Vec::from_iter(variable.map(|variable| self.types.node_of(variable)));
        Need { reason: format!("to be passed to `{}`", callee.name), place, help: None }
    }

    fn store_need(&self, inst: &Inst, index: usize) -> Need {
        let applications = self.survey.applications_at(inst.origin, self.sources);
        let elements = |vectors: Vec<NodeId>| self.types.vector_elements(&vectors);
        let field = |record, index: u32| {
            let place = self.types.record_fields(record).get(index as usize).copied();
            (self.holder(Holder::Field(record, index)), Vec::from_iter(place), None)
        };
        let (holder, place, help) = match inst.op {
            Op::Make(Shape::Record(record)) => field(record, index as u32),
            Op::Store(Shape::Record(record), index) => field(record, index),
            Op::Primitive(Primitive::VectorSet) => {
                let vectors = applications.iter().map(|it| it.operands[0]).collect();
                ("a vector".into(), elements(vectors), Some(USE_FLOAT_VECTOR))
            }
            Op::Make(Shape::Vector) | Op::InitializeVector => {
                let vectors = applications.iter().map(|it| it.result).collect();
                ("a vector".into(), elements(vectors), Some(USE_FLOAT_VECTOR))
            }
            Op::Make(Shape::Pair) | Op::Store(Shape::Pair, _) => (
                "a pair".into(),
                Vec::new(),
                Some("keep the numbers in a record or an `f64vector`"),
            ),
            Op::Make(Shape::Closure) => {
                ("a closure".into(), Vec::new(), Some("pass the number as an argument"))
            }
            Op::GlobalSet(_) | Op::Store(Shape::Cell, _) => {
                let assigned = applications.iter().find_map(|it| it.action.assigned());
                let name =
                    assigned.map_or("a variable".into(), |it| self.holder(Holder::Variable(it)));
                let place = Vec::from_iter(assigned.map(|variable| self.types.node_of(variable)));
                (name, place, Some("keep the number in a local variable or in a record's field"))
            }
            _ => return Need { reason: "for a use that takes any type".into(), ..Need::default() },
        };
        Need { reason: format!("to be stored in {holder}"), place, help }
    }
}

fn position(operands: &[Value], names: &[Value]) -> Option<usize> {
    operands.iter().position(|operand| names.contains(operand))
}

fn mixed_variable(function: &Function, param: Value) -> Option<VariableId> {
    let data = function.values[param];
    data.variable.filter(|_| data.kinds != Kinds::FLONUM)
}
