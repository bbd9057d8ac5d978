use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use crate::Square;

/// A set of squares, one bit each. `a - b` is the difference.
///
/// A complement includes bits beyond the board, so intersect it with something before counting.
pub trait SquareSet:
    Copy
    + Debug
    + Eq
    + std::hash::Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + SubAssign
    + FromIterator<Square>
    + IntoIterator<Item = Square, IntoIter = Squares<Self>>
{
    /// The width in 64-bit words.
    const WORDS: usize;
    /// No square.
    const EMPTY: Self;
    /// Every square.
    const ALL: Self;

    /// The bits, lowest squares first.
    fn words(&self) -> &[u64];

    /// The bits, to be changed.
    fn words_mut(&mut self) -> &mut [u64];

    /// The set of one square.
    #[inline(always)]
    fn of(square: Square) -> Self {
        // No store at a computed index: the words can then stay in registers.
        let mut set = Self::EMPTY;
        for (index, word) in set.words_mut().iter_mut().enumerate() {
            *word = u64::from(index == square.index() / 64 % Self::WORDS) << (square.index() % 64);
        }
        set
    }

    /// Whether `square` is a member.
    #[inline(always)]
    fn contains(&self, square: Square) -> bool {
        self.words()[square.index() / 64 % Self::WORDS] >> (square.index() % 64) & 1 != 0
    }

    /// Adds `square`.
    #[inline(always)]
    fn insert(&mut self, square: Square) {
        self.words_mut()[square.index() / 64 % Self::WORDS] |= 1 << (square.index() % 64);
    }

    /// Takes `square` out.
    #[inline(always)]
    fn remove(&mut self, square: Square) {
        self.words_mut()[square.index() / 64 % Self::WORDS] &= !(1 << (square.index() % 64));
    }

    /// Whether there is no member.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether the sets share a member.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The number of members.
    #[inline(always)]
    fn len(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Every member moved up by `distance` squares, which is not zero and less than 64 either way.
    #[inline(always)]
    #[must_use]
    fn shifted(self, distance: i32) -> Self {
        let word = |index: usize| self.words().get(index).copied().unwrap_or(0);
        let (mut shifted, bits) = (Self::EMPTY, distance.unsigned_abs());
        for (index, target) in shifted.words_mut().iter_mut().enumerate() {
            *target = if distance > 0 {
                word(index) << bits | word(index.wrapping_sub(1)) >> (64 - bits)
            } else {
                word(index) >> bits | word(index + 1) << (64 - bits)
            };
        }
        shifted
    }

    /// The number of members lower than `square`.
    #[inline(always)]
    fn count_below(&self, square: Square) -> usize {
        let (whole, rest) = self.words().split_at(square.index() / 64 % Self::WORDS);
        let part = rest[0] & ((1 << (square.index() % 64)) - 1);
        whole.iter().chain([&part]).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are two members or more.
    #[inline(always)]
    fn has_several(mut self) -> bool {
        self.pop();
        !self.is_empty()
    }

    /// The lowest member.
    #[inline(always)]
    fn first(mut self) -> Option<Square> {
        self.pop()
    }

    /// Takes out the lowest member.
    #[inline(always)]
    fn pop(&mut self) -> Option<Square> {
        for (index, word) in self.words_mut().iter_mut().enumerate() {
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(Square::new(index * 64 + bit));
            }
        }
        None
    }
}

/// A set for boards of up to `64 * W` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> SquareSet for Bits<W> {
    const WORDS: usize = W;
    const EMPTY: Self = Self([0; W]);
    const ALL: Self = Self([u64::MAX; W]);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

macro_rules! wordwise {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $assign for Bits<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl<const W: usize> $op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }
    };
}

wordwise!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
wordwise!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
wordwise!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
wordwise!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl<const W: usize> FromIterator<Square> for Bits<W> {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl<const W: usize> IntoIterator for Bits<W> {
    type Item = Square;
    type IntoIter = Squares<Self>;

    #[inline(always)]
    fn into_iter(self) -> Squares<Self> {
        Squares(self)
    }
}

/// The members of a set, lowest first.
#[derive(Clone, Debug)]
pub struct Squares<S>(S);

impl<S: SquareSet> Iterator for Squares<S> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.0.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_cross_word_boundaries() {
        let squares = [0, 63, 64, 200, 255].map(Square::new);
        let set: Bits<4> = squares.into_iter().collect();
        assert_eq!(set.into_iter().collect::<Vec<_>>(), squares);
        assert_eq!((set - Bits::of(squares[2])).len(), 4);
        assert_eq!(set.shifted(1), [1, 64, 65, 201].map(Square::new).into_iter().collect());
        assert_eq!(set.shifted(-9), [54, 55, 191, 246].map(Square::new).into_iter().collect());
        assert_eq!(set.count_below(squares[3]), 3);
        assert!(set.has_several() && !Bits::<4>::of(squares[3]).has_several());
    }
}
