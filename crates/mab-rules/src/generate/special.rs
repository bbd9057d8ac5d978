//! Castling, captures in passing and manoeuvres. They are rare, so the generator tests each by itself.

use mab_board::{Purpose, SquareSet};
use mab_model::{EnPassant, Kind, Square, Unit};
use smallvec::SmallVec;

use crate::{Army, Gait, Instance, Level, Move, Position, Rules};

pub(crate) type FewMoves = SmallVec<[Move; 4]>;

impl<I: Instance> Rules<I> {
    /// Whether [`special_moves`](Self::special_moves) is worth a call.
    #[inline(always)]
    pub(crate) fn may_have_special_moves(&self, position: &Position<I>) -> bool {
        position.en_passant.is_some()
            || self.can_open_castling(position)
            || (!I::ORTHODOX && self.hooks.manoeuvres.len() + self.hooks.veils.len() > 0)
    }

    /// The captures in passing, castlings and manoeuvres that only a test of the result can forbid.
    #[inline(never)]
    pub(crate) fn special_moves(&self, position: &Position<I>) -> FewMoves {
        let mut moves = FewMoves::new();
        if let Some(step) = position.en_passant {
            self.captures_in_passing(position, step, &mut moves);
            for skipped in position.also_skipped() {
                self.captures_in_passing(position, EnPassant { skipped, ..step }, &mut moves);
            }
        }
        for (index, way) in self.castlings.iter().enumerate() {
            if self.can_set_out(position, way) {
                moves.push(way.as_move(index));
            }
        }
        if !I::ORTHODOX {
            self.add_manoeuvres(position, &mut moves);
        }
        moves
    }

    fn captures_in_passing(&self, position: &Position<I>, step: EnPassant, moves: &mut FewMoves) {
        let mut without_victim = *position;
        without_victim.lift(step.victim, !position.turn);
        let bans = self.bans(&without_victim);
        for from in self.passing_capturers_at(position, step, Level::Move) {
            let made = Move::new(from, step.skipped).in_passing();
            if bans.barred(from).contains(step.skipped) {
                continue;
            }
            if self.promotion_zone[position.turn].contains(step.skipped)
                && self.army.is_pawn(position.kind_on(from))
            {
                moves.extend(self.variant.pawns.promotions.iter().map(|&kind| made.promoting(kind)));
            } else {
                moves.push(made);
            }
        }
    }

    /// The first cell that is skipped, if the move from `from` to `to` is a pawn's long step.
    #[inline(always)]
    pub(crate) fn skipped(&self, position: &Position<I>, from: Square, to: Square) -> Option<Square> {
        if I::ORTHODOX || self.hooks.powers.is_empty() {
            return self.army.skipped(position, from, to);
        }
        let mut origin = from;
        if self.army.is_pawn(position.kind_on(from)) {
            origin = self.origins(position, Move::new(from, to)).first().unwrap_or(from);
        }
        self.long_step_origins[position.turn]
            .contains(origin)
            .then(|| self.skipped_by_gait(position, from, origin, to))?
    }

    /// The squares that `made` may set out from after a rebirth. None, if it needs no rebirth.
    pub(crate) fn origins(&self, position: &Position<I>, made: Move) -> I::Set {
        let purpose = if self.captures(position, made) { Purpose::Capture } else { Purpose::Move };
        let powers = self.hooks.powers.iter().filter(|_| !made.is_walkless());
        powers.fold(I::Set::EMPTY, |all, power| {
            all | power.origins(self.sight(position), made.from(), made.to(), purpose)
        })
    }

    #[inline(never)]
    fn skipped_by_gait(
        &self,
        position: &Position<I>,
        from: Square,
        origin: Square,
        to: Square,
    ) -> Option<Square> {
        let occupied = position.occupied() - I::Set::of(from);
        let skipped = |kind: Kind| {
            let paths = self.paths(Unit::new(position.turn, kind)).long_steps.from(origin);
            let mut passed = paths.filter_map(|path| path.before(to));
            passed
                .find(|cells| cells.iter().all(|cell| !occupied.contains(cell.square)))
                .map(|cells| cells[0].square)
        };
        // Gaits are dear, and few moves even look like a long step.
        let mut pawns = self.variant.kinds().filter(|&kind| self.army.passes(kind));
        let is_pawn = self.army.is_pawn(position.kind_on(from));
        if !is_pawn || occupied.contains(to) || pawns.all(|kind| skipped(kind).is_none()) {
            return None;
        }
        let gaits = self.sight(position).gaits(position.turn, from);
        gaits
            .iter()
            .filter(|gait| gait.quiet && gait.in_passing && !gait.keeps_kind)
            .find_map(|gait| skipped(gait.kind))
    }

