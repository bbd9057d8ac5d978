//! Every way in which one unit can come to be another, or elsewhere.

use mab_board::{BySide, SquareSet};
use mab_model::{Castling, Kind, Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Rules, Upshot};

use super::budget::resource::{ALL_CAPTURES, captures, changes, moves};

/// A unit on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Node {
    pub side: Side,
    pub kind: Kind,
    pub square: Square,
}

impl Node {
    #[inline(always)]
    pub fn of<I: Instance>(position: &Position<I>, side: Side, square: Square) -> Self {
        Self { side, kind: position.kind_on(square), square }
    }

    pub fn unit(self) -> Unit {
        Unit::new(self.side, self.kind)
    }
}

/// Numbers the nodes.
#[derive(Clone, Copy)]
pub struct Nodes {
    kinds: usize,
    cells: usize,
}

impl Nodes {
    pub fn new<I: Instance>(rules: &Rules<I>) -> Self {
        Self { kinds: rules.army().kinds(), cells: rules.variant().geometry.cells() }
    }

    pub fn count(self) -> usize {
        2 * self.kinds * self.cells
    }

    #[inline(always)]
    pub fn index(self, node: Node) -> usize {
        (node.side as usize * self.kinds + node.kind.index()) * self.cells + node.square.index()
    }

    /// A place after those of the nodes, for a unit that may not simply stay where it is.
    #[inline(always)]
    pub fn evicted(self, node: Node) -> usize {
        self.count() + node.kind.index() * self.cells + node.square.index()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// By the unit's walk, to an empty square.
    Step,
    /// By its walk, on to a victim.
    Capture,
    /// As king or partner in the castling of this index. The king pays for the move.
    Castling(u8),
    /// By the doing of a condition. No unit is taken to stand in its way.
    Effect,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Node,
    pub to: Node,
    pub way: Way,
    /// A bit for each resource of which it takes one.
    pub usage: u8,
}

/// The kinds as which `unit` may move.
#[inline(always)]
pub fn gaits<I: Instance>(rules: &Rules<I>, upshot: &Upshot, unit: Unit) -> impl Iterator<Item = Unit> {
    let borrows = matches!(upshot, Upshot::RoyalsBorrow) && rules.is_royal(unit);
    let kinds = if borrows { 0..rules.army().kinds() as u8 } else { unit.kind.0..unit.kind.0 + 1 };
    kinds.map(move |kind| Unit::new(unit.side, Kind(kind)))
}

/// What `unit` may be once it has come to `square`.
pub fn landings<I: Instance>(rules: &Rules<I>, unit: Unit, square: Square) -> impl Iterator<Item = Kind> {
    let promotes = rules.army().is_pawn(unit.kind) && rules.promotion_zone(unit.side).contains(square);
    let promotions = if promotes { &rules.variant().pawns.promotions[..] } else { &[] };
    std::iter::once(unit.kind).chain(promotions.iter().copied())
}

/// Where the victim may stand when `unit` captures on `to`. A pawn that is taken in passing has
/// gone on from there.
pub fn victims<I: Instance>(rules: &Rules<I>, unit: Unit, to: Square) -> I::Set {
    let army = rules.army();
    let (mut all, mut fresh) = (I::Set::EMPTY, I::Set::of(to));
    while !fresh.is_empty() {
        all |= fresh;
        let pawns = rules.variant().kinds().filter(|&kind| army.is_pawn(kind) && army.is_pawn(unit.kind));
        let steps = pawns.flat_map(|kind| {
            fresh.into_iter().map(move |square| army.range(Unit::new(!unit.side, kind), square))
        });
        fresh = steps.fold(I::Set::EMPTY, |all, squares| all | squares) - all;
    }
    all
}

/// The edges on an empty board. `prey` says where a unit of each side and kind might be taken.
pub fn edges<I: Instance>(
    rules: &Rules<I>,
    upshot: &Upshot,
    castlings: &[Castling],
    prey: &BySide<Vec<I::Set>>,
) -> Vec<Edge> {
    let (variant, mut builder) = (rules.variant(), Builder { rules, prey, edges: Vec::new() });
    for side in Side::BOTH {
        for kind in variant.kinds() {
            for square in variant.geometry.squares().filter(|&square| !variant.geometry.is_hole(square)) {
                builder.leave(Node { side, kind, square }, upshot);
            }
        }
    }
    let Some(rule) = &variant.castling else { return builder.edges };
    for (index, &Castling { side, king_from, king_to, partner_from, partner_to, .. }) in
        castlings.iter().enumerate()
    {
        let parts =
            [(rule.king, king_from, king_to, 1 << moves(side)), (rule.partner, partner_from, partner_to, 0)];
        for (kind, from, to, usage) in parts {
            let [from, to] = [from, to].map(|square| Node { side, kind, square });
            builder.edges.push(Edge { from, to, way: Way::Castling(index as u8), usage });
        }
    }
    builder.edges
}

struct Builder<'a, I: Instance> {
    rules: &'a Rules<I>,
    prey: &'a BySide<Vec<I::Set>>,
    edges: Vec<Edge>,
}

