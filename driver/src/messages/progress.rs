//! A progress bar, drawn only on a terminal and only once a build has taken a while.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    stop: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl Progress {
    pub fn start(stage_count: u64) -> Self {
        let style = ProgressStyle::with_template("[{bar:25}] {elapsed:>3} {msg}")
            .expect("a valid template")
            .progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(stage_count), ProgressDrawTarget::hidden())
            .with_style(style);
        let (stop, stopped) = mpsc::channel();
        let painted = bar.clone();
        let painter = thread::spawn(move || {
            let still_running_after =
                |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if still_running_after(DELAY) {
                painted.set_draw_target(ProgressDrawTarget::stderr());
                while still_running_after(TICK) {
                    painted.tick();
                }
            }
        });
        Self { bar, stop, painter: Some(painter) }
    }

    pub fn stage<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        self.bar.set_message(name);
        let result = work();
        self.bar.inc(1);
        result
    }

    /// Hides the bar while something else is written.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        self.painter.take().map(JoinHandle::join);
        self.bar.finish_and_clear();
    }
}
