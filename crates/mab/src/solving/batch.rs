//! Many problems, solved side by side and printed in their order.
//!
//! One thread reads, and a worker on each core takes the next problem. A worker that
//! finds none left gives up its core, which then helps with the problems that are still open.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;

use mab_engine::Cores;
use mab_model::Variant;
use mab_notation::popeye::Problem;

use super::journal::Journal;
use super::{Job, Limits, Means, each_problem};
use crate::failure::{Failure, Status};
use crate::lock::lock;
use crate::output::Output;
use crate::queue::Queue;
use crate::source::Source;
use crate::watch::{self, Watch};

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

impl<'a> Batch<'a> {
    pub fn solve(self) -> Status {
        let is_shard = self.journal.is_some_and(Journal::is_shard);
        if !self.output.is_json && !is_shard {
            self.output.line(concat!("Mab ", env!("CARGO_PKG_VERSION")));
        }
        let threads = watch::thread_count(self.threads);
        let tally = &Mutex::new(Tally { status: Status::Done, is_marked: false, not_begun: 0 });
        let (to_workers, orders) = mpsc::sync_channel(threads);
        let queue = &Arc::new(Queue::new(self.output, is_shard));
        thread::scope(|scope| {
            scope.spawn(move || self.hire(orders, threads, queue, tally));
            // The workers listen until this closure is dropped.
            self.read(move |order| drop(to_workers.send(order)));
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
    fn hire(self, orders: Receiver<Order>, threads: usize, queue: &Arc<Queue>, tally: &Mutex<Tally>) {
        let first: Vec<_> = orders.iter().take(threads).collect();
        let (jobs, orders) = (first.len(), Mutex::new(first.into_iter().chain(orders).enumerate()));
        let means =
            Means { limits: self.limits, cores: Cores::new(threads, jobs), jobs, journal: self.journal };
        let next = || {
            lock(&orders).find(|(turn, order)| {
                let is_to_begin = self.is_to_begin(order, &mut lock(tally));
                if !is_to_begin {
                    queue.end(*turn);
                }
                is_to_begin
            })
        };
        let work = || {
            while let Some((turn, order)) = next() {
                let output =
                    self.output.relayed(queue, turn, if self.journal.is_some() { LONGEST_COPY } else { 0 });
                let status = self.fill(order, &means, output);
                queue.end(turn);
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

    fn fill(self, order: Order, means: &Means, output: Output) -> Status {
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
}
