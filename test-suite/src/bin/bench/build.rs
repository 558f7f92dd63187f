//! Builds a program with each of the two compilers.

use crate::Options;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use vivace_test_suite::repository;

/// What a build with Chez depends on, apart from the program.
const PEER_SCRIPTS: [&str; 3] = ["chez-build", "chez-build.ss", "chez-r7rs.ss"];

pub struct Built {
    pub executable: PathBuf,
    pub compile_seconds: f64,
}

pub fn with_vivace(source: &Path, executable: PathBuf, options: &Options) -> Result<Built> {
    let compiler = match &options.compiler {
        Some(compiler) => compiler.clone(),
        None => env::current_exe()?.with_file_name("vivace"),
    };
    let mut command = Command::new(compiler);
    command.arg("build").arg(source).args(&options.flags).arg("-o").arg(&executable);
    let compile_seconds = options.run(&mut command, "")?.seconds;
    Ok(Built { executable, compile_seconds })
}

/// Reuses an earlier build of the same text, along with the time that it took.
pub fn with_chez(source: &Path, options: &Options) -> Result<Built> {
    let peers = repository().join("scripts/peers");
    let mut key = blake3::Hasher::new();
    key.update(&fs::read(source)?).update(&[u8::from(options.cpu_time)]);
    for script in PEER_SCRIPTS {
        key.update(&fs::read(peers.join(script))?);
    }
    let folder = repository().join("target/chez").join(&key.finalize().to_hex()[..32]);
    let (executable, record) = (folder.join("program"), folder.join("compile-seconds"));
    if !record.exists() {
        fs::create_dir_all(&folder)?;
        let mut command = Command::new(peers.join("chez-build"));
        let seconds = options.run(command.arg(source).arg(&executable), "")?.seconds;
        fs::write(&record, seconds.to_string())?;
    }
    Ok(Built { executable, compile_seconds: fs::read_to_string(record)?.parse()? })
}
