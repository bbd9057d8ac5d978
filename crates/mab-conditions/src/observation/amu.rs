use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AMU",
    "A mate counts only if exactly one enemy observed the unit that made the mating move, before it did.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Amu))
    .example("pieces white Kc8 Rc1 black Ka8 Bc7 stipulation h#1 condition AMU");

struct Amu;

impl Condition for Amu {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS | Guarantees::EFFECTS_NEVER_EXPOSE | Guarantees::ROYALS_NEVER_BARRED
    }
}

impl<I: Instance> Install<I> for Amu {
    fn install(&self, hooks: &mut Hooks<I>) {
        let unfit = Unfit(hooks.claim());
        hooks.effects.push(Box::new(unfit));
        hooks.mates.push(Box::new(unfit));
    }
}

/// Set if the last move was not one that may mate.
#[derive(Clone, Copy)]
struct Unfit(Slot);

impl<I: Instance> Effects<I> for Unfit {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (sight, mut observers) = (play.rules.sight(play.before()), I::Set::EMPTY);
        sight.any_observes(!play.side(), I::Set::ALL, play.first_leg().from, Level::Geometry, |gait| {
            observers.insert(gait.from);
            observers.has_several()
        });
        play.remember(self.0, u64::from(observers.len() != 1));
    }
}

impl<I: Instance> Mate<I> for Unfit {
    fn is_reached(
        &self,
        _: &Rules<I>,
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool {
        (goal != Finish::Mate || position.recall(self.0) == 0) && usual(goal)
    }
}
