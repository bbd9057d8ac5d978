//! The rebirth squares that depend on nothing but a unit and the square that it is reborn from.

use mab_model::{Coordinates, Geometry};

use super::scheme::{Place, Reflection, Scheme};
use crate::prelude::*;

/// The home of each side's kinds, for each square that a unit may be reborn from.
#[derive(Clone)]
pub struct Homes {
    cells: usize,
    homes: BySide<Vec<Option<Square>>>,
}

impl Homes {
    /// There are none where the scheme's squares depend on more.
    pub(super) fn new(variant: &Variant, scheme: &Scheme) -> Self {
        let board = &variant.geometry;
        Self::from_fn(variant, scheme.is_mirrored, &|unit, square| {
            let found = match scheme.place {
                Place::Home => home(variant, unit, square)?,
                Place::File => on_rank_of(board, home(variant, unit, square)?, square)?,
                Place::Rank => rank_home(variant, unit, square)?,
                Place::Image(reflection) => reflection.of(board, square)?,
                Place::Same => square,
                _ => return None,
            };
            scheme.reflection.map_or(Some(found), |reflection| reflection.of(board, found))
        })
    }

    /// Those of Circe without modifiers.
    pub fn usual(variant: &Variant) -> Self {
        Self::from_fn(variant, false, &|unit, square| home(variant, unit, square))
    }

    /// Those of promoted units.
    pub fn promoted(variant: &Variant, is_mirrored: bool) -> Self {
        Self::from_fn(variant, is_mirrored, &|unit, square| promotion_square(variant, unit.side, square))
    }

    fn from_fn(variant: &Variant, is_mirrored: bool, home: &dyn Fn(Unit, Square) -> Option<Square>) -> Self {
        let board = &variant.geometry;
        let homes = BySide::from_fn(|side| {
            let unit = |kind| Unit::new(if is_mirrored { !side } else { side }, kind);
            let row = |kind| board.squares().map(move |square| home(unit(kind), square));
            variant.kinds().flat_map(row).map(|home| home.filter(|&home| !board.is_hole(home))).collect()
        });
        Self { cells: board.cells(), homes }
    }

    #[inline(always)]
    pub fn of(&self, side: Side, kind: Kind, square: Square) -> Option<Square> {
        self.homes[side][kind.index() * self.cells + square.index()]
    }

    pub fn shared(self) -> mab_rules::Home {
        std::sync::Arc::new(move |side, kind, square| self.of(side, kind, square))
    }

    pub fn all<S: SquareSet>(&self) -> S {
        Side::BOTH.iter().flat_map(|&side| self.homes[side].iter().flatten().copied()).collect()
    }
}

impl Reflection {
    /// The image of `square`, on its own level.
    pub fn of(self, board: &Geometry, square: Square) -> Option<Square> {
        let (at, files, ranks) = (board.coordinates(square), board.files(), board.ranks());
        let (file, rank) = match self {
            Self::Centre => (files - 1 - at.file, ranks - 1 - at.rank),
            Self::Files => (files - 1 - at.file, at.rank),
            Self::Ranks => (at.file, ranks - 1 - at.rank),
            Self::Antipodes => ((at.file + files / 2) % files, (at.rank + ranks / 2) % ranks),
        };
        board.square(Coordinates { file, rank, ..at })
    }
}

/// The square on the rank of `other`, and the file of `square`.
fn on_rank_of(board: &Geometry, other: Square, square: Square) -> Option<Square> {
    board.square(Coordinates { file: board.coordinates(square).file, ..board.coordinates(other) })
}

/// The square on the file of `square`, and on this rank as `side` counts them.
fn on_rank(board: &Geometry, side: Side, rank: u8, square: Square) -> Option<Square> {
    let rank = if side == Side::White { rank - 1 } else { board.ranks().checked_sub(rank)? };
    board.square(Coordinates { rank, ..board.coordinates(square) })
}

fn promotion_square(variant: &Variant, side: Side, square: Square) -> Option<Square> {
    on_rank(&variant.geometry, side, variant.promotion_rank(side), square)
}

/// The nearest of `homes` that has the colour of `square`, or else the nearest.
fn nearest(board: &Geometry, homes: impl Iterator<Item = Square>, square: Square) -> Option<Square> {
    homes.min_by_key(|&home| {
        (board.is_dark(home) != board.is_dark(square), board.squared_distance(home, square))
    })
}

/// A pawn's is on its file, and a piece of the game array has one of its squares there. Any other
/// must have been promoted, on that file.
fn home(variant: &Variant, unit: Unit, square: Square) -> Option<Square> {
    let (board, mut array) = (&variant.geometry, array(variant, unit).into_iter());
    if variant.piece(unit.kind).pawn {
        let is_on_file = |&home: &Square| board.coordinates(home).file == board.coordinates(square).file;
        return array.find(is_on_file).or_else(|| on_rank(board, unit.side, 2, square));
    }
    nearest(board, array, square).or_else(|| promotion_square(variant, unit.side, square))
}

/// As [`home`], with the game array moved to the rank of `square`.
fn rank_home(variant: &Variant, unit: Unit, square: Square) -> Option<Square> {
    let board = &variant.geometry;
    let homes = array(variant, unit).into_iter().filter_map(|home| on_rank_of(board, square, home));
    nearest(board, homes, square).filter(|_| !variant.piece(unit.kind).pawn).or(Some(square))
}

/// Where such units stand in the game array. On a board without one, rooks, knights and bishops
/// count from the corners, and queen and king stand in the middle.
fn array(variant: &Variant, unit: Unit) -> Vec<Square> {
    if variant.has_game_array {
        return variant.start.squares_of(unit).collect();
    }
    let (board, files) = (&variant.geometry, variant.geometry.files());
    let files = match variant.piece(unit.kind).name.as_str() {
        "rook" => vec![0, files - 1],
        "knight" => vec![1, files - 2],
        "bishop" => vec![2, files - 3],
        "queen" => vec![files / 2 - 1],
        "king" => vec![files / 2],
        _ => Vec::new(),
    };
    let is_home = |&square: &Square| {
        let at = board.coordinates(square);
        board.rank_for(unit.side, square) == 1 && at.level == 0 && files.contains(&at.file)
    };
    board.squares().filter(is_home).collect()
}
