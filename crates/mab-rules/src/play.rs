//! Making moves.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Attributes, Side, Square, Unit};

use crate::midmove::Journal;
use crate::{Army, Instance, Move, Play, Position, Rules};

impl<I: Instance> Rules<I> {
    /// The position after `made`, with all its effects.
    #[inline(always)]
    pub fn play(&self, position: &Position<I>, made: Move) -> Position<I> {
        if I::ORTHODOX && made.is_plain() {
            let mut after = *position;
            self.make(position, &mut after, made, None, false);
            return after;
        }
        self.play_out_of_line(position, made)
    }

    /// For rare moves, wide sets and hooks, a copy in every caller would only lengthen the build.
    #[inline(never)]
    fn play_out_of_line(&self, position: &Position<I>, made: Move) -> Position<I> {
        let mut after = *position;
        if self.commandeers(position, made) {
            self.make_for_owner(&mut after, made, None, false);
        } else {
            self.make(position, &mut after, made, None, false);
        }
        after
    }

    /// The position if the side to move made no move at all, as in a threat.
    #[inline(always)]
    pub fn skip(&self, position: &Position<I>) -> Position<I> {
        let mut after = *position;
        Play::at_rest(self, &mut after, |hook, play| hook.lapse(play));
        after.forget_en_passant();
        after.passed()
    }

