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
use mab_model::{Castling, Goal, Kind, Side, Square, Unit};
use mab_rules::{Instance, Move, Position, Rules};

use distances::Distances;
use nets::Nets;

/// The moves that are left to each side.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub hunter: u16,
    pub quarry: u16,
}

/// Where the quarry's last move can usefully end.
#[derive(Clone, Copy)]
pub struct Useful<S> {
    king: Square,
    for_king: S,
    for_others: S,
}

impl<S: SquareSet> Useful<S> {
    #[inline(always)]
    pub fn allows(&self, made: Move) -> bool {
        let targets = if made.from() == self.king { self.for_king } else { self.for_others };
        targets.contains(made.to()) || made.is_castling()
    }

    /// Whether no move need be generated.
    #[inline(always)]
    pub fn is_none<I: Instance<Set = S>>(&self, rules: &Rules<I>, position: &Position<I>) -> bool {
        (self.for_king | self.for_others).is_empty()
            && rules.castling_rights(position, position.turn()).next().is_none()
    }
}

pub struct Bound<'a, I: Instance> {
    rules: &'a Rules<I>,
    quarry: Unit,
    distances: Distances<I::Set>,
    nets: Nets<'a, I>,
    /// Where the quarry's other units can be after 0, 1, 2... moves, as far as was needed.
    blocks: Vec<I::Set>,
}

impl<'a, I: Instance> Bound<'a, I> {
    /// A bound for play from `position`, if the rules license one.
    pub fn new(
        rules: &'a Rules<I>,
        position: &Position<I>,
        quarry: Side,
        goal: Goal,
        memory: usize,
    ) -> Option<Self> {
        let king = rules.cornerable_king(position, quarry)?;
        let quarry = Unit { side: quarry, kind: position.kind_on(king) };
        Some(Self {
            rules,
            quarry,
            distances: Distances::new(rules),
            nets: Nets::new(rules, quarry, goal, memory),
            blocks: Vec::new(),
        })
    }

    /// Whether the goal may be within reach.
    #[inline]
    pub fn allows(&mut self, position: &Position<I>, moves: Moves) -> bool {
        let Some(king) = position.royal(self.quarry.side).first() else { return true };
        self.nets.select(position, moves.hunter);
        self.can_fill_a_net(position, king, None, moves.quarry)
            || (moves.quarry > 0
                && (self.rules.castling_rights(position, self.quarry.side)).any(|castling| {
                    self.can_fill_a_net(position, castling.king_to, Some(castling), moves.quarry - 1)
                }))
    }

    /// Which moves can serve when the quarry, to move, and the hunter have one move each.
    #[inline]
    pub fn last_moves(&mut self, position: &Position<I>) -> Option<Useful<I::Set>> {
        let king = position.royal(self.quarry.side).first()?;
        let others = position.side(self.quarry.side) - I::Set::of(king);
        let mut useful = Useful { king, for_king: I::Set::EMPTY, for_others: I::Set::EMPTY };
        self.nets.select(position, 1);
        for &gaps in self.nets.gaps(position, &mut self.distances, king) {
            let open = gaps - others;
            if open.is_empty() {
                useful.for_others = I::Set::ALL;
            } else if !open.has_several() {
                useful.for_others |= open;
            }
        }
        for flight in self.distances.within(self.rules, self.quarry, king, 1) - self.nets.hopeless() {
            if self
                .nets
                .gaps(position, &mut self.distances, flight)
                .iter()
                .any(|&gaps| (gaps - others).is_empty())
            {
                useful.for_king.insert(flight);
            }
        }
        Some(useful)
    }

    /// Whether the king can go from `king` to a net and have its gaps filled, after `castled`.
    fn can_fill_a_net(
        &mut self,
        position: &Position<I>,
        king: Square,
        castled: Option<Castling>,
        moves: u16,
    ) -> bool {
        let Self { rules, quarry, distances, nets, blocks } = self;
        let mut others = position.side(quarry.side) - position.royal(quarry.side);
        let partner = castled.map(|castling| (position.kind_on(castling.partner_from), castling.partner_to));
        castled.inspect(|castling| others.remove(castling.partner_from));
        let blockers = others.len() + u32::from(partner.is_some());
        let block = |distances: &mut Distances<_>, moves| {
            let units = others.into_iter().map(|from| (position.kind_on(from), from)).chain(partner);
            let reach =
                |(kind, from): (Kind, Square)| distances.within(rules, Unit { kind, ..*quarry }, from, moves);
            units.map(reach).fold(I::Set::EMPTY, |all, reach| all | reach)
        };
        blocks.clear();
        blocks.push(partner.map_or(others, |(_, square)| others | I::Set::of(square)));
        let mut passed = I::Set::EMPTY;
        for journey in 0..=moves {
            let ring = distances.within(rules, *quarry, king, journey) - passed;
            if ring.is_empty() {
                break;
            }
            passed |= ring;
            for end in ring - nets.hopeless() {
                for &gaps in nets.gaps(position, distances, end) {
                    // Each gap takes a unit of its own, and as many moves as the nearest needs.
                    let (mut spare, mut open, mut level) = (u32::from(moves - journey), gaps - blocks[0], 0);
                    while !open.is_empty() && open.len() <= spare && gaps.len() <= blockers {
                        spare -= open.len();
                        level += 1;
                        if blocks.len() == level {
                            blocks.push(block(distances, level as u16));
                        }
                        open -= blocks[level];
                    }
                    if open.is_empty() {
                        return true;
                    }
                }
            }
        }
        false
    }
}
