//! Masand, in which a unit that gives check turns all that it observes.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new(
        "Masand",
        "When the unit that has moved gives check itself, all that it observes change sides, unless royal or neutral.",
    ),
    |_| Box::new(Masand { by_any: false }),
)
.example("pieces white Ke5 Qh5 black Kh8 Rf8 stipulation h#1 condition Masand");

pub const GENERALISED: Definition = Definition::new(
    Keyword::new(
        "MasandGeneralised",
        "As Masand, for every unit that gives check, whether or not it has moved. They act rank by rank from a1, \
         and no unit changes twice.",
    ),
    |_| Box::new(Masand { by_any: true }),
)
.example("pieces white Kh6 Rg6 black Kh8 Re7 stipulation h#1 condition MasandGeneralised");

/// Whether the unit on `square` checks for the side that is moving.
pub fn gives_check<I: Instance>(play: &Play<I>, square: Square) -> bool {
    observes_king(play, square) && play.rules.in_check(play.position(), !play.side())
}

fn observes_king<I: Instance>(play: &Play<I>, square: Square) -> bool {
    let (sight, side) = (play.rules.sight(play.position()), play.side());
    let mut kings = sight.position.royal(!side).into_iter();
    kings.any(|king| sight.is_observed(side, I::Set::of(square), king, Level::Threat))
}

/// `position` with the non-royal unit on `square` open to capture. One that cannot be taken is
/// observed all the same.
pub fn exposed<I: Instance>(position: &Position<I>, square: Square) -> Position<I> {
    match position.unit(square) {
        Some(unit) if unit.attributes.contains(Attributes::UNCAPTURABLE) => position.with(
            square,
            Unit { attributes: unit.attributes - Attributes::UNCAPTURABLE, ..unit },
            false,
        ),
        _ => *position,
    }
}

#[derive(Clone)]
struct Masand {
    by_any: bool,
}

condition!(Masand: effects; Guarantees::USUAL_CHECKS);

impl<I: Instance> Effects<I> for Masand {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, side) = (play.rules, play.side());
        let is_due = || match self.by_any {
            true => rules.in_check(play.position(), !side),
            false => play.mover().is_some_and(|mover| gives_check(play, mover)),
        };
        if play.is_trial() || !is_due() {
            return;
        }
        let mut unchanged = play.position().occupied() - play.position().royals();
        for checker in
            if self.by_any { play.position().occupied() } else { play.mover().into_iter().collect() }
        {
            if !observes_king(play, checker) {
                continue;
            }
            for square in unchanged {
                let position = exposed(play.position(), square);
                if rules.sight(&position).is_observed(side, I::Set::of(checker), square, Level::Threat) {
                    play.change_side(square);
                    unchanged.remove(square);
                }
            }
        }
    }
}
