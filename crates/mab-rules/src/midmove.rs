//! A position in the middle of a move, and the ways in which a condition may change it.

use std::ops::RangeBounds;

use mab_board::{Geometry, Purpose, SquareSet, Step};
use mab_model::{Attributes, Castling, Change, Choice, Effect, Kind, Side, Square, Unit};

use crate::overleap::overleap;
use crate::{Army, Gait, Instance, Move, Phase, Position, Rules, Slot};

/// What the mover did by itself.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// The mover, as it set out. In castling, the king.
    pub unit: Unit,
    /// Its origin.
    pub from: Square,
    /// Its destination. Effects may have carried it further.
    pub to: Square,
    /// What it took.
    pub capture: Option<Capture>,
    /// Whether it took in passing.
    pub in_passing: bool,
    /// Which castling it was.
    pub castling: Option<Castling>,
}

/// A unit that was taken. If neutral, it is given as the enemy's.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Capture {
    pub square: Square,
    pub unit: Unit,
    pub royal: bool,
}

/// What is written down of a move that is to be shown.
#[derive(Default)]
pub(crate) struct Journal {
    pub effects: Vec<Effect>,
    pub choices: Vec<Choice>,
    pub promotion: Option<Kind>,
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
    mover: Option<Square>,
    reborn: Option<(Square, Square)>,
    pub(crate) trial: bool,
    /// The first cell that a pawn's long step has skipped.
    pub(crate) skipped: Option<Square>,
    /// The move's choices, and the place value of the next one.
    choices: u64,
    place: u64,
    /// The choices of the next move that differs from this one in nothing else.
    pub(crate) next: Option<u64>,
}

impl Capture {
    /// The length of what [`pack`](Self::pack) gives.
    pub const BITS: usize = 21;

    /// As a number for a [`Slot`], which is never zero. It leaves out `royal`.
    pub fn pack(self) -> u64 {
        let Unit { side, kind, attributes } = self.unit;
        self.square.index() as u64
            | (u64::from(kind.0) + 1) << 9
            | (side as u64) << 14
            | u64::from(attributes.bits()) << 15
    }

    /// What [`pack`](Self::pack) made `number` of, or nothing for zero.
    pub fn unpack(number: u64) -> Option<Self> {
        let kind = Kind(((number >> 9 & 31) as u8).checked_sub(1)?);
        let (side, attributes) =
            (Side::BOTH[number as usize >> 14 & 1], Attributes::from_bits_retain((number >> 15) as u8));
        Some(Self {
            square: Square::new(number as usize & 511),
            unit: Unit { side, kind, attributes },
            royal: false,
        })
    }
}

impl Leg {
    /// Its direction and length. In castling, the sum of both units'.
    pub fn vector(&self, board: &Geometry) -> Step {
        let own = board.vector(self.from, self.to);
        let partner = self.castling.map_or(0, |it| board.vector(it.partner_from, it.partner_to).file);
        Step { file: own.file + partner, ..own }
    }

    /// What `made` is about to do in `position`.
    #[inline(always)]
    pub(crate) fn of<I: Instance>(rules: &Rules<I>, position: &Position<I>, made: Move) -> Self {
        let (side, square) = (position.turn, rules.victim_square(position, made));
        let captures = !made.is_castling() && square != made.from() && position.occupied().contains(square);
        Self {
            unit: position.unit_of(side, made.from()),
            from: made.from(),
            to: made.to(),
            capture: captures.then(|| Capture {
                square,
                unit: position
                    .unit_of(if position.only(side).contains(square) { side } else { !side }, square),
                royal: position.royals().contains(square),
            }),
            in_passing: made.is_en_passant(),
            castling: rules.castling_of(made),
        }
    }
}

