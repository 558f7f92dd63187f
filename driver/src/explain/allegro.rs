//! The classic layout: one `;Label:text` line for each remark.

use super::setting;
use vivace_frontend::source::SourceMap;
use vivace_middle::explain::SiteRemark;

pub fn render<'r>(
    remarks: impl IntoIterator<Item = &'r SiteRemark>,
    sources: &SourceMap,
) -> String {
    remarks.into_iter().map(|remark| line(remark, sources)).collect()
}

fn line(placed: &SiteRemark, sources: &SourceMap) -> String {
    let (label, note) = (placed.remark.label.name(), &placed.remark.note);
    let mut line =
        format!(";{label}:{} [{} {}]", note.message, sources.place(placed.span), setting(placed));
    if let Some(cause) = note.causes.first() {
        line += &format!(" cause: {}: {};", sources.place(cause.span), cause.message);
    }
    if let Some(help) = &note.help {
        line += &format!(" help: {help}");
    }
    line.replace('\n', " ") + "\n"
}
