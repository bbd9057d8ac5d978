//! The hash table. It starts small, since most problems are, and doubles in place up to its cap.
//! Losing an entry costs time, never a solution.

use mab_rules::Key;

/// Two lengths, whose meaning is the caller's. The second also says how much work it saves.
pub type Lengths = [u16; 2];

#[derive(Clone, Copy, Default)]
struct Entry {
    /// 64 bits that have no part in choosing the bucket.
    check: u64,
    /// Kept so that the entry can find its bucket when the table grows.
    index: u32,
    lengths: Lengths,
}

impl Entry {
    fn is_empty(&self) -> bool {
        self.check == 0 && self.index == 0
    }

    #[inline(always)]
    fn is_for(&self, key: Key) -> bool {
        self.check == key.check && self.index == key.index as u32
    }
}

const BUCKET: usize = 4;
const FIRST_BUCKETS: usize = 256;
const CACHE_LINE: usize = 64;

pub struct Table {
    /// Plain entries rather than aligned buckets, so that growing never needs a second copy.
    entries: Vec<Entry>,
    /// The entries to skip to the start of a cache line.
    skip: usize,
    buckets: usize,
    max_buckets: usize,
    used: usize,
}

impl Table {
    /// A table of at most `memory` bytes. With none, it remembers nothing.
    pub fn new(memory: usize) -> Self {
        let fitting = (memory / size_of::<[Entry; BUCKET]>()).min(u32::MAX as usize);
        let max_buckets = fitting.checked_ilog2().map_or(0, |bits| 1 << bits);
        let mut table = Self { entries: Vec::new(), skip: 0, buckets: 0, max_buckets, used: 0 };
        table.resize(FIRST_BUCKETS.min(max_buckets));
        table
    }

    #[inline(always)]
    fn bucket(&self, index: u32) -> std::ops::Range<usize> {
        let start = self.skip + (index as usize & (self.buckets - 1)) * BUCKET;
        start..start + BUCKET
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Lengths> {
        if self.buckets == 0 {
            return None;
        }
        self.entries[self.bucket(key.index as u32)]
            .iter()
            .find(|entry| entry.is_for(key))
            .map(|entry| entry.lengths)
    }

    pub fn set(&mut self, key: Key, lengths: Lengths) {
        if self.buckets == 0 {
            return;
        }
        if self.used > self.buckets * BUCKET / 2 && self.buckets < self.max_buckets {
            self.double();
        }
        let bucket = self.bucket(key.index as u32);
        let worth = |entry: &&mut Entry| (!entry.is_for(key), !entry.is_empty(), entry.lengths[1]);
        if let Some(entry) = self.entries[bucket].iter_mut().min_by_key(worth) {
            self.used += usize::from(entry.is_empty());
            *entry = Entry { check: key.check, index: key.index as u32, lengths };
        }
    }

    /// Splits each bucket in two, by one more bit of the index.
    #[cold]
    fn double(&mut self) {
        let old = self.buckets;
        self.resize(2 * old);
        if self.buckets == old {
            return;
        }
        let (low, high) = self.entries[self.skip..].split_at_mut(old * BUCKET);
        for (entry, twin) in low.iter_mut().zip(high) {
            if entry.index as usize & old != 0 {
                *twin = std::mem::take(entry);
            }
        }
    }

    /// Grows to `buckets`, or settles for its present size if the system has no more memory.
    fn resize(&mut self, buckets: usize) {
        let length = (buckets + 1) * BUCKET;
        if self.entries.try_reserve_exact(length - self.entries.len()).is_err() {
            self.max_buckets = self.buckets;
            return;
        }
        self.entries.resize(length, Entry::default());
        let skip = self.entries.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Entry>();
        if skip != self.skip {
            let kept = self.buckets * BUCKET;
            self.entries.copy_within(self.skip..self.skip + kept, skip);
            self.entries[skip + kept..].fill(Entry::default());
        }
        (self.skip, self.buckets) = (skip, buckets);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(n: u64) -> Key {
        Key { index: n.wrapping_mul(0x9e37_79b9_7f4a_7c15), check: n }
    }

    #[test]
    fn growing_keeps_entries() {
        let mut table = Table::new(1 << 24);
        (1..50_000).for_each(|n| table.set(key(n), [n as u16, 1]));
        assert!(table.buckets > FIRST_BUCKETS);
        assert!((1..50_000).all(|n| table.get(key(n)) == Some([n as u16, 1])));
    }

    #[test]
    fn a_full_table_forgets_but_never_lies() {
        let mut table = Table::new(4096);
        (1..5000).for_each(|n| table.set(key(n), [n as u16, 1]));
        let found: Vec<_> = (1..10_000).filter_map(|n| Some((n as u16, table.get(key(n))?[0]))).collect();
        assert_eq!(found.len(), 4096 / size_of::<Entry>());
        assert!(found.iter().all(|(asked, stored)| asked == stored));
    }

    #[test]
    fn without_memory_nothing_is_kept() {
        let mut table = Table::new(0);
        table.set(key(1), [1, 1]);
        assert_eq!(table.get(key(1)), None);
    }
}
