use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "CentralChess",
    "A unit may move, capture or check only if a chain of observations by its own side leads to it from its king.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Central))
    .example("pieces white Ke3 Rg2 Sf2 black Kh1 stipulation h#1 condition CentralChess");

#[derive(Clone)]
struct Central;

condition!(Central: limits;
    Guarantees::OF_A_LIMIT_ON_CAPTURES | Guarantees::ROYALS_NEVER_BARRED
);

impl<I: Instance> Limit<I> for Central {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let sight = sight.past_limit();
        let (mut chain, mut unasked) = (I::Set::of(gait.from), I::Set::of(gait.from));
        while let Some(link) = unasked.pop() {
            if sight.position.royals().contains(link) {
                return targets;
            }
            sight.any_observes(gait.side, !chain, link, Level::Threat, |observer| {
                if sight.stands_trial(observer, link) {
                    chain.insert(observer.from);
                    unasked.insert(observer.from);
                }
                false
            });
        }
        I::Set::EMPTY
    }

    fn reason(&self) -> &'static str {
        "no chain of observations leads to the unit from its king"
    }
}
