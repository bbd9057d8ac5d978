//! How the sides take turns.

use mab_model::{BySide, Side};

/// Who makes which ply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rhythm {
    Alternate,
    /// One side makes them all, and may check only with the last.
    Series,
    /// One side makes all but the last.
    SeriesAndReply,
}

impl Rhythm {
    /// How `plies` are shared, with `turn` to move.
    #[inline(always)]
    pub fn moves(self, turn: Side, plies: u16) -> BySide<i32> {
        let other = match self {
            Rhythm::Alternate => plies / 2,
            Rhythm::Series => 0,
            Rhythm::SeriesAndReply => u16::from(plies > 1),
        };
        BySide::from_fn(|side| i32::from(if side == turn { plies - other } else { other }))
    }

    /// Whether the side that has just moved moves again, with `plies` left.
    pub fn goes_on(self, plies: u16) -> bool {
        (self == Rhythm::Series && plies > 0) || (self == Rhythm::SeriesAndReply && plies > 1)
    }

    /// Whether the side that has just moved also makes the last of the `plies` that are left.
    pub fn moves_last(self, plies: u16) -> bool {
        self == Rhythm::Series || (self == Rhythm::Alternate && plies.is_multiple_of(2))
    }
}
