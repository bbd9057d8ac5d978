//! The answers that one thread keeps, and the room that it works in.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mab_model::Side;
use mab_rules::{Instance, Key};
use rustc_hash::FxHashMap;

use super::chart::Chart;
use super::matching::Matching;

/// By regime, side and frozen pawns.
type SharpCharts<S> = FxHashMap<(u8, Side, S), Rc<Chart<S>>>;

/// What each thread needs of its own.
pub struct Scratch<'a, I: Instance> {
    pub(super) matching: Matching,
    pub(super) outlooks: FxHashMap<Key, I::Set>,
    /// For one side's units and the graves that they must fill, where the verdicts begin.
    pub(super) menus: FxHashMap<(Key, I::Set), usize>,
    /// For each unit, the steps that have been looked into, and those of them that are good.
    pub(super) verdicts: Vec<[I::Set; 2]>,
    pub(super) charts: SharpCharts<I::Set>,
    /// The most bytes for each of the outlooks, the menus and the charts.
    pub(super) room: usize,
    stops: [&'a AtomicBool; 2],
    /// The number of its thread.
    pub order: usize,
}

impl<'a, I: Instance> Scratch<'a, I> {
    /// It takes about `memory` bytes at most. Once either of `stops` is raised, long questions get
    /// the safe answer at once.
    pub fn new(memory: usize, stops: [&'a AtomicBool; 2]) -> Self {
        Self {
            room: memory / 3,
            matching: Matching::default(),
            outlooks: FxHashMap::default(),
            menus: FxHashMap::default(),
            verdicts: Vec::new(),
            charts: FxHashMap::default(),
            stops,
            order: 0,
        }
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stops.iter().any(|stop| stop.load(Relaxed))
    }
}

/// The most bytes that `count` entries take in a collection that grows by doubling.
pub(super) fn footprint<T>(count: usize) -> usize {
    4 * count * size_of::<T>()
}
