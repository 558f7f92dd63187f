//! What every pass is given: the options, the source map, and sinks for what it has to say.

use crate::activity;
use crate::checks::Checks;
use crate::explain::Explanation;
use crate::explain::frequency::Frequencies;
use crate::profile::Profile;
use crate::remark::{Label, Note, Outcome, Ranges, Remark};
use crate::strategy::Strategy;
use crate::target::Target;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::source::{Origin, SourceMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    O0,
    O1,
    O2,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub level: Level,
    pub target: &'static Target,
    /// Names from [`crate::optional_passes`].
    pub disabled_passes: Vec<String>,
    /// The checks that are dropped throughout the program.
    pub unchecked: Checks,
    /// HIR nodes in a procedure that is copied for its arguments' sake, in place of the budget.
    pub clone_limit: Option<usize>,
    pub strategies: Vec<Strategy>,
    pub apart: Option<Apart>,
    /// Whether to check the MIR after every pass.
    pub verify: bool,
}

/// What a listing needs to see as a function of its own, in a program that is never run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Apart {
    /// The user's procedures of this name.
    Procedure(String),
    /// Every procedure, from the entry through which unknown code calls it.
    Entries,
}

pub struct Context<'a> {
    pub options: &'a Options,
    pub sources: &'a mut SourceMap,
    pub warnings: Vec<Diagnostic>,
    /// Set it to `Some` to have remarks recorded.
    pub remarks: Option<Vec<Remark>>,
    pub(crate) ranges: Ranges,
    pub(crate) frequencies: Frequencies,
    /// What optimizing a program leaves, if it was analyzed with remarks.
    pub explanation: Option<Explanation>,
    pub profile: Option<&'a Profile>,
    /// Told the name of each pass as it ends.
    observer: &'a mut dyn FnMut(&'static str),
    current_pass: &'static str,
}

impl<'a> Context<'a> {
    pub fn new(
        options: &'a Options,
        sources: &'a mut SourceMap,
        observer: &'a mut dyn FnMut(&'static str),
    ) -> Self {
        Self {
            options,
            sources,
            warnings: Vec::new(),
            remarks: None,
            ranges: Ranges::new(),
            frequencies: Frequencies::default(),
            explanation: None,
            profile: None,
            observer,
            current_pass: "",
        }
    }

    pub(crate) fn follows(&self, strategy: Strategy) -> bool {
        self.options.strategies.contains(&strategy)
    }

    pub(crate) fn run_pass<T>(
        &mut self,
        name: &'static str,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.current_pass = name;
        let _scope = activity::in_pass(name);
        let result = run(self);
        (self.observer)(name);
        result
    }

    /// Whether a profile has seen enough calls made at this place for them to matter.
    pub(crate) fn has_hot_calls(&self, origin: Origin) -> bool {
        self.profile.is_some_and(|profile| profile.has_hot_calls(origin, self.sources))
    }

    /// Whether a remark there would be kept. Those about the library's own code are not.
    pub(crate) fn wants_remark(&self, origin: Origin) -> bool {
        self.remarks.is_some() && self.sources.user_span(origin).is_some()
    }

    /// Records a decision. `word` runs only if the remark is wanted.
    pub(crate) fn remark<N: Into<Note>>(
        &mut self,
        label: Label,
        outcome: Outcome,
        origin: Origin,
        word: impl FnOnce(&SourceMap) -> N,
    ) {
        if self.wants_remark(origin) {
            let (pass, note) = (self.current_pass.into(), word(self.sources).into());
            self.remarks.get_or_insert_default().push(Remark {
                label,
                outcome,
                origin,
                pass,
                note,
            });
        }
    }
}
