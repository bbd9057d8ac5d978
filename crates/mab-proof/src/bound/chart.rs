//! What it costs each unit to become each unit of the diagram.

use std::collections::VecDeque;

use mab_board::SquareSet;
use mab_model::{Castling, Kind, Side, Square, Unit};
use mab_rules::{Army, Instance, Upshot};

use super::Bound;
use super::budget::resource::{self, ALL_CAPTURES, captures, changes, moves};
use super::budget::{Amounts, Budget, Regime};
use super::graph::{self, Edge, Node, Nodes, Way};

/// The cost of what cannot be done.
pub const FAR: u16 = u16::MAX;

/// The distances under one regime.
pub struct Chart<S> {
    /// The units of the diagram that never move again.
    pub still: S,
    /// Whether units only walk, castle and are taken.
    pub is_plain: bool,
    /// The castlings that its costs leave out.
    pub castlings: Vec<Castling>,
    pub currencies: Vec<Currency>,
    /// The posts that have costs for the enemy too: those of bringing a victim for the pawn.
    pub graves: S,
    edges: Vec<Edge>,
}

impl<S> Chart<S> {
    /// The currency in which only the captures of `side` count, if it may make any.
    pub fn tolls(&self, side: Side) -> Option<&Currency> {
        self.currencies.iter().find(|it| it.side == Some(side) && it.prices[moves(side)] == 0)
    }
}

/// A price for each resource. At any prices, the journeys together cost no more than the budget.
pub struct Currency {
    pub prices: Amounts,
    /// The side whose units it concerns, unless units can change sides.
    pub side: Option<Side>,
    /// By the diagram's square, then by node.
    costs: Vec<Vec<u16>>,
}

/// The edges with their costs, by the node that they leave.
pub struct Arcs {
    /// Where each node's begin, and the last one's end.
    starts: Vec<u32>,
    arcs: Vec<(u32, u16)>,
}

fn price(usage: u8, prices: &Amounts) -> u16 {
    (0..resource::COUNT).filter(|index| usage >> index & 1 != 0).map(|index| prices[index] as u16).sum()
}

impl Arcs {
    pub fn new(nodes: Nodes, edges: &[Edge], prices: &Amounts, backwards: bool) -> Self {
        let ends = |edge: &Edge| {
            let (from, to) = (nodes.index(edge.from), nodes.index(edge.to));
            if backwards { [to, from] } else { [from, to] }
        };
        let (mut starts, mut arcs) = (vec![0; nodes.count() + 1], vec![(0, 0); edges.len()]);
        edges.iter().for_each(|edge| starts[ends(edge)[0]] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let costs: [_; 1 << resource::COUNT] = std::array::from_fn(|usage| price(usage as u8, prices));
        for edge in edges {
            let [from, to] = ends(edge);
            starts[from] -= 1;
            arcs[starts[from] as usize] = (to as u32, costs[usize::from(edge.usage)]);
        }
        Self { starts, arcs }
    }

    /// Lowers `costs` to those of the cheapest ways from `seeds`, each a node with its cost.
    pub fn spread(&self, seeds: &[(usize, u16)], costs: &mut [u16]) {
        seeds.iter().for_each(|&(node, cost)| costs[node] = costs[node].min(cost));
        let mut queue: VecDeque<_> = seeds.iter().copied().collect();
        while let Some((node, cost)) = queue.pop_front() {
            if cost > costs[node] {
                continue;
            }
            for &(next, price) in &self.arcs[self.starts[node] as usize..self.starts[node + 1] as usize] {
                let (next, cost) = (next as usize, cost.saturating_add(price).min(FAR - 1));
                if cost < costs[next] {
                    costs[next] = cost;
                    queue.push_back((next, cost));
                }
            }
        }
    }
}

/// The side that a currency concerns, and the resources that have a price in it.
type PriceList = (Option<Side>, Vec<(usize, i32)>);

/// The prices that are worth a matching. Mixed ones keep a scarce capture or change from standing
/// in for many moves.
fn price_lists(upshot: &Upshot, regime: Regime, is_plain: bool) -> Vec<PriceList> {
    let has = |resource: usize| regime.affords(1 << resource);
    let both = Side::BOTH.map(|side| (moves(side), 1));
    let (mut lists, may_capture) = (Vec::new(), Side::BOTH.into_iter().any(|side| has(captures(side))));
    match upshot {
        Upshot::CapturerDefects if !is_plain => {
            lists.push((None, [&both[..], &[(ALL_CAPTURES, 3)]].concat()));
            lists.push((None, both.to_vec()));
            lists.extend(both.map(|own| (None, vec![own])));
            lists.push((None, vec![(ALL_CAPTURES, 1)]));
        }
        Upshot::Contagion { .. } if !is_plain => {
            lists.extend(both.map(|own| (None, vec![own])));
            lists.push((None, both.to_vec()));
            let carriers = Side::BOTH.into_iter().filter(|&side| has(changes(!side)));
            lists.extend(carriers.map(|side| (None, vec![(moves(side), 1), (changes(!side), 4)])));
            lists.extend(may_capture.then(|| (None, vec![(ALL_CAPTURES, 1)])));
        }
        _ => {
            for side in Side::BOTH {
                let own = (moves(side), 1);
                lists.push((Some(side), vec![own]));
                if has(changes(side)) {
                    lists.extend([1, 3].map(|price| (Some(side), vec![own, (changes(side), price)])));
                } else if has(captures(side)) {
                    lists.push((Some(side), vec![(captures(side), 1)]));
                    lists.extend((!is_plain).then(|| (Some(side), vec![own, (captures(side), 2)])));
                }
            }
        }
    }
    lists
}

impl<I: Instance> Bound<'_, I> {
    #[inline(always)]
    pub(super) fn chart(&self, regime: Regime) -> &Chart<I::Set> {
        self.charts[usize::from(regime.0)].get_or_init(|| self.draw_chart(regime))
    }