impl<I: Instance> Builder<'_, I> {
    fn add(&mut self, from: Node, unit: Unit, squares: I::Set, way: Way, usage: u8) {
        for square in squares {
            let ends = landings(self.rules, unit, square).map(|kind| Node { side: unit.side, kind, square });
            self.edges.extend(ends.map(|to| Edge { from, to, way, usage }));
        }
    }

    fn leave(&mut self, from: Node, upshot: &Upshot) {
        let (rules, army, kinds) = (self.rules, self.rules.army(), self.rules.variant().kinds());
        let (Node { side, kind, square }, unit) = (from, from.unit());
        let (step, is_royal) = (1 << moves(side), rules.is_royal(unit));
        let capture = step | 1 << captures(side) | 1 << ALL_CAPTURES;
        let none = I::Set::EMPTY;
        let (steps, targets) = gaits(rules, upshot, unit).fold((none, none), |(steps, targets), gait| {
            (steps | army.range(gait, square), targets | army.aim(gait, square))
        });
        self.add(from, unit, steps, Way::Step, step);
        match upshot {
            Upshot::CapturerReborn(home) => {
                for victim in targets.into_iter().fold(none, |all, to| all | victims(self.rules, unit, to)) {
                    let promotes = army.is_pawn(kind) && targets.meets(rules.promotion_zone(side));
                    let promotions = rules.variant().pawns.promotions.iter().filter(|_| promotes);
                    for &kind in promotions.chain([&kind]) {
                        let home = home(side, kind, victim).into_iter().collect();
                        self.add_once(from, Unit::new(side, kind), home, capture);
                    }
                }
            }
            Upshot::CapturerDefects if !is_royal => {
                for to in targets {
                    for kind in landings(rules, unit, to) {
                        let side = if rules.is_royal(Unit::new(side, kind)) { side } else { !side };
                        self.add(from, Unit::new(side, kind), I::Set::of(to), Way::Effect, capture);
                    }
                }
            }
            Upshot::CapturerGoesOn => {
                let mut ends = none;
                for victim in kinds {
                    let met = targets.into_iter().filter(|&to| self.may_take(unit, victim, to));
                    ends = met.fold(ends, |all, to| all | army.range(Unit::new(!side, victim), to));
                }
                self.add(from, unit, ends, Way::Effect, capture);
            }
            Upshot::CapturerSetsOut => {
                let mut ends = none;
                for victim in kinds {
                    let origins = army.range(Unit::new(!side, victim), square).into_iter();
                    let aimed = origins.fold(none, |all, origin| all | army.aim(unit, origin));
                    ends |= aimed.into_iter().filter(|&to| self.may_take(unit, victim, to)).collect();
                }
                self.add(from, unit, ends, Way::Effect, capture);
            }
            _ => self.add(from, unit, targets, Way::Capture, capture),
        }
        match upshot {
            Upshot::VictimReborn { home, royals } if *royals || !is_royal => {
                let home = home(side, kind, square).into_iter().collect();
                self.add(from, unit, home, Way::Effect, 1 << changes(side));
            }
            Upshot::Contagion { susceptible, royals, .. } if susceptible[side] && (*royals || !is_royal) => {
                let to = Node { side: !side, ..from };
                self.edges.push(Edge { from, to, way: Way::Effect, usage: 1 << changes(side) });
            }
            _ => {}
        }
    }

    /// Adds an effect, unless `from` has it already.
    fn add_once(&mut self, from: Node, unit: Unit, mut squares: I::Set, usage: u8) {
        let own = self.edges.iter().rev().take_while(|edge| edge.from == from);
        for edge in own.filter(|edge| edge.way == Way::Effect && edge.to.kind == unit.kind) {
            squares.remove(edge.to.square);
        }
        self.add(from, unit, squares, Way::Effect, usage);
    }

    fn may_take(&self, unit: Unit, victim: Kind, to: Square) -> bool {
        let squares =
            if self.rules.army().is_pawn(victim) { victims(self.rules, unit, to) } else { I::Set::of(to) };
        self.prey[!unit.side][victim.index()].meets(squares)
    }
}
