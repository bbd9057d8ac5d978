//! Thomas Rayner Dawson's condition, and its opposite.

use std::sync::Arc;

use super::mummer::{Bound, Gauge, Measure, graded, mummer};
use crate::prelude::*;

pub const DEFENDER: Definition = graded(
    Keyword::new(
        "Maximummer",
        "The defender must play a longest legal move, measured from centre to centre. In help play that is the side \
         that does not move last, and in a game Black. Castling counts as the two moves together. Checks are as usual. \
         If another mummer binds him too, he plays the longest of the moves that it leaves. \
         By Thomas Rayner Dawson.",
    ),
    |terms| longest(Bound::Defender, terms),
)
.example("pieces white Kb3 Rf5 black Ka1 Ba2 stipulation #2 condition Maximummer");

pub const BLACK: Definition = graded(
    Keyword::new("BlackMaximummer", "Black must play a longest legal move, as in Maximummer."),
    |terms| longest(Bound::Black, terms),
)
.example("pieces white Kc6 Rh2 black Ka8 Bc2 stipulation #2 condition BlackMaximummer");

pub const WHITE: Definition = graded(
    Keyword::new("WhiteMaximummer", "White must play a longest legal move, as in Maximummer."),
    |terms| longest(Bound::White, terms),
)
.example("pieces white Ka6 Qd4 black Ka8 Rb7 stipulation h#1 condition WhiteMaximummer");

pub const BLACK_MINIMUMMER: Definition = graded(
    Keyword::new("BlackMinimummer", "Black must play a shortest legal move, measured as in Maximummer."),
    |terms| shortest(Bound::Black, terms),
)
.example("pieces white Kf6 Ra6 black Ke8 Bc8 stipulation #2 condition BlackMinimummer");

pub const WHITE_MINIMUMMER: Definition =
    graded(Keyword::new("WhiteMinimummer", "As BlackMinimummer, for White."), |terms| {
        shortest(Bound::White, terms)
    })
    .example("pieces white Kc8 Qb5 black Ka8 stipulation h#1 condition WhiteMinimummer");

fn longest(bound: Bound, terms: &Terms) -> Box<dyn Condition> {
    mummer(Length { is_wanted: true }, bound, terms, "there is a longer move")
}

fn shortest(bound: Bound, terms: &Terms) -> Box<dyn Condition> {
    mummer(Length { is_wanted: false }, bound, terms, "there is a shorter move")
}

struct Length {
    is_wanted: bool,
}

/// The square of a straight step and a diagonal one, rounded.
const MAO: u32 = 6;

impl Measure for Length {
    fn gauge<I: Instance>(&self, hooks: &mut Hooks<I>) -> Gauge<I> {
        let (variant, board, is_wanted) = (&hooks.variant, &hooks.variant.geometry, self.is_wanted);
        let from = |from| board.squares().map(|to| board.squared_distance(from, to)).collect();
        let table: Vec<Vec<u32>> = board.squares().map(from).collect();
        let is_lame = |kind| matches!(variant.piece(kind).name.as_str(), "mao" | "moa");
        let is_lame: Vec<bool> = variant.kinds().map(is_lame).collect();
        Arc::new(move |rules, position, made| {
            let squared = |from: Square, to: Square| table[from.index()][to.index()];
            let length = match (rules.manoeuvre_of(made), rules.castling_of(made)) {
                (Some(manoeuvre), _) => manoeuvre.squared_length(rules, position, made),
                (_, Some(it)) => (squared(it.king_from, it.king_to).isqrt()
                    + squared(it.partner_from, it.partner_to).isqrt())
                .pow(2),
                _ if is_lame[position.kind_on(made.from()).index()] => MAO,
                _ => squared(made.from(), rules.destination(position, made)),
            };
            if is_wanted { length } else { u32::MAX - length }
        })
    }
}
