use crate::prelude::*;

const UP_TO: Keyword =
    Keyword::new("UpTo", "They are royal as long as a side has at most so many of the kind.");

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    modifiers: &[UP_TO],
    details: &[(UP_TO.name(), Arguments::Numbers(1))],
    ..ConditionEntry::new(Keyword::new(
        "LastAreRoyal",
        "A side's only unit of each of the pieces named is royal, beside any king. None may be left in check.",
    ))
};

pub const DEFINITION: Definition = Definition {
    refuses: |terms, variant| {
        let pawn = terms.kinds.iter().map(|&kind| variant.piece(kind)).find(|piece| piece.pawn)?;
        Some(format!("the {} in its list: a pawn cannot be crowned in play", pawn.name))
    },
    ..Definition::of(ENTRY, |terms| {
        Box::new(LastAreRoyal { kinds: terms.kinds.clone(), most: terms.number_after(UP_TO).unwrap_or(1) })
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc1 Qa1 Rh2 black Kf8 Ra8 stipulation za2 1 condition LastAreRoyal Q";

#[derive(Clone)]
struct LastAreRoyal {
    kinds: Vec<Kind>,
    most: u32,
}

condition!(LastAreRoyal: effects; Guarantees::USUAL_CHECKS | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Effects<I> for LastAreRoyal {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    /// Only a capture or a promotion changes the numbers.
    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let prey = units_or_all(position, &self.kinds) & position.side(!position.turn());
        Triggers::on(prey | rules.promotion_zone(position.turn()))
    }

    fn apply(&self, play: &mut Play<I>) {
        self.prepare(play);
    }

    fn prepare(&self, play: &mut Play<I>) {
        for (&kind, side) in self.kinds.iter().flat_map(|kind| Side::BOTH.map(|side| (kind, side))) {
            let family = play.position().kind(kind) & play.position().side(side);
            for square in family {
                let is_born_royal = play.rules.is_royal(play.position().unit_of(side, square));
                play.set_royal(square, is_born_royal || family.len() <= self.most);
            }
        }
    }
}
