//! What a side that plays alone still has to allow the enemy.
//!
//! A pawn that cannot capture is somewhere in the *corridor* behind its post, so no unit can pass
//! over all of that, nor overtake the pawn inside it. And a unit must make way, if only for a
//! while, on a square that the enemy has yet to cross.

use mab_board::SquareSet;
use mab_model::{Side, Square, Unit};
use mab_rules::{Army, Instance, Position};

use super::Bound;
use super::budget::Budget;
use super::budget::resource::captures;
use super::graph::{Edge, Way};

/// The squares from which a pawn can step to its post, in any number of moves.
pub struct Corridor<S> {
    pawn: Unit,
    post: Square,
    squares: S,
}

#[derive(Clone, Copy)]
pub struct Company<S> {
    /// Where the pawn of a corridor is known not to be.
    pub cleared: S,
    /// The side's own squares that it has yet to leave empty once.
    pub evicted: S,
}

impl<S: SquareSet> Company<S> {
    pub const NONE: Self = Self { cleared: S::EMPTY, evicted: S::EMPTY };
}

impl<I: Instance> Bound<'_, I> {
    /// The corridors of `side`. Of two that overlap, only the shorter is kept.
    pub(super) fn find_corridors(&self, side: Side) -> Vec<Corridor<I::Set>> {
        let (rules, known) = (self.rules, &self.aim.known);
        let posts = rules.units_of(known, |kind| rules.army().is_pawn(kind)) & known.side(side);
        let corridor = |post| {
            let pawn = known.unit_of(side, post);
            let is_step = |edge: &&Edge| edge.way == Way::Step && edge.to.unit() == pawn;
            let steps: Vec<_> = self.edges.iter().filter(is_step).collect();
            let mut squares = I::Set::of(post);
            while let Some(step) = steps
                .iter()
                .find(|step| squares.contains(step.to.square) && !squares.contains(step.from.square))
            {
                squares.insert(step.from.square);
            }
            Corridor { pawn, post, squares }
        };
        let mut corridors: Vec<_> = posts.into_iter().filter(|_| self.pawns_advance).map(corridor).collect();
        corridors.sort_by_key(|corridor| corridor.squares.len());
        let mut taken = I::Set::EMPTY;
        corridors.retain(|corridor| {
            let is_apart = !corridor.squares.meets(taken);
            taken |= corridor.squares;
            is_apart
        });
        corridors
    }

    /// The company once `side` has gone from `before` to `after`, by `way` unless it castled. Nothing
    /// if some pawn of the enemy's was bound to be in the way.
    #[inline]
    pub(super) fn company_after(
        &self,
        company: Company<I::Set>,
        side: Side,
        [before, after]: [&Position<I>; 2],
        way: Option<[Square; 2]>,
        budget: &Budget,
    ) -> Option<Company<I::Set>> {
        let (stood, stand) = (before.side(side), after.side(side));
        let mut next = Company { evicted: company.evicted & stand, ..Company::NONE };
        let Some([from, to]) = way.filter(|_| budget.amounts[captures(!side)] == 0) else {
            return Some(next);
        };
        let unit = before.unit_of(side, from);
        let reach = |blockers| {
            let [steps, takes] = self.walks(unit, from, blockers);
            steps | takes
        };
        let (in_sight, own) = (reach(stood), stood | stand);
        for Corridor { pawn, squares, .. } in &self.corridors[!side] {
            if !squares.meets(own) && !(*squares - in_sight).is_empty() {
                continue;
            }
            let mut places = *squares - company.cleared - own;
            for place in places & in_sight {
                if !reach(stood | I::Set::of(place)).contains(to) {
                    places.remove(place);
                }
            }
            if places.is_empty() {
                return None;
            }
            // Once the side is out of the corridor, little is lost by forgetting.
            if squares.meets(stand) {
                let mut unseen = places;
                while let Some(place) = unseen.pop() {
                    let ahead = (self.walks(*pawn, place, stand)[0] & *squares) - places;
                    places |= ahead;
                    unseen |= ahead;
                }
                next.cleared |= *squares - places - stand;
            }
        }
        Some(next)
    }

    /// Whether `side` owes the enemy nothing more, so that the game may end.
    pub(super) fn is_quits(&self, company: Company<I::Set>, side: Side) -> bool {
        company.evicted.is_empty()
            && self.corridors[!side].iter().all(|corridor| !company.cleared.contains(corridor.post))
    }
}
