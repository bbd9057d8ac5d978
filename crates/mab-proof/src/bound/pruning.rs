//! Takes from the graph what no solution can use.

use mab_board::{BySide, SquareSet};
use mab_model::{Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Upshot};

use super::Bound;
use super::budget::{Budget, Regime, resource};
use super::chart::{Arcs, FAR};
use super::graph::{self, Edge, Node, Way};

impl<I: Instance> Bound<'_, I> {
    /// The edges that a game from `start` might use.
    pub(super) fn usable_edges(&self, start: &Position<I>, budget: &Budget) -> Vec<Edge> {
        let variant = self.rules.variant();
        let usable = |prey: &BySide<Vec<I::Set>>| {
            let mut edges = graph::edges(self.rules, self.upshot, &self.castlings, prey);
            for _ in 0..2 {
                self.narrow(&mut edges, budget.regime());
                self.drop_remote(&mut edges, start, budget);
            }
            edges
        };
        let edges = usable(&BySide::from_fn(|_| variant.kinds().map(|_| I::Set::ALL).collect()));
        if !matches!(self.upshot, Upshot::CapturerGoesOn | Upshot::CapturerSetsOut) {
            return edges;
        }
        // Here a capture depends on its victim, which must be of a kind that its side can spare.
        let prey = BySide::from_fn(|side| {
            let units = |position: &Position<I>, kind| position.side(side) & position.kind(kind);
            let is_spare = |kind| units(start, kind).len() > units(&self.aim.known, kind).len();
            let haunts = |kind| {
                let arrivals = || edges.iter().filter(move |edge| edge.to.unit() == Unit::new(side, kind));
                if is_spare(kind) || arrivals().any(|edge| edge.from.kind != kind && is_spare(edge.from.kind))
                {
                    units(start, kind) | arrivals().map(|edge| edge.to.square).collect()
                } else {
                    I::Set::EMPTY
                }
            };
            variant.kinds().map(haunts).collect()
        });
        usable(&prey)
    }

    /// Drops the edges that no unit of `start` can get to the end of in time.
    fn drop_remote(&self, edges: &mut Vec<Edge>, start: &Position<I>, budget: &Budget) {
        let units = Side::BOTH.into_iter().flat_map(|side| {
            start.side(side).into_iter().map(move |square| self.nodes.index(Node::of(start, side, square)))
        });
        let units: Vec<_> = units.map(|node| (node, 0)).collect();
        for spent in 0..resource::COUNT {
            let mut weights = [0; resource::COUNT];
            weights[spent] = 1;
            let mut costs = vec![FAR; self.nodes.count()];
            Arcs::new(self.nodes, edges, &weights, false).spread(&units, &mut costs);
            edges.retain(|edge| {
                let before = costs[self.nodes.index(edge.from)];
                before < FAR
                    && i32::from(before) + i32::from(edge.usage >> spent & 1) <= budget.amounts[spent]
            });
        }
    }

    /// Drops the edges that `regime` and the still units rule out, and returns those units.
    pub(super) fn narrow(&self, edges: &mut Vec<Edge>, regime: Regime) -> I::Set {
        edges.retain(|edge| {
            regime.affords(edge.usage)
                && (!matches!(edge.way, Way::Castling(_)) || regime.may_castle(edge.from.side))
        });
        loop {
            let (still, before) = (self.still_units(edges), edges.len());
            edges.retain(|edge| match edge.way {
                Way::Castling(index) => {
                    let way = self.castlings[usize::from(index)];
                    [way.king_from, way.king_to, way.partner_from, way.partner_to]
                        .into_iter()
                        .all(|square| !still.contains(square))
                }
                _ => !still.contains(edge.from.square) && !still.contains(edge.to.square),
            });
            edges.retain(self.clearance(still));
            self.keep_apart(edges, still);
            if edges.len() == before {
                return still;
            }
        }
    }

    /// Where `unit` could step and where it could capture, if `blockers` were all that is known to be
    /// on the board. A hopper is taken to find its hurdle.
    #[inline(always)]
    pub(super) fn walks(&self, unit: Unit, from: Square, blockers: I::Set) -> [I::Set; 2] {
        let army = self.rules.army();
        graph::gaits(self.rules, self.upshot, unit).fold([I::Set::EMPTY; 2], |[steps, takes], gait| {
            if self.hoppers >> gait.kind.0 & 1 != 0 {
                return [
                    steps | (army.range(gait, from) - blockers),
                    takes | (army.aim(gait, from) - blockers),
                ];
            }
            [
                steps | army.destinations(gait, from, blockers, blockers),
                takes | (army.attacks(gait, from, blockers) - blockers),
            ]
        })
    }

    /// Tells whether `blockers` leave an edge open. It is quickest if those from one node come together.
    pub(super) fn clearance(&self, blockers: I::Set) -> impl FnMut(&Edge) -> bool {
        let mut known = None;
        move |edge| {
            known.take_if(|(from, _)| *from != edge.from);
            let mut walks = || {
                known
                    .get_or_insert_with(|| {
                        (edge.from, self.walks(edge.from.unit(), edge.from.square, blockers))
                    })
                    .1
            };
            match edge.way {
                Way::Step => walks()[0].contains(edge.to.square),
                Way::Capture => walks()[1].contains(edge.to.square),
                Way::Castling(_) | Way::Effect => true,
            }
        }
    }

    /// The largest set of the diagram's units of which none could have arrived last, when all the
    /// others stood. None of them can have arrived at all, so they never move.
    fn still_units(&self, edges: &[Edge]) -> I::Set {
        let known = &self.aim.known;
        let mut still =
            if self.rules.variant().geometry.null_moves { I::Set::EMPTY } else { known.occupied() };
        loop {
            let before = still;
            for edge in edges {
                let Node { side, kind, square } = edge.to;
                let is_walk = matches!(edge.way, Way::Step | Way::Capture);
                if (still & known.side(side) & known.kind(kind)).contains(square)
                    && !(is_walk && still.contains(edge.from.square))
                    && self.clearance(still - I::Set::of(square))(edge)
                {
                    still.remove(square);
                }
            }
            if still == before {
                return still;
            }
        }
    }

    /// Under contagion, no carrier lands next to a still unit that it would infect, and nobody who
    /// keeps his distance lands next to a still carrier. An infection needs a carrier to land.
    fn keep_apart(&self, edges: &mut Vec<Edge>, still: I::Set) {
        let Upshot::Contagion { susceptible, royals, distancing } = *self.upshot else { return };
        let (rules, known) = (self.rules, &self.aim.known);
        let immune = if royals { I::Set::EMPTY } else { known.royals() };
        let near_prey = BySide::from_fn(|side| rules.around(still & (known.side(!side) - immune)));
        let near_enemy = BySide::from_fn(|side| rules.around(still & known.side(!side)));
        edges.retain(|&Edge { from, to, way, .. }| {
            let is_wary = distancing && susceptible[from.side] && (royals || !rules.is_royal(from.unit()));
            !matches!(way, Way::Step | Way::Capture)
                || !(susceptible[!from.side] && near_prey[from.side].contains(to.square)
                    || is_wary && near_enemy[from.side].contains(to.square))
        });
        let exposed = BySide::from_fn(|side| {
            let moves = edges.iter().filter(|edge| edge.usage >> resource::moves(!side) & 1 != 0);
            rules.around(moves.map(|edge| edge.to.square).collect())
        });
        edges.retain(|edge| edge.way != Way::Effect || exposed[edge.from.side].contains(edge.from.square));
    }

    /// The carriers in the diagram that touch a unit which keeps its distance. Neither can have
    /// landed next to the other, so the carrier was infected where it stands, unless both have stood
    /// there all along. Castling's partner is exempt from both rules.
    pub(super) fn infected_in_place(&self) -> I::Set {
        let Upshot::Contagion { susceptible, distancing: true, .. } = *self.upshot else {
            return I::Set::EMPTY;
        };
        let known = &self.aim.known;
        let Some(carrier) = Side::BOTH.into_iter().find(|&side| !susceptible[side]) else {
            return I::Set::EMPTY;
        };
        let mut castled = I::Set::EMPTY;
        if let Some(rule) = &self.rules.variant().castling {
            for way in &self.castlings {
                let landed = (known.kind(rule.partner) & I::Set::of(way.partner_to))
                    | (known.kind(rule.king) & I::Set::of(way.king_to));
                castled |= landed & known.side(way.side);
            }
        }
        (known.side(carrier) - castled) & self.rules.around(known.side(!carrier) - known.royals() - castled)
    }
}
