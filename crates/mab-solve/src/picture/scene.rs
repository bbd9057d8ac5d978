//! What is known before any picture is painted: the units, their moves, and the licence.

use mab_board::{BySide, SquareSet};
use mab_model::{EnPassant, Finish, Kind, Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Rules};

use super::chart::{Chart, Journeys};
use crate::bound::Moves;
use crate::licence::is_plain_sailing;
use crate::node::Hunt;

/// Beyond these, the numbers do not fit their types, or the chart grows too large.
const MAX_MOVES: u16 = 100;
const MAX_FIGURES: u32 = 64;
const MAX_PLACES: usize = 2048;

/// A unit of the diagram.
pub struct Figure {
    pub unit: Unit,
    pub home: Square,
    pub is_royal: bool,
    /// What it is, and what it can become.
    pub kinds: Vec<Kind>,
}

pub struct Scene<'a, I: Instance> {
    pub(super) rules: &'a Rules<I>,
    pub(super) quarry: Side,
    pub(super) finish: Finish,
    pub(super) moves: BySide<i32>,
    /// The quarry's king comes first.
    pub(super) figures: Vec<Figure>,
    pub(super) chart: Chart<'a, I>,
    /// The double steps of the quarry that the hunter might take in passing.
    pub(super) passings: Vec<EnPassant>,
    pub(super) hunter_may_castle: bool,
}

impl<'a, I: Instance> Scene<'a, I> {
    /// For play from `position` that ends with a move of the hunter, if the rules license pictures.
    pub fn new(rules: &'a Rules<I>, position: &Position<I>, hunt: Hunt, left: Moves) -> Option<Self> {
        let (Hunt { quarry, finish }, army, variant) = (hunt, rules.army(), rules.variant());
        let king = position.royal(quarry).first().filter(|_| is_plain_sailing(rules, position, quarry))?;
        let figure = |home| {
            let unit = position.unit(home)?;
            let promotions =
                variant.pawns.promotions.iter().filter(|&&kind| army.is_pawn(unit.kind) && kind != unit.kind);
            let kinds: Vec<_> = [&unit.kind].into_iter().chain(promotions).copied().collect();
            let is_royal = position.royals().contains(home);
            Some(Figure { unit, home, is_royal, kinds })
        };
        let homes = [king].into_iter().chain(position.occupied() - I::Set::of(king));
        let figures: Vec<_> = homes.map(figure).collect::<Option<_>>()?;
        let fits = left.hunter.max(left.quarry) <= MAX_MOVES
            && position.occupied().len() <= MAX_FIGURES
            && army.kinds() * variant.geometry.cells() <= MAX_PLACES;
        if !fits {
            return None;
        }
        let moves = BySide::from_fn(|side| i32::from(if side == quarry { left.quarry } else { left.hunter }));
        let open = Chart::new(rules, position, BySide::from_fn(|_| I::Set::ALL));
        let victims =
            |side| figures.iter().filter(move |figure| figure.unit.side == side && !figure.is_royal);
        // Nothing is taken after the hunter's last move.
        let moves_before = |side| (moves[side] - i32::from(side != quarry)).max(0) as usize;
        let reach = |figure: &Figure, moves| open.journeys(figure.unit, figure.home).within(moves);
        let passings = BySide::from_fn(|side| {
            let pawns =
                victims(side).filter(|figure| army.is_pawn(figure.unit.kind) && moves_before(side) > 0);
            let steps = pawns.flat_map(|figure| {
                let kinds = figure.kinds.iter().filter(|&&kind| army.is_pawn(kind));
                kinds.flat_map(|&kind| {
                    double_steps(
                        rules,
                        position,
                        Unit::new(side, kind),
                        reach(figure, moves_before(side) - 1),
                    )
                })
            });
            let given = position.en_passant().filter(|step| position.side(side).contains(step.victim));
            steps.chain(given).collect::<Vec<_>>()
        });
        let prey = BySide::from_fn(|side| {
            let skipped: I::Set = passings[!side].iter().map(|step| step.skipped).collect();
            victims(!side).fold(skipped, |all, figure| all | reach(figure, moves_before(!side)))
        });
        let has_pawn = victims(!quarry).any(|figure| army.is_pawn(figure.unit.kind));
        Some(Self {
            rules,
            quarry,
            finish,
            moves,
            chart: Chart::new(rules, position, prey),
            passings: if has_pawn { passings[quarry].clone() } else { Vec::new() },
            hunter_may_castle: rules.castling_rights(position, !quarry).next().is_some(),
            figures,
        })
    }

    pub(super) fn journeys(&self, figure: &Figure) -> &Journeys<I::Set> {
        self.chart.journeys(figure.unit, figure.home)
    }

    /// Where the king can end, the nearest last.
    pub(super) fn king_squares(&self) -> Vec<Square> {
        let journeys = self.journeys(&self.figures[0]);
        let mut squares: Vec<_> = journeys.within(self.moves[self.quarry] as usize).into_iter().collect();
        squares.sort_by_key(|&square| -journeys.to_any(I::Set::of(square)));
        squares
    }
}

/// Those that `pawn` can make from any of `origins`.
fn double_steps<I: Instance>(
    rules: &Rules<I>,
    position: &Position<I>,
    pawn: Unit,
    origins: I::Set,
) -> Vec<EnPassant> {
    let empty = position.occupied().into_iter().fold(position.for_side(pawn.side), Position::without);
    let mut steps = Vec::new();
    for from in origins {
        let alone = empty.with(from, pawn, false);
        let step = |victim| Some(EnPassant { skipped: rules.army().skipped(&alone, from, victim)?, victim });
        steps.extend(rules.army().range(pawn, from).into_iter().filter_map(step));
    }
    steps
}
