use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Masand",
    "When the unit that has moved gives check itself, all that it observes change sides, unless royal or neutral.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Masand)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ke5 Qh5 black Kh8 Rf8 stipulation h#1 condition Masand";

#[derive(Clone)]
struct Masand;

condition!(Masand: effects; Guarantees::USUAL_CHECKS);

impl<I: Instance> Effects<I> for Masand {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, side) = (play.rules, play.side());
        let Some(mover) = play.mover().filter(|_| !play.is_trial()) else { return };
        let observes = |position: &Position<I>, target| {
            rules.sight(position).is_observed(side, I::Set::of(mover), target, Level::Threat)
        };
        let position = play.position();
        let checks = |king| observes(position, king) && rules.is_checked(position, !side, king);
        if position.royal(!side).into_iter().any(checks) {
            for square in position.occupied() - position.royals() {
                // A unit that cannot be taken is observed all the same.
                let Some(unit) = play.position().unit(square) else { continue };
                let bare = Unit { attributes: unit.attributes - Attributes::UNCAPTURABLE, ..unit };
                if observes(&play.position().with(square, bare, false), square) {
                    play.change_side(square);
                }
            }
        }
    }
}
