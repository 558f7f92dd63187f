//! Emits the blocks and instructions of one function.

use super::counted_loops::counted_blocks;
use super::definitions::SITE;
use super::memory::Memory;
use super::tests::{LIKELY, Weights};
use super::{Emitted, Unit};
use cranelift_entity::{EntitySet, SecondaryMap};
use inkwell::basic_block::BasicBlock;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{
    BasicValueEnum, FloatValue, FunctionValue, IntValue, PhiValue, PointerValue,
};
use rustc_hash::FxHashMap;
use std::ops::Deref;
use vivace_frontend::hir::Primitive;
use vivace_middle::mir::{
    BlockId, Cfg, ENTRY, Function, FunctionId, Inst, Literal, Op, Rep, Shape, Terminator, Value,
};
use vivace_middle::profile::Point;
use vivace_middle::{Level, activity};

pub fn define(unit: &Unit, id: FunctionId) -> Emitted {
    let function = &unit.plan.functions[id];
    let _scope = activity::in_procedure(function.name.clone());
    let mut emitter = Emitter {
        unit,
        id,
        function,
        output: unit.function(id),
        block: ENTRY,
        blocks: SecondaryMap::new(),
        phis: SecondaryMap::new(),
        values: SecondaryMap::new(),
        checked_results: FxHashMap::default(),
        counted: EntitySet::new(),
    };
    emitter.begin_locations();
    emitter.begin_trace();
    emitter.emit_body()
}

pub struct Emitter<'u, 'c, 'p> {
    unit: &'u Unit<'c, 'p>,
    pub id: FunctionId,
    pub function: &'p Function,
    pub output: FunctionValue<'c>,
    pub block: BlockId,
    blocks: SecondaryMap<BlockId, Option<BasicBlock<'c>>>,
    /// The blocks of counted loops.
    pub counted: EntitySet<BlockId>,
    phis: SecondaryMap<Value, Option<PhiValue<'c>>>,
    values: SecondaryMap<Value, Option<BasicValueEnum<'c>>>,
    /// What an overflow test has already computed for the block that it guards.
    pub checked_results: FxHashMap<(BlockId, Primitive, [Value; 2]), IntValue<'c>>,
}

impl<'c, 'p> Deref for Emitter<'_, 'c, 'p> {
    type Target = Unit<'c, 'p>;

    fn deref(&self) -> &Unit<'c, 'p> {
        self.unit
    }
}

impl<'c> Emitter<'_, 'c, '_> {
    fn emit_body(&mut self) -> Emitted {
        let cfg = Cfg::new(self.function);
        self.counted = counted_blocks(self.function, &cfg);
        let order = cfg.order;
        for &id in &order {
            let block = self.new_block();
            self.blocks[id] = Some(block);
            self.builder.position_at_end(block);
            for &param in self.function.blocks[id].params.iter().filter(|_| id != ENTRY) {
                let phi = self.builder.build_phi(self.type_of(self.rep(param)), "")?;
                self.phis[param] = Some(phi);
                self.define(param, phi.as_basic_value());
            }
        }
        self.builder.position_at_end(self.basic_block(ENTRY));
        if self.plan.target.has_register_windows {
            self.prepare_register_window()?;
        }
        self.receive_arguments()?;
        for id in order {
            self.block = id;
            self.builder.position_at_end(self.basic_block(id));
            self.locate(None);
            self.trace_block(id);
            self.function.blocks[id].params.iter().for_each(|&param| self.trace_value(param));
            self.count(Point::Start(id), self.int(1))?;
            self.tag_params()?;
            for inst in &self.function.blocks[id].insts {
                self.locate(Some(inst.origin));
                let result = self.emit_inst(inst)?;
                self.define(inst.result, result.unwrap_or_else(|| self.unspecified()));
                self.trace_value(inst.result);
                self.count(Point::After(inst.result), self.int(1))?;
            }
            self.emit_terminator(&self.function.blocks[id].terminator)?;
        }
        Ok(())
    }