    #[cold]
    fn draw_chart(&self, regime: Regime) -> Chart<I::Set> {
        let mut edges = self.edges.clone();
        let still = self.narrow(&mut edges, regime);
        self.chart_of(edges, still, regime, None)
    }

    /// The part of a plain chart that concerns `side`, once the units of `frozen` are still too.
    #[cold]
    pub(super) fn sharpen(&self, regime: Regime, side: Side, frozen: I::Set) -> Chart<I::Set> {
        let chart = self.chart(regime);
        let still = chart.still | frozen;
        let mut is_clear = self.clearance(still);
        let is_left = |edge: &&Edge| {
            edge.from.side == side
                && (matches!(edge.way, Way::Castling(_))
                    || !frozen.contains(edge.from.square) && is_clear(edge))
        };
        let edges = chart.edges.iter().filter(is_left).copied().collect();
        Chart { edges: Vec::new(), ..self.chart_of(edges, still, regime, Some(side)) }
    }

    fn chart_of(&self, edges: Vec<Edge>, still: I::Set, regime: Regime, only: Option<Side>) -> Chart<I::Set> {
        let is_plain = edges.iter().all(|edge| edge.way != Way::Effect);
        let (mut journeys, mut castlings) = (Vec::new(), Vec::new());
        for edge in &edges {
            match edge.way {
                Way::Castling(index) if is_plain => castlings.push(self.castlings[usize::from(index)]),
                _ => journeys.push(*edge),
            }
        }
        castlings.dedup();
        let currency = |(side, list): PriceList| {
            let mut prices = [0; resource::COUNT];
            list.into_iter().for_each(|(resource, price)| prices[resource] = price);
            let arcs = Arcs::new(self.nodes, &journeys, &prices, true);
            let mut costs = vec![Vec::new(); self.rules.variant().geometry.cells()];
            for owner in Side::BOTH.into_iter().filter(|&owner| side.is_none_or(|side| side == owner)) {
                for square in self.aim.posts[owner] {
                    costs[square.index()] = self.costs_to(owner, square, &journeys, &arcs, &prices);
                }
            }
            Currency { prices, side, costs }
        };
        let lists = price_lists(self.upshot, regime, is_plain).into_iter();
        let currencies = lists.filter(|(side, _)| only.is_none() || *side == only).map(currency).collect();
        let mut chart = Chart { still, is_plain, castlings, currencies, graves: I::Set::EMPTY, edges };
        if is_plain && only.is_none() {
            Side::BOTH.into_iter().for_each(|side| self.dig_graves(&mut chart, &journeys, side));
        }
        chart
    }

