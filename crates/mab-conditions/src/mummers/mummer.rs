//! What all mummers share: a side must play a move that is best by some measure.

use std::sync::Arc;

use crate::prelude::*;

const EXACT: Keyword = Keyword {
    spellings: ["Exact", "Exakt", "Exact"],
    definition: "Moves that would leave the own king in check are compared too, so a side may have no move. \
                 Mate and stalemate are as usual.",
};
const ULTRA: Keyword = Keyword::new(
    "Ultra",
    "As Exact, but it binds checks, mate and stalemate too: a unit checks only if its side could take the king.",
);
const STRICTNESS: &[Keyword] = &[EXACT, ULTRA];

/// The worth of a move. The more, the better.
pub type Gauge<I> = Arc<dyn Fn(&Rules<I>, &Position<I>, Move) -> u32 + Send + Sync>;

/// What a mummer compares.
pub trait Measure: Send + Sync + 'static {
    /// Its gauge. It adds the hooks that remember what that needs to know.
    fn gauge<I: Instance>(&self, hooks: &mut Hooks<I>) -> Gauge<I>;
}

/// Whom a condition binds.
#[derive(Clone, Copy)]
pub enum Bound {
    White,
    Black,
    Both,
    Defender,
}

impl Bound {
    pub fn is_to_move<I: Instance>(self, position: &Position<I>) -> bool {
        match self {
            Bound::White => position.turn() == Side::White,
            Bound::Black => position.turn() == Side::Black,
            Bound::Both => true,
            Bound::Defender => position.turn() == position.defender(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// The best of the legal moves.
    Usual,
    /// The best of all moves, if that is legal.
    Exact,
    /// The same, if it is worth anything; and only such a capture would be a check.
    Ultra,
}

/// A mummer that may be exact or ultra.
pub const fn graded(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Definition {
    let entry = ConditionEntry { modifiers: STRICTNESS, ..ConditionEntry::new(keyword) };
    Definition { alternatives: &[STRICTNESS], ..Definition::of(entry, build) }
}

#[derive(Clone)]
pub struct Mummer<M> {
    pub measure: M,
    pub bound: Bound,
    pub strictness: Strictness,
    /// What is wrong with the other moves, for people.
    pub reason: &'static str,
}

/// The mummer that is as strict as `terms` say.
pub fn mummer(
    measure: impl Measure,
    bound: Bound,
    terms: &Terms,
    reason: &'static str,
) -> Box<dyn Condition> {
    let strictness = match (terms.has(EXACT), terms.has(ULTRA)) {
        (_, true) => Strictness::Ultra,
        (true, _) => Strictness::Exact,
        _ => Strictness::Usual,
    };
    Box::new(Mummer { measure, bound, strictness, reason })
}

impl<M: Measure> Condition for Mummer<M> {
    fn guarantees(&self) -> Guarantees {
        match self.strictness {
            Strictness::Ultra => Guarantees::OF_A_REFEREE - Guarantees::ATTACK_IS_CHECK,
            _ => Guarantees::OF_A_REFEREE,
        }
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance, M: Measure> Install<I> for Mummer<M> {
    fn install(&self, hooks: &mut Hooks<I>) {
        let Self { bound, strictness, reason, .. } = *self;
        let mummer = Mummer { measure: self.measure.gauge(hooks), bound, strictness, reason };
        if strictness == Strictness::Ultra {
            hooks.threats.push(Box::new(mummer.clone()));
        }
        hooks.selections.push(Box::new(mummer));
    }
}

impl<I: Instance> Mummer<Gauge<I>> {
    /// The worth of the best move, whatever becomes of the king.
    fn best_attempt(&self, rules: &Rules<I>, position: &Position<I>) -> u32 {
        let worths = rules.attempts(position).into_iter().map(|made| (self.measure)(rules, position, made));
        worths.fold((self.strictness == Strictness::Ultra).into(), u32::max)
    }
}

impl<I: Instance> Selection<I> for Mummer<Gauge<I>> {
    fn binds(&self, position: &Position<I>) -> bool {
        self.bound.is_to_move(position)
    }

    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        let mut best = if self.may_leave_none() { self.best_attempt(rules, position) } else { 0 };
        let mut kept = 0;
        for index in 0..moves.len() {
            let worth = (self.measure)(rules, position, moves[index]);
            if worth > best {
                (best, kept) = (worth, 0);
            }
            if worth == best {
                moves[kept] = moves[index];
                kept += 1;
            }
        }
        moves.truncate(kept);
    }

    fn may_leave_none(&self) -> bool {
        self.strictness != Strictness::Usual
    }

    fn is_waived(&self, _: Finish) -> bool {
        self.strictness == Strictness::Exact
    }

    fn reason(&self) -> &'static str {
        self.reason
    }
}

impl<I: Instance> Threat<I> for Mummer<Gauge<I>> {
    fn counts(&self, rules: &Rules<I>, position: &Position<I>, from: Square, target: Square) -> bool {
        !self.binds(position)
            || (self.measure)(rules, position, Move::new(from, target)) >= self.best_attempt(rules, position)
    }
}
