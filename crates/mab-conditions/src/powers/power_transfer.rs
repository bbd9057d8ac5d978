use crate::circe::homes::Homes;
use crate::prelude::*;

const REX_INCLUSIVE: Keyword = rex_inclusive("Royal units take that walk too.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_INCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "PowerTransfer",
        "A non-royal unit moves, captures and checks as the kind that stands on its Circe rebirth square, if any does.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(PowerTransfer { royals: terms.has(REX_INCLUSIVE) }))
        .example("pieces white Kc2 Bb2 black Ka1 stipulation h#1 condition PowerTransfer");

struct PowerTransfer {
    royals: bool,
}

impl Condition for PowerTransfer {}

impl<I: Instance> Install<I> for PowerTransfer {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.push(Box::new(Sources { homes: Homes::usual(&hooks.variant), royals: self.royals }));
    }
}

struct Sources {
    homes: Homes,
    royals: bool,
}

impl<I: Instance> Power<I> for Sources {
    /// Units paralyse and support by their own walks.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn lend(
        &self,
        Sight { position, .. }: Sight<I>,
        gait: Gait<I::Set>,
        _: I::Set,
        gaits: &mut Gaits<I::Set>,
    ) {
        let borrows = self.royals || !position.royals().contains(gait.from);
        let lender = self.homes.of(gait.side, gait.kind, gait.from).and_then(|home| position.unit(home));
        gaits.push(Gait { kind: lender.filter(|_| borrows).map_or(gait.kind, |unit| unit.kind), ..gait });
    }
}
