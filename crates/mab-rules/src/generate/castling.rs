use mab_board::{SquareSet, Step};
use mab_model::{Castling, Side, Square, Unit, Variant};

use crate::{Army, Gait, Instance, Level, Move, Position, Rules};

/// A castling with the sets that decide whether it can be played.
pub(crate) struct CastlingMove<S> {
    pub castling: Castling,
    pub king: Unit,
    pub partner: Unit,
    /// The homes of king and partner.
    pub homes: S,
    /// The other squares that either passes or lands on.
    pub clear: S,
    /// Where the king may not be in check before he lands: his home and what he passes.
    pub transit: S,
}

impl<S: SquareSet> CastlingMove<S> {
    pub fn as_move(&self, index: usize) -> Move {
        Move::new(self.castling.king_from, self.castling.king_to).castling_by(index)
    }

    /// Whether the side to move has the right and the room for it.
    #[inline(always)]
    pub fn is_open<I: Instance<Set = S>>(&self, position: &Position<I>) -> bool {
        let rights = position.unmoved & position.side(position.turn);
        ((self.homes - rights) | (self.clear & (position.occupied() | position.walls()))).is_empty()
    }

    /// One square that must be empty for it, or all squares if it needs none.
    pub fn door(&self) -> S {
        let nearest = |square: &Square| square.index().abs_diff(self.castling.king_from.index());
        self.clear.into_iter().min_by_key(nearest).map_or(S::ALL, S::of)
    }

    /// Nothing if a hole is in the way.
    pub fn new(variant: &Variant, castling: Castling) -> Option<Self> {
        let (board, rule) = (&variant.geometry, variant.castling.as_ref()?);
        let Castling { side, king_from, king_to, partner_from, partner_to, .. } = castling;
        let before = |from: Square, to: Square, round_the_back: bool| {
            let step = Step::flat(if (from < to) != round_the_back { 1 } else { -1 }, 0);
            let (mut passed, mut at) = (S::EMPTY, from);
            while at != to {
                passed.insert(at);
                at = board.step(at, step)?;
            }
            Some(passed)
        };
        let transit = before(king_from, king_to, false)? | S::of(king_from);
        let homes = S::of(king_from) | S::of(partner_from);
        let crossed = before(partner_from, partner_to, castling.across_edge)?;
        Some(Self {
            castling,
            king: Unit::new(side, rule.king),
            partner: Unit::new(side, rule.partner),
            homes,
            clear: (transit | crossed | S::of(king_to) | S::of(partner_to)) - homes,
            transit,
        })
    }
}

impl<I: Instance> Rules<I> {
    /// The castling that `made` is, if it is one.
    #[inline]
    pub fn castling_of(&self, made: Move) -> Option<Castling> {
        made.castling().map(|index| self.castlings[index].castling)
    }

    /// The castlings that `side` still has the right to.
    #[inline]
    pub fn castling_rights(&self, position: &Position<I>, side: Side) -> impl Iterator<Item = Castling> {
        let rights = position.unmoved & position.side(side);
        let castlings = if rights.has_several() { &self.castlings[..] } else { &[] };
        castlings.iter().filter(move |way| (way.homes - rights).is_empty()).map(|way| way.castling)
    }

    /// The castlings that the side to move has the right and the room for, checks aside.
    pub fn open_castlings(&self, position: &Position<I>) -> impl Iterator<Item = Castling> {
        self.castlings.iter().filter(|way| way.is_open(position)).map(|way| way.castling)
    }

    /// Whether the side to move has the right and the room for some castling.
    #[inline(always)]
    pub(crate) fn can_open_castling(&self, position: &Position<I>) -> bool {
        (position.unmoved & position.side(position.turn)).has_several()
            && !(self.castling_doors[position.turn] - position.occupied()).is_empty()
            && self.castlings.iter().any(|way| way.is_open(position))
    }

