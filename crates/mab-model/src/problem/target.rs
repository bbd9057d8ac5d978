//! What the last position of a game must be like.

use std::collections::BTreeMap;

use crate::{BySide, Finish, Geometry, Setup, Side, Square, Unit};

/// What is to stand on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Nothing.
    Empty,
    /// This unit.
    Unit(Unit),
    /// A unit of this side, of any kind.
    Unknown(Side),
}

/// The right to one castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Right {
    pub side: Side,
    pub short: bool,
}

/// Demands that must all hold at the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// What stands where. Any square that is left out is free.
    pub squares: BTreeMap<Square, Content>,
    /// The fewest units that each side may have.
    pub fewest: BySide<u16>,
    /// The most.
    pub most: BySide<u16>,
    /// Whether the side to move must be in check.
    pub check: bool,
    /// Whether it must be mated, or stalemated.
    pub finish: Option<Finish>,
    /// The castling rights that must be left, at least.
    pub rights: Vec<Right>,
    /// Where the things that are not units must stand, such as imitators, lowest square first.
    pub occupants: Option<Vec<Square>>,
}

impl Default for Target {
    /// No demand at all.
    fn default() -> Self {
        Self {
            squares: BTreeMap::new(),
            fewest: BySide::default(),
            most: BySide::from_fn(|_| u16::MAX),
            check: false,
            finish: None,
            rights: Vec::new(),
            occupants: None,
        }
    }
}

impl Target {
    /// The units of `setup`, and no others.
    pub fn diagram(setup: &Setup, board: &Geometry) -> Self {
        let content = |square| (square, setup.unit(square).map_or(Content::Empty, Content::Unit));
        Self { squares: board.squares().map(content).collect(), ..Self::default() }
    }
}