    /// Gives nothing for an instruction whose result is unspecified.
    fn emit_inst(&mut self, inst: &Inst) -> Emitted<Option<BasicValueEnum<'c>>> {
        let operands = inst.operands.as_slice();
        let global = |id: u32| self.word_at(self.symbol("vv_globals"), id.into());
        let store =
            |address, memory| self.store(address, self.word(operands[0])?, memory).map(|()| None);
        Ok(Some(match inst.op {
            Op::Primitive(primitive) => return self.emit_primitive(primitive, inst),
            Op::Foreign(id) | Op::CallOut(id) => return self.emit_foreign(id, inst),
            Op::Call(callee) => self.call(callee, operands, inst.roots, Some(inst.origin))?,
            Op::Make(shape) => self.make(shape, operands)?.into(),
            Op::MakeOnStack(shape) => self.make_on_stack(shape, operands)?.into(),
            Op::Load(shape, field) => self.load_field(shape, field, self.word(operands[0])?)?,
            Op::Store(shape, field) => {
                return self.store_field(shape, field, operands).map(|()| None);
            }
            Op::GlobalRef(id) => self.load_word(global(id.as_u32())?, Memory::Globals)?.into(),
            Op::GlobalSet(id) => return store(global(id.as_u32())?, Memory::Globals),
            Op::SiteSet => return store(self.symbol(SITE), Memory::Site),
            Op::Refine => self.word(operands[0])?.into(),
            Op::SetResults => return self.set_results(operands).map(|()| None),
            Op::Result(index) => {
                self.load_word(self.buffer_slot(index as usize)?, Memory::Arguments)?.into()
            }
            Op::SetDoubleResult(index) => {
                let slot = self.buffer_slot(index as usize)?;
                return self
                    .store(slot, self.double(operands[0])?, Memory::Arguments)
                    .map(|()| None);
            }
            Op::DoubleResult(index) => {
                self.load(self.unit.double, self.buffer_slot(index as usize)?, Memory::Arguments)?
            }
            Op::RegionMark => self.heap_next()?.into(),
            Op::Epoch => self.epoch()?.into(),
            Op::ReleaseRegion => return self.release_region(operands).map(|()| None),
            Op::EndEpoch => return self.end_epoch().map(|()| None),
            Op::EndEpochIfYoung => return self.end_epoch_if_young(operands[0]).map(|()| None),
            Op::EndEpochIfOlder => return self.end_epoch_if_older(operands).map(|()| None),
            Op::ExpectScratch => return self.expect_scratch().map(|()| None),
            Op::Unbox if self.rep(inst.result) == Rep::Word => {
                self.load_field(Shape::Word, 0, self.word(operands[0])?)?
            }
            Op::Unbox => self.unbox(self.word(operands[0])?)?.into(),
            Op::SelfTag => self.self_tag_or(operands[0], operands.get(1).copied())?,
            Op::Collect(bytes) => return self.collect(bytes, inst.roots).map(|()| None),
            Op::AllocateVector => self.allocate_vector(inst)?.into(),
            Op::InitializeVector => return self.initialize_vector(operands).map(|()| None),
            Op::RootStore(slot) => return store(self.root_slot(slot)?, Memory::Roots),
            Op::RootLoad(slot) => self.load_word(self.root_slot(slot)?, Memory::Roots)?.into(),
            Op::Box => unreachable!("`heap-checks` has expanded every box"),
        }))
    }

    fn emit_primitive(
        &mut self,
        primitive: Primitive,
        inst: &Inst,
    ) -> Emitted<Option<BasicValueEnum<'c>>> {
        match primitive {
            Primitive::CurrentSite => {
                Ok(Some(self.load_word(self.symbol(SITE), Memory::Site)?.into()))
            }
            Primitive::StaticSymbols => {
                Ok(self.plan.data.symbol_table.map(|w| self.constant_word(w).into()))
            }
            _ if let Some(result) = self.emit_word_primitive(primitive, inst)? => Ok(Some(result)),
            _ => match self.emit_numeric(primitive, &inst.operands)? {
                Some(result) => Ok(Some(self.allow_contraction(result, primitive, inst))),
                None => self.emit_sequence_primitive(primitive, inst),
            },
        }
    }

    fn emit_terminator(&mut self, terminator: &Terminator) -> Emitted {
        if let Some(origin) = terminator.origin() {
            self.trace_origin(origin, self.block);
        }
        match terminator {
            Terminator::Jump(target, arguments) => {
                let params = &self.function.blocks[*target].params;
                let pairs = arguments.iter().zip(params);
                let values =
                    pairs.map(|(&argument, &param)| self.incoming(*target, param, argument));
                let values = values.collect::<Emitted<Vec<_>>>()?;
                for (&param, value) in params.iter().zip(values) {
                    let phi = self.phis[param].expect("every parameter has a phi");
                    phi.add_incoming(&[(&value, self.current_block())]);
                }
                self.trace_block(*target);
                self.builder.build_unconditional_branch(self.basic_block(*target))?;
            }
            Terminator::Branch { test, operands, targets, .. } => {
                self.emit_branch(*test, operands, *targets)?
            }
            Terminator::Switch { key, cases, targets, .. } => {
                self.emit_switch(*key, cases, targets)?
            }
            Terminator::Return(value) => {
                self.builder
                    .build_return(Some(&self.value_as(*value, self.function.result_rep)?))?;
            }
            Terminator::TailCall { callee, operands, origin } => {
                self.locate(Some(*origin));
                self.tail_call(*callee, operands)?;
            }
            Terminator::Unreachable => _ = self.builder.build_unreachable()?,
        }
        Ok(())
    }

    pub fn define(&mut self, value: Value, definition: BasicValueEnum<'c>) {
        self.values[value] = Some(definition);
    }

    pub fn definition(&self, value: Value) -> BasicValueEnum<'c> {
        self.values[value].expect("a definition precedes its uses")
    }

    pub fn rep(&self, value: Value) -> Rep {
        self.function.values[value].rep
    }

    pub fn type_of(&self, rep: Rep) -> BasicTypeEnum<'c> {
        if rep == Rep::Double { self.unit.double.into() } else { self.unit.word.into() }
    }

    pub fn value_as(&self, value: Value, rep: Rep) -> Emitted<BasicValueEnum<'c>> {
        Ok(if rep == Rep::Double { self.double(value)?.into() } else { self.word(value)?.into() })
    }

    pub fn word(&self, value: Value) -> Emitted<IntValue<'c>> {
        Ok(match self.function.values[value].literal {
            Some(Literal::Fixnum(n)) => self.int((n << self.plan.target.fixnum_shift()) as u64),
            Some(literal) => self.constant_word(self.plan.data.literals[&literal]),
            None => self.definition(value).into_int_value(),
        })
    }

    pub fn double(&self, value: Value) -> Emitted<FloatValue<'c>> {
        match self.function.values[value].literal {
            Some(Literal::Flonum(bits)) => Ok(self.unit.double.const_float(f64::from_bits(bits))),
            // Only behind a check that must fail.
            Some(_) => Ok(self.unit.double.get_poison()),
            None => Ok(self.definition(value).into_float_value()),
        }
    }

    fn unspecified(&self) -> BasicValueEnum<'c> {
        self.int(crate::layout::UNSPECIFIED).into()
    }

    /// The address of one of this function's root slots.
    pub fn root_slot(&self, slot: u32) -> Emitted<PointerValue<'c>> {
        let base = match self.output.get_first_param().filter(|_| self.function.takes_roots) {
            Some(param) => param,
            None => self.load(self.pointer, self.symbol("vv_roots_base"), Memory::Constant)?,
        };
        self.word_at(base.into_pointer_value(), slot.into())
    }

    /// What a callee is passed. Left to itself, LLVM computes each such address once, outside any
    /// loop, and then has to spill it.
    pub fn root_top(&self, slots: u32) -> Emitted<PointerValue<'c>> {
        if slots == 0 || self.partition.level == Level::O0 {
            return self.root_slot(slots);
        }
        let signature = self.pointer.fn_type(&[self.pointer.into()], false);
        let copy = self.assembly("", "=r,0", signature, &[self.root_slot(0)?.into()])?;
        self.word_at(copy.try_as_basic_value().unwrap_basic().into_pointer_value(), slots.into())
    }

    pub fn basic_block(&self, block: BlockId) -> BasicBlock<'c> {
        self.blocks[block].expect("every reachable block has been made")
    }

    pub fn new_block(&self) -> BasicBlock<'c> {
        self.context.append_basic_block(self.output, "")
    }

    pub fn current_block(&self) -> BasicBlock<'c> {
        self.builder.get_insert_block().expect("the builder is in a block")
    }

    pub fn when(
        &self,
        condition: IntValue<'c>,
        weights: Weights,
        emit: impl FnOnce() -> Emitted,
    ) -> Emitted {
        let [yes, join] = [(); 2].map(|()| self.new_block());
        self.weighted_branch(condition, [yes, join], weights)?;
        self.builder.position_at_end(yes);
        emit()?;
        self.builder.build_unconditional_branch(join)?;
        self.builder.position_at_end(join);
        Ok(())
    }

    /// Emits `usual` where the condition holds, as it nearly always does, and `unusual` elsewhere.
    pub fn choose<T: Into<BasicValueEnum<'c>>>(
        &self,
        condition: IntValue<'c>,
        usual: impl FnOnce() -> Emitted<T>,
        unusual: impl FnOnce() -> Emitted<T>,
    ) -> Emitted<BasicValueEnum<'c>> {
        let [yes, no, join] = [(); 3].map(|()| self.new_block());
        self.weighted_branch(condition, [yes, no], LIKELY)?;
        let finish = |value: T| -> Emitted<(BasicValueEnum<'c>, BasicBlock<'c>)> {
            self.builder.build_unconditional_branch(join)?;
            Ok((value.into(), self.current_block()))
        };
        self.builder.position_at_end(yes);
        let first = finish(usual()?)?;
        self.builder.position_at_end(no);
        let second = finish(unusual()?)?;
        self.builder.position_at_end(join);
        let phi = self.builder.build_phi(first.0.get_type(), "")?;
        phi.add_incoming(&[(&first.0, first.1), (&second.0, second.1)]);
        Ok(phi.as_basic_value())
    }
}
