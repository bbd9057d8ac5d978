use crate::prelude::*;

const TYPE_1: Keyword =
    Keyword::new("Type1", "In Anticirce, the capturer is reborn first. This is the default.");
const TYPE_2: Keyword = Keyword::new(
    "Type2",
    "In Anticirce, the capturer changes sides first, and is reborn as a unit of its new side.",
);
const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Squares,
    modifiers: &[TYPE_1, TYPE_2],
    ..ConditionEntry::new(Keyword::new(
        "MagicSquares",
        "A unit that arrives on one of these squares changes sides, unless it is royal or neutral.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[TYPE_1, TYPE_2]],
    ..Definition::of(ENTRY, |terms| match terms.has(TYPE_2) {
        true => Box::new(Edit(|_: &mut Variant| {})),
        false => Box::new(Magic(terms.squares.clone())),
    })
    .example(EXAMPLE)
};

/// The second type has another place in the order of effects.
pub const EARLY: Definition = Definition {
    follows: Some(&DEFINITION),
    ..Definition::implied(
        "MagicSquares Type2",
        |variant, _| {
            let mut uses = variant.conditions.iter();
            uses.any(|used| used.name == ENTRY.keyword.name() && used.modifiers.contains(&TYPE_2.name()))
        },
        |terms| Box::new(Magic(terms.squares.clone())),
    )
};

const EXAMPLE: &str = "pieces white Kc7 Rc1 black Ka8 Ba7 stipulation h#1 condition MagicSquares b8";

#[derive(Clone)]
struct Magic(Vec<Square>);

condition!(Magic: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Magic {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(self.0.iter().copied().collect())
    }

    fn apply(&self, play: &mut Play<I>) {
        for square in (play.arrivals() | play.displaced()) - play.position().royals() {
            if self.0.contains(&square) {
                play.defect(square);
            }
        }
    }
}
