use mab_board::SquareSet;
use mab_model::{Keyword, Outcome, Side, Variant};
use mab_rules::{Condition, Ending, Footprint, Guarantees, Hooks, Install, Instance, Position, Rules};

use crate::definition::Definition;

const KEYWORD: Keyword =
    Keyword::new("BareKing", "The game ends, won, the moment the opponent has only his king.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(BareKing)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc1 Ra4 black Kh8 Pa7 stipulation ser-zb7 2 condition BareKing";

struct BareKing;

impl Condition for BareKing {
    fn footprint(&self, _: &Variant) -> Option<Footprint> {
        Some(Footprint::default())
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for BareKing {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.endings.push(Box::new(BareKing));
    }
}

impl<I: Instance> Ending<I> for BareKing {
    fn outcome(&self, _: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let is_bare =
            |side| position.side(side) == position.royal(side) && !position.side(side).has_several();
        let winner = match Side::BOTH.map(is_bare) {
            [false, false] => return None,
            [false, true] => Some(Side::White),
            [true, false] => Some(Side::Black),
            [true, true] => None,
        };
        Some(Outcome { winner, reason: "bare king" })
    }
}
