use crate::prelude::*;
use crate::sequences::in_army;

const KEYWORD: Keyword = Keyword::new(
    "NorskSjakk",
    "With each move, a queen becomes a knight and a knight a queen, a rook a bishop and a bishop a rook. A unit may \
     take only one of its own kind, and a royal unit none. Checks are as usual.",
);

pub const DEFINITION: Definition =
    Definition { lacks: lacks_officers, ..Definition::new(KEYWORD, |_| Box::new(Norsk)).example(EXAMPLE) };

const EXAMPLE: &str = "pieces white Kh3 Sg4 black Kh1 Sg3 stipulation h#1 condition NorskSjakk";

struct Norsk;

impl Condition for Norsk {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Norsk {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Swaps::new(&hooks.variant)));
    }
}

/// What each kind turns into.
struct Swaps(Vec<Kind>);

impl Swaps {
    fn new(variant: &Variant) -> Self {
        let (first, second) =
            (in_army(variant, &["queen", "knight", "queen"]), in_army(variant, &["rook", "bishop", "rook"]));
        Self(first.iter().map(|kind| second[kind.index()]).collect())
    }
}

impl<I: Instance> Effects<I> for Swaps {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(rules.units_of(position, |kind| self.0[kind.index()] != kind))
            | Triggers::on(position.side(!position.turn()))
    }

    fn apply(&self, play: &mut Play<I>) {
        let leg = *play.leg();
        let is_royal = play.before().royals().contains(play.first_leg().from);
        if !play.is_trial() && leg.capture.is_some_and(|taken| is_royal || taken.unit.kind != leg.unit.kind) {
            return play.forbid("a unit may take only one of its own kind, and a royal unit none");
        }
        // A unit that has just promoted, or changed in another way, stays as it is.
        if play.mover().is_some_and(|mover| play.position().kind_on(mover) == leg.unit.kind) {
            for square in play.movers() {
                play.transform(square, Change::Piece, |kind| self.0[kind.index()]);
            }
        }
    }
}
