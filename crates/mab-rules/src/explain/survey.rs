//! What a picture of a position can show of its rules.

use mab_board::SquareSet;
use mab_model::{Side, Square};

use crate::{Instance, Position, Rules};

impl<I: Instance> Rules<I> {
    /// Each check to `side`, from the checker to the king. A check that does not follow the
    /// checker's own walk has only its two ends, and one without a checker only the king.
    pub fn check_paths(&self, position: &Position<I>, side: Side) -> Vec<Vec<Square>> {
        let mut paths = Vec::new();
        for king in position.royal(side) {
            if self.checks_on(position, side, king).is_empty() {
                continue;
            }
            let checkers: Vec<_> = if self.has_subtle_checks || self.overleapers != 0 {
                let can_take = |&from: &Square| self.could_be_taken(position, side, king, I::Set::of(from));
                position.side(!side).into_iter().filter(can_take).collect()
            } else {
                let observers = self.observers(position, !side, king);
                (observers & self.could_check(position, !side, king)).into_iter().collect()
            };
            if checkers.is_empty() {
                paths.push(vec![king]);
            }
            paths.extend(checkers.into_iter().map(|from| {
                let way = self.clear_way(position, &self.variant.geometry, from, king, true);
                if way.is_empty() { vec![from, king] } else { way }
            }));
        }
        paths
    }

    /// The squares that a ban keeps some units of the side to move from.
    pub fn barred_squares(&self, position: &Position<I>) -> Vec<Square> {
        let bans = self.hooks.bans.iter().map(|hook| hook.barred(self, position));
        let squares =
            bans.filter(|ban| !ban.units.is_empty()).fold(I::Set::EMPTY, |all, ban| all | ban.squares);
        (squares - position.only(position.turn)).into_iter().collect()
    }
}
