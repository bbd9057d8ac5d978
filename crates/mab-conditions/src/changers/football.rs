use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    ..ConditionEntry::new(Keyword::new(
        "Football",
        "A non-royal unit that ends its move on the first or last file may become one of these pieces. Without a \
         list, it may become a pawn, or any piece of the game array or that a pawn promotes to.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Football(terms.kinds.clone()))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf8 Rd5 black Kh8 Sh5 stipulation h#1 condition Football";

/// The substitutes.
struct Football(Vec<Kind>);

impl Condition for Football {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Football {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Self(self.bench(&hooks.variant))));
    }
}

impl Football {
    /// A king is on it only where a pawn may become one.
    fn bench(&self, variant: &Variant) -> Vec<Kind> {
        let is_promotion = |kind| variant.pawns.promotions.contains(&kind);
        let is_usual =
            |kind| is_promotion(kind) || variant.start.units.values().any(|unit| unit.kind == kind);
        let is_listed =
            |&kind: &Kind| if self.0.is_empty() { is_usual(kind) } else { self.0.contains(&kind) };
        variant
            .kinds()
            .filter(is_listed)
            .filter(|&kind| !variant.piece(kind).royal || is_promotion(kind))
            .collect()
    }
}

fn is_on_touchline(variant: &Variant, square: Square) -> bool {
    let file = variant.geometry.coordinates(square).file;
    file == 0 || file + 1 == variant.geometry.files()
}

impl<I: Instance> Effects<I> for Football {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(!position.royals())
    }

    fn apply(&self, play: &mut Play<I>) {
        let Some(mover) = play.mover() else { return };
        if is_on_touchline(play.rules.variant(), mover) && !play.position().royals().contains(mover) {
            let own = play.position().kind_on(mover);
            let others: Vec<_> = self.0.iter().copied().filter(|&kind| kind != own).collect();
            if let Some(kind) = play.offer_kind(&others) {
                play.transform(mover, Change::Rank, |_| kind);
            }
        }
    }
}
