//! Where units are reborn.

use crate::prelude::*;

/// The home of each side's kinds, for each square that a unit may be reborn from.
#[derive(Clone)]
pub struct Homes {
    cells: usize,
    homes: BySide<Vec<Option<Square>>>,
}

impl Homes {
    pub fn new(variant: &Variant, is_mirrored: bool) -> Self {
        let board = &variant.geometry;
        let homes = BySide::from_fn(|side| {
            let unit = |kind| Unit::new(if is_mirrored { !side } else { side }, kind);
            variant
                .kinds()
                .flat_map(|kind| board.squares().map(move |square| home(variant, unit(kind), square)))
                .collect()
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

/// A pawn's is on its file. A piece of the game array has the nearest of its squares there that has
/// the colour of `square`, or else the nearest. Any other must have been promoted, on that file.
fn home(variant: &Variant, unit: Unit, square: Square) -> Option<Square> {
    let board = &variant.geometry;
    let at = board.coordinates(square);
    let on_rank = |rank: u8| {
        let rank = if unit.side == Side::White { rank - 1 } else { board.ranks().checked_sub(rank)? };
        board.square(mab_model::Coordinates { rank, ..at })
    };
    let mut array = array(variant, unit).into_iter().peekable();
    let home = match (variant.piece(unit.kind).pawn, array.peek().is_some()) {
        (true, _) => array.find(|&home| board.coordinates(home).file == at.file).or_else(|| on_rank(2)),
        (false, true) => array.min_by_key(|&home| {
            (board.is_dark(home) != board.is_dark(square), board.squared_distance(home, square))
        }),
        (false, false) => on_rank(board.ranks()),
    };
    home.filter(|&home| !board.is_hole(home))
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
