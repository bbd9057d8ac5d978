use mab_model::{Keyword, Variant};
use mab_rules::{Condition, Footprint, Guarantees, Hooks, Install, Instance, Judge, Position, Veto};

use crate::definition::Definition;

pub const DEFINITION: Definition =
    Definition::new(Keyword::new("NoChecks", "No move may give check, or mate."), |_| Box::new(NoChecks))
        .example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc1 Ra1 Sb6 black Kh8 stipulation za8 1 condition NoChecks";

struct NoChecks;

impl Condition for NoChecks {
    fn footprint(&self, _: &Variant) -> Option<Footprint> {
        Some(Footprint::default())
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for NoChecks {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.vetoes.push(Box::new(NoChecks));
    }
}

impl<I: Instance> Veto<I> for NoChecks {
    fn forbids(&self, judge: Judge<I>, after: &Position<I>) -> bool {
        judge.rules.in_check(after, after.turn())
    }

    fn reason(&self) -> &'static str {
        "it gives check, which no move may"
    }
}
