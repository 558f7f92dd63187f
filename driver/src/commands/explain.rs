//! `vivace explain`: what the optimizer did and did not do, and what each label means.

use super::no_such_procedure;
use crate::cli::{Explain, RemarkFormat};
use crate::compilation::Request;
use crate::explain::{Selection, labels};
use crate::inputs::Inputs;
use crate::messages::Reporter;
use crate::output::{self, Mode};
use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use vivace_frontend::policy::Topics;
use vivace_middle::remark::Label;

pub fn execute(explain: &Explain, reporter: Reporter) -> Result<()> {
    let Explain { source, code, messages, output, .. } = explain;
    let Some(file) = &explain.file else {
        let text = explain.label.map_or_else(labels::list, labels::describe);
        return output::write(output, text.as_bytes(), Mode::Data);
    };
    let is_label = Label::ALL.iter().any(|label| file == label.name()) && !file.exists();
    ensure!(!is_label, "there is no file {0}: `--label {0}` describes that label", file.display());
    let kinds = (!explain.kinds.is_empty()).then(|| explain.kinds.iter().copied().collect());
    let selection =
        Selection { kinds, function: explain.function.as_deref(), limit: explain.limit };
    let usual = if explain.format == RemarkFormat::Html { Topics::all() } else { Topics::empty() };

    let inputs = &Inputs::default();
    let request = Request { file, source, code, inputs, reporter, shows_timings: messages.timings };
    let explained = request.explain(kinds.unwrap_or(usual))?;
    if let Some(name) = selection.function {
        let is_defined = explained.sources.procedures.values().any(|it| it.name == name);
        ensure!(is_defined, no_such_procedure(name, file, &explained.sources));
    }
    inputs.refuse_to_overwrite(output, "-o")?;
    let mut text = explained.render(selection, explain.format);
    let wants_colour = output == output::STANDARD_OUTPUT
        && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    if explain.format == RemarkFormat::Pretty && !wants_colour {
        text = anstream::adapter::strip_str(&text).to_string();
    }
    output::write(output, text.as_bytes(), Mode::Data)
}
