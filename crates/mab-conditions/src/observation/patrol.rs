//! Units that act only while a unit of one side observes them, or only while none does.

use crate::prelude::*;

/// Single units can be patrol units without the condition.
pub const PATROL: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::PATROL),
    ..Definition::new(
        Keyword::new("Patrouille", "A unit may capture or check only if one of its own side observes it."),
        |terms| Box::new(SUPPORT.of(Attributes::PATROL, terms)),
    )
    .example("pieces white Kb6 Rf7 Bb1 black Ka8 stipulation h#1 condition Patrouille")
};

pub const ULTRA_PATROL: Definition = Definition::new(
    Keyword::new("UltraPatrol", "A unit may move, capture or check only if one of its own side observes it."),
    |_| Box::new(Watch { binds_moves: true, ..SUPPORT }),
)
.example("pieces white Kd5 Re6 black Kd8 Rd6 stipulation h#1 condition UltraPatrol");

pub const LORTAP: Definition = Definition::new(
    Keyword::new("Lortap", "A unit may capture or check only if none of its own side observes it."),
    |_| Box::new(Watch { is_needed: false, ..SUPPORT }),
)
.example("pieces white Ka1 Rg6 black Kh8 Rg7 stipulation h#1 condition Lortap");

pub const PROVOCATION: Definition = Definition::new(
    Keyword::new("ProvocationChess", "A unit may capture or check only if an enemy observes it."),
    |_| Box::new(Watch { by_enemy: true, ..SUPPORT }),
)
.example("pieces white Kf3 Qg3 Rc7 black Kh1 stipulation h#1 condition ProvocationChess");

/// Single units can be functionaries without the condition.
pub const FUNCTIONARY: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::FUNCTIONARY),
    ..Definition::new(
        Keyword::new("FunctionaryChess", "A unit may move, capture or check only if an enemy observes it."),
        |terms| {
            Box::new(
                Watch { by_enemy: true, binds_moves: true, ..SUPPORT }.of(Attributes::FUNCTIONARY, terms),
            )
        },
    )
    .example("pieces white Kc2 Rc3 Bb2 Sb4 black Ka1 Sc4 Pd4 stipulation h#1 condition FunctionaryChess")
};

#[derive(Clone, Copy)]
struct Watch {
    by_enemy: bool,
    is_needed: bool,
    binds_moves: bool,
    /// What marks the units that it binds, unless it binds all.
    mark: Attributes,
    binds_all: bool,
}

const SUPPORT: Watch = Watch {
    by_enemy: false,
    is_needed: true,
    binds_moves: false,
    mark: Attributes::empty(),
    binds_all: true,
};

impl Watch {
    fn of(self, mark: Attributes, terms: &Terms) -> Self {
        Self { mark, binds_all: terms.is_named, ..self }
    }
}

impl Condition for Watch {
    fn guarantees(&self) -> Guarantees {
        if self.binds_moves { Guarantees::OF_A_LIMIT } else { Guarantees::OF_A_LIMIT_ON_CAPTURES }
    }
}

impl<I: Instance> Install<I> for Watch {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.unspoken.set(self.mark, self.binds_all);
        hooks.limits.push(Box::new(*self));
    }
}

impl<I: Instance> Limit<I> for Watch {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        let is_bound = (self.binds_moves || purpose == Purpose::Capture)
            && (self.binds_all || sight.position.attributes(gait.from).contains(self.mark));
        let watchers = if self.by_enemy { !gait.side } else { gait.side };
        let is_watched = || sight.is_observed(watchers, I::Set::ALL, gait.from, Level::Observer);
        if !is_bound || is_watched() == self.is_needed { targets } else { I::Set::EMPTY }
    }

    fn reason(&self) -> &'static str {
        match (self.by_enemy, self.is_needed) {
            (true, _) => "no enemy observes the unit",
            (false, true) => "no unit of its own side observes the unit",
            (false, false) => "a unit of its own side observes the capturer",
        }
    }
}
