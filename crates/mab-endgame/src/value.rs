use mab_model::{Outcome, Side};

/// What best play comes to for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) u16);

impl Value {
    /// Neither side can force a win.
    pub const DRAW: Self = Self(0);
    /// Units overlap, or the last move would have been illegal.
    pub(crate) const NO_POSITION: Self = Self(1);
    /// The longest distance. It leaves the top bit free for a position that is still open.
    pub(crate) const MAX_PLIES: u16 = (1 << 14) - 2;

    pub(crate) const fn decided(wins: bool, plies: u16) -> Self {
        Self(2 + 2 * plies + wins as u16)
    }

    /// The value of a finished game for `side`.
    pub(crate) fn of(outcome: Outcome, side: Side) -> Self {
        outcome.winner.map_or(Self::DRAW, |winner| Self::decided(winner == side, 0))
    }

    /// The plies until the game ends, unless it is a draw.
    #[inline(always)]
    pub fn plies(self) -> Option<u16> {
        (self.0 / 2).checked_sub(1)
    }

    /// Whether the side to move wins.
    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > 1 && self.0 % 2 == 1
    }

    /// Whether the side to move loses.
    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 > 1 && self.0.is_multiple_of(2)
    }

    /// The value, for the side that makes it, of a move to a position with this value.
    #[inline(always)]
    pub(crate) fn before(self) -> Self {
        self.plies().map_or(Self::DRAW, |plies| Self::decided(self.is_loss(), plies + 1))
    }

    /// Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss.
    #[inline(always)]
    pub(crate) fn merit(self) -> i32 {
        let haste = self.plies().map_or(0, |plies| i32::from(u16::MAX - plies));
        if self.is_win() { haste } else { -haste }
    }

    /// The better of this and another, if there is another.
    #[inline(always)]
    pub(crate) fn or_better(self, other: Option<Self>) -> Self {
        other.filter(|other| other.merit() > self.merit()).unwrap_or(self)
    }
}
