//! Looking one move ahead from a place in a table.

use mab_board::SquareSet;
use mab_model::{BySide, Side, Square, Unit};
use mab_rules::{Army, Instance, Move, Position, Rules};

use crate::Value;
use crate::layout::{Layout, Place, Squares};
use crate::material::{MAX_UNITS, rank};
use crate::table::Table;

/// The rules for one material, with the tables that its moves can lead to.
pub(crate) struct Forward<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub layout: &'a Layout,
    /// By their signatures.
    tables: Vec<(u64, &'a Table)>,
    holes: I::Set,
    has_pawns: BySide<bool>,
    /// Whether both sides have pawns.
    pub has_en_passant: bool,
}

/// The moves of a position, sorted by where they lead.
#[derive(Default)]
pub(crate) struct Choices {
    /// How many keep the material, and allow no capture in passing.
    pub quiet: u16,
    /// The best of those that change the material.
    pub best_exit: Option<Value>,
    /// Double steps that may be taken or left: the place without that choice, and the value of
    /// taking for the side that may.
    pub offers: Vec<(Place, Value)>,
}

impl<'a, I: Instance> Forward<'a, I> {
    pub fn new(rules: &'a Rules<I>, layout: &'a Layout, tables: &[&'a Table]) -> Self {
        let (variant, units) = (rules.variant(), &layout.material.0);
        let has_pawns = BySide::from_fn(|side| {
            units.iter().any(|unit| unit.side == side && rules.army().is_pawn(unit.kind))
        });
        Self {
            rules,
            layout,
            tables: tables.iter().map(|&table| (table.layout.material.signature(variant), table)).collect(),
            holes: variant.geometry.holes().iter().copied().collect(),
            has_pawns,
            has_en_passant: has_pawns[Side::White] && has_pawns[Side::Black],
        }
    }

    /// The position with the units on `squares`. It means nothing unless they are distinct.
    #[inline(always)]
    pub fn arrange(&self, squares: &Squares, turn: Side) -> Position<I> {
        self.rules.arrange(squares.iter().copied().zip(self.layout.material.0.iter().copied()), turn)
    }

    /// Whether `position`, arranged on `squares`, is legal. A pawn may stand on its last rank,
    /// where a change of sides can leave it.
    #[inline(always)]
    pub fn is_legal(&self, squares: &Squares, position: &Position<I>) -> bool {
        let mut occupied = self.holes;
        for &square in &squares[..self.layout.men()] {
            if occupied.contains(square) {
                return false;
            }
            occupied.insert(square);
        }
        self.rules.allows(position)
    }

    /// The position at `place`, if there is a legal one.
    #[inline(always)]
    pub fn position(&self, place: Place) -> Option<(Position<I>, Squares)> {
        let squares = self.layout.squares(place);
        let position = self.arrange(&squares, Layout::turn(place.block));
        self.is_legal(&squares, &position).then_some((position, squares))
    }

    /// The value of a position without moves.
    pub fn final_value(&self, position: &Position<I>) -> Value {
        self.rules.result(position).map_or(Value::DRAW, |outcome| Value::of(outcome, position.turn()))
    }

    /// Sorts the legal moves of `position`, using `moves` as room. Under vetoes, a quiet move is
    /// not played: `is_legal` is asked about the place that it leads to.
    #[inline(always)]
    pub fn choices(
        &self,
        position: &Position<I>,
        squares: &Squares,
        moves: &mut Vec<Move>,
        is_legal: impl Fn(Place) -> bool,
    ) -> Choices {
        let (rules, side, mut choices) = (self.rules, position.turn(), Choices::default());
        let (triggers, is_unchecked) = (rules.triggers(position), rules.has_vetoes());
        let is_attacked =
            |target| rules.army().any_attacks(position, side, I::Set::ALL, target, position.occupied());
        let mut prey = (position.side(!side) - position.royal(!side)).into_iter();
        if !is_unchecked && !self.has_pawns[side] && triggers.is_empty() && !prey.any(is_attacked) {
            return Choices { quiet: rules.count_moves(position) as u16, ..choices };
        }
        moves.clear();
        if !is_unchecked {
            rules.moves(position, moves);
        } else if rules.ending(position).is_none() {
            rules.candidates(position, moves);
        }
        let eventful = position.side(!side) | triggers;
        for &made in moves.iter() {
            let may_offer =
                self.has_en_passant && rules.army().skipped(position, made.from(), made.to()).is_some();
            if made.is_plain() && !eventful.contains(made.to()) && !may_offer {
                choices.quiet += u16::from(!is_unchecked || is_legal(self.place_after(squares, made, !side)));
            } else if !is_unchecked || rules.allows(&rules.play(position, made)) {
                self.sort(position, squares, made, &mut choices);
            }
        }
        choices
    }

    #[inline(always)]
    fn place_after(&self, squares: &Squares, made: Move, turn: Side) -> Place {
        let mut moved = *squares;
        for square in moved[..self.layout.men()].iter_mut().filter(|square| **square == made.from()) {
            *square = made.to();
        }
        self.layout.place(&moved, turn)
    }

    #[inline(never)]
    fn sort(&self, position: &Position<I>, squares: &Squares, made: Move, choices: &mut Choices) {
        let after = self.rules.play(position, made);
        let exit = if keeps_material(position, made, &after) {
            match self.capture_in_passing(&after) {
                None => return choices.quiet += 1,
                Some((taking, true)) => taking,
                Some((taking, false)) => {
                    return choices.offers.push((self.place_after(squares, made, after.turn()), taking));
                }
            }
        } else {
            self.value(&after)
        };
        choices.best_exit = Some(exit.before().or_better(choices.best_exit));
    }

    /// The value of the best legal capture in passing, and whether there is no other move.
    pub fn capture_in_passing(&self, position: &Position<I>) -> Option<(Value, bool)> {
        position.en_passant()?;
        let mut moves = Vec::new();
        self.rules.moves(position, &mut moves);
        let captures = moves.iter().filter(|made| made.is_en_passant());
        let best = captures
            .map(|&made| self.value(&self.rules.play(position, made)).before())
            .max_by_key(|value| value.merit())?;
        Some((best, moves.iter().all(|made| made.is_en_passant())))
    }

    /// The value of a legal position, from the finished tables.
    pub fn value(&self, position: &Position<I>) -> Value {
        match self.capture_in_passing(position) {
            Some((taking, true)) => taking,
            taking => self.look_up(position).or_better(taking.map(|(value, _)| value)),
        }
    }

    fn look_up(&self, position: &Position<I>) -> Value {
        let mut units = [(u8::MAX, Square::new(0)); MAX_UNITS];
        let mut men = 0;
        for side in Side::BOTH {
            for square in position.side(side) {
                units[men] = (rank(Unit::new(side, position.kind_on(square)), self.rules.variant()), square);
                men += 1;
            }
        }
        units[..men].sort_unstable();
        let signature = units[..men].iter().fold(0, |packed, &(rank, _)| packed << 8 | u64::from(rank));
        let found = self.tables.iter().find(|(known, _)| *known == signature);
        let (_, table) = found.expect("the conditions' footprints cover every change of material");
        table.get(table.layout.place(&units.map(|(_, square)| square), position.turn()))
    }
}

/// Whether `made` leaves each side its units. One move only ever takes them from the other side.
#[inline(always)]
pub(crate) fn keeps_material<I: Instance>(position: &Position<I>, made: Move, after: &Position<I>) -> bool {
    made.is_plain() && position.side(!position.turn()) == after.side(!position.turn())
}
