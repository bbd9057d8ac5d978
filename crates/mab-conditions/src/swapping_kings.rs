use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SwappingKings",
    "After a move that gives check, the kings change places. Neither may then castle.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(SwappingKings)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc1 Rb5 Ph2 Rb1 black Ka1 stipulation h#1 condition SwappingKings";

#[derive(Clone)]
struct SwappingKings;

condition!(SwappingKings: effects; Guarantees::USUAL_CHECKS);

impl<I: Instance> Effects<I> for SwappingKings {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let position = play.position();
        if let [Some(white), Some(black)] = Side::BOTH.map(|side| position.royal(side).first())
            && white != black
            && !play.is_trial()
            && play.rules.in_check(position, !play.side())
        {
            play.exchange(black, white);
        }
    }
}
