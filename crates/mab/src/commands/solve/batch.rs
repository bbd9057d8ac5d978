//! Many problems, solved side by side and printed in their order.
//!
//! One thread reads, one prints, and a worker on each core takes the next problem. A worker that
//! finds none left gives up its core, which then helps with the problems that are still open.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use mab_engine::Cores;
use mab_model::Variant;
use mab_notation::popeye::Problem;

use super::journal::Journal;
use super::{Job, Limits, Means, each_problem};
use crate::failure::{Failure, Status};
use crate::output::{Output, Saying};
use crate::source::Source;
use crate::watch::{self, Watch};

/// The most problems that may be begun while the first is still open.
const LOOKAHEAD: usize = 1 << 14;
/// The most sayings of a problem that may wait for their turn. Its search then waits too.
const BACKLOG: usize = 64;
/// A checkpoint keeps the output of a finished problem, if it is no longer than this.
const LONGEST_COPY: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub sources: &'a [Result<Source, Failure>],
    pub limits: &'a Limits,
    pub threads: Option<NonZeroUsize>,
    pub journal: Option<&'a Journal>,
    pub watch: &'a Watch<'a>,
    pub output: &'a Output,
}

enum Order<'a> {
    Problem { number: usize, source: &'a Source, read: Box<Result<(Problem, Variant), Failure>> },
    Unreadable(&'a Failure),
}

struct Tally {
    status: Status,
    /// Whether the output is, or will be, marked as partial.
    is_marked: bool,
    not_begun: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Batch<'a> {
    pub fn solve(self) -> Status {
        let is_shard = self.journal.is_some_and(Journal::is_shard);
        if !self.output.is_json && !is_shard {
            self.output.line(concat!("Mab ", env!("CARGO_PKG_VERSION")));
        }
        let threads = watch::thread_count(self.threads);
        let tally = &Mutex::new(Tally { status: Status::Done, is_marked: false, not_begun: 0 });
        let (to_workers, orders) = mpsc::sync_channel(threads);
        let (to_printer, turns) = mpsc::sync_channel(LOOKAHEAD);
        thread::scope(|scope| {
            scope.spawn(move || self.print(turns, is_shard));
            scope.spawn(move || self.hire(orders, threads, tally));
            self.read(move |order| {
                let (sender, turn) = mpsc::sync_channel(BACKLOG);
                // Both listen until this closure is dropped.
                let _ = to_printer.send(turn);
                let _ = to_workers.send((order, sender));
            });
        });
        let Tally { status, not_begun, .. } = *lock(tally);
        if status == Status::CutShort {
            let remark =
                if not_begun > 0 { format!("; problems not begun: {not_begun}") } else { String::new() };
            self.watch.cut_short(&remark);
        }
        status
    }

    fn read(self, mut give: impl FnMut(Order<'a>)) {
        let mut number = 0;
        for source in self.sources {
            match source {
                Err(failure) => give(Order::Unreadable(failure)),
                Ok(source) => each_problem(source, |read| {
                    number += 1;
                    give(Order::Problem { number, source, read: read.into() });
                }),
            }
        }
    }

    /// Starts a worker for each core, or for each problem if they are fewer.
    fn hire(self, orders: Receiver<(Order, SyncSender<Saying>)>, threads: usize, tally: &Mutex<Tally>) {
        let first: Vec<_> = orders.iter().take(threads).collect();
        let (jobs, orders) = (first.len(), Mutex::new(first.into_iter().chain(orders)));
        let means =
            Means { limits: self.limits, cores: Cores::new(threads, jobs), jobs, journal: self.journal };
        let next = || lock(&orders).find(|(order, _)| self.is_to_begin(order, &mut lock(tally)));
        let work = || {
            while let Some((order, sender)) = next() {
                let status = self.fill(order, &means, sender);
                let tally = &mut *lock(tally);
                tally.status = tally.status.max(status);
                tally.is_marked |= status == Status::CutShort;
            }
            means.cores.release();
        };
        thread::scope(|scope| {
            (1..jobs).for_each(|_| drop(scope.spawn(work)));
            work();
        });
    }

    /// One problem is begun even too late, so that a closing line marks the output as partial.
    fn is_to_begin(self, order: &Order, tally: &mut Tally) -> bool {
        let Order::Problem { number, read, .. } = order else { return true };
        if tally.is_marked {
            tally.not_begun += 1;
            return false;
        }
        let is_finished = self.journal.is_some_and(|journal| journal.finished(*number).is_some());
        tally.is_marked = read.is_ok() && !is_finished && self.watch.stop_reason().is_some();
        true
    }

    fn fill(self, order: Order, means: &Means, sender: SyncSender<Saying>) -> Status {
        let output = self.output.relayed(sender, if self.journal.is_some() { LONGEST_COPY } else { 0 });
        let (number, source, read) = match order {
            Order::Unreadable(failure) => return output.refuse(failure),
            Order::Problem { number, source, read } => (number, source, *read),
        };
        if let Some((sayings, status)) = self.journal.and_then(|journal| journal.finished(number)) {
            sayings.into_iter().for_each(|saying| output.say(saying));
            output.flush();
            return status;
        }
        let solved = read.and_then(|(problem, shown)| {
            let watch = &self.watch.over(&output);
            Job { problem: &problem, number, source, means, watch, output: &output }.print(&shown)
        });
        let status = solved.unwrap_or_else(|failure| output.refuse_one("problem", number, &failure));
        if let Some((copy, journal)) = output.into_copy().zip(self.journal) {
            journal.finish(number, copy, status);
        }
        status
    }

    fn print(self, turns: Receiver<Receiver<Saying>>, is_shard: bool) {
        while let Some(turn) = self.wait(&turns) {
            while let Some(saying) = self.wait(&turn) {
                if !(is_shard && matches!(saying, Saying::Results(_))) {
                    self.output.say(saying);
                }
            }
        }
    }

    /// Results are written out whenever no more are at hand.
    fn wait<T>(self, receiver: &Receiver<T>) -> Option<T> {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => self.output.flush(),
            taken => return taken.ok(),
        }
        receiver.recv().ok()
    }
}
