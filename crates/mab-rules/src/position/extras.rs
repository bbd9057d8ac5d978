//! The part of a position that only fairy chess needs. The orthodox instance has none of it.

use mab_board::SquareSet;
use mab_model::{Attributes, EnPassant, Side, Square};

use crate::{Instance, Position};

/// The units that have any attribute but neutrality.
const MARKED: usize = 0;
const WALLS: usize = 1;
/// The squares of a long pawn step that `en_passant` leaves out.
const ALSO_SKIPPED: usize = 2;
/// The double step that the side to move has just made itself, in a series.
const FRESH_STEP: usize = 3;
const FLAGS: usize = 4;
const FIRST_SLOT: usize = 5;
pub(crate) const SLOTS: usize = 9;
pub(crate) const EXTRAS: usize = FIRST_SLOT + SLOTS;

const VOID: Square = Square::new(0);
const WHITE_DEFENDS: Square = Square::new(1);
const COMMANDEERED: Square = Square::new(55);
/// The flags from this one up count the suppositions.
const SUPPOSITIONS: u32 = 56;

/// A word of the position that one condition has [claimed](crate::Hooks::claim).
#[derive(Clone, Copy, Debug)]
pub struct Slot(pub(crate) usize);

impl<I: Instance> Position<I> {
    #[inline(always)]
    fn extra(&self, index: usize) -> I::Set {
        self.extras.as_ref().get(index).copied().unwrap_or(I::Set::EMPTY)
    }

    #[inline(always)]
    fn edit(&mut self, index: usize, edit: impl FnOnce(&mut I::Set)) {
        self.extras.as_mut().get_mut(index).map(edit);
    }

    /// The units that either side may move or take. They belong to both.
    #[inline(always)]
    pub fn neutrals(&self) -> I::Set {
        if I::ORTHODOX { I::Set::EMPTY } else { self.side(Side::White) & self.side(Side::Black) }
    }

    /// The units that have any of `attributes`, neutrality aside.
    #[inline]
    pub fn marked(&self, attributes: Attributes) -> I::Set {
        self.marks().filter(|(_, marks)| marks.intersects(attributes)).map(|(square, _)| square).collect()
    }

    /// The units that have any attribute but neutrality, each with those.
    #[inline(always)]
    pub fn marks(&self) -> impl Iterator<Item = (Square, Attributes)> {
        self.extra(MARKED).into_iter().map(|square| (square, self.marks.as_ref()[square.index()]))
    }

    /// Those of the unit on `square`. An empty cell has none.
    #[inline(always)]
    pub fn attributes(&self, square: Square) -> Attributes {
        let neutrality = Attributes::from_bits_retain(self.neutrals().contains(square).into());
        match self.extra(MARKED).contains(square) {
            true => neutrality | self.marks.as_ref()[square.index()],
            false => neutrality,
        }
    }

    /// Gives the unit on `square` these attributes, in place of any but neutrality.
    #[inline(always)]
    pub(crate) fn mark(&mut self, square: Square, attributes: Attributes) {
        let marks = attributes - Attributes::NEUTRAL;
        if marks.is_empty() {
            return self.unmark(square);
        }
        self.edit(MARKED, |units| units.insert(square));
        self.marks.as_mut()[square.index()] = marks;
    }

    #[inline(always)]
    pub(crate) fn unmark(&mut self, square: Square) {
        self.edit(MARKED, |units| units.remove(square));
    }

    /// The cells that have become holes in the course of play.
    #[inline(always)]
    pub fn walls(&self) -> I::Set {
        self.extra(WALLS)
    }

    pub(crate) fn set_walls(&mut self, squares: I::Set) {
        self.edit(WALLS, |walls| *walls = squares);
    }

    #[inline(always)]
    pub(crate) fn also_skipped(&self) -> I::Set {
        self.extra(ALSO_SKIPPED)
    }

    #[inline(always)]
    pub(crate) fn set_also_skipped(&mut self, squares: I::Set) {
        self.edit(ALSO_SKIPPED, |skipped| *skipped = squares);
    }

    #[inline(always)]
    pub(crate) fn forget_en_passant(&mut self) {
        self.en_passant = None;
        self.set_also_skipped(I::Set::EMPTY);
        self.set_fresh_step(None);
    }

