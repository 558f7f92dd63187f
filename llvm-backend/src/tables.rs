//! The tables of names, record types and sites that `abi.h` declares, and the frames that
//! `backtrace.c` does.

use crate::frames::{self, Frame};
use rustc_hash::FxHashMap;
use vivace_frontend::source::{Origin, SourceMap, Span};
use vivace_middle::mir::{Function, FunctionId, Program};

/// The numbers in an entry of the table of frames. An entry of the other tables has three.
const FRAME_FIELDS: usize = 5;
pub const NO_FRAME: u32 = 0;

#[derive(Default)]
pub struct RuntimeTables {
    pub names: Vec<u8>,
    pub record_types: Vec<u32>,
    pub sites: Vec<u32>,
    pub frames: Vec<u32>,
    /// The innermost frame of each call, in the functions where any call has one.
    pub call_frames: FxHashMap<(FunctionId, Origin), u32>,
    offsets: FxHashMap<String, u32>,
    /// By frame and caller.
    frame_numbers: FxHashMap<(Frame, u32), u32>,
}

impl RuntimeTables {
    pub fn new(program: &Program, sources: &SourceMap) -> Self {
        let mut tables = Self::default();
        for (record, layout) in program.tables.records.values().zip(program.records.values()) {
            let name = tables.name(&record.name);
            tables.record_types.extend([name, layout.raw_words as u32, layout.value_words as u32]);
        }
        let unknown = tables.name("");
        tables.sites.extend([unknown, 0, 0]);
        for &span in &program.sites {
            let site = tables.site(span, sources);
            tables.sites.extend(site);
        }
        tables.frames.extend([0; FRAME_FIELDS]);
        for id in program.reachable() {
            tables.add_calls(id, &program.functions[id], sources);
        }
        tables
    }

    fn site(&mut self, span: Span, sources: &SourceMap) -> [u32; 3] {
        let file = &sources.files[span.file];
        let position = file.position(span.start);
        [self.name(&file.name), position.line, position.column]
    }

    fn add_calls(&mut self, id: FunctionId, function: &Function, sources: &SourceMap) {
        let insts = function.blocks.values().flat_map(|block| &block.insts);
        let mut calls = Vec::new();
        for call in insts.filter(|inst| inst.op.callee().is_some()) {
            let active = frames::active(sources, function, call.origin).into_iter();
            let innermost =
                active.fold(NO_FRAME, |caller, frame| self.frame(frame, caller, sources));
            calls.push(((id, call.origin), innermost));
        }
        if calls.iter().any(|&(_, frame)| frame != NO_FRAME) {
            self.call_frames.extend(calls);
        }
    }

    fn frame(&mut self, frame: Frame, caller: u32, sources: &SourceMap) -> u32 {
        if let Some(&number) = self.frame_numbers.get(&(frame, caller)) {
            return number;
        }
        let number = (self.frames.len() / FRAME_FIELDS) as u32;
        let name = self.name(frame.name(sources));
        let [file, line, column] = self.site(frame.span, sources);
        self.frames.extend([name, file, line, column, caller]);
        self.frame_numbers.insert((frame, caller), number);
        number
    }

    fn name(&mut self, name: &str) -> u32 {
        *self.offsets.entry(name.to_owned()).or_insert_with(|| {
            let offset = self.names.len() as u32;
            self.names.extend(name.bytes().chain([0]));
            offset
        })
    }
}
