//! Runs a process under a time limit, and measures it.

use anyhow::{Context, Result, bail, ensure};
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use vivace_middle::Target;

/// A runaway process finds its pipe closed after this much output.
const OUTPUT_LIMIT: u64 = 64 << 20;

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    pub wall_time: Duration,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}

impl Finished {
    pub fn successful(self) -> Result<Self> {
        ensure!(self.status.success(), "{}\n{}", self.status, self.stderr);
        Ok(self)
    }
}

/// Runs the executable, under an emulator if its target is foreign.
pub fn command_for(executable: &Path, target: &Target) -> Command {
    match &target.tools {
        Some(tools) => tools.emulate(executable, executable.as_os_str(), None),
        None => Command::new(executable),
    }
}

pub fn run(command: &mut Command, stdin: &str, limit: Duration) -> Result<Finished> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let start = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let id = child.id() as libc::pid_t;
    let (Some(mut input), Some(output), Some(errors)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three streams are piped")
    };

    // A process is free to leave its input unread.
    let stdin = stdin.to_owned();
    thread::spawn(move || input.write_all(stdin.as_bytes()).ok());
    let stdout = thread::spawn(move || drain(output));
    let stderr = thread::spawn(move || drain(errors));
    let (finished, finish) = mpsc::channel::<()>();
    let watchdog = thread::spawn(move || {
        finish.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) && child.kill().is_ok()
    });

    let (status, usage) = wait_with_usage(id)?;
    let wall_time = start.elapsed();
    drop(finished);
    if watchdog.join().expect("the watchdog does not panic") {
        bail!("still running after {} seconds", limit.as_secs());
    }
    Ok(Finished {
        status,
        stdout: stdout.join().expect("reading does not panic")?,
        stderr: stderr.join().expect("reading does not panic")?,
        wall_time,
        cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * 1024,
    })
}

fn drain(stream: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    stream.take(OUTPUT_LIMIT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn wait_with_usage(id: libc::pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and `wait4` writes only through the two pointers.
    let (result, usage) = unsafe {
        let mut usage = std::mem::zeroed();
        (libc::wait4(id, &mut status, 0, &mut usage), usage)
    };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), usage))
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_reaches_the_process() {
        let finished = run(&mut Command::new("cat"), "text", Duration::from_secs(60)).unwrap();
        assert_eq!(finished.successful().unwrap().stdout, "text");
    }

    #[test]
    fn a_process_past_its_limit_is_stopped() {
        let error = run(Command::new("sleep").arg("600"), "", Duration::ZERO).err().unwrap();
        assert!(error.to_string().contains("still running"));
    }
}
