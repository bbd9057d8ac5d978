//! The check of a rebirth that would remove a king.

use crate::prelude::*;

pub struct Assassins<S> {
    /// Where units can be reborn.
    pub squares: S,
    pub by_any_move: bool,
}

impl<I: Instance> Check<I> for Assassins<I::Set> {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        let is_lost = |after: &Position<I>| after.royal(side).len() < position.royal(side).len();
        let sight = rules.sight(position);
        let assassinates = |from, to| rules.try_capture(position, !side, from, to, is_lost);
        let by_capture = |victim| {
            sight.any_observes(!side, I::Set::ALL, victim, Level::Check, |gait| {
                assassinates(gait.from, victim)
            })
        };
        let by_move = |from| {
            (sight.destinations(!side, from) - position.occupied())
                .into_iter()
                .any(|to| assassinates(from, to))
        };
        usual(position, king)
            || (self.squares.contains(king)
                && (position.side(side) - position.royals()).into_iter().any(by_capture))
            || (self.by_any_move && position.side(!side).into_iter().any(by_move))
    }

    fn keeps_usual(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "whom a reborn unit would remove"
    }
}