/// What there is to know.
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
            mover: Some(made.to()),
            reborn: None,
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
        edit: fn(&dyn crate::Effects<I>, &mut Play<I>),
    ) {
        if !I::ORTHODOX && !rules.hooks.effects.is_empty() {
            let (before, nowhere) = (*position, Square::new(0));
            let mut play =
                Play { mover: None, ..Play::new(rules, &before, position, Move::new(nowhere, nowhere)) };
            rules.hooks.effects.iter().for_each(|hook| edit(hook.as_ref(), &mut play));
        }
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
            self.run_phases(..=Phase::Travel);
            self.judge_destination(self.before);
            if let Some(journal) = &mut self.journal {
                journal.ends =
                    Some((self.leg.to, if journal.choices.is_empty() { self.leg.to } else { target }));
            }
            self.run_phases(Phase::Departure..=Phase::Landing);
            self.promote_mover(Change::OwnPromotion);
        }
        self.run_phases(Phase::Arrival..);
        // A move from another position may have choices that do not exist here.
        if self.choices >= self.place {
            self.position.make_void();
        }
    }

    /// Asks the limits that had to wait for the end of a capturer's travels.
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
    fn run_phases(&mut self, phases: impl RangeBounds<Phase>) {
        let rules = self.rules;
        for (hook, timing) in rules.hooks.effects.iter().zip(&rules.schedule.timings) {
            let applies =
                phases.contains(&timing.phase) && (self.leg.capture.is_some() || !timing.captures_only);
            if applies && !self.position.is_void() {
                hook.apply(self);
            }
        }
    }

    fn record(&mut self, effect: Effect) {
        if let Some(journal) = &mut self.journal {
            journal.effects.push(effect);
        }
    }
}

/// What the player decides.
impl<I: Instance> Play<'_, I> {
    /// Makes the move illegal, for a reason that people can read.
    pub fn forbid(&mut self, reason: &'static str) {
        self.position.make_void();
        if let Some(journal) = &mut self.journal {
            journal.objection.get_or_insert(reason);
        }
    }

    /// A number below `options`. The generator makes one move of each.
    fn choose(&mut self, options: u64) -> u64 {
        let chosen = self.choices / self.place % options;
        if chosen + 1 < options {
            self.next =
                Some((self.choices % self.place).saturating_add((chosen + 1).saturating_mul(self.place)));
        }
        self.place = self.place.saturating_mul(options);
        chosen
    }

    pub(crate) fn note_choice(&mut self, choice: Choice) {
        if let Some(journal) = &mut self.journal {
            journal.choices.push(choice);
        }
    }

    pub(crate) fn pick(&mut self, squares: I::Set, if_none: &'static str) -> Option<Square> {
        if squares.is_empty() {
            self.forbid(if_none);
            return None;
        }
        squares.into_iter().nth(self.choose(squares.len().into()) as usize)
    }

    /// Lets the player choose one of `squares`. If there is none, the move is illegal.
    pub fn choose_square(&mut self, squares: I::Set, if_none: &'static str) -> Option<Square> {
        self.pick(squares, if_none).inspect(|&square| self.note_choice(Choice::Square(square)))
    }

    /// Lets the player choose one of `squares`, or none.
    pub fn offer_square(&mut self, squares: I::Set) -> Option<Square> {
        let chosen = self.choose(u64::from(squares.len()) + 1).checked_sub(1)?;
        squares.into_iter().nth(chosen as usize).inspect(|&square| self.note_choice(Choice::Square(square)))
    }

    /// Whether the player takes the option that `word` names.
    pub fn offer(&mut self, word: &'static str) -> bool {
        let taken = self.choose(2) == 1;
        if taken {
            self.note_choice(Choice::Word(word));
        }
        taken
    }

    /// Lets the player promote the unit on `square`, if it is a pawn of `side` on its last rank.
    pub fn promote(&mut self, square: Square, side: Side) {
        self.promote_as(square, side, Change::Piece);
    }

    #[inline(always)]
    fn promote_mover(&mut self, change: Change) {
        if let Some(square) = self.mover {
            self.promote_as(square, self.side(), change);
        }
    }

    fn promote_as(&mut self, square: Square, side: Side, change: Change) {
        let rules = self.rules;
        let is_due = (rules.last_ranks[side] & self.position.side(side)).contains(square)
            && rules.army.is_pawn(self.position.kind_on(square));
        if !is_due
            || self.position.is_void()
            || rules.hooks.promotions.iter().any(|hook| hook.instead(self, square))
        {
            return;
        }
        let kinds = &rules.variant.pawns.promotions;
        let kind = kinds[self.choose(kinds.len() as u64) as usize];
        self.change(square, change, |unit| Unit { kind, ..unit });
        match &mut self.journal {
            Some(journal) if change == Change::OwnPromotion => {
                journal.promotion = Some(kind);
                if journal.effects.len() == 1 {
                    journal.effects.clear();
                }
            }
            _ => self.note_choice(Choice::Kind(kind)),
        }
        rules.hooks.promotions.iter().for_each(|hook| hook.afterwards(self, square));
    }
}