    /// Visits `made` with each set of choices that its effects leave, and where that leads.
    #[inline(always)]
    pub(crate) fn variations(
        &self,
        position: &Position<I>,
        made: Move,
        trial: bool,
        mut visit: impl FnMut(Move, &Position<I>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if I::ORTHODOX {
            return visit(made, &self.play(position, made));
        }
        let mut next = Some(made);
        while let Some(made) = next {
            let mut after = *position;
            next = self.make_out_of_line(position, &mut after, made, None, trial);
            if !after.is_void() {
                visit(made, &after)?;
            }
        }
        Continue(())
    }

    /// Whether the unit on `from` could take the one on `target` for `side`, under the effects in
    /// force, with a result that is `wanted`. What becomes of its own king does not matter.
    pub fn try_capture(
        &self,
        position: &Position<I>,
        side: Side,
        from: Square,
        target: Square,
        wanted: impl Fn(&Position<I>) -> bool,
    ) -> bool {
        let position = &position.for_side(side);
        let passing = position
            .en_passant
            .filter(|&step| step.victim == target && self.passing_capturers(position, step).contains(from));
        let made = passing.map_or(Move::new(from, target), |step| Move::new(from, step.skipped).in_passing());
        self.try_move(position, made, &wanted)
    }

    /// As [`try_capture`](Self::try_capture), for any move of the side to move. If it names no
    /// promotion, each is tried.
    pub fn try_move(
        &self,
        position: &Position<I>,
        made: Move,
        wanted: &dyn Fn(&Position<I>) -> bool,
    ) -> bool {
        let succeeds = |made| {
            let judge = |_, after: &Position<I>| if wanted(after) { Break(()) } else { Continue(()) };
            self.variations(position, made, true, judge).is_break()
        };
        if self.army.is_pawn(position.kind_on(made.from()))
            && self.promotion_zone[position.turn].contains(made.to())
            && made.promotion().is_none()
        {
            return self.variant.pawns.promotions.iter().any(|&kind| succeeds(made.promoting(kind)));
        }
        succeeds(made)
    }

    #[inline(never)]
    pub(crate) fn make_out_of_line(
        &self,
        before: &Position<I>,
        position: &mut Position<I>,
        made: Move,
        journal: Option<&mut Journal>,
        trial: bool,
    ) -> Option<Move> {
        if self.commandeers(before, made) {
            return self.make_for_owner(position, made, journal, trial);
        }
        self.make(before, position, made, journal, trial)
    }

    /// Makes `made` in `position`, a copy of `before`. Returns the move with the next choices.
    #[inline(always)]
    fn make(
        &self,
        before: &Position<I>,
        position: &mut Position<I>,
        made: Move,
        journal: Option<&mut Journal>,
        trial: bool,
    ) -> Option<Move> {
        let (from, to) = (made.from(), made.to());
        let (mut skipped, mut mover, mut next) = (None, Some(to), None);
        if made.is_plain() || (!I::ORTHODOX && made.choosing(0).is_some_and(Move::is_plain)) {
            skipped = self.skipped(position, from, to);
            position.shift(from, to);
        } else {
            self.make_special(position, made);
        }
        if !I::ORTHODOX {
            position.forget_en_passant();
            if self.may_have_effects(before, made) {
                (mover, skipped, next) = self.apply_effects(before, position, made, skipped, journal, trial);
            }
        }
        self.finish(position, skipped, to, mover);
        next
    }

    /// Ends a move to `to` whose maker now stands on `mover`.
    #[inline(always)]
    pub(crate) fn finish(
        &self,
        position: &mut Position<I>,
        skipped: Option<Square>,
        to: Square,
        mover: Option<Square>,
    ) {
        (position.turn, position.en_passant) = (!position.turn, None);
        if let (Some(skipped), Some(victim)) = (skipped, mover) {
            self.open_en_passant(position, skipped, to, victim);
        }
    }

    #[inline(always)]
    fn may_have_effects(&self, before: &Position<I>, made: Move) -> bool {
        let (schedule, to) = (&self.schedule, made.to());
        !schedule.captures_only
            || !made.is_plain()
            || (!schedule.timings.is_empty() && before.occupied().contains(to))
            || (schedule.promotes_late && self.last_ranks[before.turn].contains(to))
    }

    /// Returns where the mover ends, the cell that it skipped, and the move with the next choices.
    #[inline(never)]
    fn apply_effects(
        &self,
        before: &Position<I>,
        position: &mut Position<I>,
        made: Move,
        skipped: Option<Square>,
        journal: Option<&mut Journal>,
        trial: bool,
    ) -> (Option<Square>, Option<Square>, Option<Move>) {
        let mut play = Play::new(self, before, position, made);
        (play.skipped, play.journal, play.trial) = (skipped, journal, trial);
        match self.manoeuvre_of(made) {
            Some(manoeuvre) => play.run_manoeuvre(manoeuvre),
            None => play.run(),
        }
        let next = play.next.map(|choices| made.choosing(choices));
        if next == Some(None) {
            self.exceed("a move leaves more choices than Mab can number");
        }
        (play.mover(), play.skipped, next.flatten())
    }

    /// Moves the units of a castling, promotion or capture in passing.
    #[inline(never)]
    fn make_special(&self, position: &mut Position<I>, made: Move) {
        if self.manoeuvre_of(made).is_some() {
            return;
        }
        let side = position.turn;
        let (unit, royal) = (position.unit_of(side, made.from()), position.royals().contains(made.from()));
        position.lift(made.from(), side);
        if let Some(index) = made.castling() {
            let castling = self.castlings[index].castling;
            let partner = position.unit_of(side, castling.partner_from);
            let partner_is_royal = position.royals().contains(castling.partner_from);
            position.lift(castling.partner_from, side);
            position.put(castling.partner_to, partner, partner_is_royal);
        } else {
            position.lift(self.victim_square(position, made), !side);
        }
        match made.promotion().map(|kind| Unit { kind, ..unit }) {
            Some(promoted) => position.put(made.to(), promoted, self.is_royal(promoted)),
            None => position.put(made.to(), unit, royal),
        }
    }

    /// Whether `unit` is royal when it comes on to the board.
    #[inline(always)]
    pub fn is_royal(&self, unit: Unit) -> bool {
        self.variant.piece(unit.kind).royal || unit.attributes.contains(Attributes::ROYAL)
    }

    /// Where `made` captures, if it does.
    #[inline(always)]
    pub(crate) fn victim_square(&self, position: &Position<I>, made: Move) -> Square {
        position.en_passant.filter(|_| made.is_en_passant()).map_or(made.to(), |step| step.victim)
    }

    /// Whether `made` takes a unit.
    #[inline(always)]
    pub fn captures(&self, position: &Position<I>, made: Move) -> bool {
        made.is_en_passant()
            || (!made.is_walkless() && made.to() != made.from() && position.occupied().contains(made.to()))
    }

    /// Where the unit stands that `made` takes, if it takes one.
    pub fn victim(&self, position: &Position<I>, made: Move) -> Option<Square> {
        match self.captures(position, made) {
            true if made.is_en_passant() => Some(self.victim_square(&self.for_owner(position, made), made)),
            captures => captures.then_some(made.to()),
        }
    }

    /// Where `made` ends, before any effect carries the mover further.
    #[inline]
    pub fn destination(&self, position: &Position<I>, made: Move) -> Square {
        if I::ORTHODOX || !self.schedule.promotes_late || !self.captures(position, made) {
            return made.to();
        }
        let mut journal = Journal::default();
        self.make_out_of_line(position, &mut position.clone(), made, Some(&mut journal), false);
        journal.ends.map_or(made.to(), |(to, _)| to)
    }

    /// Where the unit that `made` [brings back](Play::reborn) is put, and where a capturer that is reborn.
    pub fn rebirths(&self, position: &Position<I>, made: Move) -> [Option<Square>; 2] {
        let squares = |play: &Play<I>| [play.reborn(), play.resettled()].map(|way| way.map(|(_, to)| to));
        self.ask_effects(position, made, squares).unwrap_or_default()
    }

    /// Whether `made` takes a unit that is not reborn.
    pub fn wins_a_piece(&self, position: &Position<I>, made: Move) -> bool {
        self.captures(position, made)
            && self.ask_effects(position, made, |play| play.has_revived) != Some(true)
    }

    /// Plays `made` to answer a `question` about its effects, if it may have any.
    fn ask_effects<T>(&self, position: &Position<I>, made: Move, question: fn(&Play<I>) -> T) -> Option<T> {
        if !self.has_effects() || !self.may_have_effects(position, made) {
            return None;
        }
        let mut after = *position;
        self.make_special(&mut after, made);
        after.forget_en_passant();
        let mut play = Play::new(self, position, &mut after, made);
        play.run();
        Some(question(&play))
    }

    /// Where the mover stands after `made` and all its effects, if it is still on the board.
    pub fn resting_place(&self, position: &Position<I>, made: Move) -> Option<Square> {
        if I::ORTHODOX || !self.may_have_effects(position, made) {
            return Some(made.to());
        }
        let position = &self.for_owner(position, made);
        let mut after = *position;
        self.make_special(&mut after, made);
        after.forget_en_passant();
        self.apply_effects(position, &mut after, made, None, None, false).0
    }
}
