//! Hash keys. They are computed afresh from the whole position, so no state can be forgotten.

use mab_board::{Geometry, SquareSet};
use mab_model::{Kind, Side};

use crate::position::extras::EXTRAS;
use crate::{Army, Instance, Position, Rules};

/// Two independent 64-bit hashes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Key {
    pub index: u64,
    pub check: u64,
}

const _: () = assert!(EXTRAS.is_multiple_of(2), "the first and the last are hashed alone");
const MAX_WORDS: usize = (Kind::LIMIT + 13 + EXTRAS) * Geometry::MAX_CELLS / 64 + 2 * Geometry::MAX_CELLS;

/// Four random words for each pair of input words, from SplitMix64.
static SECRETS: [[u64; 4]; MAX_WORDS / 2] = {
    let mut secrets = [[0; 4]; MAX_WORDS / 2];
    let mut n = 0;
    while n < MAX_WORDS * 2 {
        let mut word = (n as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        secrets[n / 4][n % 4] = word ^ word >> 31;
        n += 1;
    }
    secrets
};

/// Two runs of NH, the hash inside UMAC, in which two inputs collide once in 2^64 secrets.
#[derive(Default)]
struct Hasher {
    sums: [u128; 2],
    pairs: usize,
}

impl Hasher {
    #[inline(always)]
    fn add(&mut self, left: u64, right: u64) {
        let secret = SECRETS[self.pairs];
        for (run, sum) in self.sums.iter_mut().enumerate() {
            let factors = [left.wrapping_add(secret[2 * run]), right.wrapping_add(secret[2 * run + 1])];
            *sum = sum.wrapping_add(u128::from(factors[0]) * u128::from(factors[1]));
        }
        self.pairs += 1;
    }

    #[inline(always)]
    fn add_sets<S: SquareSet>(&mut self, left: S, right: S) {
        left.words().iter().zip(right.words()).for_each(|(&left, &right)| self.add(left, right));
    }

    #[inline(always)]
    fn finish(self) -> Key {
        let fold = |sum: u128| {
            let spread = u128::from(sum as u64) * u128::from((sum >> 64) as u64);
            spread as u64 ^ (spread >> 64) as u64
        };
        Key { index: fold(self.sums[0]), check: fold(self.sums[1]) }
    }
}

impl<I: Instance> Rules<I> {
    /// As [`key`](Self::key), for the units and castling rights of `side` alone, and two sets that
    /// are part of the question.
    #[inline]
    pub fn side_key(&self, position: &Position<I>, side: Side, question: u64, sets: [I::Set; 2]) -> Key {
        let (mut hasher, units) = (Hasher::default(), position.side(side));
        hasher.add_sets(units, position.unmoved & units);
        hasher.add(side as u64, question);
        hasher.add_sets(sets[0], sets[1]);
        for pair in position.kinds.as_ref()[..self.army.kinds()].chunks_exact(2) {
            hasher.add_sets(pair[0] & units, pair[1] & units);
        }
        hasher.finish()
    }

    /// The key of `position` together with `question`, which tells apart what is asked about it.
    #[inline]
    pub fn key(&self, position: &Position<I>, question: u64) -> Key {
        let mut hasher = Hasher::default();
        hasher.add_sets(position.side(Side::White), position.side(Side::Black));
        hasher.add_sets(position.royals(), position.unmoved);
        let en_passant =
            position.en_passant.map_or(0, |step| step.skipped.index() << 16 | step.victim.index());
        hasher.add((en_passant as u64) << 1 | position.turn as u64, question);
        // An odd kind out is left off: the other sets imply it.
        for pair in position.kinds.as_ref()[..self.army.kinds()].chunks_exact(2) {
            hasher.add_sets(pair[0], pair[1]);
        }
        let extras = position.extras.as_ref();
        if !extras.iter().fold(I::Set::EMPTY, |all, &set| all | set).is_empty() {
            // Stored work depends on this order, which has empty sets after the first.
            let none = I::Set::EMPTY;
            [extras[0], none, none].into_iter().for_each(|set| hasher.add_sets(set, none));
            let (pairs, last) = (extras[1..].chunks_exact(2), extras[EXTRAS - 1]);
            pairs.for_each(|pair| hasher.add_sets(pair[0], pair[1]));
            if !last.is_empty() {
                hasher.add_sets(last, none);
            }
            position.marks().for_each(|(_, marks)| hasher.add(marks.bits().into(), 0));
        }
        hasher.finish()
    }
}
