//! Gathers what `--report` shows, and writes each report where it is wanted.

use super::{Compilation, Purpose};
use crate::cli::{ReportKind, ReportRequest};
use crate::output::{self, Mode};
use crate::reports::Reports;
use anyhow::Result;
use vivace_middle::inventory::{self, Written};
use vivace_middle::{Level, mir};

impl Compilation<'_> {
    pub(super) fn prepare_reports(&mut self, requests: &[ReportRequest]) {
        let wants = |kind| requests.iter().any(|request| request.kind == kind);
        self.timings.echoes = wants(ReportKind::Progress);
        self.purpose.takes_inventory = requests.iter().any(|it| it.kind != ReportKind::Progress);
        self.purpose.explains |= wants(ReportKind::Allocations);
    }

    pub(super) fn write_reports(
        &mut self,
        requests: &[ReportRequest],
        program: &mir::Program,
    ) -> Result<()> {
        let Some(mut inventory) = self.inventory.take() else { return Ok(()) };
        let written = &self.as_written()?;
        inventory.complete(written);
        let sources = &self.sources;
        let explanation = self.explanation.as_ref();
        let allocations = explanation.map(|it| inventory::allocations(program, it, sources));
        let allocations = &allocations.unwrap_or_default();
        let reports = Reports { sources, program, inventory: &inventory, written, allocations };
        for ReportRequest { kind, path } in requests {
            let Some(text) = reports.render(*kind) else { continue };
            self.request.inputs.refuse_to_overwrite(path, "--report")?;
            self.progress.suspend(|| output::write(path, text.as_bytes(), Mode::Data))?;
        }
        self.timings.end_pass("reports");
        Ok(())
    }

    /// It reads the same files in the same order, so its spans in the user's code are ours too.
    fn as_written(&self) -> Result<Written> {
        let options = vivace_middle::Options { level: Level::O0, ..self.options.clone() };
        let purpose = Purpose { is_repeat: true, ..Purpose::default() };
        let mut plain = Self::with_options(self.request, options, purpose);
        Ok(plain.analyze()?.as_written(&plain.sources))
    }
}
