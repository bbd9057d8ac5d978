//! The kinds of piece.

use mab_board::{Pawnlike, Route, Walk};

/// A piece's number in [`Variant::pieces`](crate::Variant::pieces).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u8);

impl Kind {
    /// The most kinds that one variant may have.
    pub const LIMIT: usize = 26;

    /// The number as an index.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its capital letter in FEN and SAN.
    pub letter: char,
    /// In English and lower case: `knight`.
    pub name: String,
    /// Its walk in Betza's notation, for people.
    pub betza: String,
    /// Its walk on a flat board, without a pawn's double step.
    pub walk: Walk,
    /// Whether it must be kept out of check.
    pub royal: bool,
    /// Whether it double-steps, takes en passant and promotes.
    pub pawn: bool,
}

impl Piece {
    /// Its bit in a set of letters.
    pub fn bit(&self) -> u32 {
        1 << (self.letter as u32 - 'A' as u32)
    }

    /// What `route`, which is one of its own, has in common with a pawn's.
    pub fn pawnlike(&self, route: &Route) -> Pawnlike {
        route.pawnlike.unwrap_or(if self.pawn { Pawnlike::ALL } else { Pawnlike::NONE })
    }

    /// Whether it is a pawn that plays towards its own baseline.
    pub fn is_reverse_pawn(&self) -> bool {
        self.pawn && self.walk.routes.first().is_some_and(Route::is_reversed)
    }
}
