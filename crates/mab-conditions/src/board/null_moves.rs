use mab_model::{Axis, Keyword, Variant};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword =
    Keyword::new("NullMoves", "A unit whose way round the board is clear may end on its own square.");

pub const DEFINITION: Definition = Definition {
    lacks: |variant| {
        let wraps =
            [Axis::Files, Axis::Ranks, Axis::Levels].into_iter().any(|axis| variant.geometry.wraps(axis));
        (!wraps).then_some("a board that wraps")
    },
    ..Definition::new(KEYWORD, |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.null_moves = true)))
        .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc3 Ra4 black Ke8 stipulation za4 1 condition VerticalCylinder NullMoves";
