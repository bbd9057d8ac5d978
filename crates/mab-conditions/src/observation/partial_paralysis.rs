use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "PartialParalysis",
    "A unit, even a king, cannot move, capture or check where it could go by the walk of an enemy that observes it.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(PartialParalysis))
    .example("pieces white Kb3 Rc1 Bg1 black Ka1 stipulation h#1 condition PartialParalysis");

#[derive(Clone)]
struct PartialParalysis;

condition!(PartialParalysis: limits; Guarantees::OF_A_LIMIT);

impl<I: Instance> Limit<I> for PartialParalysis {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, mut targets: I::Set) -> I::Set {
        sight.any_observes(!gait.side, I::Set::ALL, gait.from, Level::Geometry, |enemy| {
            targets -= sight.walk(&Gait::new(gait.side, enemy.kind, gait.from), purpose);
            targets.is_empty()
        });
        targets
    }

    fn reason(&self) -> &'static str {
        "an enemy that observes the unit has the same move"
    }
}
