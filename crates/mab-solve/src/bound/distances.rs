use mab_board::{BySide, SquareSet};
use mab_model::{Kind, Square, Unit};
use mab_rules::{Army, Instance, Rules};

/// Where a unit can get to on an empty board, where every capture finds a victim. Castling is
/// left to the caller.
pub struct Distances<S> {
    /// By side, then kind and origin. Each is found on first use.
    journeys: BySide<Vec<Journeys<S>>>,
    cells: usize,
}

#[derive(Clone)]
struct Journeys<S> {
    within: Vec<S>,
    /// Where it can first be as each kind, after exactly so many moves.
    arrivals: Vec<Arrival<S>>,
}

#[derive(Clone, Copy)]
pub struct Arrival<S> {
    pub moves: u16,
    pub kind: Kind,
    pub squares: S,
}

impl<S: SquareSet> Distances<S> {
    pub fn new<I: Instance<Set = S>>(rules: &Rules<I>) -> Self {
        let cells = rules.variant().geometry.cells();
        let unknown = Journeys { within: Vec::new(), arrivals: Vec::new() };
        Self { journeys: BySide::from_fn(|_| vec![unknown.clone(); cells * rules.army().kinds()]), cells }
    }

    /// Where `unit` can be, as any kind, after at most 0, 1, 2... moves. The last holds for any more.
    #[inline(always)]
    pub fn within<I: Instance<Set = S>>(&mut self, rules: &Rules<I>, unit: Unit, from: Square) -> &[S] {
        &self.journeys(rules, unit, from).within
    }

    /// Everywhere that `unit` can get to, soonest first.
    pub fn arrivals<I: Instance<Set = S>>(
        &mut self,
        rules: &Rules<I>,
        unit: Unit,
        from: Square,
    ) -> &[Arrival<S>] {
        &self.journeys(rules, unit, from).arrivals
    }

    #[inline(always)]
    fn journeys<I: Instance<Set = S>>(&mut self, rules: &Rules<I>, unit: Unit, from: Square) -> &Journeys<S> {
        let journeys = &mut self.journeys[unit.side][unit.kind.index() * self.cells + from.index()];
        if journeys.within.is_empty() {
            *journeys = explore(rules, unit, from);
        }
        journeys
    }
}

#[cold]
fn explore<I: Instance>(rules: &Rules<I>, unit: Unit, from: Square) -> Journeys<I::Set> {
    let (army, zone) = (rules.army(), rules.promotion_zone(unit.side));
    let mut journeys = Journeys { within: Vec::new(), arrivals: Vec::new() };
    let mut seen = vec![I::Set::EMPTY; army.kinds()];
    let mut next = seen.clone();
    next[unit.kind.index()] = I::Set::of(from);
    for moves in 0.. {
        let known = journeys.arrivals.len();
        for kind in rules.variant().kinds() {
            let squares = next[kind.index()] - seen[kind.index()];
            seen[kind.index()] |= squares;
            if !squares.is_empty() {
                journeys.arrivals.push(Arrival { moves, kind, squares });
            }
        }
        if journeys.arrivals.len() == known {
            break;
        }
        journeys.within.push(seen.iter().fold(I::Set::EMPTY, |all, &squares| all | squares));
        for &Arrival { kind, squares, .. } in &journeys.arrivals[known..] {
            let unit = Unit { kind, ..unit };
            let mut reached = squares
                .into_iter()
                .fold(I::Set::EMPTY, |all, from| all | army.range(unit, from) | army.aim(unit, from));
            if army.is_pawn(kind) {
                for promoted in &rules.variant().pawns.promotions {
                    next[promoted.index()] |= reached & zone;
                }
                reached -= zone;
            }
            next[kind.index()] |= reached;
        }
    }
    journeys
}
