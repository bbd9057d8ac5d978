//! The walks that have no meaning on some boards, or with some conditions.

use mab_board::{Hop, Route, Stage};

use crate::attributes::nothing;
use crate::prelude::*;

fn any_route(variant: &Variant, wanted: impl Fn(&Route) -> bool) -> bool {
    variant.pieces.iter().flat_map(|piece| &piece.walk.routes).any(wanted)
}

pub const SCRIPTED: Definition = Definition {
    refuses: |_, variant| {
        (variant.geometry.levels() > 1).then(|| "several levels: nothing says how they go there".into())
    },
    ..Definition::implied(
        "pieces beyond Betza's notation",
        |variant, _| any_route(variant, |route| !route.script.is_empty()),
        nothing,
    )
};

pub const REBOUNDING: Definition = Definition {
    refuses: |_, variant| (!variant.geometry.holes().is_empty()).then(|| format!("holes: {AT_A_HOLE}")),
    ..Definition::implied(
        "bishops that rebound",
        |variant, _| {
            any_route(variant, |route| {
                route.script.iter().any(|it| matches!(it, Stage::Bounce | Stage::Glance))
            })
        },
        nothing,
    )
};

pub const BOUNCING: Definition = Definition::implied(
    "bouncers",
    |variant, _| any_route(variant, |route| route.script.contains(&Stage::Rim)),
    nothing,
);

pub const AT_A_HOLE: &str = "nothing says whether a hole is an edge";

pub const WANDERING: Definition = Definition::implied(
    "ubiubis, bouncy nightriders and radial leapers",
    |variant, _| any_route(variant, |route| matches!(route.hop, Hop::Relay | Hop::OverEnemies)),
    nothing,
);
