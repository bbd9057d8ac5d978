use crate::{Attributes, Kind, Side};

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    /// Whose it is. A neutral unit is White's in a position, and the mover's in a move.
    pub side: Side,
    /// What it is.
    pub kind: Kind,
    /// What sets it apart.
    pub attributes: Attributes,
}

impl Unit {
    /// A unit without attributes.
    #[inline(always)]
    pub const fn new(side: Side, kind: Kind) -> Self {
        Self { side, kind, attributes: Attributes::empty() }
    }

    /// Whether either side may move it.
    #[inline(always)]
    pub const fn is_neutral(self) -> bool {
        self.attributes.contains(Attributes::NEUTRAL)
    }
}
