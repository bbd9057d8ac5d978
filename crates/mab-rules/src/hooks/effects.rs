//! The hooks that change the board in the course of a move.

use std::ops::BitOr;

use mab_board::SquareSet;
use mab_model::{Square, Unit};

use crate::{Capture, Instance, Play, Position, Rules};

/// The parts of a move, in order. Within each, effects run in the order of the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The mover has captured, and goes on to its destination.
    Travel,
    /// The destination is known.
    Departure,
    /// The mover has landed, and not yet promoted.
    Landing,
    /// It has promoted.
    Arrival,
    /// The victim's turn.
    Rebirth,
    /// The bystanders' turn.
    Spread,
    /// The mover may go on, which repeats all from `Landing` to `Spread`.
    Sequel,
    /// Nothing moves any more.
    Close,
}

/// Which threats to capture count only if the capture could be played with all its effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Trial {
    Nothing,
    Checks,
    Observations,
}

/// When an effect applies.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// In which part of a move.
    pub phase: Phase,
    /// Whether moves without capture may skip it.
    pub captures_only: bool,
    /// Which threats it may spoil.
    pub trial: Trial,
    /// Whether the king's step over the square that he passes in castling is played with effects.
    pub in_transit: bool,
}

impl Timing {
    /// In `phase` of every move.
    pub const fn always(phase: Phase) -> Self {
        Self { phase, captures_only: false, trial: Trial::Nothing, in_transit: false }
    }

    /// In `phase` of every capture.
    pub const fn on_capture(phase: Phase) -> Self {
        Self { captures_only: true, ..Self::always(phase) }
    }
}

/// The moves that end on `squares`, and all moves of `units`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Triggers<S> {
    pub squares: S,
    pub units: S,
}

impl<S: SquareSet> Triggers<S> {
    /// No move.
    pub const NONE: Self = Self { squares: S::EMPTY, units: S::EMPTY };
    /// Every move.
    pub const ALL: Self = Self { squares: S::ALL, units: S::EMPTY };

    /// The moves that end on `squares`.
    #[inline(always)]
    pub fn on(squares: S) -> Self {
        Self { squares, ..Self::NONE }
    }

    /// The moves of `units`.
    #[inline(always)]
    pub fn by(units: S) -> Self {
        Self { units, ..Self::NONE }
    }

    /// The destinations that trigger for the unit on `from`.
    #[inline(always)]
    pub(crate) fn from(self, from: Square) -> S {
        if self.units.contains(from) { S::ALL } else { self.squares }
    }
}

impl<S: SquareSet> BitOr for Triggers<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { squares: self.squares | other.squares, units: self.units | other.units }
    }
}

/// Changes the board after a move, before anyone looks for check. It may leave a choice to the
/// player, or forbid the move.
pub trait Effects<I: Instance>: Send + Sync {
    /// When it applies.
    fn timing(&self) -> Timing;

    /// The moves by the side to move on which it may act, unless another condition's effect comes
    /// first. Castling and en passant are always assumed to be among them.
    fn triggers(&self, _rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        if self.timing().captures_only {
            Triggers::on(position.side(!position.turn()))
        } else {
            Triggers::ALL
        }
    }

    /// Applies it to a move that has just been made.
    fn apply(&self, play: &mut Play<I>);

    /// Brings any position that is set up into line with the condition.
    fn prepare(&self, _play: &mut Play<I>) {}

    /// Sets out what the condition remembers, in a diagram that has no past. It must have
    /// claimed a slot, or asked to [tell diagrams apart](crate::Hooks::tell_diagrams_apart).
    fn begin(&self, _play: &mut Play<I>) {}

    /// Learns which units a diagram has [beneath](mab_model::Setup::buried) others.
    fn bury(&self, _play: &mut Play<I>, _units: &[(Square, Unit)]) {}

    /// Learns that the move before the diagram took a unit.
    fn inherit(&self, _play: &mut Play<I>, _taken: Capture) {}

    /// Where it keeps things on the board that are not units, but that a diagram shows.
    fn occupants(&self, _position: &Position<I>) -> Vec<Square> {
        Vec::new()
    }

    /// Forgets what lasts for one move only, and does what any move would, when the side to move is
    /// imagined to make none.
    fn lapse(&self, _play: &mut Play<I>) {}
}

/// Adds to what a pawn may become.
pub trait Promotion<I: Instance>: Send + Sync {
    /// May do something else with the pawn on `square`, and says whether it has.
    fn instead(&self, _play: &mut Play<I>, _square: Square) -> bool {
        false
    }

    /// May change the piece that the pawn on `square` has become.
    fn afterwards(&self, _play: &mut Play<I>, _square: Square) {}
}
