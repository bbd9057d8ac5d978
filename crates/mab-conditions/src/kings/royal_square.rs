//! Squares that a side must keep from attack, as it would a king.

use crate::prelude::*;

pub const BLACK: Definition = Definition::with_squares(
    Keyword::new(
        "BlackRoyalSquare",
        "Black is in check if White attacks this square, whatever stands on it.",
    ),
    |terms| Box::new(RoyalSquare(Side::Black, terms.squares.clone())),
)
.example("pieces white Kg6 Rg5 black Sh8 stipulation #1 condition BlackRoyalSquare h4");

pub const WHITE: Definition =
    Definition::with_squares(Keyword::new("WhiteRoyalSquare", "As BlackRoyalSquare, for White."), |terms| {
        Box::new(RoyalSquare(Side::White, terms.squares.clone()))
    })
    .example("pieces white Sf6 Rg4 Se4 black Kh8 Sh5 stipulation #1 condition WhiteRoyalSquare h4");

#[derive(Clone)]
struct RoyalSquare(Side, Vec<Square>);

condition!(RoyalSquare: perils; Guarantees::ATTACK_IS_CHECK | Guarantees::RIGHTS_NEVER_RETURN);

impl<I: Instance> Peril<I> for RoyalSquare {
    fn is_in_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        usual: &dyn Fn(Side) -> bool,
    ) -> bool {
        let is_attacked = |&square: &Square| {
            let counts = |gait: &Gait<I::Set>| rules.threat_counts(position, !side, gait.from, square);
            rules.sight(position).any_observes(!side, I::Set::ALL, square, Level::Threat, counts)
        };
        (side == self.0 && self.1.iter().any(is_attacked)) || usual(side)
    }

    fn reason(&self) -> &'static str {
        "whose royal square is attacked"
    }
}
