//! A lower bound on the moves that two sides need to reach a goal together.
//!
//! The *hunter* reaches the goal; the *quarry's* king is mated or stalemated. Wherever that king
//! ends, each of his flights must be attacked or hold one of his own units. So the hunter's
//! units must be able to weave a *net* whose *gaps* the quarry can fill, with the moves that his
//! king's journey leaves him.
//!
//! Both sides are given an empty board, on which any unit may also vanish. That can only make
//! the task easier, so the bound never refuses a real solution. It also parts the sides: the
//! nets depend on the hunter's units alone, and are reused for all of the quarry's play.

mod distances;
mod loom;
mod nets;

use mab_board::SquareSet;
use mab_model::{Castling, Finish, Side, Square, Unit};
use mab_rules::{Instance, Move, Position, Rules};

use crate::sieve::retain_from;
use distances::Distances;
use nets::Nets;

/// The moves that are left to each side.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub hunter: u16,
    pub quarry: u16,
}

impl std::ops::Add for Moves {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { hunter: self.hunter + other.hunter, quarry: self.quarry + other.quarry }
    }
}

/// How the quarry's moves compare with what the nets ask of him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    TooFew,
    /// Each must bring a unit nearer to its place in some net.
    JustEnough,
    Plenty,
}

pub struct Bound<'a, I: Instance> {
    rules: &'a Rules<I>,
    quarry: Unit,
    distances: Distances<I::Set>,
    nets: Nets<'a, I>,
    /// Where the quarry's other units can be after 0, 1, 2... moves, as far as was needed.
    blocks: Vec<I::Set>,
    /// The verdict on the position that was last looked at.
    fit: Fit,
    /// In the nets that take all the quarry's moves, by how many moves away they are, less one:
    /// the king's squares, and the gaps.
    ends: Vec<I::Set>,
    gaps: Vec<I::Set>,
}

impl<'a, I: Instance> Bound<'a, I> {
    /// A bound for play from `position`, if the rules license one.
    pub fn new(
        rules: &'a Rules<I>,
        position: &Position<I>,
        quarry: Side,
        goal: Finish,
        memory: usize,
    ) -> Option<Self> {
        let king = rules.cornerable_king(position, quarry)?;
        let quarry = Unit::new(quarry, position.kind_on(king));
        let (distances, nets) = (Distances::new(rules), Nets::new(rules, quarry, goal, memory));
        let (blocks, ends, gaps) = Default::default();
        Some(Self { rules, quarry, distances, nets, blocks, fit: Fit::Plenty, ends, gaps })
    }

    /// Its work so far, in the time of a node.
    #[inline(always)]
    pub fn effort(&self) -> u64 {
        self.nets.effort
    }

    /// Whether the goal may be within reach.
    #[inline]
    pub fn allows(&mut self, position: &Position<I>, moves: Moves) -> bool {
        self.fit = Fit::Plenty;
        let Some(king) = position.royal(self.quarry.side).first() else { return true };
        self.nets.select(position, moves.hunter);
        let mut castlings = self.rules.castling_rights(position, self.quarry.side);
        // With one move left there is no time to prepare a castling, and `sift` keeps the move itself.
        let is_last = moves.quarry == 1 && position.turn() == self.quarry.side;
        let may_castle = if is_last {
            castlings.next().is_some()
        } else {
            moves.quarry > 0
                && castlings.any(|castling| {
                    self.fit(position, castling.king_to, Some(castling), moves.quarry - 1) != Fit::TooFew
                })
        };
        if is_last || !may_castle {
            self.fit = self.fit(position, king, None, moves.quarry);
        }
        if may_castle && self.fit == Fit::TooFew {
            self.fit = Fit::JustEnough;
        }
        self.fit != Fit::TooFew
    }

    /// Drops from `moves[start..]` those that the quarry has no time for. They are the moves of
    /// `position`, which [`allows`](Self::allows) has just let through.
    #[inline]
    pub fn sift(&mut self, position: &Position<I>, moves: &mut Vec<Move>, start: usize) {
        if self.fit != Fit::JustEnough {
            return;
        }
        retain_from(
            moves,
            start,
            #[inline(always)]
            |made| {
                let places = if position.royal(self.quarry.side).contains(made.from()) {
                    &self.ends
                } else {
                    &self.gaps
                };
                let unit =
                    Unit { kind: made.promotion().unwrap_or(position.kind_on(made.from())), ..self.quarry };
                let within = self.distances.within(self.rules, unit, made.to());
                let nears = places
                    .iter()
                    .enumerate()
                    .any(|(left, places)| places.meets(within[left.min(within.len() - 1)]));
                nears || made.is_castling()
            },
        );
    }

    /// Whether `moves` can take the king from `king` to a net and fill its gaps, after `castled`.
    /// Only where the quarry is about to move is it worth telling enough from plenty.
    fn fit(&mut self, position: &Position<I>, king: Square, castled: Option<Castling>, moves: u16) -> Fit {
        let (rules, quarry) = (self.rules, self.quarry);
        let is_exact = castled.is_none() && position.turn() == quarry.side;
        let others = position.side(quarry.side) - position.royal(quarry.side);
        let origin = |from| {
            castled
                .filter(|castling| castling.partner_from == from)
                .map_or(from, |castling| castling.partner_to)
        };
        self.blocks.clear();
        self.blocks.push(if castled.is_some() { others.into_iter().map(origin).collect() } else { others });
        self.ends.clear();
        self.gaps.clear();
        let (blockers, mut fit, mut passed) = (others.len(), Fit::TooFew, I::Set::EMPTY);
        for journey in 0..=usize::from(moves) {
            let Some(&within) = self.distances.within(rules, quarry, king).get(journey) else { break };
            for end in (within - passed) - self.nets.hopeless() {
                for &gaps in self.nets.gaps(position, &mut self.distances, end) {
                    // Each gap takes a unit of its own, and as many moves as the nearest needs.
                    let (mut spare, mut open, mut level) =
                        (usize::from(moves) - journey, gaps - self.blocks[0], 0);
                    while !open.is_empty() && open.len() as usize <= spare && gaps.len() <= blockers {
                        spare -= open.len() as usize;
                        level += 1;
                        if self.blocks.len() == level {
                            let mut reach = I::Set::EMPTY;
                            for from in others {
                                let within = self.distances.within(
                                    rules,
                                    Unit { kind: position.kind_on(from), ..quarry },
                                    origin(from),
                                );
                                reach |= within[level.min(within.len() - 1)];
                            }
                            self.blocks.push(reach);
                        }
                        open -= self.blocks[level];
                    }
                    if !open.is_empty() {
                        continue;
                    }
                    if spare > 0 || !is_exact {
                        return Fit::Plenty;
                    }
                    fit = Fit::JustEnough;
                    note(&mut self.ends, journey, I::Set::of(end));
                    for level in 1..=level {
                        note(&mut self.gaps, level, (gaps & self.blocks[level]) - self.blocks[level - 1]);
                    }
                }
            }
            passed = within;
        }
        fit
    }
}

/// Adds `squares` to those that are `distance` moves away, if that is any.
#[inline]
fn note<S: SquareSet>(places: &mut Vec<S>, distance: usize, squares: S) {
    if let Some(index) = distance.checked_sub(1) {
        places.resize(places.len().max(distance), S::EMPTY);
        places[index] |= squares;
    }
}
