//! Ralph Betza, "Tingles, Bumps, and Punches", chessvariants.com, 2002.

use mab_model::{Axis, Keyword, Variant};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword = Keyword::new(
    "PeaceBump",
    "A move that goes backwards over its own baseline cannot capture, and so gives no check. By Ralph Betza.",
);

pub const DEFINITION: Definition = Definition {
    lacks: |variant| (!variant.geometry.wraps(Axis::Ranks)).then_some("a board whose ranks wrap"),
    ..Definition::new(KEYWORD, |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.peace_bump = true)))
        .example(EXAMPLE)
};

const EXAMPLE: &str =
    "pieces white Kc4 Sg1 Sb7 black Ke5 Pf7 Sa1 stipulation x1 condition HorizontalCylinder PeaceBump";
