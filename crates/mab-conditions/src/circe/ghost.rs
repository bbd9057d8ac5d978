use crate::prelude::*;
use crate::slot_list::UnitList;

const KEYWORD: Keyword = Keyword::new(
    "GhostChess",
    "A unit that is taken returns to its square as soon as that is empty, and cannot be taken again.",
);

pub const DEFINITION: Definition = Definition {
    grants: Attributes::UNCAPTURABLE,
    ..Definition::new(KEYWORD, |_| Box::new(Ghosts)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kg3 Qg4 Ba6 black Kh8 Pf3 stipulation #2 condition GhostChess";

struct Ghosts;

impl Condition for Ghosts {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Ghosts {
    fn install(&self, hooks: &mut Hooks<I>) {
        let underworld = Underworld(UnitList::claim(hooks));
        hooks.effects.push(Box::new(underworld));
    }
}

/// The ghosts that wait, oldest first.
struct Underworld(UnitList<5>);

impl Underworld {
    fn ghosts<I: Instance>(&self, position: &Position<I>) -> impl Iterator<Item = Capture> + use<I> {
        self.0.read(position)
    }
}

impl<I: Instance> Effects<I> for Underworld {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let haunted: I::Set = self.ghosts(position).map(|ghost| ghost.square).collect();
        // Another condition may have emptied a square since the ghosts last had their turn.
        let units = if (haunted - position.occupied()).is_empty() { haunted } else { I::Set::ALL };
        Triggers { squares: position.side(!position.turn()), units }
    }

    fn apply(&self, play: &mut Play<I>) {
        let (taken, vacant) = (play.leg().capture.filter(|taken| !taken.royal), play.vacant());
        if taken.is_none() && !self.ghosts(play.position()).any(|ghost| vacant.contains(ghost.square)) {
            return;
        }
        let mut ghosts: Vec<_> = self.ghosts(play.position()).chain(taken).collect();
        for index in (0..ghosts.len()).rev() {
            if play.vacant().contains(ghosts[index].square) {
                let Capture { square, unit, .. } = ghosts.remove(index);
                play.add(square, Unit { attributes: unit.attributes | Attributes::UNCAPTURABLE, ..unit });
            }
        }
        self.0.write(play, &ghosts, "more ghosts wait than a position can hold");
    }
}
