//! The rules seen through plain data.

use std::cmp::Ordering;

use mab_board::SquareSet;
use mab_model::{
    Castling, Change, Choice, Effect, Explanation, Fault, Finish, Kind, Outcome, Played, Referee, Setup,
    Side, Square, Unit, Variant,
};

use crate::midmove::Journal;
use crate::{Army, Guarantees, Instance, Leg, Move, Play, Position, Rules};

impl<I: Instance> Rules<I> {
    /// The position that `setup` describes, with `turn` to move.
    pub fn position(&self, setup: &Setup, turn: Side) -> Position<I> {
        let mut position = self.arrange(setup.units.iter().map(|(&square, &unit)| (square, unit)), turn);
        for &square in &setup.unmoved {
            self.renew_castling(&mut position, square, true);
        }
        if setup.memory.is_empty() {
            if !I::ORTHODOX && self.hooks.tracks_origins {
                for (&square, _) in setup.units.iter().filter(|(_, unit)| unit.attributes.origin().is_none())
                {
                    position.mark(square, position.attributes(square).with_origin(square));
                }
            }
            // Even where nobody can take it, the double step tells what the last move was.
            position.en_passant = setup.en_passant;
            Play::at_rest(self, &mut position, |hook, play| hook.begin(play));
            Play::at_rest(self, &mut position, |hook, play| hook.bury(play, &setup.buried));
            position.en_passant = None;
        } else {
            position.restore(&setup.memory);
            // Where the board turns, a unit can be unmoved and away from home.
            position.unmoved |= setup.unmoved.iter().copied().collect::<I::Set>() & position.occupied();
        }
        if let Some(step) = setup.en_passant {
            self.open_en_passant(&mut position, step.skipped, step.victim, step.victim);
        }
        position
    }

    /// The position with these units and no past. It means nothing if two share a square.
    #[inline(always)]
    pub fn arrange(&self, units: impl Iterator<Item = (Square, Unit)>, turn: Side) -> Position<I> {
        let mut position = Position::empty(turn);
        for (square, unit) in units {
            position.put(square, unit, !I::ORTHODOX && self.is_royal(unit));
        }
        Play::at_rest(self, &mut position, |hook, play| hook.prepare(play));
        position
    }

    /// How the game has ended, if the side to move has no move.
    pub fn result(&self, position: &Position<I>) -> Option<Outcome> {
        let (side, ending) = (position.turn, &self.variant.ending);
        let mut foremost = self.hooks.endings.iter().filter(|hook| hook.outranks_mate());
        if let Some(outcome) = foremost.find_map(|hook| hook.outcome(self, position)) {
            return Some(outcome);
        }
        if self.is_reached(position, Finish::Mate) {
            return Some(Outcome { winner: ending.mate.winner(side), reason: "mate" });
        }
        let is_royal = |kind| self.variant.piece(kind).royal;
        let lost_king = ending.kingless_loses
            && self.variant.kinds().any(is_royal)
            && !(self.units_of(position, is_royal) | position.royals()).meets(position.side(side));
        self.ending(position).or_else(|| {
            let winner = match position.side(side).len().cmp(&position.side(!side).len()) {
                _ if lost_king => Some(!side),
                Ordering::Equal if ending.stalemate_counts_units => ending.draw_odds,
                Ordering::Greater if ending.stalemate_counts_units => {
                    ending.stalemate.winner(!side).or(ending.draw_odds)
                }
                _ => ending.stalemate.winner(side).or(ending.draw_odds),
            };
            let is_over = self.first_move(position).is_none()
                || (self.redefines_mate() && self.is_reached(position, Finish::Stalemate));
            is_over.then_some(Outcome { winner, reason: "stalemate" })
        })
    }

    /// Whether `made` restarts the count of the move rule even if it takes nothing.
    #[inline(always)]
    pub fn is_progress(&self, position: &Position<I>, made: Move) -> bool {
        let unit = Unit::new(position.turn, position.kind_on(made.from()));
        let is_pawn = self.army.is_pawn(unit.kind);
        match self.variant.ending.move_rule_pieces {
            Some(letters) if !I::ORTHODOX => {
                (is_pawn && self.last_ranks[unit.side].contains(made.to()))
                    || (letters & self.variant.piece(unit.kind).bit() != 0
                        && !self.army.range(unit, made.to()).contains(made.from()))
            }
            _ => is_pawn,
        }
    }

