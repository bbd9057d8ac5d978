//! A position in the middle of a move: what there is to know about it, and the order of its effects.

mod choose;
mod edit;
mod leg;
pub(crate) mod overleap;
mod regroup;

use mab_board::{Purpose, SquareSet};
use mab_model::{Change, Choice, Effect, Kind, Side, Square};

pub use leg::{Capture, Leg};

use crate::{Gait, Instance, Manoeuvre, Move, Phase, Position, Rules};

/// What is written down of a move that is to be shown.
#[derive(Default)]
pub(crate) struct Journal {
    pub effects: Vec<Effect>,
    pub choices: Vec<Choice>,
    pub promotion: Option<Kind>,
    /// The square that the player chose to set out from.
    pub via: Option<Square>,
    /// The destination, and the square that names the move.
    pub ends: Option<(Square, Square)>,
    pub objection: Option<&'static str>,
}

/// A position in the middle of a move. The mover is still the side to move.
pub struct Play<'a, I: Instance> {
    /// The rules in force.
    pub rules: &'a Rules<I>,
    before: &'a Position<I>,
    pub(crate) position: &'a mut Position<I>,
    pub(crate) journal: Option<&'a mut Journal>,
    leg: Leg,
    /// Kept only once the mover has gone on.
    first_leg: Option<Leg>,
    arrivals: I::Set,
    displaced: I::Set,
    mover: Option<Square>,
    reborn: Option<(Square, Square)>,
    /// Whether a unit that was taken has been reborn, even beneath another.
    pub(crate) has_revived: bool,
    resettled: Option<(Square, Square)>,
    pub(crate) trial: bool,
    /// The first cell that a pawn's long step has skipped.
    pub(crate) skipped: Option<Square>,
    /// The move's choices, and the place value of the next one.
    choices: u64,
    place: u64,
    /// The choices of the next move that differs from this one in nothing else.
    pub(crate) next: Option<u64>,
}

impl<'a, I: Instance> Play<'a, I> {
    /// `position` is `before` with the units of `made` moved.
    #[inline(always)]
    pub(crate) fn new(
        rules: &'a Rules<I>,
        before: &'a Position<I>,
        position: &'a mut Position<I>,
        made: Move,
    ) -> Self {
        Self {
            rules,
            before,
            position,
            journal: None,
            leg: Leg::of(rules, before, made),
            first_leg: None,
            arrivals: I::Set::EMPTY,
            displaced: I::Set::EMPTY,
            mover: Some(made.to()),
            reborn: None,
            has_revived: false,
            resettled: None,
            trial: false,
            skipped: None,
            choices: made.choices(),
            place: 1,
            next: None,
        }
    }

    /// Lets each effect `edit` a position in which nothing has moved.
    pub(crate) fn at_rest(
        rules: &Rules<I>,
        position: &mut Position<I>,
        edit: impl Fn(&dyn crate::Effects<I>, &mut Play<I>),
    ) {
        if !I::ORTHODOX && !rules.hooks.effects.is_empty() {
            let (before, nowhere) = (*position, Square::new(0));
            let mut play =
                Play { mover: None, ..Play::new(rules, &before, position, Move::new(nowhere, nowhere)) };
            rules.hooks.effects.iter().for_each(|hook| edit(hook.as_ref(), &mut play));
        }
    }

    /// What the effects do in `position` when the side to move is imagined to make no move.
    pub(crate) fn effects_of_lapse(rules: &Rules<I>, before: &Position<I>) -> Vec<Effect> {
        let (mut position, mut journal, nowhere) = (*before, Journal::default(), Square::new(0));
        if !I::ORTHODOX {
            let mut play = Play::new(rules, before, &mut position, Move::new(nowhere, nowhere));
            (play.mover, play.journal) = (None, Some(&mut journal));
            rules.hooks.effects.iter().for_each(|hook| hook.lapse(&mut play));
        }
        journal.effects
    }

    /// The board as it now stands.
    #[inline(always)]
    pub fn position(&self) -> &Position<I> {
        self.position
    }

    /// The position if the move ended now.
    pub fn outcome(&self) -> Position<I> {
        let mut after = *self.position;
        self.rules.finish(&mut after, self.skipped, self.first_leg().to, self.mover);
        after
    }

    /// Whether the move is a pawn's long step.
    #[inline(always)]
    pub fn is_long_step(&self) -> bool {
        self.skipped.is_some()
    }

