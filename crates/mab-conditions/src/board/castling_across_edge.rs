use mab_model::{Axis, Keyword, Variant};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword = Keyword::new(
    "CastlingAcrossEdge",
    "The king may also castle with the rook of the other wing, which comes across the side edge.",
);

pub const DEFINITION: Definition = Definition {
    lacks: |variant| {
        let possible = variant.geometry.wraps(Axis::Files)
            && variant.castling.as_ref().is_some_and(|rule| !rule.shuffled);
        (!possible).then_some("castling from fixed squares, on a board whose files wrap")
    },
    ..Definition::new(KEYWORD, |_| {
        Box::new(Edit(|variant: &mut Variant| {
            variant.castling.iter_mut().for_each(|rule| rule.across_edge = true)
        }))
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str =
    "pieces white Ke1 Ra1 Sb1 black Ke8 stipulation 00 1 condition VerticalCylinder CastlingAcrossEdge";
