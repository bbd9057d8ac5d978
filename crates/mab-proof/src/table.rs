//! How many games lead on from a position, for all threads. A lost entry costs only time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mab_rules::Key;
use rustc_hash::FxHashMap;

const SHARDS: usize = 256;
/// The entries among which a key may be.
const WINDOW: usize = 8;
/// The count of an entry whose true count is kept apart.
const LARGE: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u64,
    index: u32,
    /// What it would cost to find again. Zero in a free entry.
    worth: u16,
    count: u16,
}

/// It starts small, and doubles on its own.
#[derive(Default)]
struct Shard {
    entries: Vec<Entry>,
    used: usize,
    large: FxHashMap<u64, u128>,
}

pub struct Table {
    shards: Vec<Mutex<Shard>>,
    /// The most entries in a shard.
    capacity: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self { shards, capacity: bytes / SHARDS / size_of::<Entry>() }
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, Shard> {
        self.shards[(key.index >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Option<u128> {
        let shard = &mut *self.shard(key);
        let is_it =
            |entry: &&Entry| entry.check == key.check && entry.index == key.index as u32 && entry.worth > 0;
        match shard.window(key.index as u32).iter().find(is_it)?.count {
            LARGE => shard.large.get(&key.check).copied(),
            count => Some(count.into()),
        }
    }

    pub fn put(&self, key: Key, worth: u16, count: u128) {
        let shard = &mut *self.shard(key);
        let doubled = (2 * shard.entries.len()).max(WINDOW);
        if 2 * shard.used >= shard.entries.len() && doubled <= self.capacity.max(WINDOW) {
            let old = std::mem::replace(&mut shard.entries, vec![Entry::default(); doubled]);
            shard.used = 0;
            old.into_iter().filter(|entry| entry.worth > 0).for_each(|entry| shard.insert(entry));
        }
        let small = u16::try_from(count).unwrap_or(LARGE);
        shard.insert(Entry { check: key.check, index: key.index as u32, worth: worth + 1, count: small });
        if small == LARGE {
            shard.large.insert(key.check, count);
        }
    }
}

impl Shard {
    fn window(&mut self, index: u32) -> &mut [Entry] {
        let start = (index as usize * WINDOW) & self.entries.len().wrapping_sub(1);
        self.entries.get_mut(start..start + WINDOW).unwrap_or_default()
    }

    fn insert(&mut self, new: Entry) {
        let rank = |entry: &&mut Entry| (entry.check != new.check, entry.worth);
        let Some(slot) = self.window(new.index).iter_mut().min_by_key(rank) else { return };
        let old = std::mem::replace(slot, new);
        self.used += usize::from(old.worth == 0);
        if old.count == LARGE {
            self.large.remove(&old.check);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_comes_back_right_or_not_at_all() {
        for (bytes, least) in [(0, 1000), (1 << 24, 19_000)] {
            let (table, mut rng) = (Table::new(bytes), fastrand::Rng::with_seed(1));
            let mut entry =
                || (Key { index: rng.u64(..), check: rng.u64(..) }, rng.u128(..) >> rng.u32(..128));
            let entries: Vec<_> = (0..20_000).map(|_| entry()).collect();
            entries.iter().for_each(|&(key, count)| table.put(key, 3, count));
            assert!(entries.iter().all(|&(key, count)| table.get(key).is_none_or(|kept| kept == count)));
            assert!(entries.iter().filter(|(key, _)| table.get(*key).is_some()).count() >= least);
        }
    }
}
