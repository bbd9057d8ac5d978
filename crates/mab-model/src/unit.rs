use crate::{Kind, Side};

bitflags::bitflags! {
    /// What sets a unit apart from others of its kind. They travel with it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attributes: u8 {
        /// Either side may move it or take it.
        const NEUTRAL = 1;
        /// It must be kept out of check, although its kind need not be.
        const ROYAL = 1 << 1;
        /// It is neutral after every other move.
        const HALF_NEUTRAL = 1 << 2;
        /// It changes kind with every move.
        const CHAMELEON = 1 << 3;
        /// It cannot be taken.
        const UNCAPTURABLE = 1 << 4;
        /// It has yet to change sides by changing square colour.
        const FICKLE = 1 << 5;
    }
}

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
