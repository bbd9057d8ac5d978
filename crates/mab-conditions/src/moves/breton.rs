use crate::prelude::*;

const ADVERSE: Keyword =
    Keyword::new("Adverse", "The unit is one of the victim's side. The capturer still chooses.");
const CHROMATIC: Keyword = Keyword::new("Chromatic", "The unit changes sides, and stays on the board.");
const PY: Keyword = Keyword::new(
    "PY",
    "As Popeye first had it: the unit is chosen after a promotion and the capturer's rebirth, and may be neutral.",
);
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[ADVERSE, CHROMATIC, PY],
    ..ConditionEntry::new(Keyword::new(
        "Breton",
        "With each capture, the capturer's side gives up a unit of the kind taken, if it has one. It chooses which.",
    ))
};

pub const DEFINITION: Definition = Definition::of(ENTRY, |terms| {
    Box::new(Breton {
        is_adverse: terms.has(ADVERSE),
        is_chromatic: terms.has(CHROMATIC),
        is_late: terms.has(PY),
    })
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf7 Rg6 Bh6 black Kh8 Bf8 Pg7 stipulation h#1 condition Breton";

#[derive(Clone)]
struct Breton {
    is_adverse: bool,
    is_chromatic: bool,
    is_late: bool,
}

condition!(Breton: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Breton {
    fn timing(&self) -> Timing {
        Timing::on_capture(if self.is_late { Phase::Arrival } else { Phase::Landing })
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, Some(taken)) = (play.position(), play.leg().capture) else { return };
        let side = if self.is_adverse { !play.side() } else { play.side() };
        // A neutral unit has no side to change.
        let units =
            if self.is_late && !self.is_chromatic { position.side(side) } else { position.only(side) };
        let likes = (units & position.kind(taken.unit.kind)) - position.royals();
        if !likes.is_empty()
            && let Some(square) = play.choose_square(likes, "")
        {
            if self.is_chromatic { play.change_side(square) } else { play.remove(square) }
        }
    }
}
