use mab_model::{Keyword, Variant, Verdict};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword = Keyword::new(
    "NonRoyalKings",
    "Kings are ordinary pieces: there is no check and no castling, and pawns may promote to king. \
     In play, a side without a move has lost.",
);

pub const DEFINITION: Definition = Definition {
    settles_kings: true,
    ..Definition::new(KEYWORD, |_| Box::new(Edit(dethrone))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc1 Ra8 black Kh8 stipulation x1 condition NonRoyalKings";

fn dethrone(variant: &mut Variant) {
    variant.allow_promotion_to_king();
    variant.pieces.iter_mut().for_each(|piece| piece.royal = false);
    variant.castling = None;
    variant.ending.stalemate = Verdict::Loss;
}
