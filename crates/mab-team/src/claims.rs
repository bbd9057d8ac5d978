//! The moves that threads are busy with, so that the others can leave them for last. This is
//! Weill's ABDADA, in Kerrigan's simpler form. A claim that is missed or mistaken costs only time.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mab_rules::{Key, Move};
use rustc_hash::FxBuildHasher;

/// Far more than the depth of a search.
const SLOTS_PER_THREAD: usize = 512;

/// The claims of one search.
pub struct Claims(Vec<AtomicU64>);

/// It lapses when dropped.
pub struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    /// Nothing for a single thread.
    pub fn new(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self((0..threads * SLOTS_PER_THREAD).map(|_| AtomicU64::new(0)).collect()))
    }

    /// Claims `made` in the position of `key`. If another thread has, a caller that `may_wait`
    /// gets nothing.
    pub fn claim(&self, key: Key, made: Move, may_wait: bool) -> Option<Claim<'_>> {
        let mark = FxBuildHasher.hash_one((key.check, made));
        let slot = &self.0[mark as usize % self.0.len()];
        match slot.compare_exchange(0, mark, Relaxed, Relaxed) {
            Ok(_) => Some(Claim(Some(slot))),
            Err(other) => (other != mark || !may_wait).then_some(Claim::NONE),
        }
    }
}

impl Claim<'_> {
    /// For a move that needs none.
    pub const NONE: Self = Self(None);
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
