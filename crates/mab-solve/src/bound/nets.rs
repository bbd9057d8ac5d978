//! Remembers the nets of each placement of the hunter's units, weaving each on first use.

use std::collections::hash_map::Entry;
use std::ops::Range;

use mab_board::SquareSet;
use mab_model::{Finish, Side, Square, Unit};
use mab_rules::{Instance, Key, Position, Rules};
use rustc_hash::FxHashMap;

use super::distances::Distances;
use super::loom::Loom;

const EFFORT_TO_WEAVE: u64 = 16;

/// What is known for one placement of the hunter's units and one number of moves.
struct Hunt<S> {
    moves: u16,
    /// The squares whose nets have been woven, and those of them that have none.
    woven: S,
    hopeless: S,
    /// The place in `Nets::gaps` of each woven square that has nets, in the order of the squares.
    spans: Vec<Range<u32>>,
}

pub struct Nets<'a, I: Instance> {
    rules: &'a Rules<I>,
    hunter: Side,
    loom: Loom<'a, I>,
    index: FxHashMap<Key, usize>,
    hunts: Vec<Hunt<I::Set>>,
    selected: (Option<Key>, usize),
    gaps: Vec<I::Set>,
    /// Roughly the bytes in use, and the most there may be before all is forgotten.
    bytes: usize,
    memory: usize,
    /// The work so far, in the time of a node.
    pub effort: u64,
}

impl<'a, I: Instance> Nets<'a, I> {
    pub fn new(rules: &'a Rules<I>, quarry: Unit, goal: Finish, memory: usize) -> Self {
        let (index, hunts, gaps) = Default::default();
        Self {
            rules,
            hunter: !quarry.side,
            loom: Loom::new(rules, quarry, goal),
            index,
            hunts,
            selected: (None, 0),
            gaps,
            bytes: 0,
            memory,
            effort: 0,
        }
    }

    /// Makes the other methods answer for the hunter's units in `position`, with `moves` left.
    #[inline]
    pub fn select(&mut self, position: &Position<I>, moves: u16) {
        let key = self.rules.side_key(position, self.hunter, moves.into(), [I::Set::EMPTY; 2]);
        if self.selected.0 == Some(key) {
            return;
        }
        if self.bytes + self.loom.bytes() > self.memory {
            self.index.clear();
            self.hunts.clear();
            self.gaps.clear();
            self.loom.clear();
            self.bytes = 0;
        }
        let index = match self.index.entry(key) {
            Entry::Occupied(found) => *found.get(),
            Entry::Vacant(place) => {
                self.hunts.push(Hunt {
                    moves,
                    woven: I::Set::EMPTY,
                    hopeless: I::Set::EMPTY,
                    spans: Vec::new(),
                });
                self.bytes += 2 * size_of::<(Key, usize, Hunt<I::Set>)>();
                *place.insert(self.hunts.len() - 1)
            }
        };
        self.selected = (Some(key), index);
    }

    /// The squares that are already known to have no net.
    #[inline(always)]
    pub fn hopeless(&self) -> I::Set {
        self.hunts[self.selected.1].hopeless
    }

    /// The gaps of each of the best nets round `king`.
    #[inline(always)]
    pub fn gaps(
        &mut self,
        position: &Position<I>,
        distances: &mut Distances<I::Set>,
        king: Square,
    ) -> &[I::Set] {
        self.effort += 1;
        if !self.hunts[self.selected.1].woven.contains(king) {
            self.effort += EFFORT_TO_WEAVE;
            self.weave(position, distances, king);
        }
        let hunt = &self.hunts[self.selected.1];
        if hunt.hopeless.contains(king) {
            return &[];
        }
        let span = &hunt.spans[(hunt.woven - hunt.hopeless).count_below(king)];
        &self.gaps[span.start as usize..span.end as usize]
    }

    #[inline(never)]
    fn weave(&mut self, position: &Position<I>, distances: &mut Distances<I::Set>, king: Square) {
        let (hunt, start) = (&mut self.hunts[self.selected.1], self.gaps.len());
        self.loom.weave(position, distances, king, hunt.moves, &mut self.gaps);
        if self.gaps.len() == start {
            hunt.hopeless.insert(king);
        } else {
            let place = (hunt.woven - hunt.hopeless).count_below(king);
            hunt.spans.insert(place, start as u32..self.gaps.len() as u32);
            self.bytes += 2 * (size_of::<Range<u32>>() + size_of_val(&self.gaps[start..]));
        }
        hunt.woven.insert(king);
    }
}
