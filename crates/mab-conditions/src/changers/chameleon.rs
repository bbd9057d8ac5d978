//! Chameleon units: with each move, knight to bishop to rook to queen to knight.

use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    lacks: lacks_officers,
    ..Definition::implied(
        "chameleon units",
        |_, attributes| attributes.contains(Attributes::CHAMELEON),
        |_| Box::new(Chameleons),
    )
};

/// What each kind turns into.
pub fn cycle(variant: &Variant) -> Vec<Kind> {
    successors(variant, &["knight", "bishop", "rook", "queen", "knight"])
}

struct Chameleons;

impl Condition for Chameleons {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Chameleons {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Cycle(cycle(&hooks.variant))));
        hooks.promotions.push(Box::new(Cycle(cycle(&hooks.variant))));
    }
}

struct Cycle(Vec<Kind>);

impl<I: Instance> Effects<I> for Cycle {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Landing)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(position.marked(Attributes::CHAMELEON))
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some(mover) = play.mover()
            && play.leg().unit.attributes.contains(Attributes::CHAMELEON)
        {
            play.change(mover, Change::Piece, |unit| Unit { kind: self.0[unit.kind.index()], ..unit });
        }
    }
}

/// Where there are chameleons, a pawn may promote to one.
impl<I: Instance> Promotion<I> for Cycle {
    fn afterwards(&self, play: &mut Play<I>, square: Square) {
        let (kind, chameleons) =
            (play.position().kind_on(square), play.position().marked(Attributes::CHAMELEON));
        if self.0[kind.index()] != kind && !chameleons.contains(square) && play.offer("chameleon") {
            let marked = |unit: Unit| Unit { attributes: unit.attributes | Attributes::CHAMELEON, ..unit };
            play.change(square, Change::Attributes, marked);
        }
    }
}
