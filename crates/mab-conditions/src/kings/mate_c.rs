use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("#C", "After a move that would mate, the units that give check change sides, unless royal or neutral. They do not if that would put the mover's own king in check."),
    |_| Box::new(MateC),
)
.example("pieces white Kf7 Qd5 black Kh8 Se6 stipulation #1 condition #C");

#[derive(Clone)]
struct MateC;

condition!(MateC: effects; Guarantees::USUAL_CHECKS);

impl<I: Instance> Effects<I> for MateC {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, side) = (play.rules, play.side());
        if play.is_trial() || play.position().suppositions() > 0 {
            return;
        }
        let outcome = play.outcome().supposed();
        if !rules.is_reached(&outcome, Finish::Mate) || rules.in_check(&outcome, side) {
            return;
        }
        let checks = |&from: &Square| {
            let mut kings = outcome.royal(!side).into_iter();
            kings.any(|king| rules.sight(&outcome).is_observed(side, I::Set::of(from), king, Level::Threat))
        };
        let checkers: I::Set = (outcome.only(side) - outcome.royals()).into_iter().filter(checks).collect();
        let turned = checkers
            .into_iter()
            .fold(outcome, |position, square| position.with(square, outcome.unit_of(!side, square), false));
        if !rules.in_check(&turned, side) {
            checkers.into_iter().for_each(|square| play.change_side(square));
        }
    }
}
