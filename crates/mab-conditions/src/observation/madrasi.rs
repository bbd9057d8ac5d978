use crate::prelude::*;

const REX_INCLUSIVE: Keyword = rex_inclusive("Royal units are paralysed too.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_INCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "Madrasi",
        "A non-royal unit that an enemy of its own kind observes is paralysed: it cannot move, capture or check, \
         but it still paralyses. By Abdul Jabbar Karwatkar.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Madrasi { rex_inclusive: terms.has(REX_INCLUSIVE) }))
        .example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb6 Rc1 Bh5 black Ka8 Bg4 stipulation #1 condition Madrasi";

#[derive(Clone, Copy)]
struct Madrasi {
    rex_inclusive: bool,
}

impl Condition for Madrasi {
    fn guarantees(&self) -> Guarantees {
        let free_kings = Guarantees::ROYALS_NEVER_BARRED | Guarantees::QUIET_STEPS_ARE_FREE;
        Guarantees::OF_A_LIMIT | if self.rex_inclusive { Guarantees::empty() } else { free_kings }
    }
}

impl<I: Instance> Install<I> for Madrasi {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.limits.push(Box::new(*self));
    }
}

impl<I: Instance> Limit<I> for Madrasi {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let is_immune = !self.rex_inclusive && sight.position.royals().contains(gait.from);
        if !is_immune && sight.is_observed_by_like(!gait.side, gait.from) { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "the unit is paralysed by an enemy of its own kind"
    }
}
