//! The remarks of one compilation, and the findings that they add up to.

use crate::mir::{Check, Cost};
use crate::profile::Profile;
use crate::remark::{Outcome, Remark};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use vivace_frontend::diagnostic::Diagnostic;
use vivace_frontend::policy::Topics;
use vivace_frontend::source::{SourceMap, Span};

/// The price of a call to the general case of an arithmetic operation.
pub(super) const RUNTIME_ARITHMETIC: f64 = 30.0;

/// A finding that weighs less than this share of the heaviest is none.
const LEAST_SHARE: f64 = 0.002;

pub struct Explanation {
    /// The remarks of one site are in the order in which they read best.
    pub remarks: Vec<SiteRemark>,
    pub types: BTreeMap<Span, String>,
    /// An estimate of how often each site runs.
    pub heat: BTreeMap<Span, f64>,
    pub broken_promises: Vec<Diagnostic>,
    /// The top-level procedures that can never run, of which nothing is said.
    pub unreachable: Vec<Unreachable>,
}

#[derive(Clone, Copy)]
pub struct Unreachable {
    pub name: Span,
    pub definition: Span,
}

#[derive(Clone)]
pub struct SiteRemark {
    pub remark: Remark,
    pub span: Span,
    /// The user's procedure that holds the site.
    pub function: Option<String>,
    /// What `:explain` asks for at the site.
    pub explained: Topics,
    pub price: Option<Price>,
    /// How often it happened, according to a profile.
    pub count: Option<u64>,
    /// Whether it is about a procedure that was compiled as if unknown code called it.
    pub is_hypothetical: bool,
}

/// What a remark reports that the program pays for.
#[derive(Clone, Copy)]
pub struct Price {
    /// What a profile counts there.
    pub cost: Option<Cost>,
    /// Roughly, in simple instructions.
    pub each: f64,
    pub frequency: f64,
    /// Remarks with the same culprit have the same fix.
    pub culprit: Span,
}

/// The remarks that have one cause, the dearest first and one for each site.
pub struct Finding<'e> {
    pub remarks: Vec<&'e SiteRemark>,
    pub weight: f64,
}

impl SiteRemark {
    /// Nothing for a remark about the library's own code.
    pub fn new(remark: Remark, sources: &SourceMap) -> Option<Self> {
        let span = sources.user_span(remark.origin)?;
        let function = sources.owners_around(remark.origin).next();
        let function = function.or_else(|| sources.procedure_at(span));
        let function = function.map(|procedure| sources.procedures[procedure].name.clone());
        let explained = sources.policy(remark.origin).explained;
        Some(Self {
            remark,
            span,
            function,
            explained,
            price: None,
            count: None,
            is_hypothetical: false,
        })
    }

    /// Without a profile, a cost on a path that is expected to be rare has no weight.
    fn weight(&self) -> f64 {
        let is_missed = self.remark.outcome == Outcome::Missed;
        let runs = |price: Price| match self.count {
            Some(count) => count as f64,
            None if is_missed => price.frequency,
            None => 0.0,
        };
        self.price.map_or(0.0, |price| price.each * runs(price))
    }
}

impl Explanation {
    /// Adds remarks from a later stage.
    pub fn add(&mut self, remarks: Vec<Remark>, sources: &SourceMap) {
        let placed = remarks.into_iter().filter_map(|remark| SiteRemark::new(remark, sources));
        self.remarks.extend(placed);
    }

    /// Takes what a compilation with the unreachable procedures exposed says about those.
    pub fn add_hypothetical(&mut self, other: Self) {
        let definitions = self.unreachable.iter().map(|procedure| procedure.definition);
        let spans: BTreeMap<_, _> =
            definitions.map(|span| ((span.file, span.start), span)).collect();
        let is_inside = |span: Span| {
            let before = spans.range(..=(span.file, span.start)).next_back();
            before.is_some_and(|(_, procedure)| procedure.contains(span))
        };
        // Any procedure that unknown code calls checks its number of arguments.
        let is_entry =
            |it: &SiteRemark| it.price.is_some_and(|it| it.cost == Some(Cost::Check(Check::Arity)));
        self.remarks.retain(|remark| !is_inside(remark.span));
        let remarks = other.remarks.into_iter().filter(|it| is_inside(it.span) && !is_entry(it));
        self.remarks.extend(remarks.map(|remark| SiteRemark { is_hypothetical: true, ..remark }));
        self.types.extend(other.types.into_iter().filter(|&(span, _)| is_inside(span)));
        let broken = other.broken_promises.into_iter();
        self.broken_promises.extend(broken.filter(|error| error.span.is_some_and(is_inside)));
    }

    /// Replaces the estimates with what a run has counted.
    pub fn apply_profile(&mut self, profile: &Profile) {
        for remark in self.remarks.iter_mut().filter(|remark| !remark.is_hypothetical) {
            remark.count = profile.count(remark.span);
            let (Some(site), Some(price)) = (profile.sites.get(&remark.span), &mut remark.price)
            else {
                continue;
            };
            let counts = site.counts;
            remark.count = Some(match price.cost {
                Some(Cost::Box { .. }) => counts.boxes,
                Some(Cost::Allocation) => counts.allocations,
                Some(Cost::Check(_)) => counts.checks.min(site.executions),
                Some(Cost::Call { .. } | Cost::ForeignCall) => counts.calls,
                None => site.executions,
            });
            // What a failed guess at the kind of a number costs is the call that follows it.
            if let Some(Cost::Check(Check::Number | Check::Overflow)) = price.cost {
                price.each +=
                    RUNTIME_ARITHMETIC * counts.calls as f64 / site.executions.max(1) as f64;
            }
        }
        for (&span, heat) in &mut self.heat {
            *heat = profile.count(span).map_or(*heat, |count| count as f64);
        }
    }

    /// Puts the remarks in the order of evaluation, and drops those that only repeat another.
    pub fn tidy(&mut self) {
        let mut seen = FxHashSet::default();
        self.remarks.retain(|SiteRemark { remark, span, .. }| {
            seen.insert((*span, remark.label, remark.outcome, remark.note.message.clone()))
        });
        self.remarks
            .sort_by_key(|it| (it.span.file, it.span.end, std::cmp::Reverse(it.span.start)));
    }

    /// What costs time, the dearest first.
    pub fn findings(&self, is_wanted: impl Fn(&SiteRemark) -> bool) -> Vec<Finding<'_>> {
        let mut priced: Vec<_> =
            self.remarks.iter().filter(|it| it.weight() > 0.0 && is_wanted(it)).collect();
        priced.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        let mut sites = FxHashSet::default();
        let mut findings = IndexMap::<_, Finding>::new();
        for remark in priced.into_iter().filter(|remark| sites.insert(remark.span)) {
            let key = (remark.is_hypothetical, remark.price.map(|price| price.culprit));
            let finding = findings.entry(key).or_insert(Finding { remarks: vec![], weight: 0.0 });
            finding.remarks.push(remark);
            finding.weight += remark.weight();
        }
        findings.sort_by(|(a, _), x, (b, _), y| a.cmp(b).then(y.weight.total_cmp(&x.weight)));
        let mut heaviest = [0.0; 2];
        findings.retain(|&(is_hypothetical, _), finding| {
            let heaviest = &mut heaviest[usize::from(is_hypothetical)];
            *heaviest = finding.weight.max(*heaviest);
            finding.weight >= *heaviest * LEAST_SHARE
        });
        findings.into_values().collect()
    }
}