    #[inline(always)]
    pub(crate) fn set_fresh_step(&mut self, step: Option<EnPassant>) {
        let word = step.map_or(0, |step| 1 << 32 | (step.skipped.index() << 16 | step.victim.index()) as u64);
        self.edit(FRESH_STEP, |set| set.words_mut()[0] = word);
    }

    /// The double step that `side` could take if it were to move. Even where it is not, as in a
    /// series, it observes the pawn.
    #[inline(always)]
    pub(crate) fn step_open_to(&self, side: Side) -> Option<EnPassant> {
        if side == self.turn {
            return self.en_passant;
        }
        let word = self.extra(FRESH_STEP).words()[0];
        let square = |shift: u32| Square::new(usize::from((word >> shift) as u16));
        (word != 0).then(|| EnPassant { skipped: square(16), victim: square(0) })
    }

    /// Whether an effect forbade the move that led here.
    #[inline(always)]
    pub(crate) fn is_void(&self) -> bool {
        self.extra(FLAGS).contains(VOID)
    }

    pub(crate) fn make_void(&mut self) {
        self.edit(FLAGS, |flags| flags.insert(VOID));
    }

    /// The side that defends, or in help and series play the one that does not move last.
    #[inline(always)]
    pub fn defender(&self) -> Side {
        if self.extra(FLAGS).contains(WHITE_DEFENDS) { Side::White } else { Side::Black }
    }

    /// The same position with `side` as the [`defender`](Self::defender).
    #[must_use]
    pub fn defended_by(mut self, side: Side) -> Self {
        self.edit(FLAGS, |flags| match side {
            Side::White => flags.insert(WHITE_DEFENDS),
            Side::Black => flags.remove(WHITE_DEFENDS),
        });
        self
    }

    /// The side that chooses the move. It is the side to move, except in the course of a move that
    /// it makes with an enemy unit.
    #[inline(always)]
    pub fn player(&self) -> Side {
        if self.extra(FLAGS).contains(COMMANDEERED) { !self.turn } else { self.turn }
    }

    /// Gives the move to the other side's units, or takes it back. The player stays the same.
    pub(crate) fn change_hands(&mut self) {
        let step = self.step_open_to(!self.turn);
        self.pass();
        self.en_passant = step;
        self.edit(FLAGS, |flags| *flags ^= I::Set::of(COMMANDEERED));
    }

    /// The same position, as a hook imagines it to answer a question. All play from there is
    /// imagined too, so a hook can tell that a question has come back to it.
    #[must_use]
    pub fn supposed(mut self) -> Self {
        self.edit(FLAGS, |flags| flags.words_mut()[0] += 1 << SUPPOSITIONS);
        self
    }

    /// How many times it was [`supposed`](Self::supposed).
    #[inline(always)]
    pub fn suppositions(&self) -> u32 {
        (self.extra(FLAGS).words()[0] >> SUPPOSITIONS) as u32
    }

    /// What a condition has put in its slot, or zero.
    #[inline(always)]
    pub fn recall(&self, slot: Slot) -> u64 {
        self.extra(FIRST_SLOT + slot.0).words()[0]
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, slot: Slot, word: u64) {
        self.edit(FIRST_SLOT + slot.0, |set| set.words_mut()[0] = word);
    }

    /// The squares that a condition has put in its slot, or none.
    #[inline(always)]
    pub fn recall_squares(&self, slot: Slot) -> I::Set {
        self.extra(FIRST_SLOT + slot.0)
    }

    #[inline(always)]
    pub(crate) fn remember_squares(&mut self, slot: Slot, squares: I::Set) {
        self.edit(FIRST_SLOT + slot.0, |set| *set = squares);
    }

    /// All that the units and their attributes do not show.
    pub(crate) fn memory(&self) -> Vec<u64> {
        self.extras.as_ref().iter().skip(WALLS).flat_map(SquareSet::words).copied().collect()
    }

    pub(crate) fn restore(&mut self, memory: &[u64]) {
        let words = self.extras.as_mut().iter_mut().skip(WALLS).flat_map(SquareSet::words_mut);
        words.zip(memory).for_each(|(word, &kept)| *word = kept);
    }
}
