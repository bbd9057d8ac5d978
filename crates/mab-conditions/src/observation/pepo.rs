use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Pepo",
    "A king whom an enemy observes cannot move. He is in check only if two non-royal enemies threaten him.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Pepo))
    .example("pieces white Ka8 Sb6 Sc2 black Ka5 stipulation h#1 condition Pepo");

#[derive(Clone)]
struct Pepo;

condition!(Pepo: limits; Guarantees::OF_A_LIMIT);

impl<I: Instance> Limit<I> for Pepo {
    fn level(&self) -> Level {
        Level::Check
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let is_paralysed = sight.position.royals().contains(gait.from)
            && sight.is_observed(!gait.side, I::Set::ALL, gait.from, Level::Geometry);
        if is_paralysed { I::Set::EMPTY } else { targets }
    }

    fn prey(&self, sight: Sight<I>, gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        let royals = sight.position.royals();
        let is_doubled = |&king: &Square| {
            let is_real = |second: &Gait<I::Set>| sight.rules.takes_for_good(sight.position, second, king);
            !royals.contains(gait.from)
                && sight.any_observes(
                    gait.side,
                    !(royals | I::Set::of(gait.from)),
                    king,
                    Level::Threat,
                    is_real,
                )
        };
        (victims - royals) | (victims & royals).into_iter().filter(is_doubled).collect()
    }

    fn reason(&self) -> &'static str {
        "a king who is observed cannot move, and one threat does not take him"
    }
}
