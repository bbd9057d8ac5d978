use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "NormalPawn",
    "A pawn on its first rank may step, capture and check. In Take&MakeChess it may end there.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| {
    Box::new(Edit(|variant: &mut Variant| variant.pawns.moves_from_baseline = true))
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ke1 Pb1 black Ka3 stipulation +1 condition NormalPawn";

pub fn is_in_force(variant: &Variant) -> bool {
    variant.conditions.iter().any(|used| used.name == KEYWORD.name())
}
