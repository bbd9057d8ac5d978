//! Tells that a position cannot lead to the target in the moves that are left.

mod assignment;
mod budget;
mod chart;
mod company;
mod graph;
mod matching;
mod outlook;
mod pruning;
mod scratch;
mod sift;
mod solitaire;

use std::sync::OnceLock;

use mab_board::{BySide, SquareSet};
use mab_model::{Attributes, Castling, Content, Setup, Side, Unit};
use mab_rules::{Army, Guarantees, Instance, Position, Rules, Upshot};

use crate::aim::Aim;
use crate::table::Table;
use assignment::Errands;
use budget::Regime;
use chart::Chart;
use company::{Company, Corridor};
use graph::{Edge, Nodes, Way};
pub use scratch::Scratch;

pub struct Bound<'a, I: Instance> {
    rules: &'a Rules<I>,
    upshot: &'a Upshot,
    aim: &'a Aim<'a, I>,
    table: &'a Table<'a>,
    nodes: Nodes,
    castlings: Vec<Castling>,
    edges: Vec<Edge>,
    charts: Vec<OnceLock<Chart<I::Set>>>,
    /// The posts that only an infection on the spot can fill.
    infected: I::Set,
    /// A bit for each kind that a unit in its way need not stop.
    hoppers: u32,
    most_neighbours: i32,
    rights_return: bool,
    /// Whether no pawn can come back to a square, and no piece can become one.
    pawns_advance: bool,
    has_solitaire: BySide<bool>,
    corridors: BySide<Vec<Corridor<I::Set>>>,
    /// Whether a side is short of time at the start.
    is_pressed: BySide<bool>,
}

impl<'a, I: Instance> Bound<'a, I> {
    /// A bound for games from `setup` of at most so many `moves`, if the rules license one. It
    /// holds for any game that ends in time.
    pub fn new(
        rules: &'a Rules<I>,
        aim: &'a Aim<'a, I>,
        table: &'a Table<'a>,
        setup: &Setup,
        moves: BySide<i32>,
    ) -> Option<Self> {
        let (variant, start) = (rules.variant(), rules.position(setup, Side::White));
        let upshot = rules.upshot().filter(|_| !rules.is_plain())?;
        let is_marked = |unit: &Unit| !Attributes::BOARDS.contains(unit.attributes);
        if setup.units.values().any(is_marked)
            || aim
                .target
                .squares
                .values()
                .any(|content| matches!(content, Content::Unit(unit) if is_marked(unit)))
        {
            return None;
        }
        let neighbours = variant.geometry.squares().map(|square| rules.neighbours(square).len());
        let hops = |kind| matches!(upshot, Upshot::WalksThrough) || variant.piece(kind).walk.hops();
        let mut bound = Self {
            rules,
            upshot,
            aim,
            table,
            nodes: Nodes::new(rules),
            castlings: variant.castlings(setup),
            edges: Vec::new(),
            charts: (0..Regime::COUNT).map(|_| OnceLock::new()).collect(),
            infected: I::Set::EMPTY,
            hoppers: variant.kinds().map(|kind| u32::from(hops(kind)) << kind.0).sum(),
            most_neighbours: neighbours.max().unwrap_or(0) as i32,
            rights_return: !matches!(upshot, Upshot::Forbids)
                && !rules.guarantee(Guarantees::RIGHTS_NEVER_RETURN),
            pawns_advance: false,
            corridors: BySide::default(),
            is_pressed: BySide::default(),
            has_solitaire: BySide::default(),
        };
        bound.infected = bound.infected_in_place();
        if let Some(budget) = bound.budget(&start, moves) {
            bound.edges = bound.usable_edges(&start, &budget);
            bound.is_pressed = BySide::from_fn(|side| bound.presses(&start, side, budget));
        }
        Some(bound)
    }

    /// The same, sharpened for games in which each side makes exactly the moves that are asked about.
    #[must_use]
    pub fn exact(mut self) -> Self {
        let is_simple = self.hoppers == 0 && !self.rules.variant().geometry.null_moves;
        let (army, board) = (self.rules.army(), &self.rules.variant().geometry);
        let mut walks =
            self.edges.iter().filter(|edge| edge.way != Way::Effect && army.is_pawn(edge.to.kind));
        self.pawns_advance = walks.all(|Edge { from, to, .. }| {
            from.kind == to.kind
                && board.rank_for(to.side, to.square) > board.rank_for(from.side, from.square)
        });
        self.corridors = BySide::from_fn(|side| self.find_corridors(side));
        self.has_solitaire = BySide::from_fn(|side| is_simple && self.aim.places_all(side));
        self
    }

    /// False only if no game of so many `moves` leads from `position` to the target.
    #[inline]
    pub fn admits(&self, position: &Position<I>, moves: BySide<i32>, scratch: &mut Scratch<I>) -> bool {
        let Some(budget) = self.budget(position, moves) else { return false };
        let (turn, chart) = (position.turn(), self.chart(budget.regime()));
        (self.rights_return || self.aim.keeps_rights(position))
            && (moves[turn] == 0
                || budget.owed[turn] < moves[turn]
                || self.may_capture(position, chart.still))
            && [None, Some(!turn), Some(turn)]
                .into_iter()
                .all(|side| self.can_match(chart, position, &budget, side, &mut scratch.matching))
            && Side::BOTH.into_iter().all(|side| {
                if !self.plays_alone(position, side, &budget) {
                    return true;
                }
                let evicted = self.needs(position, !side, budget, scratch) & position.side(side);
                self.can_finish(position, side, budget, Company { evicted, ..Company::NONE }, scratch)
            })
    }

    /// False only if the side to move has no capture, but by the `still` units.
    fn may_capture(&self, position: &Position<I>, still: I::Set) -> bool {
        let (rules, side) = (self.rules, position.turn());
        let threatens = |from| {
            let unit = position.unit_of(side, from);
            let victims = rules.army().attacks(unit, from, position.occupied()) & position.side(!side);
            !victims.is_empty() && !(victims - rules.barred(position, from)).is_empty()
        };
        matches!(self.upshot, Upshot::CapturerSetsOut | Upshot::RoyalsBorrow | Upshot::WalksThrough)
            || position.en_passant().is_some()
            || (position.side(side) - still).into_iter().any(threatens)
    }

    /// A guess at the plies that the units need to reach their posts.
    pub fn distance(&self, position: &Position<I>, moves: BySide<i32>, scratch: &mut Scratch<I>) -> i32 {
        let Some(budget) = self.budget(position, moves) else { return 0 };
        let placed = self.aim.placed(position);
        let currencies = self.chart(budget.regime()).currencies.iter();
        let costs = currencies.map(|currency| {
            self.cost(position, placed, Errands::NONE, None, currency, 1 << 20, &mut scratch.matching)
        });
        costs.flatten().sum()
    }
}
