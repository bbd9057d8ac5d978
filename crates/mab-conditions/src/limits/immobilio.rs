use crate::circe::homes::Homes;
use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    ..ConditionEntry::new(Keyword::new(
        "Immobilio",
        "A unit cannot move, capture or check while any unit, even itself, stands on its Circe rebirth square. \
         If pieces are named, it binds those only.",
    ))
};

pub const DEFINITION: Definition = Definition::of(ENTRY, |terms| Box::new(Immobilio(terms.kinds.clone())))
    .example("pieces white Kh1 Sd7 black Kd8 stipulation h#1 condition Immobilio");

struct Immobilio(Vec<Kind>);

impl Condition for Immobilio {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }
}

impl<I: Instance> Install<I> for Immobilio {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.limits.push(Box::new(Tethers { homes: Homes::usual(&hooks.variant), kinds: self.0.clone() }));
    }
}

struct Tethers {
    homes: Homes,
    kinds: Vec<Kind>,
}

impl<I: Instance> Limit<I> for Tethers {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let kind = sight.position.kind_on(gait.from);
        let is_held = (self.kinds.is_empty() || self.kinds.contains(&kind))
            && self
                .homes
                .of(gait.side, kind, gait.from)
                .is_some_and(|it| sight.position.occupied().contains(it));
        if is_held { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "the unit's rebirth square is occupied"
    }
}
