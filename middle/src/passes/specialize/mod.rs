//! Specialization: removes type, overflow and range tests by following types through the whole
//! program, and keeps the paths on which a number is a fixnum or a flonum apart from the others.
//!
//! This is static basic-block versioning (Melançon, Feeley and Serrano), extended across calls. A
//! merge block or a function has a few versions, told apart by which of its parameters are known to
//! be fixnums or flonums. Within a version, everything else that is known is joined, as in any
//! data-flow analysis, starting from nothing. So a value from input is tested once, and the loops
//! and the recursion that follow run on machine integers or doubles. Overflow and other surprises
//! leave for a generic version, which returns to a specialized one when it can.
//!
//! A version's code is written as it is analyzed, and written again when its types grow. Types
//! only grow and their chains are short, and the versions of each block and function are bounded,
//! so the cost is linear in the program with a constant of some ten visits.

mod demand;
mod rewrite;
mod types;
mod versions;

pub use rewrite::declared_type;
pub use types::{Type, assume, fixnum_result};

use super::clean::clean;
use crate::activity;
use crate::budget;
use crate::context::Context;
use crate::mir::{
    BlockId, CallGraph, Cfg, ENTRY, Function, FunctionId, Heat, Program, Role, Terminator,
};
use crate::remark::Ranges;
use crate::target::Target;
use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use vivace_frontend::policy::Switch;

use versions::{Choice, Class, Key, Versions};

pub fn run(program: &mut Program, cx: &mut Context) {
    let reachable = program.reachable();
    let mut crowded = EntitySet::new();
    for &id in &reachable {
        let function = &mut program.functions[id];
        if function.merged_values() > budget::MERGED_VALUES
            || function.loop_depth() > budget::NESTED_LOOPS
        {
            crowded.insert(id);
        } else {
            function.close_merges(|_| false);
        }
    }
    let may_copy = |&id: &FunctionId| cx.allows(Switch::CopyCode, program.functions[id].origin);
    let mut uncopied = EntitySet::new();
    uncopied.extend(reachable.iter().copied().filter(|id| !may_copy(id)));
    let mut specializer = Specializer {
        target: program.target,
        sources: &program.functions,
        cfgs: &reachable.iter().map(|&id| (id, Cfg::new(&program.functions[id]))).collect(),
        crowded,
        uncopied,
        demanded: demand::find(program, &reachable),
        cycles: CallGraph::of_direct_calls(program).cycles().0,
        versions: SecondaryMap::new(),
        instances: Vec::new(),
        unsolved: BTreeSet::new(),
        next_id: program.functions.len() as u32,
        ranges: cx.remarks.is_some().then_some(&mut cx.ranges),
    };
    program.roots().for_each(|root| specializer.require_as_declared(root));
    while let Some(instance) = specializer.unsolved.pop_last() {
        let _scope = activity::in_procedure(specializer.instances[instance].output.name.clone());
        specializer.solve(instance);
    }

    for instance in specializer.instances {
        let (id, mut function) = (instance.id, instance.output);
        function.result = instance.result.kinds;
        clean(id, &mut function, cx);
        match program.functions.get_mut(id) {
            Some(original) => *original = function,
            None => _ = program.functions.push(function),
        }
    }
}

struct Specializer<'p> {
    target: &'static Target,
    sources: &'p PrimaryMap<FunctionId, Function>,
    cfgs: &'p FxHashMap<FunctionId, Cfg>,
    /// The functions with so many live values or nested loops that their code is left as it is.
    crowded: EntitySet<FunctionId>,
    /// The functions whose declarations allow one version of them, and of each of their blocks.
    uncopied: EntitySet<FunctionId>,
    demanded: demand::Demanded,
    cycles: Vec<Option<usize>>,
    /// Indices into `instances`.
    versions: SecondaryMap<FunctionId, Versions>,
    instances: Vec<Instance>,
    /// Those with a block version to write.
    unsolved: BTreeSet<usize>,
    next_id: u32,
    /// Only if remarks are wanted.
    ranges: Option<&'p mut Ranges>,
}

/// One version of a function.
struct Instance {
    source: FunctionId,
    id: FunctionId,
    output: Function,
    /// Indices into `blocks`, the first of which is the entry.
    versions: FxHashMap<BlockId, Versions>,
    blocks: Vec<BlockVersion>,
    version_limit: usize,
    /// The block versions to write: the generic ones last, and otherwise in reverse postorder.
    queue: BTreeSet<(bool, u32, usize)>,
    is_being_solved: bool,
    result: Type,
    /// The block versions that have used `result`.
    callers: BTreeSet<(usize, usize)>,
}

