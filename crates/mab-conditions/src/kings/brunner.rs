use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("BrunnerChess", "A unit checks only if it could take the king without leaving its own king in check. So a pinned unit gives none, and a check can be met by a check."),
    |_| Box::new(Brunner),
)
.example("pieces white Ka3 Rb3 Sc5 black Ka1 stipulation #1 condition BrunnerChess");

#[derive(Clone)]
struct Brunner;

condition!(Brunner: threats; Guarantees::OF_A_REFEREE - Guarantees::ATTACK_IS_CHECK);

impl<I: Instance> Threat<I> for Brunner {
    fn counts(&self, rules: &Rules<I>, position: &Position<I>, from: Square, target: Square) -> bool {
        let side = position.turn();
        rules.try_capture(position, side, from, target, |after| !rules.in_check(after, side))
    }
}
