//! How soon a unit can get anywhere, as any kind, on a board that is empty but for its victims.

use std::sync::OnceLock;

use mab_board::{BySide, SquareSet};
use mab_model::{Castling, Kind, Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Rules};

/// A unit may be allowed no capture, one, or any number.
pub const ALLOWANCES: usize = 3;
pub const ANY_CAPTURES: usize = ALLOWANCES - 1;
/// The distance to a place that cannot be reached.
pub const FAR: u8 = u8::MAX;

pub struct Chart<'a, I: Instance> {
    rules: &'a Rules<I>,
    cells: usize,
    kinds: usize,
    /// Where each side can find something to take.
    prey: BySide<I::Set>,
    castlings: Vec<Castling>,
    /// The kinds on the homes of the castlings.
    position: Position<I>,
    /// By side, then kind and origin. Each is found on first use.
    journeys: BySide<Vec<OnceLock<Journeys<I::Set>>>>,
}

/// The journeys of one unit from one square.
pub struct Journeys<S> {
    /// The moves to each [`place`](Chart::place), and then 0 for going nowhere.
    pub row: Vec<u8>,
    /// By kind and square, the moves to arrive there with a capture.
    pub strikes: Vec<u8>,
    /// Where it can be after at most 0, 1, 2... moves: by allowance and kind.
    by_kind: Vec<S>,
    /// The same, as any kind.
    within: Vec<S>,
    kinds: usize,
}

impl<S: SquareSet> Journeys<S> {
    /// Where it can be after at most `moves`.
    #[inline(always)]
    pub fn within(&self, moves: usize) -> S {
        self.within[moves.min(self.within.len() - 1)]
    }

    /// The same, as `kind`.
    #[inline(always)]
    pub fn within_as(&self, moves: usize, allowance: usize, kind: Kind) -> S {
        self.by_kind[(moves.min(self.within.len() - 1) * ALLOWANCES + allowance) * self.kinds + kind.index()]
    }

    /// The moves to the nearest of `squares`.
    #[inline(always)]
    pub fn to_any(&self, squares: S) -> i32 {
        self.within.iter().position(|within| within.meets(squares)).unwrap_or(FAR.into()) as i32
    }
}

impl<'a, I: Instance> Chart<'a, I> {
    /// For play from `position`.
    pub fn new(rules: &'a Rules<I>, position: &Position<I>, prey: BySide<I::Set>) -> Self {
        let (cells, kinds) = (rules.variant().geometry.cells(), rules.army().kinds());
        Self {
            rules,
            cells,
            kinds,
            prey,
            castlings: Side::BOTH
                .into_iter()
                .flat_map(|side| rules.castling_rights(position, side))
                .collect(),
            position: *position,
            journeys: BySide::from_fn(|_| (0..cells * kinds).map(|_| OnceLock::new()).collect()),
        }
    }

    /// Where a row has the moves to `square` as `kind`.
    #[inline(always)]
    pub fn place(&self, allowance: usize, kind: Kind, square: Square) -> usize {
        (allowance * self.kinds + kind.index()) * self.cells + square.index()
    }

    /// Where a row has 0.
    #[inline(always)]
    pub fn nowhere(&self) -> usize {
        ALLOWANCES * self.kinds * self.cells
    }

    #[inline(always)]
    pub fn journeys(&self, unit: Unit, from: Square) -> &Journeys<I::Set> {
        self.journeys[unit.side][self.place(0, unit.kind, from)].get_or_init(|| self.explore(unit, from))
    }

    #[cold]
    fn explore(&self, unit: Unit, from: Square) -> Journeys<I::Set> {
        let (army, kinds, none) = (self.rules.army(), self.kinds, I::Set::EMPTY);
        let (row, strikes) = (vec![FAR; self.nowhere() + 1], vec![FAR; kinds * self.cells]);
        let mut journeys = Journeys { row, strikes, by_kind: Vec::new(), within: Vec::new(), kinds };
        journeys.row[self.nowhere()] = 0;
        // Castling is granted whatever becomes of the rights. The king pays for it.
        let castled = |home: fn(&Castling) -> [Square; 2]| -> I::Set {
            let own = self.castlings.iter().filter(|castling| castling.side == unit.side).map(home);
            own.filter(|&[home, _]| home == from && self.position.kind_on(home) == unit.kind)
                .map(|[_, to]| to)
                .collect()
        };
        let slot = |allowance: usize, kind: Kind| allowance * kinds + kind.index();
        let (mut seen, mut fresh) = (vec![none; ALLOWANCES * kinds], vec![none; ALLOWANCES * kinds]);
        let mut next = fresh.clone();
        for allowance in 0..ALLOWANCES {
            fresh[slot(allowance, unit.kind)] =
                I::Set::of(from) | castled(|way| [way.partner_from, way.partner_to]);
            next[slot(allowance, unit.kind)] = castled(|way| [way.king_from, way.king_to]);
        }
        for moves in 0..FAR - 1 {
            for (index, &squares) in fresh.iter().enumerate().filter(|(_, squares)| !squares.is_empty()) {
                let (allowance, kind) = (index / kinds, Kind((index % kinds) as u8));
                seen[index] |= squares;
                let (mut steps, mut captures) = (none, none);
                for square in squares {
                    journeys.row[self.place(allowance, kind, square)] = moves;
                    steps |= army.range(Unit { kind, ..unit }, square);
                    captures |= army.aim(Unit { kind, ..unit }, square) & self.prey[unit.side];
                }
                for (kind, ends) in self.outcomes(Unit { kind, ..unit }) {
                    next[slot(allowance, kind)] |= steps & ends;
                    next[slot(ANY_CAPTURES.min(allowance + 1), kind)] |= captures & ends;
                    for square in captures & ends {
                        let strike = &mut journeys.strikes[self.place(0, kind, square)];
                        *strike = (moves + 1).min(*strike);
                    }
                }
            }
            journeys.by_kind.extend(&seen);
            journeys.within.push(seen.iter().fold(none, |all, &squares| all | squares));
            for index in 0..fresh.len() {
                fresh[index] = std::mem::replace(&mut next[index], none) - seen[index];
            }
            if fresh.iter().all(|squares| squares.is_empty()) {
                break;
            }
        }
        journeys
    }

    /// What `unit` is after a move, with the squares where that is so.
    fn outcomes(&self, unit: Unit) -> impl Iterator<Item = (Kind, I::Set)> {
        let is_pawn = self.rules.army().is_pawn(unit.kind);
        let zone = if is_pawn { self.rules.promotion_zone(unit.side) } else { I::Set::EMPTY };
        let promotions = self.rules.variant().pawns.promotions.iter().filter(move |_| is_pawn);
        promotions.map(move |&kind| (kind, zone)).chain([(unit.kind, !zone)])
    }
}
