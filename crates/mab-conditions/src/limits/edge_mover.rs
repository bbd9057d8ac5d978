//! A side that moves only to the edge of the board.

use mab_board::Geometry;
use mab_model::Axis;

use crate::prelude::*;

pub const WHITE: Definition = Definition {
    lacks,
    ..Definition::new(
        Keyword::new("WhiteEdgeMover", "White's moves and checks must end on the edge of the board."),
        |_| Box::new(EdgeMover(Side::White)),
    )
    .example("pieces white Kc1 Rd4 black Kh6 Sa4 Pd6 stipulation x1 condition WhiteEdgeMover")
};

pub const BLACK: Definition = Definition {
    lacks,
    ..Definition::new(
        Keyword::new("BlackEdgeMover", "Black's moves and checks must end on the edge of the board."),
        |_| Box::new(EdgeMover(Side::Black)),
    )
    .example("pieces white Ke5 Ra6 black Kd8 Bc7 stipulation h#1 condition BlackEdgeMover")
};

fn lacks(variant: &Variant) -> Option<&'static str> {
    edge(&variant.geometry).is_empty().then_some("a board with an edge")
}

/// The outer files and ranks, unless they are joined.
fn edge(board: &Geometry) -> Vec<Square> {
    let is_outer = |axis, at: u8, length: u8| !board.wraps(axis) && (at == 0 || at + 1 == length);
    let is_on_edge = |&square: &Square| {
        let at = board.coordinates(square);
        is_outer(Axis::Files, at.file, board.files()) || is_outer(Axis::Ranks, at.rank, board.ranks())
    };
    board.squares().filter(is_on_edge).collect()
}

struct EdgeMover(Side);

impl Condition for EdgeMover {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }
}

impl<I: Instance> Install<I> for EdgeMover {
    fn install(&self, hooks: &mut Hooks<I>) {
        let squares: I::Set = edge(&hooks.variant.geometry).into_iter().collect();
        hooks.limits.push(Box::new(Edge { side: self.0, squares }));
    }
}

struct Edge<S> {
    side: Side,
    squares: S,
}

impl<I: Instance> Limit<I> for Edge<I::Set> {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, _: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        if gait.side == self.side { targets & self.squares } else { targets }
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it does not end on the edge"
    }
}
