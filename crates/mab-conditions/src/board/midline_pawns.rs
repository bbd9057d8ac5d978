use mab_model::{DoubleStep, Keyword, Variant};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword = Keyword::new(
    "MidlinePawns",
    "A pawn moves from any rank but the last, and may double-step whenever it stays in its own half of the board.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| {
    Box::new(Edit(|variant: &mut Variant| {
        variant.pawns.moves_from_baseline = true;
        variant.pawns.double_step = DoubleStep::Midline;
    }))
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ke1 Pb1 black Ka4 stipulation +1 condition MidlinePawns";
