//! Gives each unit of the diagram a unit of the position to come from.

use mab_board::{BySide, SquareSet};
use mab_model::{Castling, Side, Square};
use mab_rules::{Instance, Position};

use super::Bound;
use super::budget::{Budget, resource};
use super::chart::{Chart, Currency};
use super::graph::Node;
use super::matching::Matching;

/// What the units have to do besides filling their posts.
#[derive(Clone, Copy)]
pub struct Errands<S> {
    /// The enemy's posts for which they must supply a victim.
    pub graves: S,
    /// The units that must leave their squares, even if they come back.
    pub evicted: S,
}

impl<S: SquareSet> Errands<S> {
    pub const NONE: Self = Self { graves: S::EMPTY, evicted: S::EMPTY };
}

impl<I: Instance> Bound<'_, I> {
    /// Whether the units can be matched to the diagram's within `budget`, in each currency that
    /// concerns `side`.
    #[inline(always)]
    pub(super) fn can_match(
        &self,
        chart: &Chart<I::Set>,
        position: &Position<I>,
        budget: &Budget,
        side: Option<Side>,
        matching: &mut Matching,
    ) -> bool {
        self.can_fill(chart, position, Errands::NONE, budget, side, matching)
    }

    /// As [`can_match`](Self::can_match), with `errands` to run.
    #[inline]
    pub(super) fn can_fill(
        &self,
        chart: &Chart<I::Set>,
        position: &Position<I>,
        errands: Errands<I::Set>,
        budget: &Budget,
        side: Option<Side>,
        matching: &mut Matching,
    ) -> bool {
        let placed = self.aim.placed(position);
        chart.currencies.iter().filter(|currency| currency.side == side).all(|currency| {
            let limit = currency.limit(budget);
            self.cost(position, placed, errands, None, currency, limit, matching).is_some()
                || side.is_some_and(|side| budget.may_castle[side])
                    && self.can_match_by_castling(chart, position, errands, currency, limit, matching)
        })
    }

    /// The posts that no unit of `side` can reach without a capture.
    #[inline]
    pub(super) fn graves(&self, chart: &Chart<I::Set>, position: &Position<I>, side: Side) -> I::Set {
        let Some(tolls) = chart.tolls(side) else { return I::Set::EMPTY };
        let needs_victim = |&post: &Square| {
            let mut units = (position.side(side) - chart.still).into_iter();
            units.all(|square| tolls.costs(post)[self.nodes.index(Node::of(position, side, square))] > 0)
        };
        ((chart.graves & self.aim.posts[side]) - self.aim.placed(position))
            .into_iter()
            .filter(needs_victim)
            .collect()
    }

    /// As edges, the king's move and his partner's could be had one without the other. So in a plain
    /// chart, both are made at once.
    pub(super) fn can_match_by_castling(
        &self,
        chart: &Chart<I::Set>,
        position: &Position<I>,
        errands: Errands<I::Set>,
        currency: &Currency,
        limit: i32,
        matching: &mut Matching,
    ) -> bool {
        chart.castlings.iter().filter(|way| Some(way.side) == currency.side).any(|way| {
            let placed = self.aim.placed(position) - I::Set::of(way.king_from) - I::Set::of(way.partner_from);
            let limit = limit - currency.prices[resource::moves(way.side)];
            self.rules.castling_rights(position, way.side).any(|right| right == *way)
                && self.cost(position, placed, errands, Some(way), currency, limit, matching).is_some()
        })
    }

    /// The least cost of a matching, unless it is over `limit`. Units that are `placed` are matched
    /// where they stand, which loses nothing, as costs obey the triangle inequality.
    #[inline]
    #[allow(clippy::too_many_arguments)]
    pub(super) fn cost(
        &self,
        position: &Position<I>,
        placed: I::Set,
        errands: Errands<I::Set>,
        castling: Option<&Castling>,
        currency: &Currency,
        limit: i32,
        matching: &mut Matching,
    ) -> Option<i32> {
        let concerned = BySide::from_fn(|side| match currency.side {
            Some(only) if only != side => I::Set::EMPTY,
            _ => I::Set::ALL - (placed - errands.evicted),
        });
        let [white, black] = Side::BOTH.map(|side| self.aim.posts[side] & concerned[side]);
        let posts = white | black | errands.graves;
        if posts.is_empty() {
            return Some(0);
        }
        matching.units.clear();
        for side in Side::BOTH {
            for square in position.side(side) & concerned[side] {
                let mut node = Node::of(position, side, square);
                match castling {
                    Some(way) if square == way.king_from => node.square = way.king_to,
                    Some(way) if square == way.partner_from => node.square = way.partner_to,
                    _ => {}
                }
                let is_evicted = errands.evicted.contains(square) && node.square == square;
                matching.units.push(if is_evicted {
                    self.nodes.evicted(node)
                } else {
                    self.nodes.index(node)
                });
            }
        }
        matching.cheapest(posts.into_iter().map(|square| currency.costs(square)), limit)
    }
}
