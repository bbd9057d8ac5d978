//! Patrol chess, and its opposite.

use crate::prelude::*;

pub const PATROL: Definition = Definition::new(
    Keyword::new("Patrouille", "A unit may capture or check only if one of its own side observes it."),
    |_| Box::new(Support { is_needed: true }),
)
.example(PATROL_EXAMPLE);

const PATROL_EXAMPLE: &str = "pieces white Kb6 Rf7 Bb1 black Ka8 stipulation h#1 condition Patrouille";

pub const LORTAP: Definition = Definition::new(
    Keyword::new("Lortap", "A unit may capture or check only if none of its own side observes it."),
    |_| Box::new(Support { is_needed: false }),
)
.example(LORTAP_EXAMPLE);

const LORTAP_EXAMPLE: &str = "pieces white Ka1 Rg6 black Kh8 Rg7 stipulation h#1 condition Lortap";

#[derive(Clone)]
struct Support {
    is_needed: bool,
}

condition!(Support: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

impl<I: Instance> Limit<I> for Support {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        let is_supported = || sight.is_observed(gait.side, I::Set::ALL, gait.from, Level::Observer);
        if purpose == Purpose::Move || is_supported() == self.is_needed { targets } else { I::Set::EMPTY }
    }

    fn reason(&self) -> &'static str {
        if self.is_needed {
            "no unit of its own side observes the capturer"
        } else {
            "a unit of its own side observes the capturer"
        }
    }
}
