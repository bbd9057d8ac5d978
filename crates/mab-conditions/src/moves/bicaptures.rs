use crate::prelude::*;

const KEYWORD: Keyword =
    Keyword::new("Bicaptures", "A unit may also take one of its own side that is not royal.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Bicaptures)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb6 Rh1 Bh8 black Ka8 stipulation #1 condition Bicaptures";

#[derive(Clone)]
struct Bicaptures;

condition!(Bicaptures: powers; Guarantees::empty());

impl<I: Instance> Power<I> for Bicaptures {
    fn level(&self) -> Level {
        Level::Move
    }

    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        sight.rules.army().aimed_at(sight.position, side, target)
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        gaits.push(Gait { own_prey: sight.position.side(gait.side) - sight.position.royals(), ..gait });
    }
}
