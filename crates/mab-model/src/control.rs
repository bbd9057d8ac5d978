use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// What another thread may know of a long job, and do to it.
#[derive(Debug, Default)]
pub struct Control {
    stop: AtomicBool,
    done: AtomicU64,
}

impl Control {
    /// Asks the job to stop.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The flag behind [`stop`](Self::stop).
    pub fn flag(&self) -> &AtomicBool {
        &self.stop
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }

    /// Sets what [`done`](Self::done) returns.
    pub fn set_done(&self, share: f64) {
        self.done.store(share.to_bits(), Relaxed);
    }
}

/// The share of the whole job that one part of it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// What is done when it begins.
    pub start: f64,
    width: f64,
}

impl Share {
    /// All of it.
    pub const WHOLE: Self = Self { start: 0.0, width: 1.0 };

    /// One of `count` equal parts.
    #[must_use]
    pub fn part(self, index: usize, count: usize) -> Self {
        self.between(index as f64 / count as f64, (index + 1) as f64 / count as f64)
    }

    /// The part from one fraction to another.
    #[must_use]
    pub fn between(self, from: f64, to: f64) -> Self {
        Self { start: self.start + self.width * from, width: self.width * (to - from) }
    }
}
