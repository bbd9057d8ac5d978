//! Where generated moves go. They come as sets, so that counting them is a popcount.

use std::ops::ControlFlow::{self, Break, Continue};

use mab_board::SquareSet;
use mab_model::{Kind, Square};

use crate::Move;

/// Takes moves, until it breaks.
pub trait Sink<S: SquareSet> {
    /// Whether it asks only if there is a way out of mate or stalemate.
    const SEEKS_ESCAPE: bool = false;

    /// One move.
    fn one(&mut self, made: Move) -> ControlFlow<()>;

    /// A plain move from `from` to each of `targets`.
    #[inline(always)]
    fn moves(&mut self, from: Square, targets: S) -> ControlFlow<()> {
        targets.into_iter().try_for_each(|to| self.one(Move::new(from, to)))
    }

    /// A plain move to each of `targets` from the square `stride` below it.
    #[inline(always)]
    fn strides(&mut self, stride: i32, targets: S) -> ControlFlow<()> {
        let from = |to: Square| Square::new(to.index().wrapping_add_signed(-stride as isize));
        targets.into_iter().try_for_each(|to| self.one(Move::new(from(to), to)))
    }

    /// `made` with each promotion.
    #[inline(always)]
    fn promotions(&mut self, made: Move, kinds: &[Kind]) -> ControlFlow<()> {
        kinds.iter().try_for_each(|&kind| self.one(made.promoting(kind)))
    }
}

impl<S: SquareSet> Sink<S> for Vec<Move> {
    #[inline(always)]
    fn one(&mut self, made: Move) -> ControlFlow<()> {
        self.push(made);
        Continue(())
    }
}

/// Counts the moves.
pub(crate) struct Count(pub u32);

impl<S: SquareSet> Sink<S> for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) -> ControlFlow<()> {
        self.0 += 1;
        Continue(())
    }

    #[inline(always)]
    fn moves(&mut self, _: Square, targets: S) -> ControlFlow<()> {
        self.0 += targets.len();
        Continue(())
    }

    #[inline(always)]
    fn strides(&mut self, _: i32, targets: S) -> ControlFlow<()> {
        self.0 += targets.len();
        Continue(())
    }
}

/// Keeps the first move and breaks.
pub(crate) struct First(pub Option<Move>);

impl<S: SquareSet> Sink<S> for First {
    const SEEKS_ESCAPE: bool = true;

    #[inline(always)]
    fn one(&mut self, made: Move) -> ControlFlow<()> {
        self.0 = Some(made);
        Break(())
    }
}
