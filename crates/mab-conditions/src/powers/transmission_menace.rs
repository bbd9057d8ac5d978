use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "TransmissionMenace",
    "A unit may also move, capture and check as each enemy does that observes it by its own walk.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Menace))
    .example("pieces white Ke1 Sa1 black Kh7 Ra8 stipulation x1 condition TransmissionMenace");

#[derive(Clone)]
struct Menace;

condition!(Menace: powers; Guarantees::empty());

impl<I: Instance> Power<I> for Menace {
    /// Units paralyse and support by their own walks.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        gaits.push(gait);
        sight.any_observes(!gait.side, I::Set::ALL, gait.from, Level::Geometry, |menace| {
            if menace.kind != gait.kind {
                gaits.push(Gait { kind: menace.kind, ..gait });
            }
            false
        });
    }
}
