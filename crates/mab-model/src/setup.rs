use std::collections::{BTreeMap, BTreeSet};

use crate::{Kind, Side, Square, Unit};

/// The double step that was just played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnPassant {
    /// The cell it passed, where a capturer lands.
    pub skipped: Square,
    /// The cell where the pawn now stands.
    pub victim: Square,
}

/// A position as it is written down. It need not be reachable in a game, or even playable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// What stands where.
    pub units: BTreeMap<Square, Unit>,
    /// The units that a diagram has beneath others, lowest first. Few conditions bring them up.
    pub buried: Vec<(Square, Unit)>,
    /// The side to move.
    pub turn: Side,
    /// The kings and castling partners that have not moved. A right needs one of each. A king
    /// is remembered even without a partner, since some conditions can give him a new one.
    pub unmoved: BTreeSet<Square>,
    /// The double step that may be taken en passant.
    pub en_passant: Option<EnPassant>,
    /// Plies since the last capture, pawn move or change of sides.
    pub quiet_plies: u32,
    /// The number of the move to be played, from 1.
    pub move_number: u32,
    /// What conditions remember of the play so far. Empty in a diagram. Only the engine that
    /// wrote it can read it.
    pub memory: Vec<u64>,
}

impl Default for Setup {
    /// An empty board with White to move.
    fn default() -> Self {
        Self {
            units: BTreeMap::new(),
            buried: Vec::new(),
            turn: Side::White,
            unmoved: BTreeSet::new(),
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
            memory: Vec::new(),
        }
    }
}

impl Setup {
    /// The unit on `square`.
    pub fn unit(&self, square: Square) -> Option<Unit> {
        self.units.get(&square).copied()
    }

    /// Whether `square` holds a unit of this kind that `side` may move.
    pub fn holds(&self, square: Square, side: Side, kind: Kind) -> bool {
        self.unit(square).is_some_and(|unit| unit.kind == kind && (unit.side == side || unit.is_neutral()))
    }

    /// The cells that hold such a unit, lowest first.
    pub fn squares_of(&self, unit: Unit) -> impl Iterator<Item = Square> {
        self.units.iter().filter(move |(_, found)| **found == unit).map(|(square, _)| *square)
    }

    /// The number of `side`'s units.
    pub fn count(&self, side: Side) -> usize {
        self.units.values().filter(|unit| unit.side == side).count()
    }
}