    /// All that the legal move `made` does.
    pub fn record(&self, position: &Position<I>, made: Move) -> Played {
        let (mut after, mut journal) = (*position, Journal::default());
        self.make_out_of_line(position, &mut after, made, Some(&mut journal), false);
        let position = &self.for_owner(position, made);
        let leg = Leg::of(self, position, made);
        let (to, target) = journal.ends.unwrap_or((leg.to, leg.to));
        let spoken = |unit| self.spoken(unit);
        journal.effects.iter_mut().flat_map(Effect::units_mut).for_each(|unit| *unit = spoken(*unit));
        let as_set_out = journal.effects.iter().find_map(|effect| match *effect {
            Effect::Changed { square, unit, change: Change::Beforehand, .. } if square == leg.from => {
                Some(Unit { side: leg.unit.side, ..unit })
            }
            _ => None,
        });
        let manner = self.manner_of(made);
        if self.has_gaits() && leg.castling.is_none() && manner.is_none() {
            let has_its_name =
                |way: Castling| (way.king_from, self.variant.castling_target(way)) == (leg.from, target);
            let mut rights = self.castlings.iter().filter(|way| (way.homes - position.unmoved).is_empty());
            // A lent walk can take a king to where he may castle.
            if rights.any(|way| has_its_name(way.castling)) {
                journal.choices.insert(0, Choice::Word("walk"));
            }
        }
        Played {
            unit: as_set_out.unwrap_or(spoken(leg.unit)),
            from: leg.from,
            via: journal.via.or_else(|| self.origins(position, made).first()),
            to,
            target,
            capture: leg.capture.map(|capture| (capture.square, spoken(capture.unit))),
            in_passing: leg.in_passing,
            promotion: made.promotion().or(journal.promotion),
            castling: leg.castling,
            manner,
            choices: journal.choices,
            effects: journal.effects,
            check: self.in_check(&after, after.turn),
        }
    }

    /// All that a [`skip`](Self::skip) does to the board.
    pub fn record_skip(&self, position: &Position<I>) -> Vec<Effect> {
        let mut effects = Play::effects_of_lapse(self, position);
        effects.iter_mut().flat_map(Effect::units_mut).for_each(|unit| *unit = self.spoken(*unit));
        effects
    }

    fn spoken(&self, unit: Unit) -> Unit {
        Unit { attributes: unit.attributes - self.hooks.unspoken, ..unit }
    }

    /// The move among `moves` from `position` that a problemist would call the same as `made` from
    /// `elsewhere`. The numbers of choices differ from one position to another.
    pub fn counterpart(
        &self,
        elsewhere: &Position<I>,
        made: Move,
        position: &Position<I>,
        moves: &[Move],
    ) -> Option<Move> {
        if !self.has_effects() && !self.has_gaits() {
            return moves.contains(&made).then_some(made);
        }
        let name = |played: Played| (played.via, played.to, played.target, played.promotion, played.choices);
        let wanted = name(self.record(elsewhere, made));
        let is_same =
            |&other: &Move| other.from() == made.from() && name(self.record(position, other)) == wanted;
        moves.iter().copied().find(is_same)
    }

    /// The move of which `played` is the [`record`](Self::record).
    pub(crate) fn intent(&self, position: &Position<I>, played: &Played) -> Move {
        let mut made = Move::new(played.from, played.to);
        if self.has_effects() {
            let mut moves = Vec::new();
            self.candidates(position, &mut moves);
            let is_meant =
                |&made: &Move| made.from() == played.from && self.record(position, made) == *played;
            return moves.into_iter().find(is_meant).unwrap_or(made);
        }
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
        let before = self.position(setup, setup.turn);
        let made = self.intent(&before, played);
        let after = self.play(&before, made);
        let memory = after.memory();
        let irreversible = played.capture.is_some()
            || self.is_progress(&before, made)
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
            buried: Vec::new(),
            turn: after.turn,
            unmoved: self.remembered(&after).into_iter().collect(),
            en_passant: after.en_passant.filter(|_| can_take_in_passing()),
            quiet_plies: if irreversible { 0 } else { setup.quiet_plies.saturating_add(1) },
            move_number: setup.move_number.saturating_add(u32::from(setup.turn == Side::Black)),
            memory: if self.hooks.remembers || memory.iter().any(|&word| word != 0) {
                memory
            } else {
                Vec::new()
            },
        }
    }

    fn caveat(&self) -> Result<Option<Fault>, Fault> {
        match self.exceeded() {
            Some(limit) => Err(Fault::unsupported(format!("{limit}, so some moves were left out"))
                .help("do not rely on this result")),
            None => Ok(self.assumption().map(Fault::invalid)),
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

    fn explain_played(&self, setup: &Setup, played: &Played) -> Explanation {
        let (position, to) = (self.position(setup, setup.turn), played.named_target(&self.variant));
        self.explanation(&position, played.from, to, played.promotion, Some(played.clone()))
    }
}
