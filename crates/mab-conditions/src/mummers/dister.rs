//! Mummers that measure the distance between two units.

use std::sync::Arc;

use super::mummer::{Bound, Gauge, Measure, mummer};
use crate::prelude::*;

pub const BLACK_MAX: Definition = naming_units(
    Keyword::new("BlackMaxDister", "Black must play a legal move that leaves the two units from these squares as far apart as can be, before any effect. To take one of them is his last resort, and without both he is free."),
    |terms| dister(Bound::Black, true, terms),
)
.example("pieces white Kc3 Rc5 black Ka1 Bc1 stipulation #2 condition BlackMaxDister c3c1");

pub const WHITE_MAX: Definition =
    naming_units(Keyword::new("WhiteMaxDister", "As BlackMaxDister, for White."), |terms| {
        dister(Bound::White, true, terms)
    })
    .example("pieces white Kc2 Rd2 Rc4 black Ka1 Sd1 Bb4 stipulation h#1 condition WhiteMaxDister d2a1");

pub const BLACK_MIN: Definition = naming_units(
    Keyword::new("BlackMinDister", "As BlackMaxDister, but the two units must be as close as can be."),
    |terms| dister(Bound::Black, false, terms),
)
.example("pieces white Kf1 Rg2 Rg3 black Kh1 Se2 Bh2 stipulation #2 condition BlackMinDister f1h2");

pub const WHITE_MIN: Definition =
    naming_units(Keyword::new("WhiteMinDister", "As BlackMinDister, for White."), |terms| {
        dister(Bound::White, false, terms)
    })
    .example("pieces white Kb3 Qd2 black Ka1 stipulation h#1 condition WhiteMinDister d2a1");

const fn naming_units(keyword: Keyword, build: fn(&Terms) -> Box<dyn Condition>) -> Definition {
    Definition {
        objection: |terms, _| (terms.squares.len() != 2).then(|| "takes the squares of two units".into()),
        ..Definition::with_squares(keyword, build)
    }
}

fn dister(bound: Bound, is_wanted: bool, terms: &Terms) -> Box<dyn Condition> {
    let origins = [terms.squares.first().copied(), terms.squares.last().copied()];
    mummer(Distance { origins, is_wanted }, bound, terms, "another move leaves a better distance")
}

#[derive(Clone, Copy)]
struct Distance {
    origins: [Option<Square>; 2],
    is_wanted: bool,
}

impl Measure for Distance {
    fn gauge<I: Instance>(&self, hooks: &mut Hooks<I>) -> Gauge<I> {
        hooks.track_origins();
        let Self { origins, is_wanted } = *self;
        Arc::new(move |rules, position, made| {
            let place = |origin| {
                let (square, _) = position.marks().find(|(_, marks)| marks.origin() == origin)?;
                match rules.castling_of(made) {
                    _ if square == made.from() => Some(rules.destination(position, made)),
                    Some(castling) if square == castling.partner_from => Some(castling.partner_to),
                    _ => Some(square).filter(|_| rules.victim(position, made) != Some(square)),
                }
            };
            let [Some(one), Some(other)] = origins.map(place) else { return 0 };
            let distance = rules.variant().geometry.squared_distance(one, other);
            if is_wanted { distance } else { u32::MAX - distance }
        })
    }
}
