//! Checks the name given to `--cpu`. LLVM's C interface cannot, and its code generator either
//! ignores an unknown name or ends the process.

use super::{CLANG, run};
use anyhow::{Context, Result, ensure};
use std::process::Command;
use vivace_frontend::diagnostic::did_you_mean;
use vivace_middle::Target;

pub fn check(cpu: &str, target: &Target) -> Result<()> {
    if cpu == "native" {
        let name = target.name;
        ensure!(target == Target::HOST, "--cpu native means this machine, which is not {name}");
        return Ok(());
    }
    let mut clang = Command::new(CLANG);
    clang.arg(format!("--target={}", target.triple)).arg("--print-supported-cpus");
    let listing = run(&mut clang).context("cannot check the name given to --cpu")?;
    let known: Vec<_> = listing.lines().filter_map(|line| line.strip_prefix('\t')).collect();
    ensure!(
        known.contains(&cpu),
        "{} has no CPU named `{cpu}`: {}",
        target.name,
        did_you_mean(cpu, known.iter().copied())
            .unwrap_or_else(|| format!("its CPUs are {}", known.join(", ")))
    );
    Ok(())
}