    /// A pawn of `side` that must capture on the way to its post needs a victim to come to the square
    /// of its last capture. That makes the post one more for the enemy to fill, at these costs.
    fn dig_graves(&self, chart: &mut Chart<I::Set>, journeys: &[Edge], side: Side) {
        let (rules, army, known) = (self.rules, self.rules.army(), &self.aim.known);
        let Some(tolls) = chart.tolls(side) else { return };
        let pawns = (rules.units_of(known, |kind| army.is_pawn(kind)) & known.side(side)) - chart.still;
        let seeds = |post: Square| {
            let is_last =
                |edge: &&Edge| edge.way == Way::Capture && tolls.costs(post)[self.nodes.index(edge.to)] == 0;
            let sites: I::Set = journeys.iter().filter(is_last).map(|edge| edge.to.square).collect();
            let mut seeds = Vec::new();
            for kind in rules.variant().kinds() {
                let passing = sites.into_iter().filter(|_| army.is_pawn(kind));
                let squares =
                    passing.fold(sites, |all, site| all | graph::victims(rules, Unit::new(side, kind), site));
                seeds.extend(
                    squares
                        .into_iter()
                        .map(|square| (self.nodes.index(Node { side: !side, kind, square }), 0)),
                );
            }
            (post, seeds)
        };
        let graves: Vec<_> = pawns.into_iter().map(seeds).collect();
        chart.graves |= pawns;
        for currency in chart.currencies.iter_mut().filter(|currency| currency.side == Some(!side)) {
            let arcs = Arcs::new(self.nodes, journeys, &currency.prices, true);
            for (post, seeds) in &graves {
                let costs = &mut currency.costs[post.index()];
                *costs = vec![FAR; self.nodes.count()];
                arcs.spread(seeds, costs);
            }
        }
    }

    fn costs_to(
        &self,
        side: Side,
        square: Square,
        edges: &[Edge],
        arcs: &Arcs,
        prices: &Amounts,
    ) -> Vec<u16> {
        let (known, mut costs) = (&self.aim.known, vec![FAR; self.nodes.count()]);
        let fits = |kind: &_| !known.occupied().contains(square) || known.kind(*kind).contains(square);
        let ends = self.rules.variant().kinds().filter(fits).map(|kind| Node { side, kind, square });
        let ends: Vec<_> = ends.collect();
        let seeds: Vec<_> = if self.infected.contains(square) {
            let infections = edges.iter().filter(|edge| edge.way == Way::Effect && ends.contains(&edge.to));
            infections.map(|edge| (self.nodes.index(edge.from), price(edge.usage, prices))).collect()
        } else {
            ends.iter().map(|&end| (self.nodes.index(end), 0)).collect()
        };
        arcs.spread(&seeds, &mut costs);
        ends.iter().for_each(|&end| costs[self.nodes.index(end)] = 0);
        let first = self.nodes.index(Node { side, kind: Kind(0), square: Square::new(0) });
        costs.extend_from_within(first..first + self.nodes.count() / 2);
        ends.iter().for_each(|&end| costs[self.nodes.evicted(end)] = 2 * prices[moves(side)] as u16);
        costs
    }
}

impl Currency {
    /// What `budget` is worth.
    #[inline(always)]
    pub fn limit(&self, budget: &Budget) -> i32 {
        self.prices.iter().zip(budget.amounts).map(|(price, amount)| price * amount).sum()
    }

    /// What it costs each node to fill the post on `square`.
    #[inline(always)]
    pub fn costs(&self, square: Square) -> &[u16] {
        &self.costs[square.index()]
    }
}
