//! What a program is timed beside: another compiler, or a twin that does the same work.

use crate::Options;
use crate::build::{self, Built};
use crate::program::Program;
use crate::stalin;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Peer {
    /// The same program under Chez Scheme 10
    Chez,
    /// The same program under Stalin, where FOLDER is that of its own benchmarks
    Stalin,
    /// twins/NAME.c under `clang-22 -O2`
    C,
    /// twins/NAME.lisp under SBCL, which calls its function `main`
    Sbcl,
    /// twins/NAME.scm under Vivace
    Scheme,
    /// The same executable with VIVACE_THREADS=1
    OneThread,
}

impl Peer {
    pub fn title(self) -> &'static str {
        match self {
            Self::Chez => "Chez",
            Self::Stalin => "Stalin",
            Self::C => "C",
            Self::Sbcl => "SBCL",
            Self::Scheme => "Twin",
            Self::OneThread => "1 thread",
        }
    }

    /// That of the programs.
    pub fn extension(self) -> &'static str {
        if self == Self::Stalin { "sc" } else { "scm" }
    }

    /// The file that the peer builds in place of the program.
    pub fn source(self, program: &Program) -> PathBuf {
        let extension = match self {
            Self::Chez | Self::Stalin | Self::OneThread => return program.source.clone(),
            Self::C => "c",
            Self::Sbcl => "lisp",
            Self::Scheme => "scm",
        };
        program.source.with_file_name("twins").join(format!("{}.{extension}", program.name))
    }

    pub fn build(self, source: &Path, executable: PathBuf, options: &Options) -> Result<Built> {
        ensure!(source.is_file(), "there is no {}", source.display());
        match self {
            Self::Chez => build::with_chez(source, options),
            Self::Stalin => stalin::with_stalin(source, options),
            Self::C => build::with_clang(source, executable, options),
            Self::Sbcl => build::with_sbcl(source, executable, options),
            Self::Scheme => build::with_vivace(source, executable, options),
            Self::OneThread => {
                let built = build::with_vivace(source, executable, options)?;
                Ok(Built { environment: &[("VIVACE_THREADS", "1")], ..built })
            }
        }
    }

    /// Builds a program that does nothing, if the peer takes long enough to start to matter.
    pub fn build_trivial(self, folder: &Path, options: &Options) -> Result<Option<Built>> {
        let (name, text) = match self {
            Self::Chez => ("trivial.scm", build::TRIVIAL_SCHEME),
            Self::Sbcl => ("trivial.lisp", "(defun main ())\n"),
            Self::Stalin | Self::C | Self::Scheme | Self::OneThread => return Ok(None),
        };
        let source = folder.join(name);
        fs::write(&source, text)?;
        self.build(&source, source.with_extension("peer"), options).map(Some)
    }
}
