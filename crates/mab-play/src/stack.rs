//! A line of positions under compiled rules.

use std::sync::Arc;

use mab_board::SquareSet;
use mab_model::{Outcome, Played, Setup, Side, Square, Unit};
use mab_rules::{Army, Instance, Move, Position, Rules};

use crate::board::{Arena, Board, Candidate, Facts};
use crate::eval::{Appraiser, Evaluator, Trace};
use crate::exchange;
use crate::laws::Laws;

/// What a king's step is worth that leaves him on his goal, or one step from it.
const RACE_GAINS: [i32; 2] = [3000, 300];

impl<I: Instance> Arena for Rules<I> {
    fn laws(&self) -> Laws {
        Laws::of(self)
    }

    fn board(self: Arc<Self>, evaluator: Arc<Evaluator>) -> Box<dyn Board> {
        Box::new(Stack {
            tests_late: self.has_vetoes() && self.walks_decide_moves(),
            line: vec![self.arrange(std::iter::empty(), Side::White)],
            appraiser: Appraiser::new(),
            scratch: Vec::new(),
            rules: self,
            evaluator,
        })
    }
}

struct Stack<I: Instance> {
    rules: Arc<Rules<I>>,
    evaluator: Arc<Evaluator>,
    appraiser: Appraiser<I>,
    /// Never empty.
    line: Vec<Position<I>>,
    scratch: Vec<Move>,
    /// Where the generator would play every move to test it, only those that are searched are.
    tests_late: bool,
}

impl<I: Instance> Stack<I> {
    #[inline(always)]
    fn position(&self) -> &Position<I> {
        &self.line[self.line.len() - 1]
    }

    fn facts(&self, resets_count: bool) -> Facts {
        let (rules, position) = (&*self.rules, self.position());
        let (turn, pawns) = (position.turn(), self.evaluator.chart.pawns(position));
        let [white, black] = Side::BOTH.map(|side| position.side(side));
        Facts {
            key: rules.key(position, 0).index,
            shapes: [
                digest(white & pawns) ^ digest(black & pawns).rotate_left(5),
                digest(white - pawns),
                digest(black - pawns),
            ],
            men: position.occupied().len() as u16,
            turn,
            in_check: rules.in_check(position, turn),
            is_over: rules.ending(position).is_some()
                || (rules.redefines_mate() && rules.result(position).is_some()),
            resets_count,
            has_officers: !(position.side(turn) - pawns - position.royals()).is_empty(),
        }
    }

    /// What `made` wins by capture and promotion.
    #[inline(always)]
    fn plain_gain(&self, position: &Position<I>, made: Move) -> i32 {
        let worth = |side, square| self.evaluator.worth(side, position.kind_on(square));
        let (side, to) = (position.turn(), made.to());
        if made.is_plain() {
            return if position.side(!side).contains(to) && to != made.from() { worth(!side, to) } else { 0 };
        }
        let victim = position.en_passant().filter(|_| made.is_en_passant()).map_or(to, |step| step.victim);
        let taken = if self.rules.captures(position, made) { worth(!side, victim) } else { 0 };
        // Only the best promotion is worth a look before the quiet moves.
        let promotion = made.promotion().filter(|&kind| Some(kind) == self.evaluator.chart.best_promotion);
        taken + promotion.map_or(0, |kind| self.evaluator.worth(side, kind) - worth(side, made.from()))
    }

    /// What `made` wins, with all its effects.
    #[inline(never)]
    fn full_gain(&self, before: &Position<I>, made: Move) -> i32 {
        let after = self.rules.play(before, made);
        let changed = Side::BOTH
            .into_iter()
            .fold(I::Set::of(made.to()), |all, side| all | (before.side(side) ^ after.side(side)));
        let balance = |position: &Position<I>| {
            let total = |side| -> i32 {
                let units = (position.only(side) & changed).into_iter();
                units.map(|square| self.evaluator.worth(side, position.kind_on(square))).sum()
            };
            total(before.turn()) - total(!before.turn())
        };
        balance(&after) - balance(before)
    }

    fn race_gain(&self, side: Side, made: Move) -> i32 {
        let [from, to] =
            [made.from(), made.to()].map(|square| self.evaluator.chart.place(side, square).to_goal);
        RACE_GAINS.get(usize::from(to)).filter(|_| to < from).copied().unwrap_or(0)
    }
}

