//! Cores that have nothing to do, and the searches that borrow them.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Builder};
use std::time::Duration;

/// Room for the deepest search: 999 moves on the largest board. Only what is used is mapped.
pub const STACK_BYTES: usize = 128 << 20;
/// A shorter job is not worth a helper's start.
const PATIENCE: Duration = Duration::from_millis(1);
/// How often a job looks for cores that have become idle.
const ROUND: Duration = Duration::from_millis(20);

/// The cores of a run. Each of its jobs has one, and borrows those that are idle.
pub struct Cores {
    count: usize,
    idle: AtomicUsize,
}

impl Cores {
    /// `count` cores, of which so many are `busy` with jobs.
    pub const fn new(count: usize, busy: usize) -> Self {
        Self { count, idle: AtomicUsize::new(count.saturating_sub(busy)) }
    }

    /// The most threads that can work on one job.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Says that a busy core has no more to do.
    pub fn release(&self) {
        self.idle.fetch_add(1, Relaxed);
    }

    fn borrow(&self) -> bool {
        self.idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_ok()
    }

    /// Runs `lead` here, and `help` on each core that is idle meanwhile. A helper gets its number,
    /// from 1, and a flag that is raised when `lead` has ended. This waits for them all.
    pub fn share(&self, help: &(dyn Fn(usize, &AtomicBool) + Sync), lead: &mut dyn FnMut()) {
        if self.count <= 1 {
            return lead();
        }
        let ended = &AtomicBool::new(false);
        thread::scope(|scope| {
            let recruit = move || {
                let mut number = 1;
                thread::park_timeout(PATIENCE);
                while number < self.count && !ended.load(Relaxed) {
                    if !self.borrow() {
                        thread::park_timeout(ROUND);
                        continue;
                    }
                    let work = move || {
                        help(number, ended);
                        self.release();
                    };
                    // A helper that cannot start costs only time.
                    if Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_err() {
                        return self.release();
                    }
                    number += 1;
                }
            };
            let recruiter = Builder::new().spawn_scoped(scope, recruit).ok();
            let _on_any_exit =
                Dismissal { ended, recruiter: recruiter.as_ref().map(|handle| handle.thread()) };
            lead();
        });
    }
}

struct Dismissal<'a> {
    ended: &'a AtomicBool,
    recruiter: Option<&'a thread::Thread>,
}

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.ended.store(true, Relaxed);
        self.recruiter.inspect(|recruiter| recruiter.unpark());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_that_falls_idle_joins_a_running_job_and_is_given_back() {
        let (cores, joined) = (Cores::new(3, 2), AtomicUsize::new(0));
        let help = |_, ended: &AtomicBool| {
            joined.fetch_add(1, Relaxed);
            while !ended.load(Relaxed) {
                thread::yield_now();
            }
        };
        let await_helpers = |count| {
            while joined.load(Relaxed) < count {
                thread::yield_now();
            }
        };
        cores.share(&help, &mut || {
            await_helpers(1);
            cores.release();
            await_helpers(2);
        });
        assert_eq!((joined.into_inner(), cores.idle.into_inner()), (2, 2));
    }
}
