//! Conditions that ask more of the king's field in mate and stalemate.

use crate::prelude::*;

pub const MAFF: Definition = Definition::new(
    Keyword::new("MAFF", "Mate with a free field: a side is mated or stalemated only if it has exactly one legal move, and that is by its king."),
    |_| Box::new(FreeField),
)
.example("pieces white Kf3 Rd3 black Kh1 stipulation #1 condition MAFF");

pub const OWU: Definition = Definition::new(
    Keyword::new("OWU", "One white unit: mate or stalemate of either side counts only if exactly one enemy unit stands in the king's field."),
    |_| Box::new(OneIntruder),
)
.example("pieces white Kf7 Qg4 black Kh8 Rd8 stipulation #1 condition OWU");

#[derive(Clone)]
struct FreeField;

condition!(FreeField: mates; Guarantees::OF_A_REFEREE);

impl<I: Instance> Mate<I> for FreeField {
    fn is_reached(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        goal: Finish,
        _: &dyn Fn(Finish) -> bool,
    ) -> bool {
        let side = position.turn();
        (goal == Finish::Mate || !rules.in_check(position, side))
            && matches!(rules.escapes(position, goal)[..], [flight] if position.royal(side).contains(flight.from()))
    }
}

#[derive(Clone)]
struct OneIntruder;

condition!(OneIntruder: mates; Guarantees::OF_A_REFEREE);

impl<I: Instance> Mate<I> for OneIntruder {
    fn is_reached(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool {
        let (side, sight) = (position.turn(), rules.sight(position));
        let field = position
            .royal(side)
            .into_iter()
            .fold(I::Set::EMPTY, |all, king| all | sight.destinations(side, king));
        (field & position.side(!side)).len() == 1 && usual(goal)
    }
}