    /// The board before the move.
    #[inline(always)]
    pub fn before(&self) -> &'a Position<I> {
        self.before
    }

    /// The side that moves.
    #[inline(always)]
    pub fn side(&self) -> Side {
        self.before.turn
    }

    /// What the mover did by itself. If it [went on](Self::go_on), the last part of that.
    #[inline(always)]
    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    /// The squares that the mover may have been reborn on before it set out. None, if it was not.
    pub fn origins(&self) -> I::Set {
        let Leg { from, to, capture, in_passing, .. } = self.leg;
        let made = Move::new(from, capture.filter(|_| !in_passing).map_or(to, |taken| taken.square));
        match self.first_leg {
            None => self.rules.origins(self.before, if in_passing { made.in_passing() } else { made }),
            Some(_) => I::Set::EMPTY,
        }
    }

    /// Where the mover now stands, if it is still on the board.
    #[inline(always)]
    pub fn mover(&self) -> Option<Square> {
        self.mover
    }

    /// What the mover did before it went on.
    pub fn first_leg(&self) -> &Leg {
        self.first_leg.as_ref().unwrap_or(&self.leg)
    }

    /// Where the mover now stands, and then his partner in castling.
    pub fn movers(&self) -> impl Iterator<Item = Square> + use<I> {
        let partner = self.leg.castling.map(|castling| castling.partner_to);
        self.mover.into_iter().chain(partner.filter(|&square| self.position.occupied().contains(square)))
    }

    /// The units that have changed places, or been [pushed](Self::push).
    pub fn displaced(&self) -> I::Set {
        self.displaced & self.position.occupied()
    }

    /// The units that have moved, or that an effect has added.
    pub fn arrivals(&self) -> I::Set {
        (self.arrivals | self.movers().collect()) & self.position.occupied()
    }

    /// Whether an effect has forbidden the move.
    pub fn is_forbidden(&self) -> bool {
        self.position.is_void()
    }

    /// Where a unit that has been [reborn](Self::revive) in this move was taken, and where it is.
    pub fn reborn(&self) -> Option<(Square, Square)> {
        self.reborn
    }

    /// Where a unit stood that has been [reborn without being taken](Self::resettle), and where it is.
    pub fn resettled(&self) -> Option<(Square, Square)> {
        self.resettled
    }

    /// Whether the move is played only to learn if a threat is real. An effect that asks about
    /// check must then do nothing, or the question would recur.
    #[inline(always)]
    pub fn is_trial(&self) -> bool {
        self.trial
    }

    /// The cells on which a unit could be put.
    #[inline(always)]
    pub fn vacant(&self) -> I::Set {
        self.rules.vacant(self.position)
    }

    /// Runs the whole move.
    #[inline(always)]
    pub(crate) fn run(&mut self) {
        if self.rules.schedule.promotes_late {
            let target = self.leg.to;
            self.run_phases(Phase::Travel, Phase::Travel);
            self.judge_destination(self.before);
            if let Some(journal) = &mut self.journal {
                journal.ends =
                    Some((self.leg.to, if journal.choices.is_empty() { self.leg.to } else { target }));
            }
            self.run_phases(Phase::Departure, Phase::Landing);
            self.promote_mover(Change::OwnPromotion);
        }
        self.run_from(Phase::Arrival);
    }

    /// Runs the whole of a move that `manoeuvre` offered.
    pub(crate) fn run_manoeuvre(&mut self, manoeuvre: &dyn Manoeuvre<I>) {
        self.mover = Some(self.leg.from);
        self.note_choice(Choice::Word(manoeuvre.manner().word()));
        manoeuvre.perform(self);
        if self.mover.is_some() {
            return self.run_from(Phase::Departure);
        }
        let rules = self.rules;
        rules.hooks.effects.iter().for_each(|hook| hook.lapse(self));
        self.run_from(Phase::Close);
    }

    #[inline(always)]
    fn run_from(&mut self, phase: Phase) {
        self.run_phases(phase, Phase::Close);
        // A move from another position may have choices that do not exist here.
        if self.choices >= self.place {
            self.position.make_void();
        }
    }

    /// Asks the limits that had to wait for the end of a capturer's travels.
    #[inline(always)]
    fn judge_destination(&mut self, before: &Position<I>) {
        let (rules, Leg { unit, from, to, capture, .. }) = (self.rules, self.leg);
        if rules.schedule.travels && capture.is_some() && !self.trial {
            let (gait, target) = (Gait::new(unit.side, unit.kind, from), I::Set::of(to));
            for limit in rules.hooks.limits.iter().filter(|limit| limit.judges_destination()) {
                if limit.permit(rules.sight(before), &gait, Purpose::Capture, target).is_empty() {
                    self.forbid(limit.reason());
                }
            }
        }
    }

    #[inline(always)]
    fn run_phases(&mut self, first: Phase, last: Phase) {
        let rules = self.rules;
        for index in rules.schedule.span(first, last) {
            if (self.leg.capture.is_some() || !rules.schedule.timings[index].captures_only)
                && !self.position.is_void()
            {
                rules.hooks.effects[index].apply(self);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, effect: Effect) {
        if let Some(journal) = &mut self.journal {
            journal.effects.push(effect);
        }
    }
}
