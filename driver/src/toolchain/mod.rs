//! The system's C tools, which compile the runtime and link executables.

pub mod cpu;
pub mod link;
pub mod missing;
pub mod runtime;
mod scratch;
pub mod undefined;

pub use scratch::Scratch;

use crate::cli::LinkOptions;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::process::Command;
use vivace_middle::{Target, Tools};

const CLANG: &str = "clang-22";

/// For the runtime and for the user's C files. Fused multiply-add would change float results, and
/// backtraces need the unwind tables.
const C_FLAGS: [&str; 6] = [
    "-O2",
    "-ffp-contract=off",
    "-ffunction-sections",
    "-fdata-sections",
    "-fno-pie",
    "-fasynchronous-unwind-tables",
];

/// Traps need no library, so they work on every target. A debugger shows the reason for one.
const SANITIZER_FLAGS: [&str; 3] = ["-fsanitize=undefined", "-fsanitize-trap=undefined", "-g"];

/// 32-bit C libraries need asking for these.
const WIDE_OFFSETS_AND_TIMES: [&str; 2] = ["-D_FILE_OFFSET_BITS=64", "-D_TIME_BITS=64"];

/// The tools as set up for one target.
#[derive(Hash)]
pub struct Toolchain {
    target: &'static Target,
    /// For compiling and linking alike.
    flags: Vec<OsString>,
    has_sysroot: bool,
}

impl Toolchain {
    pub fn new(target: &'static Target, options: &LinkOptions) -> Result<Self> {
        let sysroot = options.sysroot.as_deref();
        let mut flags: Vec<OsString> = C_FLAGS.map(Into::into).into();
        if options.sanitize {
            flags.extend(SANITIZER_FLAGS.map(Into::into));
        }
        if let Some(tools) = &target.tools {
            flags.push(format!("--target={}", target.triple).into());
            flags.push(format!("--ld-path={}", tools.linker()).into());
            flags.extend(tools.c_flags.iter().chain(&WIDE_OFFSETS_AND_TIMES).map(Into::into));
            if sysroot.is_none() {
                flags.extend(debian_search_paths(tools).map(Into::into));
            }
        }
        if let Some(sysroot) = sysroot {
            ensure!(sysroot.is_dir(), "the sysroot {} is not a folder", sysroot.display());
            flags.extend(["--sysroot".into(), std::path::absolute(sysroot)?.into()]);
        }
        Ok(Self { target, flags, has_sysroot: sysroot.is_some() })
    }

    fn clang(&self) -> Command {
        let mut clang = Command::new(CLANG);
        clang.args(&self.flags).arg("-Qunused-arguments");
        clang
    }

    /// Runs a tool. What it prints is shown only if it fails, and a missing package comes first.
    fn run(&self, command: &mut Command) -> Result<()> {
        run(command).map(drop).map_err(|error| match missing::to_link(self.target) {
            remedies if remedies.is_empty() || self.has_sysroot => error,
            remedies => error.context(missing::advice(&remedies)),
        })
    }
}

fn debian_search_paths(tools: &Tools) -> [String; 8] {
    let (libc, libgcc) = (tools.libc.folder, tools.libgcc.folder);
    [
        format!("-isystem/usr/{}/include", tools.prefix),
        // Debian's folder for GMP can hold the headers of another version of libc.
        format!("-idirafter{}", tools.gmp.folder("include")),
        format!("-B{libc}"),
        format!("-B{libgcc}"),
        format!("-L{libc}"),
        format!("-L{libgcc}"),
        format!("-L{}", tools.gmp.folder("lib")),
        format!("-Wl,-rpath-link,{libc}"),
    ]
}

/// Gives what the tool wrote to standard error.
fn run(command: &mut Command) -> Result<String> {
    let tool = command.get_program().to_string_lossy().into_owned();
    // The linker's messages are searched for the symbols that it misses.
    command.env("LC_ALL", "C");
    let output = command.output().with_context(|| format!("cannot run {tool}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{tool} said:\n{}", messages.trim_end());
    Ok(messages.into_owned())
}
