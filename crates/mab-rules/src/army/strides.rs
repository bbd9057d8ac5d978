//! Moves all pawns of one kind at once. Squares are numbered densely, so a leap adds the same
//! number from most origins, and from the rest it adds one of a few others.

use std::ops::ControlFlow::{self, Continue};

use mab_board::{Hop, Path, Paths, SquareSet};
use mab_model::Geometry;

use crate::generate::sink::Sink;

/// With more strides than this, pawns are quicker one by one.
const MOST: usize = 12;

/// The moves that change the square's number by `length`.
struct Stride<S> {
    length: i32,
    /// How far away the square is that must be empty on the way. Zero if there is none.
    passes: i32,
    origins: S,
}

pub(super) struct Strides<S> {
    moves: Vec<Stride<S>>,
    captures: Vec<Stride<S>>,
}

impl<S: SquareSet> Strides<S> {
    /// Nothing unless every path is a leap or passes one square, and no two end on the same one.
    pub fn new(board: &Geometry, moves: &Paths, captures: &Paths) -> Option<Self> {
        let strides = Self { moves: collect(board, moves)?, captures: collect(board, captures)? };
        (strides.moves.len() + strides.captures.len() <= MOST).then_some(strides)
    }

    #[inline(always)]
    pub fn pass_on(
        &self,
        pawns: S,
        enemies: S,
        occupied: S,
        allowed: S,
        sink: &mut impl Sink<S>,
    ) -> ControlFlow<()> {
        for (strides, targets) in [(&self.captures, enemies & allowed), (&self.moves, allowed - occupied)] {
            for &Stride { length, passes, origins } in strides {
                let mut reached = (pawns & origins).shifted(length) & targets;
                if passes != 0 {
                    reached -= occupied.shifted(length - passes);
                }
                sink.strides(length, reached)?;
            }
        }
        Continue(())
    }
}

fn collect<S: SquareSet>(board: &Geometry, paths: &Paths) -> Option<Vec<Stride<S>>> {
    let mut strides: Vec<Stride<S>> = Vec::new();
    for origin in board.squares() {
        let distance = |cell: &mab_board::Cell| cell.square.index() as i32 - origin.index() as i32;
        for path in paths.from(origin) {
            let (length, passes) = match path {
                Path { cells: [end], hop: Hop::Never } => (distance(end), 0),
                Path { cells: [passed, end], hop: Hop::Never } if !passed.stops => {
                    (distance(end), distance(passed))
                }
                _ => return None,
            };
            let is_double =
                strides.iter().any(|known| known.length == length && known.origins.contains(origin));
            if is_double || length == 0 || length.abs() >= 64 || (length - passes).abs() >= 64 {
                return None;
            }
            match strides.iter_mut().find(|known| (known.length, known.passes) == (length, passes)) {
                Some(known) => known.origins.insert(origin),
                None => strides.push(Stride { length, passes, origins: S::of(origin) }),
            }
        }
    }
    Some(strides)
}