/// What a condition may do. A king or partner who comes to be on his home square may castle.
impl<I: Instance> Play<'_, I> {
    fn take(&mut self, square: Square) -> Option<(Unit, bool)> {
        let found = (self.position.unit(square)?, self.position.royals().contains(square));
        self.position.lift(square, found.0.side);
        Some(found)
    }

    fn place(&mut self, square: Square, unit: Unit, royal: bool) {
        self.position.put(square, unit, royal);
        self.renew_castling(square);
    }

    fn renew_castling(&mut self, square: Square) {
        if self.rules.castling_homes.contains(square) {
            let kings_too = self.rules.variant.castling.as_ref().is_some_and(|rule| rule.king_renews);
            self.rules.renew_castling(self.position, square, kings_too);
        }
    }

    /// Moves the mover on to the vacant square `to`, as part of its own move.
    pub fn travel(&mut self, to: Square) {
        if let Some((unit, royal)) = self.take(self.leg.to) {
            self.position.put(to, unit, royal);
            (self.leg.to, self.mover) = (to, Some(to));
        }
    }

    /// Lets the mover make a further move to `to`, with the effects that any move has there.
    pub fn go_on(&mut self, to: Square) {
        let (Some(from), rules, before) = (self.mover, self.rules, *self.position) else { return };
        self.first_leg.get_or_insert(self.leg);
        (self.leg, self.arrivals, self.reborn) =
            (Leg::of(rules, &before, Move::new(from, to)), I::Set::EMPTY, None);
        self.position.shift(from, to);
        self.mover = Some(to);
        if self.leg.capture.is_some() && rules.overleapers != 0 {
            overleap(self, &rules.sight(&before).gaits(before.turn, from), &before);
        }
        self.judge_destination(&before);
        let capture = self.leg.capture.map(|capture| (capture.square, capture.unit));
        self.record(Effect::WentOn { to: self.leg.to, capture });
        self.run_phases(Phase::Landing..=Phase::Landing);
        self.promote_mover(Change::Piece);
        self.run_phases(Phase::Arrival..=Phase::Spread);
    }

    /// Carries the unit on `from` to `to`, which is vacant or the same.
    pub fn carry(&mut self, from: Square, to: Square) {
        if let Some((unit, royal)) = self.take(from) {
            self.place(to, unit, royal);
            self.mover = self.mover.map(|square| if square == from { to } else { square });
            self.record(Effect::Carried { from, to, unit });
        }
    }

    /// Lets two units change places. Both count as having moved.
    pub fn exchange(&mut self, first: Square, second: Square) {
        let (Some(one), Some(other)) = (self.take(first), self.take(second)) else { return };
        self.position.put(second, one.0, one.1);
        self.position.put(first, other.0, other.1);
        let swapped = |square| {
            if square == first {
                second
            } else if square == second {
                first
            } else {
                square
            }
        };
        self.mover = self.mover.map(swapped);
        self.record(Effect::Exchanged { first: (first, one.0), second: (second, other.0) });
    }

    /// Puts a new unit on the vacant `square`.
    pub fn add(&mut self, square: Square, unit: Unit) {
        self.place(square, unit, self.rules.is_royal(unit));
        self.arrivals.insert(square);
        self.record(Effect::Added { square, unit });
    }

    /// Puts a unit that was taken back on `square`, ousting whatever stands there.
    pub fn revive(&mut self, taken: Capture, square: Square) {
        self.oust(square);
        self.place(square, taken.unit, taken.royal || self.rules.is_royal(taken.unit));
        self.reborn = Some((taken.square, square));
        self.record(Effect::Added { square, unit: taken.unit });
    }

    /// Takes the unit on `square` off the board.
    pub fn remove(&mut self, square: Square) {
        if let Some((unit, _)) = self.take(square) {
            self.mover = self.mover.filter(|&mover| mover != square);
            self.record(Effect::Removed { square, unit });
        }
    }

    /// As [`remove`](Self::remove), where what comes next explains it.
    pub fn oust(&mut self, square: Square) {
        if let Some((unit, _)) = self.take(square) {
            self.mover = self.mover.filter(|&mover| mover != square);
            self.record(Effect::Ousted { square, unit });
        }
    }

    /// Replaces the unit on `square` by what `edit` makes of it. Only a bystander's change
    /// counts even if that is the same.
    pub fn change(&mut self, square: Square, change: Change, edit: impl FnOnce(Unit) -> Unit) {
        let Some(was) = self.position.unit(square) else { return };
        let unit = edit(was);
        if unit != was || change == Change::Bystander {
            let royal = match unit.kind == was.kind {
                true => self.position.royals().contains(square),
                false => self.rules.is_royal(unit),
            };
            self.position.lift(square, was.side);
            self.place(square, unit, royal);
            self.record(Effect::Changed { square, was, unit, change });
        }
    }

    /// Gives the unit on `square` an attribute or takes one away, where notation shows nothing.
    pub fn set_attribute(&mut self, square: Square, attribute: Attributes, value: bool) {
        let mut attributes = self.position.attributes(square);
        attributes.set(attribute, value);
        self.position.unmark(square);
        self.position.mark(square, attributes);
    }

    /// Hands the bystander on `square` to the other side, unless it is neutral.
    pub fn change_side(&mut self, square: Square) {
        if !self.position.neutrals().contains(square)
            && let Some((was, royal)) = self.take(square)
        {
            let unit = Unit { side: !was.side, ..was };
            self.place(square, unit, royal);
            self.record(Effect::ChangedSide { square, unit });
        }
    }

    /// Hands the unit that has arrived on `square` to the other side, unless it is neutral.
    pub fn defect(&mut self, square: Square) {
        self.change(square, Change::Side, |unit| Unit {
            side: if unit.is_neutral() { unit.side } else { !unit.side },
            ..unit
        });
    }

    /// Makes the unit on `square` royal, or an ordinary piece.
    pub fn set_royal(&mut self, square: Square, royal: bool) {
        if self.position.royals().contains(square) != royal {
            self.position.set_royal(square, royal);
            if royal && self.rules.variant.castling.as_ref().is_some_and(|rule| rule.king_renews) {
                self.position.unmoved.remove(square);
            }
            self.record(Effect::ChangedRoyalty { square, royal });
        }
    }

    /// Makes the vacant `square` one of the [`walls`](Position::walls).
    pub fn close(&mut self, square: Square) {
        self.position.add_wall(square);
        self.record(Effect::Closed { square });
    }

    /// Puts `word` in the condition's slot.
    #[inline(always)]
    pub fn remember(&mut self, slot: Slot, word: u64) {
        self.position.remember(slot, word);
    }

    /// Adds an [`Effect::Note`] with the sign and words that `note` gives, if the move is shown.
    pub fn note(&mut self, note: impl FnOnce() -> (String, String)) {
        if self.journal.is_some() {
            let (sign, words) = note();
            self.record(Effect::Note { sign, words });
        }
    }
}
