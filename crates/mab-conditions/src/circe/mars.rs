use super::MIRROR;
use super::homes::Homes;
use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[MIRROR],
    ..ConditionEntry::new(Keyword::new(
        "MarsCirce",
        "To capture or check, a unit is first reborn on its square in the game array, as in Circe, and captures \
         from there. That square must be empty.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Mars { is_mirrored: terms.has(MIRROR) })).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf1 Rb6 black Kh1 Rh3 stipulation h#1 condition MarsCirce";

struct Mars {
    is_mirrored: bool,
}

impl Condition for Mars {}

impl<I: Instance> Install<I> for Mars {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.push(Box::new(Homes::new(&hooks.variant, self.is_mirrored)));
    }
}

impl<I: Instance> Power<I> for Homes {
    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        let aims = |&from: &Square| {
            let unit = Unit::new(side, sight.position.kind_on(from));
            self.of(side, unit.kind, from)
                .is_some_and(|home| sight.rules.army().aim(unit, home).contains(target))
        };
        sight.position.side(side).into_iter().filter(aims).collect()
    }

    fn origins(&self, sight: Sight<I>, from: Square, _: Square, purpose: Purpose) -> I::Set {
        let home = self.of(sight.position.turn(), sight.position.kind_on(from), from);
        home.filter(|&home| home != from && purpose == Purpose::Capture).into_iter().collect()
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        if interest == I::Set::ALL {
            gaits.push(Gait { prey: I::Set::EMPTY, ..gait });
        }
        let free = sight.rules.vacant(sight.position) | I::Set::of(gait.from);
        if let Some(origin) = self.of(gait.side, gait.kind, gait.from).filter(|&home| free.contains(home)) {
            gaits.push(Gait { origin, quiet: false, ..gait });
        }
    }
}
