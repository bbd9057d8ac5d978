//! The rules of a game, as plain data.

mod castling;
mod chess;
mod condition;
mod ending;
mod pawns;
mod piece;

pub use castling::{Castling, CastlingRule, Wing};
pub use condition::{Alias, Arguments, ConditionEntry, ConditionUse, Keyword, Language};
pub use ending::{Ending, Verdict};
pub use pawns::{DoubleStep, Passing, PawnRule};
pub use piece::{Kind, Piece};

use crate::{Geometry, Setup};

/// The rules of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// As `--variant` takes it.
    pub name: String,
    /// One sentence, with credit to the inventor.
    pub description: String,
    /// The board.
    pub geometry: Geometry,
    /// Whether a FEN of another shape sets the size of the board. There is then no castling.
    pub resizable: bool,
    /// At most [`Kind::LIMIT`]. The orthodox army in the order `PNBRQK` runs fastest.
    pub pieces: Vec<Piece>,
    /// The pieces whose places others have [taken](Self::replace), each with that other.
    pub stand_ins: Vec<(Kind, Kind)>,
    /// How pawns go.
    pub pawns: PawnRule,
    /// How the king castles.
    pub castling: Option<CastlingRule>,
    /// The conditions. The engine applies what they change in the fields above.
    pub conditions: Vec<ConditionUse>,
    /// How the game ends.
    pub ending: Ending,
    /// The position that a game starts from.
    pub start: Setup,
    /// Whether that is the game array, rather than a FEN that gave the board its shape.
    pub has_game_array: bool,
}

impl Variant {
    /// The piece of this kind.
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.index()]
    }

    /// Every kind.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// The kind that has this letter, in either case.
    pub fn kind_of(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter.eq_ignore_ascii_case(&letter))
    }

    /// The piece that has the place of `role` in the army.
    pub fn stand_in(&self, role: Kind) -> Kind {
        self.stand_ins.iter().rfind(|pair| pair.0 == role).map_or(role, |pair| pair.1)
    }

    /// Gives `kind` the place of `role` in the game array, in castling and among the promotions.
    pub fn replace(&mut self, role: Kind, kind: Kind) {
        let old = self.stand_in(role);
        self.stand_ins.push((role, kind));
        let castlers = self.castling.iter_mut().flat_map(|rule| [&mut rule.king, &mut rule.partner]);
        let places = self.start.units.values_mut().map(|unit| &mut unit.kind).chain(castlers);
        places.filter(|place| **place == old).for_each(|place| *place = kind);
        let PawnRule { promotions, shown, .. } = &mut self.pawns;
        if promotions.contains(&old) {
            promotions.retain(|&it| it != kind && (it != old || shown.contains(&old)));
            promotions.push(kind);
        }
    }
}
