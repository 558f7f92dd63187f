//! The `vivace` command. This is the only crate that touches files, terminals and other programs.

mod cache;
mod cli;
mod commands;
mod compilation;
mod depfile;
mod explain;
mod inputs;
mod listing;
mod messages;
mod output;
mod profile;
mod reports;
mod stalin;
mod table;
mod toolchain;

use cli::Cli;
use messages::Reporter;
use signal_hook::consts::SIGXFSZ;
use std::backtrace::Backtrace;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;

/// It also replaces `malloc` for LLVM, which otherwise spends a tenth of its time there.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Passes recurse over the program's own nesting. Only the pages that they reach take memory.
const STACK_BYTES: usize = 1 << 30;

fn main() -> ExitCode {
    let command = Cli::of_process().command;
    let reporter = Reporter::new(command.message_format());
    reporter.report_panics(Backtrace::capture);

    // Passing a limit on file size is then a failed write, which gets reported and cleaned up.
    signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false))).ok();

    let work = move || commands::execute(&command, reporter);
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(|thread| thread.join()) {
        Ok(Ok(Ok(()))) => return ExitCode::SUCCESS,
        Ok(Ok(Err(error))) => reporter.error(&error),
        Ok(Err(_reported_panic)) => {}
        Err(error) => reporter.error(&anyhow::anyhow!("cannot reserve a stack: {error}")),
    }
    ExitCode::FAILURE
}
