//! How pawns go and promote, and what that makes of a walk on this board.

use std::ops::RangeInclusive;

use mab_board::{BySide, Leg, Pawnlike, Route, Walk};

use crate::{Kind, Side, Square, Variant};

/// Where a pawn may take a forward step twice over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubleStep {
    /// Nowhere.
    Never,
    /// Wherever it stays in its own half of the board.
    Midline,
    /// On this rank only, counted from its own baseline, which is 1.
    FromRank(u8),
    /// On these two ranks, counted likewise, and on those between.
    Between(u8, u8),
    /// Wherever it ends on this rank or short of it, and then as many times over as that allows.
    UpToRank(u8),
}

/// Which double steps can be taken en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// All.
    Always,
    /// None.
    Never,
    /// Those that skip this rank, counted from the pawn's own baseline, which is 1.
    OverRank(u8),
}

/// What all pawns of a variant have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PawnRule {
    /// Whether a pawn on its own baseline moves and checks.
    pub moves_from_baseline: bool,
    /// Whether one on its last rank does, if it has a way to go there.
    pub moves_from_last_rank: bool,
    /// Where it may double-step.
    pub double_step: DoubleStep,
    /// Whether it may double a step that changes the file.
    pub doubles_aslant: bool,
    /// When it can be taken in passing.
    pub passing: Passing,
    /// What it may become. With no choice it stays a pawn.
    pub promotions: Vec<Kind>,
    /// How many of the farthest ranks it must promote on.
    pub promotion_ranks: u8,
    /// Where a side's pawns promote, if not on those ranks.
    pub promotion_squares: BySide<Option<Vec<Square>>>,
    /// The pawns that may become other pieces than the rest, each with those.
    pub own_promotions: Vec<(Kind, Vec<Kind>)>,
    /// The officers of a problem's diagram. Pawns may become these even where the army is replaced.
    pub shown: Vec<Kind>,
}

impl PawnRule {
    /// What a pawn of `kind` may become.
    pub fn promotions_of(&self, kind: Kind) -> &[Kind] {
        self.own_promotions.iter().find(|own| own.0 == kind).map_or(&self.promotions, |own| &own.1)
    }

    /// What each kind of pawn may become, to be changed.
    pub fn all_promotions(&mut self) -> impl Iterator<Item = &mut Vec<Kind>> {
        [&mut self.promotions].into_iter().chain(self.own_promotions.iter_mut().map(|own| &mut own.1))
    }
}

impl Default for PawnRule {
    /// The midline pawn, with nothing to promote to.
    fn default() -> Self {
        Self {
            moves_from_baseline: true,
            moves_from_last_rank: false,
            double_step: DoubleStep::Midline,
            doubles_aslant: true,
            passing: Passing::Always,
            promotions: Vec::new(),
            promotion_ranks: 1,
            promotion_squares: BySide::default(),
            own_promotions: Vec::new(),
            shown: Vec::new(),
        }
    }
}

impl Variant {
    /// Lets pawns also promote to the royal pieces: those of the game array, if it has any.
    pub fn allow_promotion_to_king(&mut self) {
        let mut kings: Vec<Kind> =
            self.kinds().filter(|&kind| self.piece(kind).royal && !self.piece(kind).pawn).collect();
        let is_in_array = |kind: &Kind| self.start.units.values().any(|unit| unit.kind == *kind);
        if kings.iter().any(is_in_array) {
            kings.retain(is_in_array);
        }
        for kind in kings {
            self.pawns.all_promotions().filter(|it| !it.contains(&kind)).for_each(|it| it.push(kind));
        }
    }

    /// The walk of `kind` on this board: with levels, and with a pawn's ranks and double step.
    pub fn walk(&self, kind: Kind) -> Walk {
        let piece = self.piece(kind);
        let mut walk = if self.geometry.levels() > 1 { piece.walk.upright() } else { piece.walk.clone() };
        for route in walk.routes.iter_mut().filter(|route| piece.pawnlike(route).keeps_ranks) {
            route.ranks = self.ranks_of(
                route,
                self.lowest_pawn_rank()..=self.geometry.ranks() - u8::from(!self.pawns.moves_from_last_rank),
            );
            let keeps_level = route.legs().all(|leg| leg.step.level == 0);
            route.moves &= keeps_level;
        }
        walk.routes.extend(self.long_steps(kind, |it| it.keeps_ranks));
        walk
    }

    /// The double steps of `kind` that can be taken en passant.
    pub fn double_steps(&self, kind: Kind) -> Walk {
        Walk { routes: self.long_steps(kind, |it| it.is_passed) }
    }

