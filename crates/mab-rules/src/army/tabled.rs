use std::ops::ControlFlow;
use std::sync::Arc;

use mab_board::{BySide, Lookup, Paths, Purpose, Reach, Route, SquareSet, Walk};
use mab_model::{Kind, Piece, Side, Square, Unit, Variant};

use super::Army;
use super::strides::Strides;
use crate::generate::sink::Sink;
use crate::{Instance, Position};

/// Any pieces on any board.
pub struct TabledArmy<I: Instance> {
    walks: BySide<Vec<Walks<I::Set>>>,
    /// Per target, a row of each kind's sources, so that one short loop finds who aims at it.
    sources: BySide<Vec<I::Set>>,
    /// One bit for each kind of pawn.
    pawns: u32,
    /// One bit for each kind that can take or be taken in passing.
    passers: u32,
    /// One bit for each kind that hops.
    hoppers: u32,
    /// Whether an attack without a hop is found from its ways.
    by_ways: bool,
}

/// The tables of one kind and side.
pub(super) struct Walks<S> {
    pub moves: Arc<Reach<S>>,
    pub captures: Arc<Reach<S>>,
    double_steps: Paths,
    /// The captures that can be made in passing, if only some can.
    passing: Option<Paths>,
    strides: Option<Strides<S>>,
}

impl<I: Instance> TabledArmy<I> {
    #[inline(always)]
    pub(super) fn walks(&self, unit: Unit) -> &Walks<I::Set> {
        &self.walks[unit.side][unit.kind.index()]
    }
}

fn passes(piece: &Piece) -> bool {
    piece.walk.routes.iter().any(|route| piece.pawnlike(route).takes_in_passing)
}

fn passing_paths(variant: &Variant, unit: Unit) -> Option<Paths> {
    let piece = variant.piece(unit.kind);
    let takes = |route: &Route| piece.pawnlike(route).takes_in_passing;
    (passes(piece) && !piece.walk.routes.iter().all(takes)).then(|| {
        let routes = piece.walk.routes.iter().filter(|route| takes(route)).cloned().collect();
        Paths::new(&variant.geometry, &Walk { routes }, unit.side, Purpose::Capture)
    })
}

impl<I: Instance> Army<I> for TabledArmy<I> {
    fn new(variant: &Variant, lookup: Lookup) -> Self {
        let board = &variant.geometry;
        // Most walks are the same for both sides and both purposes.
        let mut compiled: Vec<Arc<Reach<I::Set>>> = Vec::new();
        let mut compile = |paths: Paths| {
            if let Some(reach) = compiled.iter().find(|reach| *reach.paths() == paths) {
                return Arc::clone(reach);
            }
            compiled.push(Arc::new(Reach::new(paths, lookup)));
            Arc::clone(&compiled[compiled.len() - 1])
        };
        let walks: BySide<Vec<_>> = BySide::from_fn(|side| {
            let walks = |kind| {
                let walk = variant.walk(kind);
                let [moves, captures] =
                    [Purpose::Move, Purpose::Capture].map(|purpose| Paths::new(board, &walk, side, purpose));
                Walks {
                    strides: variant
                        .piece(kind)
                        .pawn
                        .then(|| Strides::new(board, &moves, &captures))
                        .flatten(),
                    moves: compile(moves),
                    captures: compile(captures),
                    passing: passing_paths(variant, Unit::new(side, kind)),
                    double_steps: Paths::new(board, &variant.double_steps(kind), side, Purpose::Move),
                }
            };
            variant.kinds().map(walks).collect()
        });
        let sources = BySide::from_fn(|side| {
            let row = |target| walks[side].iter().map(move |walks: &Walks<_>| walks.captures.sources(target));
            board.squares().flat_map(row).collect()
        });
        Self {
            walks,
            sources,
            pawns: variant.kinds().map(|kind| u32::from(variant.piece(kind).pawn) << kind.0).sum(),
            passers: variant.kinds().map(|kind| u32::from(passes(variant.piece(kind))) << kind.0).sum(),
            hoppers: variant.kinds().map(|kind| u32::from(variant.piece(kind).walk.hops()) << kind.0).sum(),
            by_ways: lookup != Lookup::Follow,
        }
    }

    #[inline(always)]
    fn kinds(&self) -> usize {
        self.walks[Side::White].len()
    }

