//! Paralysing units. A side that only they keep from moving is stalemated, even in check.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition::implied(
    "paralysing units",
    |_, attributes| attributes.contains(Attributes::PARALYSING),
    |_| Box::new(Paralysing),
);

#[derive(Clone)]
struct Paralysing;

condition!(Paralysing: limits, mates; Guarantees::OF_A_LIMIT);

impl<I: Instance> Limit<I> for Paralysing {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        let paralysing = sight.position.marked(Attributes::PARALYSING);
        let is_stopped = (purpose == Purpose::Capture && paralysing.contains(gait.from))
            || sight.is_observed(!gait.side, paralysing, gait.from, Level::Geometry);
        if is_stopped { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "a paralysed unit cannot move, and a paralysing one cannot capture"
    }
}

impl<I: Instance> Mate<I> for Paralysing {
    fn is_reached(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool {
        let is_smothered = || usual(Finish::Mate) && is_suffocated(rules, position);
        match goal {
            Finish::Mate => usual(goal) && !is_suffocated(rules, position),
            Finish::Stalemate => usual(goal) || is_smothered(),
        }
    }
}

/// Whether the side to move has no move, not even into check, and would have one but for paralysis.
fn is_suffocated<I: Instance>(rules: &Rules<I>, position: &Position<I>) -> bool {
    let (side, mut moves) = (position.turn(), Vec::new());
    rules.intentions(position, &mut moves);
    let could_move = |from: Square| {
        let others = position.marked(Attributes::PARALYSING) - I::Set::of(from);
        let relieved = others.into_iter().fold(*position, |relieved, square| {
            position.unit(square).map_or(relieved, |unit| {
                let harmless = Unit { attributes: unit.attributes - Attributes::PARALYSING, ..unit };
                relieved.with(square, harmless, position.royals().contains(square))
            })
        });
        !rules.sight(&relieved).destinations(side, from).is_empty()
    };
    moves.is_empty() && position.side(side).into_iter().any(could_move)
}
