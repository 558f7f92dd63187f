//! Source files, places in them, and the origin that every expression and instruction carries.

use crate::policy::{Declarations, DeclarationsId, Policy};
use crate::written::WrittenCall;
use cranelift_entity::{PrimaryMap, entity_impl};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

pub struct SourceFile {
    /// The path as messages show it.
    pub name: String,
    /// With no byte-order mark, and with `\n` for every line end.
    pub text: String,
    /// Whether the file is part of the embedded standard library.
    pub is_builtin: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(name: String, text: String, is_builtin: bool) -> Self {
        let after_line_ends = text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_line_ends).collect();
        Self { name, text, is_builtin, line_starts }
    }

    pub fn line_starts(&self) -> &[u32] {
        &self.line_starts
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1] as usize..offset as usize];
        Position { line: line as u32, column: before.chars().count() as u32 + 1 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(u32);
entity_impl!(Origin, "origin");

/// Where a piece of code was written, and how it came to be where it is.
#[derive(Clone, Copy, Debug)]
pub struct OriginData {
    pub span: Span,
    /// The use of the macro whose template holds `span`.
    pub macro_use: Option<Origin>,
    /// The call that this code replaced when its procedure was inlined.
    pub inlined_at: Option<Origin>,
    /// The user's procedure that it was written in. The middle end fills this in first.
    pub owner: Option<ProcedureId>,
    /// The declarations that it was written under. The standard library's code has none.
    pub policy: Option<Policy>,
    /// For a variable that a constant has replaced: where the user wrote that constant.
    pub literal: Option<Span>,
}

impl OriginData {
    pub fn new(span: Span, macro_use: Option<Origin>, policy: Option<Policy>) -> Self {
        Self { span, macro_use, inlined_at: None, owner: None, policy, literal: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProcedureId(u32);
entity_impl!(ProcedureId);

/// A named procedure in the user's own files.
pub struct Procedure {
    pub name: String,
    pub span: Span,
}

#[derive(Default)]
pub struct SourceMap {
    pub files: PrimaryMap<FileId, SourceFile>,
    pub origins: PrimaryMap<Origin, OriginData>,
    pub procedures: PrimaryMap<ProcedureId, Procedure>,
    pub declarations: PrimaryMap<DeclarationsId, Declarations>,
    pub calls: BTreeMap<Span, WrittenCall>,
}

impl SourceMap {
    /// The program's own file comes first.
    pub fn user_files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter().filter(|(_, file)| !file.is_builtin)
    }

    /// The innermost place in the user's own files that led to `origin`.
    pub fn user_span(&self, origin: Origin) -> Option<Span> {
        self.calls_around(origin).find_map(|call| self.written_span(call))
    }

    /// `origin`, and then each call that it was inlined at.
    pub fn calls_around(&self, origin: Origin) -> impl Iterator<Item = Origin> + '_ {
        std::iter::successors(Some(origin), |&at| self.origins[at].inlined_at)
    }

    /// Every form of the user's that led to `origin`: itself, macro uses and inlined calls.
    pub fn forms_around(&self, origin: Origin) -> Vec<Span> {
        let uses = |call| std::iter::successors(Some(call), |&at| self.origins[at].macro_use);
        let spans = self.calls_around(origin).flat_map(uses).map(|at| self.origins[at].span);
        spans.filter(|span| !self.files[span.file].is_builtin).collect()
    }

    /// The user's procedure that holds `origin`, and then those that it was inlined into.
    pub fn owners_around(&self, origin: Origin) -> impl Iterator<Item = ProcedureId> + '_ {
        self.calls_around(origin).filter_map(|at| self.origins[at].owner)
    }

    /// The innermost of the user's procedures whose text holds `span`.
    pub fn procedure_at(&self, span: Span) -> Option<ProcedureId> {
        let around = self.procedures.iter().filter(|(_, procedure)| procedure.span.contains(span));
        around.max_by_key(|(_, procedure)| procedure.span.start).map(|(id, _)| id)
    }

    pub fn start(&self, span: Span) -> Position {
        self.files[span.file].position(span.start)
    }

    pub fn end(&self, span: Span) -> Position {
        self.files[span.file].position(span.end)
    }

    /// Where it starts, as `FILE:LINE:COLUMN`.
    pub fn place(&self, span: Span) -> String {
        let Position { line, column } = self.start(span);
        format!("{}:{line}:{column}", self.files[span.file].name)
    }

    pub fn text(&self, span: Span) -> &str {
        &self.files[span.file].text[span.start as usize..span.end as usize]
    }

    /// Like [`Self::user_span`], but looks through macros only and not through inlining.
    pub fn written_span(&self, origin: Origin) -> Option<Span> {
        std::iter::successors(Some(origin), |&at| self.origins[at].macro_use)
            .map(|at| self.origins[at].span)
            .find(|span| !self.files[span.file].is_builtin)
    }
}