    #[inline(always)]
    fn each_kind<B>(&self, mut visit: impl FnMut(Kind) -> ControlFlow<B>) -> ControlFlow<B> {
        for kind in 0..self.kinds() as u8 {
            visit(Kind(kind))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn is_pawn(&self, kind: Kind) -> bool {
        self.pawns >> kind.0 & 1 != 0
    }

    #[inline(always)]
    fn passes(&self, kind: Kind) -> bool {
        self.passers >> kind.0 & 1 != 0
    }

    #[inline(always)]
    fn aims_in_passing(&self, unit: Unit, from: Square, target: Square) -> bool {
        let aims = |paths: &Paths| paths.follow(from, I::Set::EMPTY).contains(target);
        self.passes(unit.kind) && self.walks(unit).passing.as_ref().is_none_or(aims)
    }

    #[inline(always)]
    fn destinations(&self, unit: Unit, from: Square, own: I::Set, occupied: I::Set) -> I::Set {
        let Walks { moves, captures, .. } = self.walks(unit);
        let attacks = captures.from(from, occupied);
        if Arc::ptr_eq(moves, captures) {
            return attacks - own;
        }
        // The origin counts as empty, for a null move.
        (moves.from(from, occupied) - (occupied - I::Set::of(from))) | (attacks & (occupied - own))
    }

    #[inline(always)]
    fn attacks(&self, unit: Unit, from: Square, occupied: I::Set) -> I::Set {
        self.walks(unit).captures.from(from, occupied)
    }

    #[inline(always)]
    fn aim(&self, unit: Unit, from: Square) -> I::Set {
        self.walks(unit).captures.targets(from)
    }

    #[inline(always)]
    fn range(&self, unit: Unit, from: Square) -> I::Set {
        self.walks(unit).moves.targets(from)
    }

    #[inline(always)]
    fn sources(&self, unit: Unit, target: Square) -> I::Set {
        self.sources[unit.side][target.index() * self.kinds() + unit.kind.index()]
    }

    #[inline(always)]
    fn field(&self, unit: Unit, from: Square) -> I::Set {
        let Walks { moves, captures, .. } = self.walks(unit);
        moves.leaps(from) & captures.leaps(from)
    }

    #[inline(always)]
    fn is_obstructible(&self, unit: Unit) -> bool {
        self.walks(unit).captures.is_obstructible()
    }

    #[inline(always)]
    fn ways(&self, unit: Unit, from: Square, target: Square) -> &[I::Set] {
        self.walks(unit).captures.ways(from, target)
    }

    #[inline(always)]
    fn hops(&self, kind: Kind) -> bool {
        self.hoppers >> kind.0 & 1 != 0
    }

    #[inline(always)]
    fn hopped(&self, unit: Unit, from: Square, target: Square) -> I::Set {
        self.walks(unit).captures.hopped(from, target)
    }

    #[inline(always)]
    fn aimed_at(&self, position: &Position<I>, side: Side, target: Square) -> I::Set {
        let row = &self.sources[side][target.index() * self.kinds()..][..self.kinds()];
        let kinds = row.iter().zip(position.kinds.as_ref());
        kinds.fold(I::Set::EMPTY, |aimed, (&sources, &units)| aimed | (sources & units)) & position.side(side)
    }

    #[inline]
    fn any_attacks(
        &self,
        position: &Position<I>,
        side: Side,
        units: I::Set,
        target: Square,
        occupied: I::Set,
    ) -> bool {
        (self.aimed_at(position, side, target) & units).into_iter().any(|from| {
            let unit = Unit::new(side, position.kind_on(from));
            if self.by_ways && !self.hops(unit.kind) {
                self.ways(unit, from, target).iter().any(|way| !way.meets(occupied))
            } else {
                self.attacks(unit, from, occupied).contains(target)
            }
        })
    }

    #[inline(always)]
    fn pawns_at_once(
        &self,
        position: &Position<I>,
        kind: Kind,
        pawns: I::Set,
        allowed: I::Set,
        sink: &mut impl Sink<I::Set>,
    ) -> ControlFlow<(), I::Set> {
        let side = position.turn;
        let Some(strides) = &self.walks(Unit::new(side, kind)).strides else {
            return ControlFlow::Continue(pawns);
        };
        strides.pass_on(pawns, position.side(!side), position.occupied(), allowed, sink)?;
        ControlFlow::Continue(I::Set::EMPTY)
    }

    #[inline(always)]
    fn skipped(&self, position: &Position<I>, from: Square, to: Square) -> Option<Square> {
        let (unit, occupied) = (Unit::new(position.turn, position.kind_on(from)), position.occupied());
        if !self.passes(unit.kind) || occupied.contains(to) {
            return None;
        }
        let mut skipped =
            self.walks(unit).double_steps.from(from).filter_map(|path| path.before(to)?.first().copied());
        skipped.find(|cell| !occupied.contains(cell.square)).map(|cell| cell.square)
    }
}
