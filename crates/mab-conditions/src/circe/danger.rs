use super::homes::Homes;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "DangerCirce",
    "A unit that an enemy observes may also go straight to its square in the game array, as in Circe, and may capture \
     or check there.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Danger))
    .example("pieces white Kg3 Ra5 Pa4 Pd7 black Kg1 Pb6 stipulation #1 condition DangerCirce");

struct Danger;

impl Condition for Danger {}

impl<I: Instance> Install<I> for Danger {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.push(Box::new(Refuges(Homes::usual(&hooks.variant))));
    }
}

struct Refuges(Homes);

impl<I: Instance> Power<I> for Refuges {
    /// The way home puts no unit in danger.
    fn level(&self) -> Level {
        Level::Threat
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        gaits.push(gait);
        let (Gait { side, from, .. }, kind) = (gait, sight.position.kind_on(gait.from));
        let leap = self.0.of(side, kind, from).filter(|&home| home != from && interest.contains(home));
        if leap.is_some()
            && gaits.iter().all(|known| known.leap != leap)
            && sight.is_observed(!side, I::Set::ALL, from, Level::Observer)
        {
            gaits.push(Gait { leap, in_passing: false, ..Gait::new(side, kind, from) });
        }
    }
}
