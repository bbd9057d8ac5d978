use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Disparate",
    "A side may not move, capture or check with the kind of piece that the other side has just moved.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Disparate))
    .example("pieces white Kf1 Rf3 Qh3 black Kh1 Bg1 stipulation h#1 condition Disparate");

struct Disparate;

impl Condition for Disparate {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for Disparate {
    fn install(&self, hooks: &mut Hooks<I>) {
        let resting = Resting(hooks.claim());
        hooks.limits.push(Box::new(resting));
        hooks.effects.push(Box::new(resting));
    }
}

/// The [`number`] of the units that may not act, or zero.
#[derive(Clone, Copy)]
struct Resting(Slot);

fn number(side: Side, kind: Kind) -> u64 {
    (u64::from(kind.0) + 1) << 1 | side as u64
}

impl<I: Instance> Limit<I> for Resting {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let rests = sight.position.recall(self.0) == number(gait.side, sight.position.kind_on(gait.from));
        if rests { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "the other side has just moved that kind of piece"
    }
}

impl<I: Instance> Effects<I> for Resting {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        play.remember(self.0, number(!play.side(), play.first_leg().unit.kind));
    }

    fn lapse(&self, play: &mut Play<I>) {
        play.remember(self.0, 0);
    }
}
