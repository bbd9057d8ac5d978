//! Conditions under which a unit that is taken waits beneath its square.

use super::underworld::Underworld;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "GhostChess",
    "A unit that is taken returns to its square as soon as that is empty, and cannot be taken again.",
);

pub const DEFINITION: Definition = Definition {
    grants: Attributes::UNCAPTURABLE,
    ..Definition::new(KEYWORD, |_| Box::new(Ghosts { mark: Attributes::UNCAPTURABLE, keeps_earlier: true }))
        .example("pieces white Kg3 Qg4 Ba6 black Kh8 Pf3 stipulation #2 condition GhostChess")
};

pub const HAUNTED: Definition = Definition::new(
    Keyword::new(
        "HauntedChess",
        "A unit that is taken returns to its square as soon as that is empty, unless another is taken there first.",
    ),
    |_| Box::new(Ghosts { mark: Attributes::empty(), keeps_earlier: false }),
)
.example("pieces white Kg3 Qg4 Ba6 black Kh8 Pf3 stipulation #2 condition HauntedChess");

#[derive(Clone, Copy)]
struct Ghosts {
    /// What a unit gains on its return.
    mark: Attributes,
    /// Whether a ghost outlasts a later capture on its square.
    keeps_earlier: bool,
}

impl Condition for Ghosts {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Ghosts {
    fn install(&self, hooks: &mut Hooks<I>) {
        let underworld = Underworld::new(hooks);
        hooks.effects.push(Box::new(Haunting(*self, underworld)));
    }
}

/// The ghosts wait oldest first, and the youngest returns first.
struct Haunting(Ghosts, Underworld);

impl Haunting {
    /// No victim has the mark, so it is reversed while a unit waits, and takes no room.
    fn reversed(&self, unit: Unit) -> Unit {
        Unit { attributes: unit.attributes ^ self.0.mark, ..unit }
    }
}

impl<I: Instance> Effects<I> for Haunting {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers { squares: position.side(!position.turn()), units: self.1.covers(position) }
    }

    fn bury(&self, play: &mut Play<I>, units: &[(Square, Unit)]) {
        let ghost = |&(square, unit)| Capture { square, unit: self.reversed(unit), royal: false };
        self.1.write(play, &units.iter().map(ghost).collect::<Vec<_>>());
    }

    fn apply(&self, play: &mut Play<I>) {
        let taken = play.leg().capture.filter(|taken| !taken.royal);
        if taken.is_none() && !self.1.has_way_up(play) {
            return;
        }
        let mut ghosts: Vec<_> = self.1.units(play.position()).collect();
        if let Some(taken) = taken.filter(|_| !self.0.keeps_earlier)
            && let Some(earlier) = ghosts.iter().rposition(|ghost| ghost.square == taken.square)
        {
            ghosts.remove(earlier);
        }
        ghosts.extend(taken);
        for index in (0..ghosts.len()).rev() {
            if play.vacant().contains(ghosts[index].square) {
                let Capture { square, unit, .. } = ghosts.remove(index);
                play.add(square, self.reversed(unit));
            }
        }
        self.1.write(play, &ghosts);
    }
}
