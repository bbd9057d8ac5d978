//! How many games lead on from a position, for all threads. A lost entry costs only time.

use mab_rules::Key;
use mab_team::Room;

/// An entry holds one digit of a count, and a mark if further entries hold more.
const DIGIT_BITS: u32 = 15;
const MORE: u16 = 1 << DIGIT_BITS;

pub struct Table<'a>(mab_team::Table<'a>);

/// The key of the next digit.
fn next(key: Key) -> Key {
    Key { index: key.index.wrapping_add(key.check | 1), check: key.check.wrapping_add(1) }
}

impl<'a> Table<'a> {
    pub fn new(room: &'a mut Room) -> Self {
        Self(mab_team::Table::new(room))
    }

    #[inline(always)]
    pub fn get(&self, mut key: Key) -> Option<u128> {
        let mut count = 0;
        for shift in (0..u128::BITS).step_by(DIGIT_BITS as usize) {
            let [digit, _] = self.0.get(key)?;
            count |= u128::from(digit & !MORE) << shift;
            if digit & MORE == 0 {
                break;
            }
            key = next(key);
        }
        Some(count)
    }

    /// `worth` says what it would cost to find again. A key must always have the same count.
    pub fn put(&self, key: Key, worth: u16, count: u128) {
        let rest = count >> DIGIT_BITS;
        self.0.set(key, [count as u16 & !MORE | if rest > 0 { MORE } else { 0 }, worth]);
        if rest > 0 {
            self.put(next(key), worth, rest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_comes_back_right_or_not_at_all() {
        for (bytes, least) in [(1 << 20, 1000), (1 << 24, 15_000)] {
            let (mut room, mut rng) = (Room::new(bytes), fastrand::Rng::with_seed(1));
            let table = Table::new(&mut room);
            let mut entry =
                || (Key { index: rng.u64(..), check: rng.u64(..) }, rng.u128(..) >> rng.u32(..128));
            let entries: Vec<_> = (0..20_000).map(|_| entry()).collect();
            entries.iter().for_each(|&(key, count)| table.put(key, 3, count));
            assert!(entries.iter().all(|&(key, count)| table.get(key).is_none_or(|kept| kept == count)));
            assert!(entries.iter().filter(|(key, _)| table.get(*key).is_some()).count() >= least);
        }
    }
}
