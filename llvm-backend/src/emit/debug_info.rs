//! Describes the user's code in DWARF: its lines, its procedures, and where they were inlined.
//!
//! The standard library has no files that a debugger could show. Where it was inlined it counts as
//! part of the user's call, and elsewhere it has only symbols.

use super::Plan;
use super::function::Emitter;
use crate::frames::{self, Frame};
use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DISubprogram,
    DWARFEmissionKind, DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::llvm_sys::prelude::LLVMMetadataRef;
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use vivace_frontend::source::{FileId, Origin, Position, ProcedureId, SourceMap, Span};
use vivace_middle::Level;
use vivace_middle::mir::{Function, Inst};

impl Emitter<'_, '_, '_> {
    pub fn begin_locations(&self) {
        if let Some(debug_info) = &self.debug_info {
            debug_info.describe(self.function, self.output);
            self.builder.unset_current_debug_location();
        }
    }

    /// Sets where the instructions that follow were written.
    pub fn locate(&self, origin: Option<Origin>) {
        if let Some(origin) = origin {
            self.trace_origin(origin, self.block);
        }
        if let Some(debug_info) = &self.debug_info
            && let Some(subprogram) = self.output.get_subprogram()
        {
            let active = |origin| frames::active(debug_info.sources, self.function, origin);
            let frames = origin.map(active).unwrap_or_default();
            self.builder.set_current_debug_location(debug_info.location(subprogram, &frames));
        }
    }
}

pub struct DebugInfo<'c, 'p> {
    context: &'c Context,
    builder: DebugInfoBuilder<'c>,
    sources: &'p SourceMap,
    is_optimized: bool,
    /// What the inlined copies of each procedure are instances of.
    inlined: RefCell<FxHashMap<Option<ProcedureId>, DISubprogram<'c>>>,
    scopes: RefCell<FxHashMap<(LLVMMetadataRef, FileId), DIScope<'c>>>,
}

impl<'c, 'p> DebugInfo<'c, 'p> {
    pub fn new(context: &'c Context, module: &Module<'c>, plan: &Plan<'p>) -> Self {
        let program = plan.sources.files.values().find(|file| !file.is_builtin);
        let is_optimized = plan.options.level > Level::O0;
        let builder = new_builder(
            context,
            module,
            &program.expect("the program has a file").name,
            is_optimized,
        );
        Self {
            context,
            builder,
            sources: plan.sources,
            is_optimized,
            inlined: RefCell::default(),
            scopes: RefCell::default(),
        }
    }

    /// Describes a function, unless it holds none of the user's code.
    fn describe(&self, function: &Function, output: FunctionValue<'c>) {
        let mut insts = function.blocks.values().flat_map(|block| &block.insts);
        let outermost =
            |inst: &Inst| Some(frames::active(self.sources, function, inst.origin).first()?.span);
        let span = self.sources.written_span(function.origin).or_else(|| insts.find_map(outermost));
        if let Some(span) = span {
            output.set_subprogram(self.subprogram(&function.name, span));
        }
    }

    /// The outermost frame is that of `subprogram`. Code with no frame is on line 0, which is none.
    fn location(&self, subprogram: DISubprogram<'c>, frames: &[Frame]) -> DILocation<'c> {
        let mut location = None;
        for &frame in frames {
            let procedure = if location.is_some() { self.inlined(frame) } else { subprogram };
            let Position { line, column } = self.position(frame.span);
            let scope = self.in_file(procedure, frame.span.file);
            location = Some(self.builder.create_debug_location(
                self.context,
                line,
                column,
                scope,
                location,
            ));
        }
        let scope = subprogram.as_debug_info_scope();
        location
            .unwrap_or_else(|| self.builder.create_debug_location(self.context, 0, 0, scope, None))
    }

    fn inlined(&self, frame: Frame) -> DISubprogram<'c> {
        *self.inlined.borrow_mut().entry(frame.owner).or_insert_with(|| {
            let span = frame.owner.map_or(frame.span, |owner| self.sources.procedures[owner].span);
            self.subprogram(frame.name(self.sources), span)
        })
    }

    fn subprogram(&self, name: &str, span: Span) -> DISubprogram<'c> {
        let (file, line) = (self.file(span.file), self.position(span).line);
        new_subprogram(&self.builder, name, file, line, self.is_optimized)
    }

    /// A location takes its file from its scope, and macros mix files within one procedure.
    fn in_file(&self, procedure: DISubprogram<'c>, file: FileId) -> DIScope<'c> {
        let mut scopes = self.scopes.borrow_mut();
        *scopes.entry((procedure.as_mut_ptr(), file)).or_insert_with(|| {
            let outer = procedure.as_debug_info_scope();
            self.builder.create_lexical_block(outer, self.file(file), 0, 0).as_debug_info_scope()
        })
    }

    fn file(&self, file: FileId) -> DIFile<'c> {
        self.builder.create_file(&self.sources.files[file].name, ".")
    }

    fn position(&self, span: Span) -> Position {
        self.sources.files[span.file].position(span.start)
    }
}

pub fn new_builder<'c>(
    context: &'c Context,
    module: &Module<'c>,
    file: &str,
    is_optimized: bool,
) -> DebugInfoBuilder<'c> {
    let version = context.i32_type().const_int(debug_metadata_version().into(), false);
    module.add_basic_value_flag("Debug Info Version", FlagBehavior::Warning, version);
    // DWARF has no code for Scheme. With no folder named, the output is the same anywhere.
    let (builder, _) = module.create_debug_info_builder(
        true,
        DWARFSourceLanguage::C,
        file,
        ".",
        "vivace",
        is_optimized,
        "",
        0,
        "",
        DWARFEmissionKind::Full,
        0,
        false,
        false,
        "",
        "",
    );
    builder
}

pub fn new_subprogram<'c>(
    builder: &DebugInfoBuilder<'c>,
    name: &str,
    file: DIFile<'c>,
    line: u32,
    is_optimized: bool,
) -> DISubprogram<'c> {
    let signature = builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
    let (is_local, is_definition) = (true, true);
    builder.create_function(
        file.as_debug_info_scope(),
        name,
        None,
        file,
        line,
        signature,
        is_local,
        is_definition,
        line,
        DIFlags::ZERO,
        is_optimized,
    )
}