impl<I: Instance> Board for Stack<I> {
    fn set_up(&mut self, setup: &Setup) -> Facts {
        self.line = vec![self.rules.position(setup, setup.turn)];
        self.facts(true)
    }

    fn settle(&mut self) {
        self.line.drain(..self.line.len() - 1);
    }

    fn moves(&mut self, loud_only: bool, moves: &mut Vec<Candidate>) {
        let mut all = std::mem::take(&mut self.scratch);
        let (rules, position, chart) = (&*self.rules, self.position(), &self.evaluator.chart);
        all.clear();
        if !self.tests_late {
            rules.moves(position, &mut all);
        } else if rules.ending(position).is_none() {
            rules.candidates(position, &mut all);
        }
        let (side, army) = (position.turn(), rules.army());
        let has_effects = !I::ORTHODOX && chart.laws.has_effects;
        let triggers = if has_effects { rules.triggers(position) } else { I::Set::EMPTY };
        let runners = if !I::ORTHODOX && chart.is_race { position.royal(side) } else { I::Set::EMPTY };
        let (eventful, king) = (position.side(!side) | triggers, position.royal(!side).first());
        for &made in &all {
            let (from, to) = (made.from(), made.to());
            let mut gain = 0;
            if eventful.contains(to) || !made.is_plain() {
                let is_plain = !has_effects || (made.is_plain() && !triggers.contains(to));
                gain =
                    if is_plain { self.plain_gain(position, made) } else { self.full_gain(position, made) };
            }
            if runners.contains(from) {
                gain += self.race_gain(side, made);
            }
            if loud_only && gain <= 0 {
                continue;
            }
            let kind = position.kind_on(from);
            let checks = |king: Square| {
                let unit = Unit::new(side, kind);
                army.aim(unit, to).contains(king)
                    && army
                        .ways(unit, to, king)
                        .iter()
                        .any(|way| !way.meets(position.occupied() - I::Set::of(from)))
            };
            let gain = gain.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            moves.push(Candidate { made, rank: 0, gain, kind, checks: king.is_some_and(checks) });
        }
        self.scratch = all;
    }

    fn play(&mut self, made: Move) -> Option<Facts> {
        let (rules, before) = (&*self.rules, self.position());
        let (side, after) = (before.turn(), rules.play(before, made));
        if !I::ORTHODOX && self.tests_late && !rules.allows(&after) {
            return None;
        }
        let resets_count = rules.captures(before, made)
            || rules.is_progress(before, made)
            || before.only(!side).meets(after.only(side));
        self.line.push(after);
        Some(self.facts(resets_count))
    }

    fn pass(&mut self) -> Facts {
        self.line.push(self.rules.skip(self.position()));
        self.facts(false)
    }

    fn undo(&mut self) {
        self.line.pop();
    }

    fn evaluate(&mut self) -> i32 {
        self.appraiser.evaluate(&self.rules, &self.evaluator, &self.line[self.line.len() - 1])
    }

    fn trace(&mut self) -> Option<Trace> {
        self.appraiser.trace(&self.rules, &self.evaluator, &self.line[self.line.len() - 1])
    }

    fn wins_exchange(&self, candidate: &Candidate, threshold: i32) -> bool {
        exchange::wins(&self.rules, &self.evaluator, self.position(), candidate, threshold)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.rules.result(self.position())
    }

    fn record(&self, made: Move) -> Played {
        self.rules.record(self.position(), made)
    }

    fn diagram(&self) -> Option<Setup> {
        let position = self.position();
        let units =
            || position.occupied().into_iter().filter_map(|square| Some((square, position.unit(square)?)));
        // Whatever the units do not tell, such as a right to castle, shows in the key.
        let bare = self.rules.arrange(units(), position.turn());
        (self.rules.key(&bare, 0) == self.rules.key(position, 0)).then(|| Setup {
            units: units().collect(),
            turn: position.turn(),
            ..Setup::default()
        })
    }
}

#[inline(always)]
pub(crate) fn digest<S: SquareSet>(set: S) -> u16 {
    let mix = |hash: u64, &word: &u64| {
        (hash.rotate_left(23) ^ word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    (set.words().iter().fold(0, mix) >> 48) as u16
}
