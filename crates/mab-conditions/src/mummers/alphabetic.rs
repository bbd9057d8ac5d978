use std::sync::Arc;

use super::mummer::{Bound, Gauge, Measure, mummer};
use crate::prelude::*;

pub const BOTH: Definition = Definition::new(
    Keyword::new("AlphabeticChess", "Of its units with a legal move, a side must move the first in the order a1, a2, ..., b1, b2, ... Checks are as usual."),
    |terms| mummer(Alphabet, Bound::Both, terms, REASON),
)
.example("pieces white Kf7 Rg7 Qf1 black Kh5 Sf4 stipulation #2 condition AlphabeticChess");

pub const BLACK: Definition =
    Definition::new(Keyword::new("BlackAlphabeticChess", "As AlphabeticChess, for Black alone."), |terms| {
        mummer(Alphabet, Bound::Black, terms, REASON)
    })
    .example("pieces white Ka6 Rd4 black Ka8 Be5 stipulation #2 condition BlackAlphabeticChess");

pub const WHITE: Definition =
    Definition::new(Keyword::new("WhiteAlphabeticChess", "As AlphabeticChess, for White alone."), |terms| {
        mummer(Alphabet, Bound::White, terms, REASON)
    })
    .example("pieces white Kg3 Qf5 Bd1 black Kh1 Sd2 stipulation h#1 condition WhiteAlphabeticChess");

const REASON: &str = "a unit that comes before it can move";

struct Alphabet;

impl Measure for Alphabet {
    fn gauge<I: Instance>(&self, _: &mut Hooks<I>) -> Gauge<I> {
        Arc::new(|rules, _, made| {
            let at = rules.variant().geometry.coordinates(made.from());
            !u32::from_be_bytes([0, at.level, at.file, at.rank])
        })
    }
}
