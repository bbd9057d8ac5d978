//! Keeps watch over a long job: signals, the time limit, the progress line, and timely output.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use mab_engine::Control;
use mab_model::Fault;

use crate::failure::Status;
use crate::output::Output;

const TICK: Duration = Duration::from_millis(25);
/// Shorter jobs need no progress line.
const QUIET: Duration = Duration::from_secs(1);
/// How often a page hears of progress. The write that fails tells that the page has gone.
const PULSE: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

pub struct Watch<'a> {
    output: &'a Output,
    /// Where the results of the whole run go.
    outlet: &'a Output,
    signalled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl<'a> Watch<'a> {
    /// Catches Ctrl-C and SIGTERM from now on. Read stdin first, or they could not end a wait for it.
    pub fn new(output: &'a Output, time: Option<Duration>) -> Self {
        // A signal ends a server with all its jobs.
        let signalled = if output.is_page { Arc::default() } else { crate::signals::interruption() };
        Self {
            output,
            outlet: output,
            signalled,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
        }
    }

    /// The same watch, for a job with an output of its own.
    pub fn over<'b>(&'b self, output: &'b Output) -> Watch<'b> {
        Watch { output, outlet: self.outlet, signalled: Arc::clone(&self.signalled), deadline: self.deadline }
    }

    /// Why the whole run must end, if it must.
    pub fn stop_reason(&self) -> Option<&'static str> {
        if self.signalled.load(Ordering::Relaxed) {
            Some("interrupted")
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Some("out of time")
        } else {
            self.outlet.is_broken().then_some("cannot write")
        }
    }

    /// Says on stderr why the run ended early, and what else `remark` has to add.
    pub fn cut_short(&self, remark: &str) -> Status {
        if let Some(reason) = self.stop_reason().filter(|_| !self.outlet.is_broken()) {
            self.output.message(&format!("incomplete: {reason}{remark}"));
        }
        Status::CutShort
    }

    /// Runs `job`, and stops it when the run must end or its own `deadline` has passed.
    pub fn run<R: Send>(
        &self,
        label: &str,
        deadline: Option<Instant>,
        job: impl FnOnce(&Control) -> R + Send,
    ) -> R {
        let (control, started) = (&Control::default(), Instant::now());
        if self.stop_reason().is_some() {
            control.stop();
        }
        let (finished, wait) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker =
                std::thread::Builder::new().stack_size(crate::STACK_BYTES).spawn_scoped(scope, move || {
                    let _dropped_at_the_end = finished;
                    job(control)
                });
            let worker = worker.unwrap_or_else(|error| {
                self.output
                    .message(&format!("error: cannot start a thread, so the run is incomplete: {error}"));
                std::process::exit(Status::CutShort.code().into())
            });
            let (mut progress, mut pulse) = (None, started);
            while wait.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                if self.stop_reason().is_some() || deadline.is_some_and(|deadline| Instant::now() >= deadline)
                {
                    control.stop();
                }
                if self.output.is_page && pulse.elapsed() > PULSE {
                    pulse = Instant::now();
                    self.output.object(&serde_json::json!({ "type": "progress", "done": control.done() }));
                }
                self.output.flush();
                if started.elapsed() > QUIET && !self.output.is_page {
                    let bar = progress.get_or_insert_with(|| self.progress_bar(label, started));
                    bar.set_position((control.done() * BAR_STEPS as f64) as u64);
                    bar.set_message(estimate(control.done(), started.elapsed()));
                }
            }
            if let Some(bar) = progress {
                bar.finish_and_clear();
                self.output.set_progress(None);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn progress_bar(&self, label: &str, started: Instant) -> ProgressBar {
        let style = ProgressStyle::with_template("{prefix} [{bar:24}] {percent}%, {elapsed} so far{msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_prefix(label.to_string())
            .with_elapsed(started.elapsed());
        self.output.set_progress(Some(bar.clone()));
        bar
    }
}

/// As many threads as were asked for, but no more than there are cores.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    threads.map_or(cores, |threads| threads.get().min(cores))
}

pub fn pool(threads: Option<NonZeroUsize>) -> Result<rayon::ThreadPool, Fault> {
    let threads = thread_count(threads);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(crate::STACK_BYTES).build();
    pool.map_err(|error| {
        Fault::invalid(format!("cannot start {threads} threads: {error}")).help("try --threads 1")
    })
}

fn estimate(done: f64, elapsed: Duration) -> String {
    match Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done) {
        Ok(left) => format!(", about {} left", HumanDuration(left)),
        Err(_) => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_extends_the_pace_so_far() {
        assert_eq!(estimate(0.25, Duration::from_secs(60)), ", about 3 minutes left");
        assert_eq!(estimate(0.0, Duration::from_secs(60)), "");
    }
}
