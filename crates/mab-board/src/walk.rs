use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::{Stage, Step};

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leg {
    /// Where it goes.
    pub step: Step,
    /// Whether the move may end here. A lame leaper only passes its first leg.
    pub stops: bool,
}

/// What a route does about units in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hop {
    /// The first unit ends it.
    Never,
    /// It needs a hurdle, and ends on the next cell, like a grasshopper.
    JustBeyond,
    /// It needs a hurdle, and rides on up to the next unit, like a lion.
    AnyDistance,
    /// It takes its hurdle, and ends on the next cell, which must be empty, like a locust. Its
    /// paths end on the hurdle.
    Capturing,
    /// It needs hurdles just where its script has them.
    Marked,
    /// As `Marked`, but it sees enemy units only. Tables, which know no sides, overstate its reach.
    OverEnemies,
    /// It needs no hurdle, and sets out afresh from its last cell if that is empty.
    Relay,
}

impl Hop {
    /// Whether its hurdle is the first unit that it meets, wherever that stands.
    #[inline(always)]
    pub fn seeks_hurdle(self) -> bool {
        matches!(self, Hop::JustBeyond | Hop::AnyDistance | Hop::Capturing)
    }
}

/// What a route has in common with a pawn's. Promotion is a matter of the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pawnlike {
    /// Whether it obeys the rules on first and last ranks, and has the double step.
    pub keeps_ranks: bool,
    /// Whether it captures en passant.
    pub takes_in_passing: bool,
    /// Whether its double step can be taken en passant.
    pub is_passed: bool,
}

impl Pawnlike {
    /// A pawn's route.
    pub const ALL: Self = Self { keeps_ranks: true, takes_in_passing: true, is_passed: true };
    /// An officer's route.
    pub const NONE: Self = Self { keeps_ranks: false, takes_in_passing: false, is_passed: false };
}

/// One direction of a piece's move, for White. It runs through `lead` once, then through
/// `cycle` up to `repeats` times.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// The legs before the ride: the bend of a bent rider.
    pub lead: Vec<Leg>,
    /// The legs that repeat.
    pub cycle: Vec<Leg>,
    /// 1 for a leap, [`Route::UNLIMITED`] for a ride.
    pub repeats: u16,
    /// What it does about units in its way.
    pub hop: Hop,
    /// Whether it may end on an empty cell.
    pub moves: bool,
    /// Whether it may end on an enemy.
    pub captures: bool,
    /// The ranks it may start from, counted from the mover's baseline, which is 1.
    pub ranks: RangeInclusive<u8>,
    /// If there is one, it gives the course, and the first leg only the step to begin with.
    pub script: Vec<Stage>,
    /// If there is one, how the rank where it ends must compare with its origin's, as for a hunter.
    pub heading: Option<Ordering>,
    /// If there is none, it is in all things like its piece. If there is, and it sets out backwards,
    /// its ranks count from the far side.
    pub pawnlike: Option<Pawnlike>,
}

impl Route {
    /// The `repeats` of a ride that only the board ends.
    pub const UNLIMITED: u16 = u16::MAX;

    /// A single leap that may move or capture.
    pub fn leap(step: Step) -> Self {
        Self {
            lead: Vec::new(),
            cycle: vec![Leg { step, stops: true }],
            repeats: 1,
            hop: Hop::Never,
            moves: true,
            captures: true,
            ranks: 1..=u8::MAX,
            script: Vec::new(),
            heading: None,
            pawnlike: None,
        }
    }

    /// A leap repeated for as long as the way is clear.
    pub fn ride(step: Step) -> Self {
        Self { repeats: Self::UNLIMITED, ..Self::leap(step) }
    }

    /// The legs in the order they are taken.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        let ride = self.cycle.iter().cycle().take(self.cycle.len() * usize::from(self.repeats));
        self.lead.iter().chain(ride).copied()
    }

    /// Whether it is `other` with no shorter a range and no fewer uses.
    pub fn covers(&self, other: &Route) -> bool {
        (&self.lead, &self.cycle, self.hop, &self.ranks)
            == (&other.lead, &other.cycle, other.hop, &other.ranks)
            && (&self.script, self.heading, self.pawnlike) == (&other.script, other.heading, other.pawnlike)
            && self.repeats >= other.repeats
            && self.moves >= other.moves
            && self.captures >= other.captures
    }

    /// Whether its legs and its hop say all about it.
    pub fn is_regular(&self) -> bool {
        self.script.is_empty() && self.heading.is_none() && self.pawnlike.is_none()
    }

    /// Whether it goes as a pawn that plays towards its own baseline.
    pub fn is_reversed(&self) -> bool {
        self.pawnlike.is_some() && self.legs().all(|leg| leg.step.rank < 0)
    }

    /// Whether it may end this many ranks ahead of its origin.
    pub(crate) fn may_end(&self, rise: i16) -> bool {
        self.heading.is_none_or(|heading| rise.cmp(&0) == heading)
    }

    fn map_steps(&self, change: impl Fn(Step) -> Step) -> Self {
        let map = |legs: &[Leg]| legs.iter().map(|leg| Leg { step: change(leg.step), ..*leg }).collect();
        Self { lead: map(&self.lead), cycle: map(&self.cycle), ..self.clone() }
    }
}

