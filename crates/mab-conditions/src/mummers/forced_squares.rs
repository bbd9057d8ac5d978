//! Squares that a side must go to.

use std::sync::Arc;

use super::mummer::{Bound, Gauge, Measure, Mummer, Strictness};
use crate::prelude::*;

pub const BLACK: Definition = Definition::with_squares(
    Keyword::new("BlackForcedSquare", "Black must move to one of these squares, if he legally can."),
    |terms| forced(Bound::Black, Strictness::Usual, terms),
)
.example("pieces white Kf6 Re8 Rd3 black Kh5 Rd2 stipulation #2 condition BlackForcedSquare d5");

pub const WHITE: Definition = Definition::with_squares(
    Keyword::new("WhiteForcedSquare", "As BlackForcedSquare, for White."),
    |terms| forced(Bound::White, Strictness::Usual, terms),
)
.example("pieces white Kh6 Rg6 Be7 black Kh8 Sd8 Bh4 stipulation h#1 condition WhiteForcedSquare h4");

pub const BLACK_CONSEQUENT: Definition = Definition::with_squares(
    Keyword::new("BlackConsequentForcedSquare", "If a black unit can reach one of these squares, even by leaving its king in check, Black has no other move, and gives no check elsewhere."),
    |terms| forced(Bound::Black, Strictness::Ultra, terms),
)
.example("pieces white Kf6 Se6 black Kh8 stipulation #2 condition BlackConsequentForcedSquare h6");

pub const WHITE_CONSEQUENT: Definition = Definition::with_squares(
    Keyword::new("WhiteConsequentForcedSquare", "As BlackConsequentForcedSquare, for White."),
    |terms| forced(Bound::White, Strictness::Ultra, terms),
)
.example("pieces white Kc3 Be4 Qe2 black Ka1 stipulation #1 condition WhiteConsequentForcedSquare c1");

fn forced(bound: Bound, strictness: Strictness, terms: &Terms) -> Box<dyn Condition> {
    let measure = Forced(terms.squares.clone());
    Box::new(Mummer { measure, bound, strictness, reason: "a forced square can be reached" })
}

struct Forced(Vec<Square>);

impl Measure for Forced {
    fn gauge<I: Instance>(&self, _: &mut Hooks<I>) -> Gauge<I> {
        let squares: I::Set = self.0.iter().copied().collect();
        Arc::new(move |rules, position, made| {
            1 + u32::from(squares.contains(rules.destination(position, made)))
        })
    }
}
