//! Half-neutral units: a move makes a neutral one the mover's, and any other neutral.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::implied(
    "half-neutral units",
    |_, attributes| attributes.contains(Attributes::HALF_NEUTRAL),
    |_| Box::new(HalfNeutral),
);

#[derive(Clone)]
struct HalfNeutral;

condition!(HalfNeutral: effects; Guarantees::USUAL_CHECKS);

impl<I: Instance> Effects<I> for HalfNeutral {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(position.marked(Attributes::HALF_NEUTRAL))
    }

    fn apply(&self, play: &mut Play<I>) {
        let Unit { side, attributes, .. } = play.leg().unit;
        if let Some(mover) = play.mover().filter(|_| attributes.contains(Attributes::HALF_NEUTRAL)) {
            let turned =
                |unit: Unit| Unit { side, attributes: unit.attributes ^ Attributes::NEUTRAL, ..unit };
            play.change(mover, Change::Phase, turned);
        }
    }
}
