//! Where units go by their walks alone, before any condition has its say.

mod orthodox;
mod strides;
mod tabled;

use std::ops::ControlFlow;

use mab_board::{Lookup, SquareSet};
use mab_model::{Kind, Side, Square, Unit, Variant};

pub(crate) use orthodox::KING;
pub use orthodox::OrthodoxArmy;
pub use tabled::TabledArmy;

use crate::generate::sink::Sink;
use crate::{Instance, Position};

/// The walks of a variant's pieces. Sets of destinations include whoever stands there.
pub trait Army<I: Instance>: Send + Sync + Sized {
    /// Compiles the walks.
    fn new(variant: &Variant, lookup: Lookup) -> Self;

    /// The number of kinds.
    fn kinds(&self) -> usize;

    /// Visits every kind. The orthodox army unrolls this, so that each visit is specialised.
    fn each_kind<B>(&self, visit: impl FnMut(Kind) -> ControlFlow<B>) -> ControlFlow<B>;

    /// Whether `kind` is a pawn.
    fn is_pawn(&self, kind: Kind) -> bool;

    /// Whether `kind` can take or be taken in passing.
    #[inline(always)]
    fn passes(&self, kind: Kind) -> bool {
        self.is_pawn(kind)
    }

    /// Whether a capture on `target` by `unit` from `from` is of the sort that can be made in passing.
    #[inline(always)]
    fn aims_in_passing(&self, unit: Unit, _from: Square, _target: Square) -> bool {
        self.is_pawn(unit.kind)
    }

    /// Where `unit` can move or capture from `from`, given its side's units and all units.
    fn destinations(&self, unit: Unit, from: Square, own: I::Set, occupied: I::Set) -> I::Set;

    /// Where `unit` could capture from `from`.
    fn attacks(&self, unit: Unit, from: Square, occupied: I::Set) -> I::Set;

    /// Where `unit` could capture from `from`, under some occupation of the board.
    fn aim(&self, unit: Unit, from: Square) -> I::Set;

    /// Where `unit` could move without capturing from `from`, under some occupation of the board.
    fn range(&self, unit: Unit, from: Square) -> I::Set;

    /// The origins that have `target` in their [`aim`](Self::aim).
    fn sources(&self, unit: Unit, target: Square) -> I::Set;

    /// Where `unit` can both move and capture from `from`, whatever else is on the board.
    fn field(&self, unit: Unit, from: Square) -> I::Set;

    /// Whether other units can bar the captures of `unit`.
    fn is_obstructible(&self, unit: Unit) -> bool;

    /// The cells passed on each way by which `unit` could capture on `target` without a hurdle.
    /// `target` must be in its [`aim`](Self::aim).
    fn ways(&self, unit: Unit, from: Square, target: Square) -> &[I::Set];

    /// Whether `kind` has a way that needs a hurdle.
    #[inline(always)]
    fn hops(&self, _kind: Kind) -> bool {
        false
    }

    /// The cells whose occupation decides whether `unit` can capture on `target` by a hop.
    #[inline(always)]
    fn hopped(&self, _unit: Unit, _from: Square, _target: Square) -> I::Set {
        I::Set::EMPTY
    }

    /// The units of `side` that have `target` in their [`aim`](Self::aim).
    fn aimed_at(&self, position: &Position<I>, side: Side, target: Square) -> I::Set;

    /// Whether any of `units`, all of `side`, attacks `target`.
    fn any_attacks(
        &self,
        position: &Position<I>,
        side: Side,
        units: I::Set,
        target: Square,
        occupied: I::Set,
    ) -> bool;

    /// The cell that is skipped, if the move from `from` to `to` is a pawn's double step.
    fn skipped(&self, position: &Position<I>, from: Square, to: Square) -> Option<Square>;

    /// Passes on the moves of `pawns`, all of `kind`, that end in `allowed`, if it can treat them
    /// at once. Returns those that it could not. None may promote or need a test.
    fn pawns_at_once(
        &self,
        position: &Position<I>,
        kind: Kind,
        pawns: I::Set,
        allowed: I::Set,
        sink: &mut impl Sink<I::Set>,
    ) -> ControlFlow<(), I::Set>;

    /// Passes on the moves of `pieces`, all of `kind`, that end in `allowed`. None may need a test.
    #[inline(always)]
    fn pieces_at_once(
        &self,
        position: &Position<I>,
        kind: Kind,
        pieces: I::Set,
        allowed: I::Set,
        sink: &mut impl Sink<I::Set>,
    ) -> ControlFlow<()> {
        let (side, occupied) = (position.turn, position.occupied());
        for from in pieces {
            sink.moves(
                from,
                self.destinations(Unit::new(side, kind), from, position.only(side), occupied) & allowed,
            )?;
        }
        ControlFlow::Continue(())
    }

    /// The squares of `zone` that `side` attacks.
    #[inline(always)]
    fn guarded(&self, position: &Position<I>, side: Side, zone: I::Set, occupied: I::Set) -> I::Set {
        let mut guarded = I::Set::EMPTY;
        for from in position.side(side) {
            let unit = Unit::new(side, position.kind_on(from));
            if self.aim(unit, from).meets(zone) {
                guarded |= self.attacks(unit, from, occupied);
            }
        }
        guarded & zone
    }
}
