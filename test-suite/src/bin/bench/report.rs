//! Prints the table a row at a time, then the means and the programs left out of them.

use crate::measure::{Comparison, Figures};
use anyhow::Result;
use std::process::ExitCode;

/// No single program can carry a mean.
pub const GREATEST_RATIO: f64 = 10.0;
const NOTE_WIDTH: usize = 200;

pub struct Metric {
    name: &'static str,
    figure: fn(&Figures) -> f64,
    show: fn(f64) -> String,
}

const METRIC_COUNT: usize = 3;
pub type Metrics = &'static [Metric; METRIC_COUNT];

const RUN: Metric =
    Metric { name: "Run", figure: |it| it.run_seconds, show: |time| format!("{time:.3} s") };

pub const BY_SIZE: Metrics = &[
    RUN,
    Metric { name: "Tenfold", figure: |it| it.tenfold_seconds, ..RUN },
    Metric {
        name: "Growth",
        figure: |it| it.tenfold_seconds / it.run_seconds,
        show: |growth| format!("{growth:.2}"),
    },
];

pub const BY_RESOURCE: Metrics = &[
    RUN,
    Metric {
        name: "Memory",
        figure: |it| it.peak_bytes,
        show: |bytes| format!("{:.0} MiB", bytes / f64::from(1 << 20)),
    },
    Metric {
        name: "Compile",
        figure: |it| it.compile_seconds,
        show: |time| format!("{time:.2} s"),
    },
];

pub struct Report {
    metrics: Metrics,
    is_markdown: bool,
    ratios: [Vec<f64>; METRIC_COUNT],
    /// The programs that `ratios` are of.
    compared: Vec<String>,
    notes: Vec<String>,
    has_failure: bool,
}

impl Report {
    pub fn start(peer: &str, metrics: Metrics, is_markdown: bool) -> Self {
        let (ratios, compared, notes, has_failure) = Default::default();
        let report = Self { metrics, is_markdown, ratios, compared, notes, has_failure };
        report.print_row(
            "Program",
            metrics.each_ref().map(|it| [it.name, peer, "Ratio"].map(String::from)),
        );
        if is_markdown {
            report.print_row("---", filled("---:"));
        }
        report
    }

    pub fn add(&mut self, name: &str, comparison: Result<Comparison>) {
        let mut cells = filled("-");
        match comparison {
            Ok(Comparison { vivace, peer, ignores_repeat_count }) => {
                for (index, Metric { figure, show, .. }) in self.metrics.iter().enumerate() {
                    cells[index][0] = show(figure(&vivace));
                    if let Ok(peer) = &peer {
                        let ratio = ratio(figure(peer), figure(&vivace));
                        cells[index][1] = show(figure(peer));
                        cells[index][2] = show_ratio(ratio);
                        self.ratios[index].push(ratio);
                    }
                }
                match peer {
                    Ok(_) => self.compared.push(name.into()),
                    Err(error) => {
                        self.note(name, &format!("left out, as the peer fails: {error:#}"))
                    }
                }
                if ignores_repeat_count {
                    self.note(name, "its time does not grow with the repeat count");
                }
            }
            Err(error) => {
                cells[0][0] = "FAILED".into();
                self.note(name, &format!("FAILED: {error:#}"));
                self.has_failure = true;
            }
        }
        self.print_row(name, cells);
    }

    pub fn run_ratios(&self) -> Vec<(String, f64)> {
        self.compared.iter().cloned().zip(self.ratios[0].iter().copied()).collect()
    }

    pub fn finish(self) -> ExitCode {
        let count = self.ratios[0].len();
        if count > 0 {
            self.print_summary("Median", median);
            self.print_summary("Geometric mean", geometric_mean);
            println!(
                "\nPrograms compared: {count}. A ratio is the peer's figure over Vivace's, and"
            );
            println!(
                "counts as at most {GREATEST_RATIO}×. Chez's and SBCL's times exclude start-up."
            );
        }
        if !self.notes.is_empty() {
            println!("\n{}", self.notes.join("\n"));
        }
        if self.has_failure { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn note(&mut self, name: &str, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.notes.push(format!("- {name}: {text:.NOTE_WIDTH$}"));
    }

    fn print_summary(&self, title: &str, summarize: fn(&[f64]) -> f64) {
        let cells =
            |ratios: &Vec<f64>| [String::new(), String::new(), show_ratio(summarize(ratios))];
        self.print_row(title, self.ratios.each_ref().map(cells));
    }

    fn print_row(&self, title: &str, cells: [[String; 3]; METRIC_COUNT]) {
        let cells = cells.as_flattened();
        if self.is_markdown {
            println!("| {title} | {} |", cells.join(" | "));
        } else {
            let cells: String = cells.iter().map(|cell| format!("{cell:>10}")).collect();
            println!("{title:<18}{cells}");
        }
    }
}

fn filled(text: &str) -> [[String; 3]; METRIC_COUNT] {
    [[text; 3]; METRIC_COUNT].map(|cells| cells.map(String::from))
}

/// Figures too small to measure must not make a ratio zero or undefined.
fn ratio(peer: f64, vivace: f64) -> f64 {
    const RESOLUTION: f64 = 0.001;
    (peer.max(RESOLUTION) / vivace.max(RESOLUTION)).min(GREATEST_RATIO)
}

fn show_ratio(ratio: f64) -> String {
    format!("{ratio:.2}×")
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lead_is_capped() {
        assert_eq!(ratio(50.0, 1.0), 10.0);
        assert_eq!(ratio(1.0, 50.0), 0.02);
    }

    #[test]
    fn summaries() {
        assert_eq!(median(&[9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(&[9.0, 1.0, 2.0, 4.0]), 3.0);
        assert!((geometric_mean(&[0.5, 8.0]) - 2.0).abs() < 1e-12);
    }
}
