use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Isardam",
    "No move, not even the capture of a king, may leave a non-royal unit observed by an enemy of its own kind.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Isardam)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf7 Rg4 Bc7 black Kh8 Rh6 stipulation h#1 condition Isardam";

#[derive(Clone)]
struct Isardam;

condition!(Isardam: effects; Guarantees::CHECK_NEEDS_ATTACK; Upshot::Forbids);

impl<I: Instance> Effects<I> for Isardam {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Observations, ..Timing::always(Phase::Close) }
    }

    fn apply(&self, play: &mut Play<I>) {
        // A pawn that may be taken in passing is observed.
        let outcome;
        let position = if play.is_long_step() {
            outcome = play.outcome();
            &outcome
        } else {
            play.position()
        };
        let sight = play.rules.sight(position);
        let is_observed = |side| {
            (position.side(side) - position.royals())
                .into_iter()
                .any(|square| sight.is_observed_by_like(!side, square))
        };
        if Side::BOTH.into_iter().any(is_observed) {
            play.forbid("it leaves a unit observed by an enemy of its own kind");
        }
    }
}
