use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("Bicolores", "A king is in check from the units of his own side too."),
    |_| Box::new(Bicolores),
)
.example("pieces white Kf6 Rh7 black Ke8 Rg7 stipulation #1 condition Bicolores");

#[derive(Clone)]
struct Bicolores;

condition!(Bicolores: checks; Guarantees::ATTACK_IS_CHECK | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Check<I> for Bicolores {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        usual(position, king) || rules.could_be_taken(position, !side, king, I::Set::ALL)
    }

    fn keeps_usual(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "whom a unit of his own side attacks"
    }
}
