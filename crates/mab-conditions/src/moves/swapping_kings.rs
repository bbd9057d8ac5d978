use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SwappingKings",
    "After a move that gives check, the kings change places. Neither may then castle.",
);

pub const DEFINITION: Definition =
    Definition::new(KEYWORD, |_| Box::new(SwappingKings { only: None, needs_check: true })).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc1 Rb5 Ph2 Rb1 black Ka1 stipulation h#1 condition SwappingKings";

const TYPE_C: Keyword = Keyword::new("TypeC", "Only after a move that gives check.");

pub const WHITE: Definition = Definition::of(
    oscillating("WhiteOscillatingKings", "After each move of White's, the kings change places."),
    |terms| Box::new(SwappingKings { only: Some(Side::White), needs_check: terms.has(TYPE_C) }),
)
.example("pieces white Kd8 Rc8 Ra8 black Kb7 stipulation #1 condition WhiteOscillatingKings");

pub const BLACK: Definition = Definition::of(
    oscillating("BlackOscillatingKings", "After each move of Black's, the kings change places."),
    |terms| Box::new(SwappingKings { only: Some(Side::Black), needs_check: terms.has(TYPE_C) }),
)
.example("pieces white Kb5 Rc8 Sa6 black Ka8 stipulation h#1 condition BlackOscillatingKings");

const fn oscillating(name: &'static str, definition: &'static str) -> ConditionEntry {
    ConditionEntry { modifiers: &[TYPE_C], ..ConditionEntry::new(Keyword::new(name, definition)) }
}

#[derive(Clone)]
struct SwappingKings {
    only: Option<Side>,
    needs_check: bool,
}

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
            && self.only.is_none_or(|side| side == play.side())
            && (!self.needs_check || play.rules.in_check(position, !play.side()))
        {
            play.exchange(black, white);
        }
    }
}