/// How a piece goes: the union of its routes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// In no particular order. Two that reach one square make one move.
    pub routes: Vec<Route>,
}

impl Walk {
    /// Leaps by each of these (file, rank) pairs, in all reflections and rotations.
    pub fn leaper(leaps: &[(i8, i8)]) -> Self {
        Self::symmetric(leaps, Route::leap)
    }

    /// Rides by each of these (file, rank) pairs, in all reflections and rotations.
    pub fn rider(leaps: &[(i8, i8)]) -> Self {
        Self::symmetric(leaps, Route::ride)
    }

    /// A step forwards to move and diagonally forwards to capture. The rules add the double step.
    pub fn pawn() -> Self {
        let capture = |file| Route { moves: false, ..Route::leap(Step::flat(file, 1)) };
        let advance = Route { captures: false, ..Route::leap(Step::flat(0, 1)) };
        Self { routes: vec![advance, capture(-1), capture(1)] }
    }

    fn symmetric(leaps: &[(i8, i8)], route: fn(Step) -> Route) -> Self {
        let steps = leaps.iter().flat_map(|&(file, rank)| Step::flat(file, rank).symmetries());
        Self { routes: steps.map(route).collect() }
    }

    /// Whether both have the same routes, in any order.
    pub fn same_as(&self, other: &Walk) -> bool {
        let covers = |a: &Walk, b: &Walk| b.routes.iter().all(|route| a.routes.contains(route));
        covers(self, other) && covers(other, self)
    }

    /// Whether any route needs a hurdle or sets out afresh, so that no one way settles an attack.
    pub fn hops(&self) -> bool {
        self.routes.iter().any(|route| route.hop != Hop::Never)
    }

    /// Whether any route takes its hurdle.
    pub fn overleaps(&self) -> bool {
        self.has(Hop::Capturing)
    }

    /// Whether any route has `hop`.
    pub fn has(&self, hop: Hop) -> bool {
        self.routes.iter().any(|route| route.hop == hop)
    }

    /// The walk on a board of several levels, after Betza's upright 8x8x8 chess.
    ///
    /// Each route may also rise or fall one level with every step. One that sets out by a
    /// wazir's step, and is not tied to a direction, may take those steps straight up or down.
    pub fn upright(&self) -> Walk {
        let is_wazir = |step: Step| step.file.abs() + step.rank.abs() == 1;
        let mut routes = self.routes.clone();
        for route in &self.routes {
            let goes_vertically =
                route.legs().next().is_some_and(|leg| is_wazir(leg.step)) && self.goes_every_way(route);
            for level in [-1, 1] {
                routes.push(route.map_steps(|step| Step { level, ..step }));
                if goes_vertically {
                    routes.push(route.map_steps(|step| {
                        if is_wazir(step) { Step { file: 0, rank: 0, level } } else { Step { level, ..step } }
                    }));
                }
            }
        }
        let mut seen = std::collections::HashSet::new();
        routes.retain(|route| seen.insert(route.clone()));
        Walk { routes }
    }

    /// Whether the piece has `route` in all four rotations.
    fn goes_every_way(&self, route: &Route) -> bool {
        let mut turned = route.clone();
        (0..3).all(|_| {
            turned = turned.map_steps(|step| Step::flat(step.rank, -step.file));
            self.routes.iter().any(|route| route.covers(&turned))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upright_pieces_gain_the_vertical_directions() {
        assert_eq!(Walk::leaper(&[(0, 1), (1, 1)]).upright().routes.len(), 26);
        assert_eq!(Walk::rider(&[(0, 1), (1, 1)]).upright().routes.len(), 26);
        assert_eq!(Walk::rider(&[(1, 2)]).upright().routes.len(), 24);
    }
}
