//! The hash table, which all threads share without locks. It starts small, since most problems are,
//! and doubles in place up to its cap. Losing an entry costs time, never a solution.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use mab_rules::Key;
use memmap2::MmapMut;
use zerocopy::FromBytes;

/// Two numbers, whose meaning is the caller's. The second also says how much work it saves.
type Value = [u16; 2];

/// The second word holds 32 bits of the key's index, and the value. The first holds 64 more bits
/// of the key, xor the second, so that an entry which two threads write at once fits no key.
type Entry = [AtomicU64; 2];
type Bucket = [Entry; 4];

const FIRST_BUCKETS: usize = 256;
/// Large pages save misses in the address cache, but take long to clear for a small problem.
#[cfg(target_os = "linux")]
const LARGE_PAGE: usize = 2 << 20;
/// One new entry in so many is counted, so that threads seldom meet at the counter.
const SAMPLE: usize = 16;

/// The addresses for a table. The system supplies a page when it is first used.
pub struct Room(Option<MmapMut>);

impl Room {
    /// At most `bytes`, and fewer if the system has not that many.
    pub fn new(bytes: usize) -> Self {
        let sizes = std::iter::successors(Some(bytes), |bytes| Some(bytes / 2));
        let map = sizes.take_while(|&bytes| bytes > 0).find_map(|bytes| MmapMut::map_anon(bytes).ok());
        #[cfg(target_os = "linux")]
        if let Some(map) = map.as_ref().filter(|map| map.len() > LARGE_PAGE) {
            // It is only advice.
            let _ = map.advise_range(memmap2::Advice::HugePage, LARGE_PAGE, map.len() - LARGE_PAGE);
        }
        Self(map)
    }
}

/// What is known about positions.
pub struct Table<'a> {
    buckets: &'a [Bucket],
    /// The buckets in use, rounded up to a power of two, less one.
    mask: AtomicUsize,
    growth: Growth,
}

/// On a cache line of its own, as it is written while the rest is read.
#[derive(Default)]
#[repr(align(64))]
struct Growth {
    used: AtomicUsize,
    is_under_way: AtomicBool,
}

impl<'a> Table<'a> {
    /// With no room, it remembers nothing.
    pub fn new(room: &'a mut Room) -> Self {
        let bytes = room.0.as_deref_mut().unwrap_or_default();
        let buckets: &[Bucket] = <[Bucket]>::mut_from_prefix(bytes).map_or(&[], |(buckets, _)| buckets);
        let buckets = &buckets[..buckets.len().min(1 << 31)];
        let mask = FIRST_BUCKETS.min(buckets.len().next_power_of_two()) - 1;
        Self { buckets, mask: mask.into(), growth: Growth::default() }
    }

    /// The last doubling may lack room, and then some buckets are not split.
    #[inline(always)]
    fn bucket(&self, key: Key) -> Option<&Bucket> {
        let mask = self.mask.load(Relaxed);
        let index = key.index as usize & mask;
        self.buckets.get(if index < self.buckets.len() { index } else { index & mask >> 1 })
    }

    /// What was last set for `key`, unless it has been lost.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Value> {
        let [_, data] = self.bucket(key)?.iter().map(read).find(|&words| is_for(words, key))?;
        Some([(data >> 32) as u16, (data >> 48) as u16])
    }

    /// Where there is no room, it replaces the entry that saves least work.
    #[inline]
    pub fn set(&self, key: Key, value: Value) {
        let Some(bucket) = self.bucket(key) else { return };
        let (mut place, mut least) = (&bucket[0], u64::MAX);
        for entry in bucket {
            let words = read(entry);
            if is_for(words, key) {
                (place, least) = (entry, u64::MAX);
                break;
            }
            if words[1] < least {
                (place, least) = (entry, words[1]);
            }
        }
        let data = u64::from(key.index as u32) | u64::from(value[0]) << 32 | u64::from(value[1]) << 48;
        write(place, [key.check ^ data, data]);
        if least == 0 && (key.check as usize).is_multiple_of(SAMPLE) {
            self.count_entry();
        }
    }

    #[cold]
    fn count_entry(&self) {
        let Growth { used, is_under_way } = &self.growth;
        let used = used.fetch_add(SAMPLE, Relaxed);
        let is_crowded = |size| used > 2 * size && size < self.buckets.len();
        if is_crowded(self.mask.load(Relaxed) + 1) && !is_under_way.swap(true, Relaxed) {
            let size = self.mask.load(Relaxed) + 1;
            if is_crowded(size) {
                self.double(size);
            }
            is_under_way.store(false, Relaxed);
        }
    }

    /// Splits each bucket in two, by one more bit of the index. The other threads work on, and
    /// what they write meanwhile may be lost.
    fn double(&self, size: usize) {
        let (low, high) = self.buckets.split_at(size);
        let pairs = || low.as_flattened().iter().zip(high.as_flattened());
        let leaves = |entry| read(entry)[1] as usize & size != 0;
        pairs().filter(|(entry, _)| leaves(entry)).for_each(|(entry, twin)| write(twin, read(entry)));
        self.mask.store(2 * size - 1, Relaxed);
        pairs().filter(|(entry, _)| leaves(entry)).for_each(|(entry, _)| write(entry, [0, 0]));
    }
}

#[inline(always)]
fn read(entry: &Entry) -> [u64; 2] {
    [entry[0].load(Relaxed), entry[1].load(Relaxed)]
}

#[inline(always)]
fn write(entry: &Entry, words: [u64; 2]) {
    entry[0].store(words[0], Relaxed);
    entry[1].store(words[1], Relaxed);
}

#[inline(always)]
fn is_for([check, data]: [u64; 2], key: Key) -> bool {
    check ^ data == key.check && data as u32 == key.index as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(n: u64) -> Key {
        Key { index: n.wrapping_mul(0x9e37_79b9_7f4a_7c15), check: n }
    }

    #[test]
    fn growing_keeps_entries_even_where_the_last_doubling_lacks_room() {
        let mut room = Room::new(1_500_000);
        let table = Table::new(&mut room);
        (1..50_000).for_each(|n| table.set(key(n), [n as u16, 1]));
        assert!(table.mask.load(Relaxed) >= table.buckets.len());
        assert!((1..50_000).all(|n| table.get(key(n)) == Some([n as u16, 1])));
    }

    #[test]
    fn a_full_table_forgets_but_never_lies() {
        let mut room = Room::new(4096);
        let table = Table::new(&mut room);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (1..50_000).for_each(|n| table.set(key(n), [n as u16, 1])));
            }
        });
        let found: Vec<_> = (1..60_000).filter_map(|n| Some((n as u16, table.get(key(n))?[0]))).collect();
        assert!((100..=4096 / size_of::<Entry>()).contains(&found.len()));
        assert!(found.iter().all(|(asked, stored)| asked == stored));
    }

    #[test]
    fn without_memory_nothing_is_kept() {
        let mut room = Room::new(0);
        let table = Table::new(&mut room);
        table.set(key(1), [1, 1]);
        assert_eq!(table.get(key(1)), None);
    }
}
