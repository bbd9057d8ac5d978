//! The hash table that all threads share, without locks.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mab_model::Fault;
use mab_rules::Move;

use crate::score::is_decided;

/// What a value says about the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: only the evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

/// A short hash of a move, by which it is found again among those of its position. Never zero.
pub(super) fn tag(made: Move) -> u16 {
    (rustc_hash::FxBuildHasher.hash_one(made) as u16).max(1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The [`tag`] of the best move, or zero.
    pub best: u16,
    pub value: i32,
    pub evaluation: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the value proves on which side of `threshold` the truth lies.
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound == Bound::Exact
            || self.bound == if self.value >= threshold { Bound::Lower } else { Bound::Upper }
    }

    /// Wins are stored by their distance from the position, and searched by that from the root.
    fn shifted(self, plies: i32) -> Self {
        Self {
            value: self.value + if is_decided(self.value) { self.value.signum() * plies } else { 0 },
            ..self
        }
    }

    fn pack(self, age: u8) -> u64 {
        let flags = self.bound as u64 | u64::from(self.was_principal) << 2 | u64::from(age) << 3;
        u64::from(self.best)
            | u64::from(self.value as u16) << 16
            | u64::from(self.evaluation as u16) << 32
            | u64::from(self.depth as u8) << 48
            | flags << 56
    }

    fn unpack(data: u64) -> Self {
        Self {
            best: data as u16,
            value: i32::from((data >> 16) as i16),
            evaluation: i32::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as u8),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 56 & 3) as usize],
            was_principal: data >> 58 & 1 != 0,
        }
    }
}

const AGES: u8 = 32;

/// Each slot is the data, and the key xor the data, so that a torn write matches no key.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(crate) struct HashTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl HashTable {
    pub fn new(bytes: usize) -> Result<Self, Fault> {
        let (mut buckets, length) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(length).map_err(|_| {
            Fault::invalid(format!("there is no room for a hash table of {} MiB", bytes >> 20))
                .help("ask for less memory")
        })?;
        buckets.resize_with(length, Bucket::default);
        Ok(Self { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks all entries as from an earlier search, which are the first to be replaced.
    pub fn age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn slots(&self, key: u64) -> impl Iterator<Item = (&[AtomicU64; 2], u64, bool)> {
        let bucket = &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize];
        bucket.0.iter().map(move |slot| {
            let data = slot[0].load(Relaxed);
            (slot, data, slot[1].load(Relaxed) ^ data == key)
        })
    }

    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        self.slots(key).find(|slot| slot.2).map(|(_, data, _)| Entry::unpack(data).shifted(-(ply as i32)))
    }

    pub(super) fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        let staleness = |data: u64| i32::from((self.age + AGES - (data >> 59) as u8) % AGES);
        let merit = |data: u64| i32::from((data >> 48) as u8) - 4 * staleness(data) - i32::from(data == 0);
        let victim =
            self.slots(key).min_by_key(|&(_, data, is_same)| if is_same { i32::MIN } else { merit(data) });
        let Some((slot, data, is_same)) = victim else { return };
        if is_same {
            let old = Entry::unpack(data);
            if entry.bound != Bound::Exact && entry.depth + 4 <= old.depth && staleness(data) == 0 {
                return;
            }
            if entry.best == 0 {
                entry.best = old.best;
            }
        }
        let data = entry.shifted(ply as i32).pack(self.age);
        slot[0].store(data, Relaxed);
        slot[1].store(data ^ key, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::MATE;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = HashTable::new(0).unwrap();
        let entry = Entry {
            best: 7,
            value: 9 - MATE,
            evaluation: -35,
            depth: 4,
            bound: Bound::Upper,
            was_principal: true,
        };
        table.put(77, 5, entry);
        assert_eq!(table.get(77, 3), Some(Entry { value: 7 - MATE, ..entry }));
        assert_eq!(table.get(78, 3), None);
    }
}
