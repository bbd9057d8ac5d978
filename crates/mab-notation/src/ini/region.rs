//! Sets of squares, which a game may name before it has its board.

use mab_model::{Coordinates, Fault, Geometry, Square};

use super::document::Word;

/// The largest board of Fairy-Stockfish.
pub(super) const FILES: u8 = 12;
pub(super) const RANKS: u8 = 10;

/// A bit for each square of the largest board.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Region(pub u128);

impl Region {
    /// The squares that `is_in` picks by their file and rank, counted from zero.
    pub fn of(is_in: impl Fn(u8, u8) -> bool) -> Self {
        Self((0..FILES * RANKS).filter(|&bit| is_in(bit % FILES, bit / FILES)).map(|bit| 1 << bit).sum())
    }

    pub fn read(value: Word) -> Result<Self, Fault> {
        if value.text == "-" {
            return Ok(Self::default());
        }
        value.fields().try_fold(Self::default(), |all, field| {
            let more = Self::read_one(field.text).ok_or_else(|| {
                (field.invalid(format!("{field} is no square from a1 to l10")))
                    .help("write squares, ranks and files apart, as in d4 *8 a*, or - for none")
            })?;
            Ok(Self(all.0 | more.0))
        })
    }

    fn read_one(text: &str) -> Option<Self> {
        let (file, rank) = text.split_at_checked(1).filter(|_| text != "**")?;
        let file = if file == "*" { None } else { Some(read_file(file)?) };
        let rank = if rank == "*" { None } else { Some(read_index(rank, RANKS)?) };
        Some(Self::of(|f, r| file.is_none_or(|it| it == f) && rank.is_none_or(|it| it == r)))
    }

    pub fn contains(self, board: &Geometry, square: Square) -> bool {
        let Coordinates { file, rank, .. } = board.coordinates(square);
        self.0 >> (rank * FILES + file) & 1 != 0
    }

    /// Those of its squares that `board` has.
    pub fn on(self, board: &Geometry) -> Vec<Square> {
        squares(board, |square| self.contains(board, square))
    }

    pub fn exceeds(self, board: &Geometry) -> bool {
        self.0 & !Self::of(|file, rank| file < board.files() && rank < board.ranks()).0 != 0
    }
}

/// The squares that are `wanted`, and are no holes.
pub(super) fn squares(board: &Geometry, wanted: impl Fn(Square) -> bool) -> Vec<Square> {
    board.squares().filter(|&square| !board.is_hole(square) && wanted(square)).collect()
}

/// As a condition takes them: `d4e4`.
pub(super) fn list(board: &Geometry, squares: &[Square]) -> String {
    squares.iter().map(|&square| board.name(square)).collect()
}

/// A file by its letter, counted from zero.
pub(super) fn read_file(text: &str) -> Option<u8> {
    let &[letter] = text.as_bytes() else { return None };
    letter.to_ascii_lowercase().checked_sub(b'a').filter(|&file| file < FILES)
}

/// A number from 1 to `most`, counted from zero.
pub(super) fn read_index(text: &str, most: u8) -> Option<u8> {
    text.parse::<u8>().ok()?.checked_sub(1).filter(|&index| index < most)
}
