use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SwappingKings",
    "After a move that gives check, the kings change places. Neither may then castle.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| {
    Box::new(SwappingKings { only: None, needs_check: true, needs_safety: false })
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc1 Rb5 Ph2 Rb1 black Ka1 stipulation h#1 condition SwappingKings";

const TYPE_A: Keyword =
    Keyword::new("TypeA", "Only the position after the exchange counts for check. This is the default.");
const TYPE_B: Keyword =
    Keyword::new("TypeB", "The mover's king may not be in check before the exchange either.");
const TYPE_C: Keyword = Keyword::new("TypeC", "Only after a move that gives check.");

pub const WHITE: Definition = oscillating(
    Keyword::new("WhiteOscillatingKings", "After each move of White's, the kings change places."),
    |terms| Box::new(SwappingKings::after(Side::White, terms)),
)
.example("pieces white Kd8 Rc8 Ra8 black Kb7 stipulation #1 condition WhiteOscillatingKings");

pub const BLACK: Definition = oscillating(
    Keyword::new("BlackOscillatingKings", "After each move of Black's, the kings change places."),
    |terms| Box::new(SwappingKings::after(Side::Black, terms)),
)
.example("pieces white Kb5 Rc8 Sa6 black Ka8 stipulation h#1 condition BlackOscillatingKings");

const fn oscillating(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Definition {
    const TYPES: &[Keyword] = &[TYPE_A, TYPE_B, TYPE_C];
    let entry = ConditionEntry { modifiers: TYPES, ..ConditionEntry::new(keyword) };
    Definition { alternatives: &[TYPES], ..Definition::of(entry, build) }
}

#[derive(Clone)]
struct SwappingKings {
    only: Option<Side>,
    needs_check: bool,
    needs_safety: bool,
}

impl SwappingKings {
    fn after(side: Side, terms: &Terms) -> Self {
        Self { only: Some(side), needs_check: terms.has(TYPE_C), needs_safety: terms.has(TYPE_B) }
    }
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
            if self.needs_safety && play.rules.in_check(position, play.side()) {
                return play.forbid("it leaves its king in check before the kings change places");
            }
            play.exchange(black, white);
        }
    }
}
