use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SeriesCapture",
    "A unit that has captured may move again at once, for as long as it captures and neither side is in check.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(SeriesCapture)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc5 Rd8 black Ka5 Rb6 Bb5 stipulation h#1 condition SeriesCapture";

#[derive(Clone)]
struct SeriesCapture;

condition!(SeriesCapture: effects; Guarantees::USUAL_KINGS);

/// Where victims are reborn, a series could go on for ever.
const LONGEST: u32 = 64;

impl<I: Instance> Effects<I> for SeriesCapture {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Sequel)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, side) = (play.rules, play.side());
        for _ in 0..LONGEST {
            let position = play.position();
            let Some(mover) = play.mover().filter(|&mover| position.side(side).contains(mover)) else {
                return;
            };
            if play.is_trial()
                || play.is_forbidden()
                || play.leg().capture.is_none()
                || Side::BOTH.into_iter().any(|side| rules.in_check(position, side))
            {
                return;
            }
            let onward = rules.sight(position).destinations(side, mover) - rules.barred(position, mover);
            let Some(to) = play.offer_square(onward) else { return };
            play.go_on(to);
        }
        rules.exceed("a series of captures does not end");
    }
}