    /// Each `wanted` quiet leap of one rank forwards, taken twice or more.
    fn long_steps(&self, kind: Kind, wanted: fn(Pawnlike) -> bool) -> Vec<Route> {
        let (piece, lowest, last) = (self.piece(kind), self.lowest_pawn_rank(), self.geometry.ranks());
        let lengths: Vec<(u8, RangeInclusive<u8>)> = match self.pawns.double_step {
            DoubleStep::Never => Vec::new(),
            DoubleStep::Midline => vec![(2, lowest..=(last / 2).saturating_sub(2))],
            DoubleStep::FromRank(rank) => vec![(2, rank..=rank.min(last - 2))],
            DoubleStep::Between(first, end) => vec![(2, first.max(lowest)..=end.min(last - 2))],
            DoubleStep::UpToRank(rank) => (2..rank).map(|steps| (steps, lowest..=rank - steps)).collect(),
        };
        let long_step = |route: &Route, steps: u8, ranks: RangeInclusive<u8>| {
            let mut legs = route.legs();
            let (leg, None) = (legs.next()?, legs.next()) else { return None };
            let is_step = leg.step.rank == if route.is_reversed() { -1 } else { 1 }
                && (self.pawns.doubles_aslant || leg.step.file == 0);
            (is_step && route.moves && route.script.is_empty() && wanted(piece.pawnlike(route))).then(|| {
                Route {
                    lead: vec![Leg { stops: false, ..leg }; usize::from(steps - 1)],
                    captures: false,
                    ranks: self.ranks_of(route, ranks),
                    heading: route.heading,
                    ..Route::leap(leg.step)
                }
            })
        };
        let mut routes = Vec::new();
        for (steps, ranks) in lengths {
            routes
                .extend(piece.walk.routes.iter().filter_map(|route| long_step(route, steps, ranks.clone())));
        }
        routes
    }

    /// A pawn's `ranks`, counted from the far side if `route` is reversed.
    fn ranks_of(&self, route: &Route, ranks: RangeInclusive<u8>) -> RangeInclusive<u8> {
        let mirrored = |rank: &u8| (self.geometry.ranks() + 1).saturating_sub(*rank);
        if route.is_reversed() { mirrored(ranks.end())..=mirrored(ranks.start()) } else { ranks }
    }

    /// Whether just the pawns go as pawns, all do so and promote alike, and none promotes in its own
    /// half, where a double step could. Most reasoning about what can happen later assumes it.
    pub fn has_plain_pawns(&self) -> bool {
        let is_abroad = |side, square| 2 * self.geometry.rank_for(side, square) > self.geometry.ranks();
        let promotes_abroad =
            |&side: &Side| self.pawns.promotion_squares[side].iter().flatten().all(|&it| is_abroad(side, it));
        self.pawns.own_promotions.is_empty()
            && Side::BOTH.iter().all(promotes_abroad)
            && self.pieces.iter().flat_map(|piece| &piece.walk.routes).all(|route| route.pawnlike.is_none())
    }

    /// Whether a pawn of `side` promotes on `square`. A reverse pawn does where its enemies do.
    pub fn promotes_on(&self, side: Side, square: Square) -> bool {
        let ranks_to_go = self.geometry.ranks() - self.geometry.rank_for(side, square);
        let squares = self.pawns.promotion_squares[side].as_ref();
        !self.pawns.promotions.is_empty()
            && squares.map_or(ranks_to_go < self.pawns.promotion_ranks, |it| it.contains(&square))
    }

    /// The rank of `side` on which its pawns promote, if that is all that they promote on. If not, the last.
    pub fn promotion_rank(&self, side: Side) -> u8 {
        let (board, squares) =
            (&self.geometry, self.pawns.promotion_squares[side].as_deref().unwrap_or_default());
        let is_all = |&rank: &u8| {
            board.squares().all(|it| squares.contains(&it) == (board.rank_for(side, it) == rank))
        };
        squares.first().map(|&square| board.rank_for(side, square)).filter(is_all).unwrap_or(board.ranks())
    }

    /// Whether a pawn of `side` that skips this square can be taken there in passing.
    pub fn allows_passing(&self, side: Side, skipped: Square) -> bool {
        match self.pawns.passing {
            Passing::Always => true,
            Passing::Never => false,
            Passing::OverRank(rank) => self.geometry.rank_for(side, skipped) == rank,
        }
    }

    fn lowest_pawn_rank(&self) -> u8 {
        if self.pawns.moves_from_baseline { 1 } else { 2 }
    }
}
