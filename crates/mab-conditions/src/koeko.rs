//! Contact chess from Cologne, and its opposite.

use crate::prelude::*;

pub const KOEKO: Definition = Definition::new(
    Keyword::new("KoeKo", "Every move, even the capture of a king, must end next to another unit."),
    |_| Box::new(Contact { is_wanted: true }),
);

pub const ANTI_KOEKO: Definition = Definition::new(
    Keyword::new("AntiKoeko", "No move, not even the capture of a king, may end next to another unit."),
    |_| Box::new(Contact { is_wanted: false }),
);

#[derive(Clone)]
struct Contact {
    is_wanted: bool,
}

condition!(Contact: effects; Guarantees::CHECK_NEEDS_ATTACK);

impl<I: Instance> Effects<I> for Contact {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Observations, ..Timing::always(Phase::Close) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let touches = |square| play.rules.neighbours(square).meets(play.position().occupied());
        if self.is_wanted && !play.movers().all(touches) {
            play.forbid("it does not end next to another unit");
        } else if !self.is_wanted && play.mover().is_some_and(touches) {
            play.forbid("it ends next to another unit");
        }
    }
}
