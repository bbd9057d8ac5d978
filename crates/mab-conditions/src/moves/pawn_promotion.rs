//! Promotion that is optional, or limited by side or by number.

use crate::prelude::*;

const WHITE_CHOICE: Keyword = Keyword::new("WhiteChoice", "White may promote to these pieces only.");
const BLACK_CHOICE: Keyword = Keyword::new("BlackChoice", "Black may promote to these pieces only.");
const QUOTA: Keyword = Keyword::new(
    "Quota",
    "No promotion may give a side more of a piece than this list has. A piece that it lacks has no limit.",
);
const OPTIONAL: Keyword = Keyword::new("Optional", "A pawn may stay a pawn.");
const DEFERRED: Keyword = Keyword::new("Deferred", "A pawn may stay a pawn where it could still move on.");

const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[WHITE_CHOICE, BLACK_CHOICE, QUOTA, OPTIONAL, DEFERRED],
    details: &[
        (WHITE_CHOICE.name(), Arguments::Pieces),
        (BLACK_CHOICE.name(), Arguments::Pieces),
        (QUOTA.name(), Arguments::Pieces),
    ],
    ..ConditionEntry::new(Keyword::new(
        "PawnPromotion",
        "Its modifiers narrow what a pawn may become. One that is left no choice cannot move to a promotion \
         square, but still checks there.",
    ))
};

pub const DEFINITION: Definition =
    Definition { alternatives: &[&[OPTIONAL, DEFERRED]], ..Definition::of(ENTRY, build).example(EXAMPLE) };

const EXAMPLE: &str =
    "pieces white Kc1 Pa7 black Kh7 stipulation za8 1 condition PawnPromotion WhiteChoice R";

fn build(terms: &Terms) -> Box<dyn Condition> {
    let kinds =
        |word| terms.has(word).then(|| terms.after(word).map(|it| it.kinds.clone()).unwrap_or_default());
    Box::new(PawnPromotion {
        choices: BySide::from_fn(|side| kinds([WHITE_CHOICE, BLACK_CHOICE][side as usize])),
        quota: kinds(QUOTA).unwrap_or_default(),
        is_optional: terms.has(OPTIONAL),
        is_deferred: terms.has(DEFERRED),
    })
}

#[derive(Clone)]
struct PawnPromotion {
    choices: BySide<Option<Vec<Kind>>>,
    quota: Vec<Kind>,
    is_optional: bool,
    is_deferred: bool,
}

condition!(PawnPromotion: promotions; Guarantees::USUAL_KINGS | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Promotion<I> for PawnPromotion {
    fn instead(&self, play: &mut Play<I>, square: Square) -> bool {
        let can_move_on = |pawn: Unit| !play.rules.army().range(pawn, square).is_empty();
        (self.is_optional || (self.is_deferred && play.position().unit(square).is_some_and(can_move_on)))
            && play.declines()
    }

    fn afterwards(&self, play: &mut Play<I>, square: Square) {
        let Some(Unit { side, kind, .. }) = play.position().unit(square) else { return };
        let most = self.quota.iter().filter(|&&listed| listed == kind).count() as u32;
        if self.choices[side].as_ref().is_some_and(|kinds| !kinds.contains(&kind)) {
            play.forbid("this side may not promote to that piece");
        } else if most > 0 && (play.position().side(side) & play.position().kind(kind)).len() > most {
            play.forbid("this side has enough of that piece already");
        }
    }
}
