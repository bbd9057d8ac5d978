use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "HaanerChess",
    "The square that a unit leaves becomes a hole, and so does that of a pawn taken in passing.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Haaner)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kd6 Qa2 Rf3 black Kh1 stipulation h#1 condition HaanerChess";

#[derive(Clone)]
struct Haaner;

condition!(Haaner: limits, effects; Guarantees::CHECK_NEEDS_ATTACK);

impl<I: Instance> Effects<I> for Haaner {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Landing)
    }

    fn apply(&self, play: &mut Play<I>) {
        let leg = *play.leg();
        let partner = leg.castling.map(|castling| castling.partner_from);
        let passer = leg.capture.filter(|_| leg.in_passing).map(|taken| taken.square);
        for square in
            [Some(leg.from), partner, passer].into_iter().flatten().collect::<I::Set>() & play.vacant()
        {
            play.close(square);
        }
    }
}

/// Gaits end at walls by themselves, but only where a limit makes the generator use gaits.
impl<I: Instance> Limit<I> for Haaner {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, _: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        targets - sight.position.walls()
    }

    fn reason(&self) -> &'static str {
        "a hole is in the way"
    }
}
