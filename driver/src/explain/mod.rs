//! Chooses among a compilation's remarks, and writes them in each format.

mod allegro;
mod html;
mod json;
pub mod labels;
mod pretty;
mod sarif;

use crate::cli::RemarkFormat;
use vivace_frontend::policy::Topics;
use vivace_frontend::source::SourceMap;
use vivace_middle::Target;
use vivace_middle::explain::{Explanation, Finding, SiteRemark};

/// The findings that are shown to a reader who sets no limit.
const USUAL_FINDINGS: usize = 5;

/// An explanation, and what its spans refer to.
pub struct Explained {
    pub explanation: Explanation,
    pub sources: SourceMap,
    pub target: &'static Target,
}

/// What is asked for.
#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    /// Without them, the findings.
    pub kinds: Option<Topics>,
    pub function: Option<&'a str>,
    pub limit: Option<usize>,
}

impl Explained {
    pub fn render(&self, selection: Selection, format: RemarkFormat) -> String {
        let (remarks, findings) = (self.remarks(selection), self.findings(selection));
        let limit = |usual| selection.limit.unwrap_or(usual);
        let listed = |usual| match selection.kinds {
            Some(_) => remarks.clone(),
            None => findings.iter().take(limit(usual)).flat_map(|it| it.remarks.clone()).collect(),
        };
        match format {
            RemarkFormat::Pretty if selection.kinds.is_none() => {
                pretty::findings(&findings, limit(USUAL_FINDINGS), &self.sources)
            }
            RemarkFormat::Pretty => pretty::remarks(&remarks, &self.sources),
            RemarkFormat::Allegro => allegro::render(listed(USUAL_FINDINGS), &self.sources),
            RemarkFormat::Json => json::render(&listed(usize::MAX), &self.sources, self.target),
            RemarkFormat::Sarif => sarif::render(&listed(usize::MAX), &self.sources),
            RemarkFormat::Html => {
                html::render(self, &remarks, &findings[..limit(USUAL_FINDINGS).min(findings.len())])
            }
        }
    }

    fn remarks(&self, selection: Selection) -> Vec<&SiteRemark> {
        let (kinds, is_inside) = (selection.kinds.unwrap_or(Topics::all()), self.scope(selection));
        let remarks = self.explanation.remarks.iter();
        remarks.filter(|it| it.remark.label.is_shown_by(kinds) && is_inside(it)).collect()
    }

    fn findings(&self, selection: Selection) -> Vec<Finding<'_>> {
        self.explanation.findings(self.scope(selection))
    }

    /// Whether a remark is in the chosen procedure, or in one inside it.
    fn scope(&self, Selection { function, .. }: Selection) -> impl Fn(&SiteRemark) -> bool {
        let named = self.sources.procedures.values().filter(|it| Some(&*it.name) == function);
        let spans: Vec<_> = named.map(|procedure| procedure.span).collect();
        move |remark| {
            function.is_none()
                || remark.function.as_deref() == function
                || spans.iter().any(|span| span.contains(remark.span))
        }
    }
}

/// What `:explain` declarations ask for, in the classic layout.
pub fn declared(explanation: &Explanation, sources: &SourceMap) -> String {
    let remarks = explanation.remarks.iter();
    allegro::render(remarks.filter(|it| it.remark.label.is_shown_by(it.explained)), sources)
}

pub fn all_as_json(explanation: &Explanation, sources: &SourceMap, target: &Target) -> String {
    json::render(&Vec::from_iter(&explanation.remarks), sources, target)
}

/// Where a remark is, as a reader would say it.
fn setting(remark: &SiteRemark) -> String {
    let mut text =
        remark.function.as_ref().map_or("at top level".into(), |it| format!("in `{it}`"));
    if remark.is_hypothetical {
        text += ", if unknown code calls it";
    }
    match remark.count {
        Some(1) => text + ", once",
        Some(count) => format!("{text}, {count} times"),
        None => text,
    }
}
