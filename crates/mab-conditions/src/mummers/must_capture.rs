//! Conditions under which a side must capture.

use std::sync::Arc;

use mab_model::Verdict;

use super::mummer::{Bound, Gauge, Measure, Mummer, Strictness, graded, mummer};
use crate::prelude::*;

pub const BLACK: Definition = graded(
    Keyword::new(
        "BlackMustCapture",
        "Black must capture if he legally can. Under Ultra he has no other moves.",
    ),
    |terms| mummer(Captures, Bound::Black, terms, REASON),
)
.example("pieces white Kc1 Rc4 Re3 black Ka1 Bd2 stipulation #2 condition BlackMustCapture");

pub const WHITE: Definition =
    graded(Keyword::new("WhiteMustCapture", "As BlackMustCapture, for White."), |terms| {
        mummer(Captures, Bound::White, terms, REASON)
    })
    .example("pieces white Kf6 Re3 Re4 black Kh5 Se5 stipulation h#1 condition WhiteMustCapture");

const LOSING_KEYWORD: Keyword = Keyword::new(
    "LosingChess",
    "Both sides must capture if they can. Kings are ordinary pieces, though they may castle: there is no check, \
     and pawns may promote to king. In play, a side without a move has won.",
);

pub const LOSING_CHESS: Definition = Definition {
    settles_kings: true,
    ..Definition::new(LOSING_KEYWORD, |_| Box::new(Losing))
        .example("pieces white Kc3 Sd5 black Ka1 stipulation h=1 condition LosingChess")
};

const REASON: &str = "it is no capture";

struct Captures;

impl Measure for Captures {
    fn gauge<I: Instance>(&self, _: &mut Hooks<I>) -> Gauge<I> {
        Arc::new(|rules, position, made| rules.captures(position, made).into())
    }
}

struct Losing;

impl Condition for Losing {
    fn set_up(&self, variant: &mut Variant) {
        variant.allow_promotion_to_king();
        variant.pieces.iter_mut().for_each(|piece| piece.royal = false);
        variant.ending.stalemate = Verdict::Win;
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for Losing {
    fn install(&self, hooks: &mut Hooks<I>) {
        Mummer { measure: Captures, bound: Bound::Both, strictness: Strictness::Usual, reason: REASON }
            .install(hooks);
    }
}
