//! When to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::HashTable;
use crate::Question;

/// What all threads of one search have in common.
pub(crate) struct Shared<'a> {
    pub(super) question: Question<'a>,
    pub(super) hash: &'a HashTable,
    pub(super) started: Instant,
    /// The time to aim at, if there is a clock to manage.
    pub(super) aim: Option<Duration>,
    most: Duration,
    nodes_per_thread: u64,
    nodes: AtomicU64,
    is_finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(question: Question<'a>, hash: &'a HashTable, started: Instant, threads: usize) -> Self {
        let limits = question.limits;
        let (aim, most) = limits.clock.map(|clock| clock.shares()).unzip();
        let nodes = limits.nodes.into_iter().chain(limits.level.handicap().map(|(nodes, _)| nodes)).min();
        Self {
            question,
            hash,
            started,
            aim,
            most: most.into_iter().chain(limits.time).min().unwrap_or(Duration::MAX),
            nodes_per_thread: nodes.map_or(u64::MAX, |nodes| nodes / threads as u64),
            nodes: AtomicU64::new(0),
            is_finished: AtomicBool::new(false),
        }
    }

    /// Calls the other threads back.
    pub fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// One thread's count of nodes, and its looks at the clock.
#[derive(Default)]
pub(super) struct Pace {
    pub nodes: u64,
    pub is_stopped: bool,
    /// Until there is a move to play, the limit on nodes does not count.
    pub has_answer: bool,
    counted: u64,
    next_look: u64,
    last_look: Duration,
}

impl Pace {
    /// A node takes from a tenth of a microsecond to many milliseconds, by the rules, so the
    /// nodes between two looks follow the speed.
    const BETWEEN_LOOKS: Duration = Duration::from_micros(250);

    /// Counts a node, and tells whether to stop.
    #[inline]
    pub fn step(&mut self, shared: &Shared) -> bool {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            self.look(shared);
        }
        self.is_stopped |= self.has_answer && self.nodes >= shared.nodes_per_thread;
        self.is_stopped
    }

    #[cold]
    fn look(&mut self, shared: &Shared) {
        let (now, stride) = (shared.started.elapsed(), self.nodes - self.counted);
        let is_quick = now - self.last_look < Self::BETWEEN_LOOKS;
        self.next_look = self.nodes + if is_quick { 2 * stride } else { stride / 2 }.clamp(1, 1024);
        self.last_look = now;
        self.publish(shared);
        self.is_stopped |=
            now >= shared.most || shared.is_finished.load(Relaxed) || shared.question.control.is_stopped();
    }

    /// Adds this thread's latest nodes to the total.
    pub fn publish(&mut self, shared: &Shared) {
        shared.nodes.fetch_add(self.nodes - self.counted, Relaxed);
        self.counted = self.nodes;
    }
}
