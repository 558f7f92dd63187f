//! A temporary folder of files, and commands run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;
use vivace_test_suite::process::{self, Finished};

pub const VIVACE: &str = env!("CARGO_BIN_EXE_vivace");
pub const HELLO: &str = include_str!("../../../examples/hello.scm");
pub const GREETING: &str = "Hello, world!\n";

pub struct Project {
    folder: TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap() };
        for (name, contents) in files {
            project.write(name, contents);
        }
        project
    }

    pub fn hello() -> Self {
        Self::new(&[("hello.scm", HELLO)])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A shell command in this folder, for which `vivace` is the compiler under test.
    pub fn shell(&self, script: &str) -> Finished {
        let compiler_folder = Path::new(VIVACE).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.folder);
        shell.env("PATH", format!("{compiler_folder}:{}", std::env::var("PATH").unwrap()));
        shell.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("NO_COLOR", "1");
        process::run(&mut shell, "", Duration::from_secs(300)).unwrap()
    }

    /// The output of a command that must succeed silently.
    #[track_caller]
    pub fn output(&self, script: &str) -> String {
        let finished = self.shell(script);
        assert_eq!((finished.status.code(), finished.stderr.as_str()), (Some(0), ""), "{script}");
        finished.stdout
    }

    /// The error output of a command that must end with `status`.
    #[track_caller]
    pub fn messages(&self, script: &str, status: i32) -> String {
        let finished = self.shell(script);
        assert_eq!(finished.status.code(), Some(status), "{script}\n{}", finished.stderr);
        finished.stderr
    }
}
