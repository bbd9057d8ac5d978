//! Tells that a position cannot lead to the target in the moves that are left.

mod assignment;
mod budget;
mod chart;
mod company;
mod graph;
mod matching;
mod outlook;
mod pruning;
mod solitaire;

use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mab_board::{BySide, SquareSet};
use mab_model::{Attributes, Castling, Content, Played, Setup, Side, Square, Target, Unit};
use mab_rules::{Army, Guarantees, Instance, Key, Move, Position, Rules, Upshot};
use mab_team::Room;
use rustc_hash::FxHashMap;

use crate::aim::Aim;
use crate::search::Rhythm;
use crate::table::Table;
use assignment::Errands;
use budget::{Budget, Regime, resource};
use chart::Chart;
use company::{Company, Corridor};
use graph::{Edge, Nodes, Way};
use matching::Matching;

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

/// By regime, side and frozen pawns.
type SharpCharts<S> = FxHashMap<(u8, Side, S), Rc<Chart<S>>>;

/// What each thread needs of its own.
pub struct Scratch<'a, I: Instance> {
    matching: Matching,
    outlooks: FxHashMap<Key, I::Set>,
    /// For one side's units and the graves that they must fill, where the verdicts begin.
    menus: FxHashMap<(Key, I::Set), usize>,
    /// For each unit, the steps that have been looked into, and those of them that are good.
    verdicts: Vec<[I::Set; 2]>,
    charts: SharpCharts<I::Set>,
    /// The most bytes for each of the outlooks, the menus and the charts.
    room: usize,
    stops: [&'a AtomicBool; 2],
    /// The number of its thread.
    pub order: usize,
}

impl<'a, I: Instance> Scratch<'a, I> {
    /// It takes about `memory` bytes at most. Once either of `stops` is raised, long questions get
    /// the safe answer at once.
    pub fn new(memory: usize, stops: [&'a AtomicBool; 2]) -> Self {
        Self {
            room: memory / 3,
            matching: Matching::default(),
            outlooks: FxHashMap::default(),
            menus: FxHashMap::default(),
            verdicts: Vec::new(),
            charts: FxHashMap::default(),
            stops,
            order: 0,
        }
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stops.iter().any(|stop| stop.load(Relaxed))
    }
}

/// The most bytes that `count` entries take in a collection that grows by doubling.
fn footprint<T>(count: usize) -> usize {
    4 * count * size_of::<T>()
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

    /// Drops those of `list` that are quickly seen to be hopeless. Says whether the quiet moves
    /// that are left need no further test.
    pub fn sift(
        &self,
        position: &Position<I>,
        moves: BySide<i32>,
        list: &mut Vec<Move>,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let (rules, side) = (self.rules, position.turn());
        let Some(mut budget) = self.budget(position, moves) else {
            list.clear();
            return true;
        };
        let chart = self.chart(budget.regime());
        let (must_capture, may_capture) =
            (budget.owed[side] == moves[side], budget.amounts[resource::captures(side)] > 0);
        let barred = self.out_of_bounds(position, &budget, chart.still);
        list.retain(|&made| {
            !chart.still.contains(made.from())
                && (!barred.contains(made.to()) || made.is_en_passant())
                && if rules.captures(position, made) { may_capture } else { !must_capture }
        });
        if !self.plays_alone(position, side, &budget) {
            return false;
        }
        let own = position.side(side);
        if footprint::<[I::Set; 3]>(scratch.verdicts.len()) > scratch.room {
            scratch.menus.clear();
            scratch.verdicts.clear();
        }
        let wanted = self.needs(position, !side, budget, scratch);
        let has_outlook = self.has_outlook(position, side, &budget);
        let graves = self.graves(chart, position, !side);
        let company = Company { evicted: wanted, ..Company::NONE };
        let start = *scratch
            .menus
            .entry((self.solitaire_key(position, side, &budget, company), graves))
            .or_insert_with(|| {
                let start = scratch.verdicts.len();
                scratch.verdicts.resize(start + own.len() as usize, [I::Set::EMPTY; 2]);
                start
            });
        budget.amounts[resource::moves(side)] -= 1;
        // A capture by the unit's walk leaves its own side as a step would.
        list.retain(|&made| {
            if !made.is_plain() {
                return true;
            }
            let (from, to) = (made.from(), made.to());
            let index = start + own.count_below(from);
            let unit = position.unit_of(side, from);
            let after = || position.without(from).with(to, unit, rules.is_royal(unit));
            if self.must_play_out(unit, to) {
                return true;
            }
            if !scratch.verdicts[index][0].contains(to) {
                let (after, matching) = (&after(), &mut scratch.matching);
                if (graves.is_empty()
                    || self.can_fill(
                        chart,
                        after,
                        Errands { graves, ..Errands::NONE },
                        &budget,
                        Some(side),
                        matching,
                    ))
                    && self
                        .company_after(company, side, [position, after], Some([from, to]), &budget)
                        .is_some_and(|company| self.can_finish(after, side, budget, company, scratch))
                {
                    scratch.verdicts[index][1].insert(to);
                }
                scratch.verdicts[index][0].insert(to);
            }
            scratch.verdicts[index][1].contains(to)
                && (!has_outlook || self.is_given_way(&after(), side, budget, scratch))
        });
        true
    }

    /// The squares where a move would infect a unit that must stay as it is.
    fn out_of_bounds(&self, position: &Position<I>, budget: &Budget, still: I::Set) -> I::Set {
        let prey = !position.turn();
        match *self.upshot {
            Upshot::Contagion { susceptible, royals, .. } if susceptible[prey] => {
                let at_risk = position.side(prey) - if royals { I::Set::EMPTY } else { position.royals() };
                self.rules.around(if budget.amounts[resource::changes(prey)] > 0 {
                    at_risk & still
                } else {
                    at_risk
                })
            }
            _ => I::Set::EMPTY,
        }
    }

    /// Whether the move may promote, which some conditions leave out of the move's name.
    fn must_play_out(&self, unit: Unit, to: Square) -> bool {
        graph::landings(self.rules, unit, to).nth(1).is_some()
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

/// The first ply of `game` that the bounds would refuse on the way to `target`, where the game
/// ends. For a sound bound there is none; this is here to be tested.
pub fn first_refusal<I: Instance>(
    rules: &Rules<I>,
    setup: &Setup,
    game: &[Played],
    target: &Target,
) -> Option<usize> {
    let mut room = Room::new(1 << 24);
    let (aim, table, never) = (Aim::new(rules, target), Table::new(&mut room), AtomicBool::new(false));
    let (mut position, mut scratch) = (rules.position(setup, setup.turn), Scratch::new(1 << 26, [&never; 2]));
    let moves =
        |position: &Position<I>, ply| Rhythm::Alternate.moves(position.turn(), (game.len() - ply) as u16);
    let bound = Bound::new(rules, &aim, &table, setup, moves(&position, 0))?.exact();
    for (ply, played) in game.iter().enumerate() {
        let mut list = Vec::new();
        rules.moves(&position, &mut list);
        bound.sift(&position, moves(&position, ply), &mut list, &mut scratch);
        let made = list.into_iter().find(|&made| rules.record(&position, made) == *played);
        let Some(made) = made.filter(|_| bound.admits(&position, moves(&position, ply), &mut scratch)) else {
            return Some(ply);
        };
        position = rules.play(&position, made);
    }
    (!aim.is_reached(&position)).then_some(game.len())
}