/// One version of the tree of blocks below a merge.
struct BlockVersion {
    source: BlockId,
    output: BlockId,
    params: Vec<Type>,
    is_generic: bool,
    times_grown: usize,
}

impl Specializer<'_> {
    fn solve(&mut self, instance: usize) {
        if std::mem::replace(&mut self.instances[instance].is_being_solved, true) {
            return;
        }
        while let Some((_, _, version)) = self.instances[instance].queue.pop_first() {
            if self.crowded.contains(self.instances[instance].source) {
                rewrite::copy_unchanged(self, instance);
            } else {
                rewrite::write_version(self, instance, version);
            }
        }
        self.instances[instance].is_being_solved = false;
    }

    fn schedule(&mut self, instance: usize, version: usize) {
        let Instance { source, blocks, queue, .. } = &mut self.instances[instance];
        let block = &blocks[version];
        queue.insert((block.is_generic, self.cfgs[source].position(block.source), version));
        self.unsolved.insert(instance);
    }

    /// An entry or a root is called from where no types are known, and keeps its id.
    fn require_as_declared(&mut self, id: FunctionId) {
        let function = &self.sources[id];
        if !function.is_defined() {
            return;
        }
        let declared = |&param| Type::of_kinds(function.values[param].kinds, self.target);
        let arguments: Vec<_> = function.params().iter().map(declared).collect();
        let key = Key { classes: Default::default(), outcome: None };
        if let Choice::Generic = self.versions[id].choose(key, false, 0) {
            self.add_instance(id, id, None, &arguments);
        }
    }

    /// The instance that a call goes to, now solved for the arguments unless the call is recursive.
    fn call(&mut self, callee: FunctionId, arguments: &[Type], is_hot: bool) -> usize {
        let arguments = self.as_received(callee, ENTRY, arguments);
        let mut key = self.key(callee, ENTRY, &arguments);
        // A function that is not recursive can test for a fixnum once and for all by itself.
        if self.cycles[callee.as_u32() as usize].is_none() {
            let fixnums = key.classes.iter_mut().filter(|class| **class == Class::Fixnum);
            fixnums.for_each(|class| *class = Class::Unknown);
        }
        let is_shared = self.sources[callee].role != Role::Ordinary
            || self.crowded.contains(callee)
            || self.uncopied.contains(callee);
        let limit = if is_shared || !is_hot { 0 } else { budget::FUNCTION_VERSIONS };
        let instance = match self.versions[callee].choose(key, is_hot, limit) {
            Choice::Existing(instance) => {
                self.merge_into(instance, 0, &arguments);
                instance
            }
            Choice::Specialized(key) => self.add_copy(callee, Some(key), &arguments),
            Choice::Generic => self.add_copy(callee, None, &arguments),
        };
        self.solve(instance);
        instance
    }

    fn add_copy(&mut self, source: FunctionId, key: Option<Key>, arguments: &[Type]) -> usize {
        let id = FunctionId::from_u32(self.next_id);
        self.next_id += 1;
        self.add_instance(source, id, key, arguments)
    }

    fn add_instance(
        &mut self,
        source: FunctionId,
        id: FunctionId,
        key: Option<Key>,
        arguments: &[Type],
    ) -> usize {
        let (function, index) = (&self.sources[source], self.instances.len());
        let is_large = function.size() > budget::LARGE_FUNCTION;
        self.versions[source].add(key, index);
        self.instances.push(Instance {
            source,
            id,
            output: function.empty_copy(),
            versions: FxHashMap::default(),
            blocks: Vec::new(),
            version_limit: if is_large { 1 } else { budget::BLOCK_VERSIONS },
            queue: BTreeSet::new(),
            is_being_solved: false,
            result: Type::NONE,
            callers: BTreeSet::new(),
        });
        self.add_block_version(index, ENTRY, None, arguments.to_vec());
        index
    }

    /// The output block that a jump to a merge goes to.
    fn jump(
        &mut self,
        instance: usize,
        from: usize,
        target: BlockId,
        arguments: &[Type],
        is_hot: bool,
    ) -> BlockId {
        let source = self.instances[instance].source;
        let arguments = self.as_received(source, target, arguments);
        let is_cold = self.sources[source].blocks[target].heat == Heat::Cold;
        let limit = if is_cold || self.uncopied.contains(source) {
            0
        } else {
            self.instances[instance].version_limit
        };
        let key = self.key(source, target, &arguments);
        // Coming back at once would cost the hot path its ranges and common subexpressions.
        let stays_apart = self.instances[instance].blocks[from].is_generic
            && !key.classes.is_empty()
            && !self.cfgs[&source].is_loop_header(target);
        let versions = self.instances[instance].versions.entry(target).or_default();
        let choice =
            if stays_apart { versions.generic() } else { versions.choose(key, is_hot, limit) };
        let version = match choice {
            Choice::Existing(version) => {
                self.merge_into(instance, version, &arguments);
                version
            }
            Choice::Specialized(key) => {
                self.add_block_version(instance, target, Some(key), arguments)
            }
            Choice::Generic => self.add_block_version(instance, target, None, arguments),
        };
        self.instances[instance].blocks[version].output
    }

    fn add_block_version(
        &mut self,
        instance: usize,
        source: BlockId,
        key: Option<Key>,
        params: Vec<Type>,
    ) -> usize {
        let Instance { output, versions, blocks, .. } = &mut self.instances[instance];
        let (index, is_generic) = (blocks.len(), key.is_none() && source != ENTRY);
        blocks.push(BlockVersion {
            source,
            output: output.add_block(Heat::Hot),
            params,
            is_generic,
            times_grown: 0,
        });
        versions.entry(source).or_default().add(key, index);
        self.schedule(instance, index);
        index
    }

    fn merge_into(&mut self, instance: usize, version: usize, arguments: &[Type]) {
        let Instance { source, blocks, .. } = &mut self.instances[instance];
        let block = &mut blocks[version];
        let may_cycle = block.source == ENTRY || self.cfgs[source].is_loop_header(block.source);
        // Each exact join rewrites all that follows, which along a chain of merges is quadratic.
        let must_widen = may_cycle || block.times_grown >= budget::EXACT_JOINS;
        let mut has_grown = false;
        for (param, &argument) in block.params.iter_mut().zip(arguments) {
            let merged =
                if must_widen { param.widen(argument, self.target) } else { param.join(argument) };
            has_grown |= std::mem::replace(param, merged) != merged;
        }
        if has_grown {
            block.times_grown += 1;
            self.schedule(instance, version);
        }
    }

    fn add_result(&mut self, instance: usize, result: Type) {
        let known = self.instances[instance].result;
        let merged = known.widen(
            result.restricted_to(self.sources[self.instances[instance].source].result),
            self.target,
        );
        if merged != known {
            self.instances[instance].result = merged;
            for (caller, version) in std::mem::take(&mut self.instances[instance].callers) {
                self.schedule(caller, version);
            }
        }
    }

    /// Flow analysis may know more about a parameter than the sender does.
    fn as_received(&self, function: FunctionId, block: BlockId, arguments: &[Type]) -> Vec<Type> {
        let function = &self.sources[function];
        let pairs = function.blocks[block].params.iter().zip(arguments);
        pairs
            .map(|(&param, argument)| argument.restricted_to(function.values[param].kinds))
            .collect()
    }

    fn key(&self, function: FunctionId, block: BlockId, arguments: &[Type]) -> Key {
        let pairs = self.sources[function].blocks[block].params.iter().zip(arguments);
        let demanded = pairs.filter(|&(&param, _)| self.demanded.contains(&(function, param)));
        let classes = demanded.map(|(_, &argument)| Class::of(argument)).collect();
        Key { classes, outcome: self.first_outcome(function, block, arguments) }
    }

    /// Keeping jumps apart by the outcome of a block's only test threads them past that test.
    fn first_outcome(&self, id: FunctionId, block: BlockId, arguments: &[Type]) -> Option<bool> {
        let function = &self.sources[id];
        let crate::mir::Block { params, insts, terminator, .. } = &function.blocks[block];
        let Terminator::Branch { test, operands, .. } = terminator else { return None };
        if !insts.is_empty() || block == ENTRY || self.cfgs[&id].is_loop_header(block) {
            return None;
        }
        let type_of =
            |operand: &crate::mir::Value| match params.iter().position(|param| param == operand) {
                Some(index) => arguments[index],
                None => rewrite::declared_type(function, *operand, self.target),
            };
        let operands: Vec<_> = operands.iter().map(type_of).collect();
        let is_possible = |outcome| types::assume(*test, outcome, &operands, self.target).is_some();
        (is_possible(true) != is_possible(false)).then(|| is_possible(true))
    }
}
