use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Make&TakeChess",
    "Before it captures, a unit must move as its victim would, without capturing. Checks are made in the same way, but paralysis and support are not.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(MakeAndTake)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kg2 Rh1 Pb2 black Ke8 stipulation h#1 condition Make&TakeChess";

#[derive(Clone)]
struct MakeAndTake;

condition!(MakeAndTake: powers; Guarantees::empty(); Upshot::CapturerSetsOut);

impl<I: Instance> Power<I> for MakeAndTake {
    /// Units paralyse and support one another without a make.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        gaits.push(Gait { prey: I::Set::EMPTY, ..gait });
        let position = sight.position;
        let mut victims = interest
            & gait.prey
            & if interest.has_several() { position.side(!gait.side) } else { position.occupied() };
        while let Some(victim) = victims.first() {
            let kind = position.kind_on(victim);
            let prey = victims & position.kind(kind);
            victims -= prey;
            let makes = sight.natural_gaits(!gait.side, kind, gait.origin);
            let walk = |make: &Gait<I::Set>| sight.walk(&Gait { from: gait.from, ..*make }, Purpose::Move);
            let origins = makes.iter().fold(I::Set::EMPTY, |all, make| all | walk(make));
            gaits.extend(origins.into_iter().map(|origin| Gait { origin, prey, quiet: false, ..gait }));
        }
    }
}
