//! Contact chess from Cologne, and its opposite.

use crate::prelude::*;

pub const KOEKO: Definition = Definition::new(
    Keyword::new("KoeKo", "Every move, even the capture of a king, must end next to another unit."),
    |_| Box::new(Contact { is_wanted: true }),
)
.example(KOEKO_EXAMPLE);

const KOEKO_EXAMPLE: &str = "pieces white Kf2 Rf3 Be3 black Kh1 stipulation h#1 condition KoeKo";

pub const ANTI_KOEKO: Definition = Definition::new(
    Keyword::new("AntiKoeko", "No move, not even the capture of a king, may end next to another unit."),
    |_| Box::new(Contact { is_wanted: false }),
)
.example(ANTI_KOEKO_EXAMPLE);

const ANTI_KOEKO_EXAMPLE: &str = "pieces white Ka6 Qe2 black Ka8 Pb6 stipulation h#1 condition AntiKoeko";

#[derive(Clone)]
struct Contact {
    is_wanted: bool,
}

condition!(Contact: effects; Guarantees::CHECK_NEEDS_ATTACK; Upshot::Forbids);

impl<I: Instance> Effects<I> for Contact {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Observations, ..Timing::always(Phase::Close) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let touches = |square| play.rules.neighbours(square).meets(play.position().occupied());
        if self.is_wanted && !play.movers().chain(play.exchanged()).all(touches) {
            play.forbid("it does not end next to another unit");
        } else if !self.is_wanted && play.mover().is_some_and(touches) {
            play.forbid("it ends next to another unit");
        }
    }
}
