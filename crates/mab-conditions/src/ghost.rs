use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use crate::prelude::*;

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
        let shelf = Shelf { lists: vec![Arc::default()], numbers: HashMap::from([(Arc::default(), 0)]) };
        let underworld = Underworld { waiting: hooks.claim(), shelf: RwLock::new(shelf) };
        hooks.effects.push(Box::new(underworld));
    }
}

/// The ghosts that wait, oldest first.
type List = Arc<[(Square, Unit)]>;

/// Any number of ghosts may wait, so a position keeps only the number of their list.
struct Underworld {
    waiting: Slot,
    shelf: RwLock<Shelf>,
}

struct Shelf {
    lists: Vec<List>,
    numbers: HashMap<List, u64>,
}

impl Underworld {
    fn list<I: Instance>(&self, position: &Position<I>) -> List {
        let shelf = self.shelf.read().unwrap_or_else(PoisonError::into_inner);
        shelf.lists.get(position.recall(self.waiting) as usize).cloned().unwrap_or_default()
    }

    fn number(&self, list: List) -> u64 {
        let Shelf { lists, numbers } = &mut *self.shelf.write().unwrap_or_else(PoisonError::into_inner);
        *numbers.entry(Arc::clone(&list)).or_insert_with(|| {
            lists.push(list);
            lists.len() as u64 - 1
        })
    }
}

impl<I: Instance> Effects<I> for Underworld {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let haunted: I::Set = self.list(position).iter().map(|ghost| ghost.0).collect();
        // Another condition may have emptied a square since the ghosts last had their turn.
        let units = if (haunted - position.occupied()).is_empty() { haunted } else { I::Set::ALL };
        Triggers { squares: position.side(!position.turn()), units }
    }

    fn apply(&self, play: &mut Play<I>) {
        if play.leg().capture.is_none() && play.position().recall(self.waiting) == 0 {
            return;
        }
        let before = self.list(play.position());
        let mut ghosts = before.to_vec();
        if let Some(Capture { square, unit, royal: false }) = play.leg().capture {
            ghosts.push((square, Unit { attributes: unit.attributes | Attributes::UNCAPTURABLE, ..unit }));
        }
        for index in (0..ghosts.len()).rev() {
            if play.vacant().contains(ghosts[index].0) {
                let (square, unit) = ghosts.remove(index);
                play.add(square, unit);
            }
        }
        if ghosts[..] != before[..] {
            play.remember(self.waiting, self.number(ghosts.into()));
        }
    }
}
