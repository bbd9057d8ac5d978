use crate::prelude::*;

const WHITE: Keyword = Keyword::new("White", "Only the white king changes.");
const BLACK: Keyword = Keyword::new("Black", "Only the black king changes.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[WHITE, BLACK],
    ..ConditionEntry::new(Keyword::new(
        "KobulKings",
        "When a unit is taken, the king of its side takes its walk and its attributes, and stays royal. When a pawn \
         is taken, he walks as a king again.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[WHITE, BLACK]],
    lacks: lacks_king,
    ..Definition::of(ENTRY, |terms| {
        Box::new(Kobul(BySide::from_fn(|side| !terms.has(if side == Side::White { BLACK } else { WHITE }))))
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kb6 Sc8 black Ka8 Sd8 stipulation h#1 condition KobulKings";

pub fn lacks_king(variant: &Variant) -> Option<&'static str> {
    kind_named(variant, "king").is_none().then_some("a king among the pieces")
}

/// What says whose a unit is, where it is and what it has done, rather than what it can do.
const PERSONAL: Attributes = Attributes::NEUTRAL
    .union(Attributes::ROYAL)
    .union(Attributes::FIRST_BOARD)
    .union(Attributes::SECOND_BOARD)
    .union(Attributes::SPENT)
    .union(Attributes::ORIGIN);

/// The sides whose kings change.
#[derive(Clone)]
struct Kobul(BySide<bool>);

condition!(Kobul: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Kobul {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (variant, loser) = (play.rules.variant(), !play.side());
        let Some(Capture { unit: taken, .. }) = play.leg().capture.filter(|_| self.0[loser]) else { return };
        let kind =
            if variant.piece(taken.kind).pawn { kind_named(variant, "king") } else { Some(taken.kind) };
        for square in play.position().royal(loser) {
            play.change(square, Change::Likeness, |king| Unit {
                kind: kind.unwrap_or(king.kind),
                attributes: (king.attributes & PERSONAL) | (taken.attributes - PERSONAL),
                ..king
            });
        }
    }
}
