//! Gathers a program's remarks, which can take further compilations, and acts on `:explain` and
//! `:require`.

use super::Compilation;
use crate::cli::SideOutputs;
use crate::explain;
use crate::messages::{self, AlreadyReported};
use crate::output::{self, Mode};
use anyhow::Result;
use vivace_frontend::policy::Topics;
use vivace_frontend::source::{SourceMap, Span};
use vivace_llvm_backend::{self as backend, Output};
use vivace_middle::explain::{Explanation, Unreachable};
use vivace_middle::{Level, mir};

/// Why a program is compiled.
#[derive(Clone, Default)]
pub struct Purpose {
    /// Whether remarks are wanted even if no declaration asks for them.
    pub explains: bool,
    /// The names of the top-level procedures to compile as if unknown code called them.
    pub exposed: Option<Vec<Span>>,
    /// Whether an earlier compilation has shown the warnings.
    pub is_repeat: bool,
    pub takes_inventory: bool,
}

impl Purpose {
    pub fn wants_remarks(&self, sources: &SourceMap) -> bool {
        self.explains || declaring_bodies(sources).next().is_some()
    }
}

impl Compilation<'_> {
    /// Prints what `:explain` asks for, holds the code to `:require`, and saves every remark.
    pub(super) fn optimize_for_build(&mut self, side: &SideOutputs) -> Result<mir::Program> {
        let saved = side.remarks.as_deref();
        self.purpose.explains = saved.is_some();
        self.prepare_reports(&side.reports);
        let program = self.optimize()?;
        self.write_reports(&side.reports, &program)?;
        if self.explanation.is_none() {
            return Ok(program);
        }
        let policies = self.sources.declarations.values().map(|it| self.sources.policy(it.origin));
        let kinds =
            saved.map_or_else(|| policies.map(|it| it.explained).collect(), |_| Topics::all());
        let bodies: Vec<_> = declaring_bodies(&self.sources).collect();
        let has_declaim = bodies.iter().any(|&body| self.sources.procedure_at(body).is_none());
        let is_declaring = |it: &Unreachable| {
            has_declaim || bodies.iter().any(|&body| it.definition.contains(body))
        };
        let explanation =
            self.explanation(&program, kinds, |it| saved.is_some() || is_declaring(it))?;
        self.progress.suspend(|| messages::print(&explain::declared(&explanation, &self.sources)));
        if let Some(path) = saved {
            self.request.inputs.refuse_to_overwrite(path, "--remarks")?;
            let json = explain::all_as_json(&explanation, &self.sources, self.options.target);
            output::write(path, json.as_bytes(), Mode::Data)?;
        }
        let makes_promises = self.sources.declarations.values().any(|it| !it.promises.is_empty());
        let mut broken = explanation.broken_promises;
        if makes_promises && self.options.level != Level::O2 {
            let mut best = self.again(None);
            best.options.level = Level::O2;
            let program = best.optimize()?;
            broken = best.explanation(&program, Topics::empty(), is_declaring)?.broken_promises;
        }
        self.report(&broken);
        if broken.is_empty() { Ok(program) } else { Err(AlreadyReported.into()) }
    }

    /// Adds to what the middle end has said the remarks of the code generator, and those about the
    /// unreachable procedures if one of them is wanted.
    pub(super) fn explanation(
        &mut self,
        program: &mir::Program,
        kinds: Topics,
        is_wanted: impl Fn(&Unreachable) -> bool,
    ) -> Result<Explanation> {
        let mut explanation = self.inspected(program, kinds)?;
        if explanation.unreachable.iter().any(is_wanted) {
            let mut other = self.exposing(&explanation.unreachable);
            let program = other.optimize()?;
            explanation.add_hypothetical(other.inspected(&program, kinds)?);
        }
        self.profile.iter().for_each(|profile| explanation.apply_profile(profile));
        explanation.tidy();
        Ok(explanation)
    }

    fn inspected(&mut self, program: &mir::Program, kinds: Topics) -> Result<Explanation> {
        let mut explanation = self.take_explanation();
        if kinds.intersects(Topics::INLINING | Topics::VARIABLES) {
            let options = self.backend_options(Output::Objects);
            let remarks = backend::inspect(program, &self.sources, &options);
            explanation.add(remarks.map_err(anyhow::Error::msg)?, &self.sources);
        }
        Ok(explanation)
    }

    pub(super) fn take_explanation(&mut self) -> Explanation {
        self.explanation.take().expect("the program was optimized with remarks")
    }

    pub(super) fn exposing(&self, procedures: &[Unreachable]) -> Self {
        self.again(Some(procedures.iter().map(|procedure| procedure.name).collect()))
    }

    /// It reads the same files in the same order, so its spans in the user's code are ours too.
    fn again(&self, exposed: Option<Vec<Span>>) -> Self {
        let purpose = Purpose { explains: true, exposed, is_repeat: true, takes_inventory: false };
        Self::with_options(self.request, self.options.clone(), purpose)
    }
}

/// Where `:explain` or `:require` is in force, by the first declaration of each body.
fn declaring_bodies(sources: &SourceMap) -> impl Iterator<Item = Span> + '_ {
    let origins = sources.declarations.values().map(|declarations| declarations.origin);
    origins.filter_map(|origin| {
        let (policy, span) = (sources.policy(origin), sources.user_span(origin)?);
        (!policy.explained.is_empty() || !policy.promised.is_empty()).then_some(span)
    })
}
