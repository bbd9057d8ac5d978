pub(crate) mod extras;
pub(crate) mod key;

use mab_board::{BySide, SquareSet};
use mab_model::{EnPassant, Kind, Side, Square, Unit};

use crate::Instance;
use crate::army::KING;

/// All that the rules need to know about a moment of play. A move makes a copy, so nothing is
/// ever undone.
#[derive(Clone, Copy)]
pub struct Position<I: Instance> {
    pub(crate) sides: BySide<I::Set>,
    pub(crate) kinds: I::Kinds,
    royal: I::Set,
    /// The kings and partners that may still castle.
    pub(crate) unmoved: I::Set,
    /// Stale where the cell is empty. Six kinds are quicker to search than this is to copy, so
    /// the orthodox instance has none.
    cells: I::Cells,
    /// Stale but where a unit is marked.
    pub(crate) marks: I::Marks,
    /// Set only if a pawn stands ready to capture, so that equal positions compare equal.
    pub(crate) en_passant: Option<EnPassant>,
    pub(crate) turn: Side,
    pub(crate) extras: I::Extras,
}

impl<I: Instance> Position<I> {
    pub(crate) fn empty(turn: Side) -> Self {
        let (kinds, cells, marks, extras) = I::EMPTY;
        let none = I::Set::EMPTY;
        Self {
            sides: BySide::from_fn(|_| none),
            kinds,
            royal: none,
            unmoved: none,
            cells,
            marks,
            en_passant: None,
            turn,
            extras,
        }
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The double step that a pawn stands ready to take.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<EnPassant> {
        self.en_passant
    }

    /// The units of `side`, and the neutral ones.
    #[inline(always)]
    pub fn side(&self, side: Side) -> I::Set {
        self.sides[side]
    }

    /// The units of `side` that are not neutral.
    #[inline(always)]
    pub fn only(&self, side: Side) -> I::Set {
        self.side(side) - self.neutrals()
    }

    /// The units of `kind`, of both sides.
    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> I::Set {
        self.kinds.as_ref()[kind.index()]
    }

    /// All units.
    #[inline(always)]
    pub fn occupied(&self) -> I::Set {
        self.sides[Side::White] | self.sides[Side::Black]
    }

    /// The royal units of `side`.
    #[inline(always)]
    pub fn royal(&self, side: Side) -> I::Set {
        self.royals() & self.side(side)
    }

    /// The royal units of both sides.
    #[inline(always)]
    pub fn royals(&self) -> I::Set {
        if I::ORTHODOX { self.kind(KING) } else { self.royal }
    }

    /// The kind of the unit on `square`, which must be occupied.
    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> Kind {
        if I::ORTHODOX {
            // Each bit of the number of the kind is a test of a union.
            let has = |kinds: &[u8]| {
                u8::from(
                    kinds
                        .iter()
                        .fold(I::Set::EMPTY, |all, &kind| all | self.kind(Kind(kind)))
                        .contains(square),
                )
            };
            return Kind(has(&[1, 3, 5]) | has(&[2, 3]) << 1 | has(&[4, 5]) << 2);
        }
        let cells = self.cells.as_ref();
        cells[square.index() % cells.len()]
    }

    /// The unit on `square`.
    #[inline]
    pub fn unit(&self, square: Square) -> Option<Unit> {
        let side = Side::BOTH.into_iter().find(|&side| self.side(side).contains(square))?;
        Some(self.unit_of(side, square))
    }

    /// The unit on `square`, which must be one of `side` or neutral, as `side` has it.
    #[inline(always)]
    pub fn unit_of(&self, side: Side, square: Square) -> Unit {
        Unit { side, kind: self.kind_on(square), attributes: self.attributes(square) }
    }

    /// The same position with the other side to move.
    #[inline(always)]
    #[must_use]
    pub fn passed(mut self) -> Self {
        self.pass();
        self
    }

    /// Gives the move to the other side, as in a series.
    #[inline(always)]
    pub fn pass(&mut self) {
        let step = self.en_passant;
        self.turn = !self.turn;
        self.forget_en_passant();
        self.set_fresh_step(step);
    }

    /// The same position with `unit` on `square`, whatever stood there.
    #[must_use]
    pub fn with(mut self, square: Square, unit: Unit, royal: bool) -> Self {
        self = self.without(square);
        self.put(square, unit, royal);
        self
    }

    /// The same position with `square` empty.
    #[must_use]
    pub fn without(mut self, square: Square) -> Self {
        Side::BOTH.into_iter().for_each(|side| self.lift(square, side));
        self
    }

    /// The same position with no unit royal.
    #[must_use]
    pub fn without_royalty(mut self) -> Self {
        for square in self.royal {
            self.mark(square, self.attributes(square) - mab_model::Attributes::ROYAL);
        }
        self.royal = I::Set::EMPTY;
        self
    }

    /// The same position with `side` to move.
    #[inline(always)]
    #[must_use]
    pub fn for_side(self, side: Side) -> Self {
        if self.turn == side { self } else { self.passed() }
    }

    /// Puts a unit on an empty cell.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, unit: Unit, royal: bool) {
        self.sides[unit.side].insert(square);
        self.kinds.as_mut()[unit.kind.index()].insert(square);
        if !I::ORTHODOX {
            let cells = self.cells.as_mut();
            cells[square.index() % cells.len()] = unit.kind;
            if !unit.attributes.is_empty() {
                self.mark(square, unit.attributes);
                if unit.is_neutral() {
                    self.sides[!unit.side].insert(square);
                }
            }
        }
        if royal {
            self.set_royal(square, true);
        }
    }

    /// Moves the unit of the side to move from `from` to `to`, taking whatever stands there.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: Square, to: Square) {
        let side = self.turn;
        if !I::ORTHODOX {
            let (unit, royal) = (self.unit_of(side, from), self.royal.contains(from));
            self.lift(from, side);
            self.lift(to, !side);
            return self.put(to, unit, royal);
        }
        // Without a branch or a computed index, the new position is built in registers.
        let (origin, target) = (I::Set::of(from), I::Set::of(to));
        let carry = |units: I::Set| {
            (units - (origin | target)) | if units.meets(origin) { target } else { I::Set::EMPTY }
        };
        self.kinds.as_mut().iter_mut().for_each(|units| *units = carry(*units));
        self.sides = BySide::from_fn(|side| carry(self.sides[side]));
        self.unmoved -= origin | target;
    }

    /// Takes `side`'s unit off `square`. The cell may be empty. Only in fairy chess may it hold an enemy.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square, side: Side) {
        self.sides[side].remove(square);
        if I::ORTHODOX {
            self.kinds.as_mut().iter_mut().for_each(|units| units.remove(square));
        } else {
            self.sides[!side].remove(square);
            self.unmark(square);
            let kind = self.kind_on(square);
            self.kinds.as_mut()[kind.index()].remove(square);
        }
        self.unmoved.remove(square);
        self.set_royal(square, false);
    }

    #[inline(always)]
    pub(crate) fn set_royal(&mut self, square: Square, royal: bool) {
        match royal {
            _ if I::ORTHODOX => {}
            true => self.royal.insert(square),
            false => self.royal.remove(square),
        }
    }
}