    /// Notes a long step by way of `skipped` to `to`, whose maker now stands on `victim`.
    #[inline(always)]
    pub(crate) fn open_en_passant(
        &self,
        position: &mut Position<I>,
        skipped: Square,
        to: Square,
        victim: Square,
    ) {
        position.en_passant = self.if_open(position, EnPassant { skipped, victim });
        if !I::ORTHODOX && !self.neighbours(skipped).contains(to) {
            self.open_further_squares(position, skipped, to, victim);
        }
    }

    #[inline(never)]
    fn open_further_squares(&self, position: &mut Position<I>, first: Square, to: Square, victim: Square) {
        let pawns = self.variant.kinds().filter(|&kind| self.army.passes(kind));
        let paths = pawns.map(|kind| &self.paths(Unit::new(!position.turn, kind)).long_steps);
        let passed = paths
            .flat_map(|paths| self.neighbours(first).into_iter().flat_map(|origin| paths.from(origin)))
            .filter_map(|path| path.before(to))
            .find(|cells| cells[0].square == first);
        for cell in passed.unwrap_or_default().iter().skip(1) {
            match (self.if_open(position, EnPassant { skipped: cell.square, victim }), position.en_passant) {
                (None, _) => {}
                (open, None) => position.en_passant = open,
                _ => position.set_also_skipped(position.also_skipped() | I::Set::of(cell.square)),
            }
        }
    }

    /// The double step, if the side to move has a pawn ready to take it.
    #[inline(always)]
    pub(crate) fn if_open(&self, position: &Position<I>, step: EnPassant) -> Option<EnPassant> {
        let is_open = position.side(!position.turn).contains(step.victim)
            && !(position.occupied() | position.walls()).contains(step.skipped)
            && (I::ORTHODOX || self.variant.allows_passing(!position.turn, step.skipped));
        (is_open && !self.passing_capturers(position, step).is_empty()).then_some(step)
    }

    /// The units of the side to move that attack the skipped square as pawns.
    #[inline(always)]
    pub(crate) fn passing_capturers(&self, position: &Position<I>, step: EnPassant) -> I::Set {
        self.passing_capturers_at(position, step, Level::Geometry)
    }

    #[inline(always)]
    pub(crate) fn passing_capturers_at(
        &self,
        position: &Position<I>,
        step: EnPassant,
        level: Level,
    ) -> I::Set {
        if self.has_gaits() {
            return self.passing_capturers_by_gait(position, step, level);
        }
        let (side, mut capturers) = (position.turn, I::Set::EMPTY);
        for kind in (0..self.army.kinds() as u8).map(Kind).filter(|&kind| self.army.passes(kind)) {
            let unit = Unit::new(side, kind);
            for from in self.army.sources(unit, step.skipped) & position.kind(kind) & position.side(side) {
                if I::ORTHODOX
                    || (from != step.victim
                        && self.army.aims_in_passing(unit, from, step.skipped)
                        && self.army.attacks(unit, from, position.occupied()).contains(step.skipped))
                {
                    capturers.insert(from);
                }
            }
        }
        capturers
    }

    #[inline(never)]
    fn passing_capturers_by_gait(&self, position: &Position<I>, step: EnPassant, level: Level) -> I::Set {
        let (sight, side) = (self.sight(position), position.turn);
        let takes = |gait: &Gait<I::Set>| sight.takes_in_passing(gait, step, level);
        let units = position.side(side) - I::Set::of(step.victim);
        units.into_iter().filter(|&from| sight.gaits(side, from).iter().any(takes)).collect()
    }
}
