//! A [`Target`] as sets of squares.

use mab_board::{BySide, SquareSet};
use mab_model::{Attributes, Content, Side, Target};
use mab_rules::{Army, Instance, Position, Rules};

/// The attributes that play gives and takes without a diagram showing it.
const HIDDEN: Attributes = Attributes::FICKLE.union(Attributes::SPENT).union(Attributes::ORIGIN);

pub struct Aim<'a, I: Instance> {
    rules: &'a Rules<I>,
    pub target: &'a Target,
    /// The units whose kind is given.
    pub known: Position<I>,
    /// The squares on which each side must have a unit.
    pub posts: BySide<I::Set>,
    /// The squares that it says anything about.
    named: I::Set,
    /// The fewest units that each side may end with.
    pub fewest: BySide<i32>,
    pub most: BySide<i32>,
}

impl<'a, I: Instance> Aim<'a, I> {
    pub fn new(rules: &'a Rules<I>, target: &'a Target) -> Self {
        let units = target.squares.iter().filter_map(|(&square, content)| match *content {
            Content::Unit(unit) => Some((square, unit)),
            _ => None,
        });
        let known = rules.arrange(units, Side::White);
        let posts = BySide::from_fn(|side| {
            let unknown = target.squares.iter().filter(|(_, content)| **content == Content::Unknown(side));
            known.side(side) | unknown.map(|(&square, _)| square).collect()
        });
        let free = (rules.variant().geometry.cells() - target.squares.len()) as u32;
        Self {
            rules,
            target,
            known,
            posts,
            named: target.squares.keys().copied().collect(),
            fewest: BySide::from_fn(|side| posts[side].len().max(target.fewest[side].into()) as i32),
            most: BySide::from_fn(|side| (posts[side].len() + free).min(target.most[side].into()) as i32),
        }
    }

    /// Whether every unit of `side` that survives has a square to end on.
    pub fn places_all(&self, side: Side) -> bool {
        self.most[side] == self.posts[side].len() as i32
    }

    /// The known units that stand where they should.
    #[inline(always)]
    pub fn placed(&self, position: &Position<I>) -> I::Set {
        let mut kinds = I::Set::EMPTY;
        for kind in (0..self.rules.army().kinds() as u8).map(mab_model::Kind) {
            kinds |= position.kind(kind) & self.known.kind(kind);
        }
        let [white, black] = Side::BOTH.map(|side| position.side(side) & self.known.side(side));
        kinds & (white | black)
    }

    #[inline(always)]
    pub fn is_reached(&self, position: &Position<I>) -> bool {
        Side::BOTH.into_iter().all(|side| position.side(side) & self.named == self.posts[side])
            && self.fits_in_detail(position)
    }

    fn fits_in_detail(&self, position: &Position<I>) -> bool {
        let (rules, target, known) = (self.rules, self.target, self.known.occupied());
        let is_counted =
            |side| (self.fewest[side]..=self.most[side]).contains(&(position.side(side).len() as i32));
        Side::BOTH.into_iter().all(is_counted)
            && self.placed(position) == known
            && (position.marked(!HIDDEN) | self.known.marked(!HIDDEN))
                .into_iter()
                .filter(|&square| known.contains(square))
                .all(|square| position.attributes(square) - HIDDEN == self.known.attributes(square) - HIDDEN)
            && self.keeps_rights(position)
            && target.occupants.as_ref().is_none_or(|squares| rules.occupants(position) == *squares)
            && (!target.check || rules.in_check(position, position.turn()))
            && target.finish.is_none_or(|finish| rules.is_reached(position, finish))
    }

    /// Whether the castling rights that are asked for are there.
    pub fn keeps_rights(&self, position: &Position<I>) -> bool {
        self.target.rights.iter().all(|right| {
            self.rules.castling_rights(position, right.side).any(|castling| castling.short == right.short)
        })
    }
}