    /// Whether only a test of the result can forbid `way`.
    #[inline(always)]
    pub(crate) fn can_set_out(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> bool {
        self.has_room_to_castle(position, way)
            && self.is_fit_to_castle(position, way)
            && !self.barred(position, way.castling.king_from).contains(way.castling.king_to)
            && self.limit_on_castling(position, way).is_none()
            && !self.is_checked_in_transit(position, way)
    }

    /// The castlings that only a test of the result could forbid, if `units` had not moved.
    pub fn castlings_if_unmoved(
        &self,
        position: &Position<I>,
        units: I::Set,
    ) -> impl Iterator<Item = Castling> {
        let mut position = *position;
        units.into_iter().for_each(|square| self.renew_castling(&mut position, square, true));
        self.castlings.iter().filter(move |way| self.can_set_out(&position, way)).map(|way| way.castling)
    }

    /// Whether `way` is open. King and partner must see each other, and pass through what they do not.
    #[inline(always)]
    pub(crate) fn has_room_to_castle(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> bool {
        if I::ORTHODOX || self.hooks.veils.is_empty() {
            return way.is_open(position);
        }
        let Castling { king_from, king_to, partner_to, .. } = way.castling;
        let unseen = self.sight(position).hidden(king_from) - I::Set::of(king_to) - I::Set::of(partner_to);
        way.is_open(&unseen.into_iter().fold(*position, Position::without))
    }

    /// Whether bans, limits and checks allow a castling that a condition offers, in which the king
    /// passes the square where his partner lands.
    pub fn may_castle(&self, position: &Position<I>, castling: Castling) -> bool {
        let Castling { side, king_from, king_to, partner_from, partner_to, .. } = castling;
        let way = CastlingMove {
            castling,
            king: position.unit_of(side, king_from),
            partner: position.unit_of(side, partner_from),
            homes: I::Set::EMPTY,
            clear: I::Set::EMPTY,
            transit: I::Set::of(king_from) | I::Set::of(partner_to),
        };
        !self.barred(position, king_from).contains(king_to)
            && self.limit_on_castling(position, &way).is_none()
            && self.check_in_transit(position, &way).is_none()
    }

    /// As [`check_in_transit`](Self::check_in_transit), where only the verdict matters.
    #[inline(always)]
    pub(crate) fn is_checked_in_transit(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> bool {
        if I::ORTHODOX {
            // A line that the king himself bars is a check on his home square, which is in the transit.
            let is_attacked = |square| {
                self.army.any_attacks(position, !position.turn, I::Set::ALL, square, position.occupied())
            };
            return way.transit.into_iter().any(is_attacked);
        }
        self.check_in_transit(position, way).is_some()
    }

    /// Whether no enemy walk attacks the king once he and his partner have landed.
    #[inline(always)]
    pub(crate) fn lands_unattacked(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> bool {
        let occupied = (position.occupied() - way.homes) | I::Set::of(way.castling.partner_to);
        !self.army.any_attacks(position, !position.turn, I::Set::ALL, way.castling.king_to, occupied)
    }

    /// Whether the king is in a state to castle: a king who has lost his royalty is not.
    #[inline(always)]
    pub(crate) fn is_fit_to_castle(&self, position: &Position<I>, way: &CastlingMove<I::Set>) -> bool {
        I::ORTHODOX
            || position.royals().contains(way.castling.king_from)
            || !self.variant.piece(way.king.kind).royal
    }

    /// Why a limit forbids this castling, if one does.
    #[inline(always)]
    pub(crate) fn limit_on_castling(
        &self,
        position: &Position<I>,
        way: &CastlingMove<I::Set>,
    ) -> Option<&'static str> {
        if !self.has_gaits() {
            return None;
        }
        let king = Gait::new(way.king.side, way.king.kind, way.castling.king_from);
        let sight = self.sight(position);
        let has_own_walk = |gait: &Gait<I::Set>| gait.kind == position.kind_on(king.from);
        if !sight.gaits(king.side, king.from).iter().any(has_own_walk) {
            return Some("the king does not move as a king here");
        }
        let mut limits = sight.limits(Level::Move);
        limits
            .find(|&(limit, sight)| !limit.permits_castling(sight, &king, way.castling))
            .map(|(limit, _)| limit.reason())
    }

    /// The first square of the king's transit where he would be in check. He is put there alone:
    /// the partner stays at home, and no condition has any effect unless one asks to.
    pub(crate) fn check_in_transit(
        &self,
        position: &Position<I>,
        way: &CastlingMove<I::Set>,
    ) -> Option<(Square, Position<I>)> {
        let Castling { side, king_from, .. } = way.castling;
        let is_royal = position.royals().contains(king_from);
        if !is_royal && !self.has_perils() {
            return None;
        }
        way.transit.into_iter().find_map(|square| {
            if self.schedule.in_transit && square != king_from && !position.occupied().contains(square) {
                let step = Move::new(king_from, square);
                let is_safe = self.try_move(position, step, &|after| !self.in_check(after, side));
                return (!is_safe).then(|| (square, self.play(position, step)));
            }
            let mut passing = *position;
            passing.lift(king_from, side);
            passing.lift(square, side);
            passing.put(square, position.unit_of(side, king_from), is_royal);
            let is_checked = match self.has_perils() {
                true => self.in_check(&passing, side),
                false => self.is_checked(&passing, side, square),
            };
            is_checked.then_some((square, passing))
        })
    }

    /// Counts the unit on `square` as unmoved, if it is one that castles from there.
    pub(crate) fn renew_castling(&self, position: &mut Position<I>, square: Square, kings_too: bool) {
        let is = |unit: Unit| (position.side(unit.side) & position.kind(unit.kind)).contains(square);
        let is_home = |way: &CastlingMove<_>| {
            (way.castling.partner_from == square && is(way.partner))
                || (kings_too && way.castling.king_from == square && is(way.king))
        };
        if self.castlings.iter().any(is_home) {
            position.unmoved.insert(square);
        }
    }
}
