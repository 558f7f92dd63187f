//! The time and memory of each pass, for `--timings`.

use std::fs;
use std::time::{Duration, Instant};

struct Row {
    pass: &'static str,
    time: Duration,
    peak_kibibytes: Option<u64>,
}

pub struct Timings {
    last_end: Instant,
    rows: Vec<Row>,
    /// Whether each pass is announced as it ends.
    pub echoes: bool,
}

impl Timings {
    pub fn start() -> Self {
        Self { last_end: Instant::now(), rows: Vec::new(), echoes: false }
    }

    /// Charges `pass` with all the time since the previous pass ended.
    pub fn end_pass(&mut self, pass: &'static str) {
        self.rows.push(Row { pass, time: self.last_end.elapsed(), peak_kibibytes: peak_memory() });
        if self.echoes {
            let so_far: Duration = self.rows.iter().map(|row| row.time).sum();
            super::print(&format!("{:>8.3} s  finished {pass}\n", so_far.as_secs_f64()));
        }
        self.last_end = Instant::now();
    }

    pub fn print(&self) {
        let time = self.rows.iter().map(|row| row.time).sum();
        let total = Row { pass: "total", time, peak_kibibytes: peak_memory() };
        let mut table = format!("{:<24}{:>12}{:>14}\n", "pass", "time", "peak memory");
        for Row { pass, time, peak_kibibytes } in self.rows.iter().chain([&total]) {
            let milliseconds = time.as_secs_f64() * 1000.0;
            let memory = peak_kibibytes.map_or("?".into(), |size| (size / 1024).to_string());
            table += &format!("{pass:<24}{milliseconds:>9.1} ms{memory:>10} MiB\n");
        }
        super::print(&table);
    }
}

/// The most that this process has had resident so far, in kibibytes.
fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let amount = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    amount.trim_end_matches("kB").trim().parse().ok()
}
