//! The hooks that lend walks to units, or limit them.

use mab_board::{Purpose, SquareSet};
use mab_model::{Castling, Kind, Side, Square, Unit};
use smallvec::SmallVec;

use crate::{Instance, Position, Sight};

/// One way in which a unit may go. Without a [`Power`], it has only that of its own kind.
#[derive(Clone, Copy, Debug)]
pub struct Gait<S> {
    /// For whom it goes.
    pub side: Side,
    /// Where it stands.
    pub from: Square,
    /// Whose walk it takes.
    pub kind: Kind,
    /// Whether it still counts as of its own kind, rather than as of `kind`.
    pub keeps_kind: bool,
    /// Where that walk begins.
    pub origin: Square,
    /// The one square that it goes to, if it has that in place of a walk.
    pub leap: Option<Square>,
    /// Whether it may move without capturing.
    pub quiet: bool,
    /// Where it may capture.
    pub prey: S,
    /// The units of its own side that it may take too.
    pub own_prey: S,
    /// Whether a pawn's walk may take in passing, and be taken so.
    pub in_passing: bool,
    /// Whether a pawn's walk may begin on the baseline, whatever the variant says.
    pub from_baseline: bool,
}

impl<S: SquareSet> Gait<S> {
    /// The walk of `kind`, for a unit of `side` on `from`.
    #[inline(always)]
    pub fn new(side: Side, kind: Kind, from: Square) -> Self {
        Self {
            side,
            from,
            kind,
            keeps_kind: false,
            origin: from,
            leap: None,
            quiet: true,
            prey: S::ALL,
            own_prey: S::EMPTY,
            in_passing: true,
            from_baseline: false,
        }
    }

    #[inline(always)]
    pub(crate) fn walker(&self) -> Unit {
        Unit::new(self.side, self.kind)
    }
}

/// All the ways in which one unit may go.
pub type Gaits<S> = SmallVec<[Gait<S>; 2]>;

/// Gives units other walks than their own, or other squares to begin them on.
pub trait Power<I: Instance>: Send + Sync {
    /// Adds what becomes of `gait` to `gaits`. Only captures on `interest` will be asked about.
    /// `sight` is blind to this power, so that questions cannot recur for ever.
    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>);

    /// The lowest level of observation at which it counts.
    fn level(&self) -> Level {
        Level::Geometry
    }

    /// The squares that the unit on `from` may be reborn on, to go from there to `to`. None, if it
    /// goes from where it stands.
    fn origins(&self, _sight: Sight<I>, _from: Square, _to: Square, _purpose: Purpose) -> I::Set {
        I::Set::EMPTY
    }

    /// The units of `side` among which are all that could capture on `target`, if this is the only power.
    fn suspects(&self, _sight: Sight<I>, _side: Side, _target: Square) -> I::Set {
        I::Set::ALL
    }
}

/// Hides units from one another. It counts only beside a [`Power`] or a [`Limit`].
pub trait Veil<I: Instance>: Send + Sync {
    /// The units that the one on `square` passes through. It can neither take them nor hop over
    /// them, nor end where they stand.
    fn hidden(&self, position: &Position<I>, square: Square) -> I::Set;
}

/// How much a question about observation takes into account. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Whether the way is open.
    Geometry,
    /// Whether the unit can act at all.
    Observer,
    /// Whether it threatens to capture there.
    Threat,
    /// Whether that threat counts, given all the others. This is what a check needs.
    Check,
    /// Whether it may make the move.
    Move,
}

/// Keeps units from some of the squares that their walks reach.
pub trait Limit<I: Instance>: Send + Sync {
    /// The lowest level at which it counts. It may ask about observation at lower levels, and at
    /// its own only [past itself](Sight::past_limit).
    fn level(&self) -> Level;

    /// Those of `targets` that the unit may go to. For a locust they are where it lands.
    fn permit(&self, _sight: Sight<I>, _gait: &Gait<I::Set>, _purpose: Purpose, targets: I::Set) -> I::Set {
        targets
    }

    /// Whether it looks only at where a move ends. A capturer that travels on is then judged there.
    fn judges_destination(&self) -> bool {
        false
    }

    /// Those of `victims` that the unit may take, wherever it lands.
    fn prey(&self, _sight: Sight<I>, _gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        victims
    }

    /// Whether the king, whose gait this is, may castle so.
    fn permits_castling(&self, sight: Sight<I>, king: &Gait<I::Set>, castling: Castling) -> bool {
        !self.permit(sight, king, Purpose::Move, I::Set::of(castling.king_to)).is_empty()
    }

    /// What is wrong with the other moves, for people.
    fn reason(&self) -> &'static str;
}
