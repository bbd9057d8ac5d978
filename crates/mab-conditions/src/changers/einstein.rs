//! Einstein chess and its relatives, in which a move raises or lowers the mover's rank.

use crate::prelude::*;
use crate::sequences;

pub const DEFINITION: Definition = definition(
    Keyword::new(
        "EinsteinChess",
        "A unit that captures rises a step in the order pawn, knight, bishop, rook, queen. One that moves without \
         capturing falls a step, as the rook does in castling. Pawns do not promote. From the first rank they may \
         go up to three squares, and be taken in passing.",
    ),
    |_| Box::new(Einstein { quiet_rises: false, captures_count: true }),
)
.example("pieces white Kh3 Rd1 black Kh1 Pg2 stipulation h#1 condition EinsteinChess");

pub const REVERSAL: Definition = definition(
    Keyword::new(
        "ReversalEinsteinChess",
        "As Einstein chess, but a unit that captures falls a step, and one that moves without capturing rises.",
    ),
    |_| Box::new(Einstein { quiet_rises: true, captures_count: true }),
)
.example("pieces white Kc2 Rb2 black Ka1 Pe3 stipulation h#1 condition ReversalEinsteinChess");

pub const ANTI: Definition = definition(
    Keyword::new("AntiEinsteinChess", "As Einstein chess, but a unit that captures stays what it is."),
    |_| Box::new(Einstein { quiet_rises: false, captures_count: false }),
)
.example("pieces white Kc3 Qd3 black Ka1 Qa2 stipulation h#1 condition AntiEinsteinChess");

const fn definition(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Definition {
    Definition {
        lacks: |variant| lacks_officers(variant).or(lacks_pawn(variant)),
        ..Definition::new(keyword, build)
    }
}

struct Einstein {
    quiet_rises: bool,
    /// Whether a capture does the opposite, rather than nothing.
    captures_count: bool,
}

impl Condition for Einstein {
    fn set_up(&self, variant: &mut Variant) {
        variant.pawns.promotion_ranks = 0;
        variant.pawns.moves_from_baseline = true;
        if variant.pawns.double_step != mab_model::DoubleStep::Never {
            variant.pawns.double_step = mab_model::DoubleStep::UpToRank(variant.geometry.ranks() / 2);
        }
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Einstein {
    fn install(&self, hooks: &mut Hooks<I>) {
        let quiet = sequences::einstein(&hooks.variant, self.quiet_rises);
        let capture = self.captures_count.then(|| sequences::einstein(&hooks.variant, !self.quiet_rises));
        hooks.effects.push(Box::new(Ladder { quiet, capture }));
    }
}

struct Ladder {
    quiet: Vec<Kind>,
    capture: Option<Vec<Kind>>,
}

impl<I: Instance> Effects<I> for Ladder {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let next = if play.leg().capture.is_some() { self.capture.as_ref() } else { Some(&self.quiet) };
        let Some(next) = next else { return };
        for square in play.movers() {
            play.transform(square, Change::Rank, |kind| next[kind.index()]);
        }
    }
}
