//! The rules seen through plain data.

use mab_board::SquareSet;
use mab_model::{
    Effect, Explanation, Finish, Kind, Outcome, Played, Referee, Setup, Side, Square, Unit, Variant, Verdict,
};

use crate::{Guarantees, Instance, Move, Play, Position, Rules};

impl<I: Instance> Rules<I> {
    /// The position that `setup` describes, with `turn` to move.
    pub fn position(&self, setup: &Setup, turn: Side) -> Position<I> {
        let mut position = self.arrange(setup.units.iter().map(|(&square, &unit)| (square, unit)), turn);
        for &square in &setup.unmoved {
            self.renew_castling(&mut position, square, true);
        }
        position.en_passant = setup.en_passant.and_then(|step| self.if_open(&position, step));
        position
    }

    /// The position with these units and no past. It means nothing if two share a square.
    #[inline(always)]
    pub fn arrange(&self, units: impl Iterator<Item = (Square, Unit)>, turn: Side) -> Position<I> {
        let mut position = Position::empty(turn);
        for (square, unit) in units {
            position.put(square, unit, !I::ORTHODOX && self.variant.piece(unit.kind).royal);
        }
        if !I::ORTHODOX {
            let mut play = Play { rules: self, position: &mut position, journal: None };
            self.hooks.effects.iter().for_each(|hook| hook.prepare(&mut play));
        }
        position
    }

    /// How the game has ended, if the side to move has no move.
    pub fn result(&self, position: &Position<I>) -> Option<Outcome> {
        let side = position.turn;
        if self.is_reached(position, Finish::Mate) {
            return Some(Outcome { winner: Some(!side), reason: "mate" });
        }
        let is_royal = |kind| self.variant.piece(kind).royal;
        let lost_king = self.variant.kinds().any(is_royal)
            && !self.units_of(position, is_royal).meets(position.side(side));
        self.ending(position).or_else(|| {
            let winner = match self.variant.ending.stalemate {
                _ if lost_king => Some(!side),
                Verdict::Loss => Some(!side),
                Verdict::Draw => None,
                Verdict::Win => Some(side),
            };
            self.first_move(position).is_none().then_some(Outcome { winner, reason: "stalemate" })
        })
    }

    /// All that the legal move `made` does.
    pub fn record(&self, position: &Position<I>, made: Move) -> Played {
        let (mut after, mut effects) = (*position, Vec::new());
        self.make(&mut after, made, Some(&mut effects));
        let victim = self.victim_square(position, made);
        Played {
            unit: Unit::new(position.turn, position.kind_on(made.from())),
            from: made.from(),
            to: made.to(),
            capture: position
                .unit(victim)
                .filter(|unit| unit.side != position.turn)
                .map(|unit| (victim, unit)),
            promotion: made.promotion(),
            castling: made.castling().map(|index| self.castlings[index].castling),
            effects,
            check: self.in_check(&after, after.turn),
        }
    }

    pub(crate) fn intent(&self, played: &Played) -> Move {
        let mut made = Move::new(played.from, played.to);
        if let Some(index) = self.castlings.iter().position(|way| Some(way.castling) == played.castling) {
            made = made.castling_by(index);
        }
        if played.is_en_passant() {
            made = made.in_passing();
        }
        played.promotion.map_or(made, |kind| made.promoting(kind))
    }

    /// The unmoved units that matter: those of whole rights, unless a right can return.
    fn remembered(&self, position: &Position<I>) -> I::Set {
        if !self.guarantee(Guarantees::RIGHTS_NEVER_RETURN) {
            return position.unmoved;
        }
        let rights = self.castlings.iter().filter(|way| (way.homes - position.unmoved).is_empty());
        rights.fold(I::Set::EMPTY, |all, way| all | way.homes)
    }
}

impl<I: Instance> Referee for Rules<I> {
    fn variant(&self) -> &Variant {
        &self.variant
    }

    fn moves(&self, setup: &Setup) -> Vec<Played> {
        let (position, mut moves) = (self.position(setup, setup.turn), Vec::new());
        self.moves(&position, &mut moves);
        moves.into_iter().map(|made| self.record(&position, made)).collect()
    }

    fn after(&self, setup: &Setup, played: &Played) -> Setup {
        let after = self.play(&self.position(setup, setup.turn), self.intent(played));
        let irreversible = played.capture.is_some()
            || self.variant.piece(played.unit.kind).pawn
            || played.effects.iter().any(|effect| matches!(effect, Effect::ChangedSide { .. }));
        // A right that cannot be used must not make a repeated position look new.
        let can_take_in_passing = || {
            let mut moves = Vec::new();
            self.moves(&after, &mut moves);
            moves.iter().any(|made| made.is_en_passant())
        };
        Setup {
            units: after
                .occupied()
                .into_iter()
                .filter_map(|square| Some((square, after.unit(square)?)))
                .collect(),
            turn: after.turn,
            unmoved: self.remembered(&after).into_iter().collect(),
            en_passant: after.en_passant.filter(|_| can_take_in_passing()),
            quiet_plies: if irreversible { 0 } else { setup.quiet_plies.saturating_add(1) },
            move_number: setup.move_number.saturating_add(u32::from(setup.turn == Side::Black)),
            memory: Vec::new(),
        }
    }

    fn in_check(&self, setup: &Setup, side: Side) -> bool {
        self.in_check(&self.position(setup, setup.turn), side)
    }

    fn outcome(&self, setup: &Setup) -> Option<Outcome> {
        self.result(&self.position(setup, setup.turn))
    }

    fn explain(&self, setup: &Setup, from: Square, to: Square, promotion: Option<Kind>) -> Explanation {
        let named = |played: &Played| {
            (played.from, played.named_target(&self.variant), played.promotion) == (from, to, promotion)
        };
        let played = Referee::moves(self, setup).into_iter().find(named);
        self.explanation(&self.position(setup, setup.turn), from, to, promotion, played)
    }
}
