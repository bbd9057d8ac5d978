//! Units that cannot be taken.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::implied(
    "uncapturable units",
    |_, attributes| attributes.contains(Attributes::UNCAPTURABLE),
    |_| Box::new(Uncapturable),
);

#[derive(Clone)]
struct Uncapturable;

condition!(Uncapturable: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

impl<I: Instance> Limit<I> for Uncapturable {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn prey(&self, sight: Sight<I>, _: &Gait<I::Set>, victims: I::Set) -> I::Set {
        victims - sight.position.marked(Attributes::UNCAPTURABLE)
    }

    fn reason(&self) -> &'static str {
        "its victim cannot be taken"
    }
}
