//! `vivace targets`: lists the targets, and what each one lacks on this machine.

use crate::output;
use crate::toolchain::missing;
use anyhow::Result;
use vivace_middle::Target;

pub fn execute() -> Result<()> {
    let lines = Target::ALL
        .map(|target| format!("{:<12} {:<30} {}\n", target.name, target.triple, readiness(target)));
    output::print(lines.concat().as_bytes())
}

fn readiness(target: &Target) -> String {
    let (to_link, to_run) = (missing::to_link(target), missing::to_run(target));
    match (to_link.is_empty(), to_run.is_empty(), &target.tools) {
        (true, _, None) => "links and runs".into(),
        (true, true, Some(tools)) => format!("links, and runs under {}", tools.emulator),
        (true, false, _) => format!("links; to run, {}", missing::advice(&to_run)),
        (false, ..) => format!("cannot link: {}", missing::advice(&[to_link, to_run].concat())),
    }
}
