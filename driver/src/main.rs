//! The `vivace` command. This is the only crate that touches files, terminals and other programs.

mod cache;
mod cli;
mod commands;
mod compilation;
mod inputs;
mod output;
mod report;
mod toolchain;

use clap::Parser;
use cli::Cli;
use report::Reporter;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, PanicHookInfo};
use std::process::ExitCode;
use std::thread;

/// Passes recurse over the program's own nesting. Only the pages that they reach take memory.
const STACK_BYTES: usize = 1 << 30;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let reporter = Reporter::new(command.message_format());
    panic::set_hook(Box::new(move |panic| reporter.error(&internal_error(panic))));

    let work = move || commands::execute(&command, reporter);
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(|thread| thread.join()) {
        Ok(Ok(Ok(()))) => return ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => reporter.error(&error),
        Ok(Err(_reported_panic)) => {}
        Err(error) => reporter.error(&anyhow::anyhow!("cannot reserve a stack: {error}")),
    }
    ExitCode::FAILURE
}

fn internal_error(panic: &PanicHookInfo) -> anyhow::Error {
    let cause = panic.payload_as_str().unwrap_or("unknown cause");
    let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
    let mut message = format!("internal compiler error{place}: {cause}\n");
    message += "This is a bug in Vivace. Please report it, with the program that caused it.";
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        message += &format!("\n{backtrace}");
    }
    anyhow::Error::msg(message)
}
