//! Boards whose edges are joined.

use mab_model::{Axis, Keyword, Variant};

use crate::definition::{Definition, Edit};

pub const VERTICAL_CYLINDER: Definition = Definition::new(
    Keyword {
        spellings: ["VerticalCylinder", "VertikalZylinder", "CylindreVertical"],
        definition: "The first file touches the last.",
    },
    |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.wrap(Axis::Files))),
)
.example(VERTICAL_CYLINDER_EXAMPLE);

const VERTICAL_CYLINDER_EXAMPLE: &str =
    "pieces white Ka3 Rd5 black Ka1 Pb2 stipulation h#1 condition VerticalCylinder";

pub const HORIZONTAL_CYLINDER: Definition = Definition::new(
    Keyword {
        spellings: ["HorizontalCylinder", "HorizontalZylinder", "CylindreHorizontal"],
        definition: "The first rank touches the last. Pawns still promote on the far rank.",
    },
    |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.wrap(Axis::Ranks))),
)
.example(HORIZONTAL_CYLINDER_EXAMPLE);

const HORIZONTAL_CYLINDER_EXAMPLE: &str =
    "pieces white Kc4 Sg1 black Ke6 Pf7 stipulation x1 condition HorizontalCylinder";

pub const TORUS: Definition = Definition::new(
    Keyword {
        spellings: ["Torus", "Torus", "Tore"],
        definition: "The first file touches the last, and the first rank touches the last.",
    },
    |_| {
        Box::new(Edit(|variant: &mut Variant| {
            variant.geometry.wrap(Axis::Files);
            variant.geometry.wrap(Axis::Ranks);
        }))
    },
)
.example(TORUS_EXAMPLE);

const TORUS_EXAMPLE: &str = "pieces white Kc4 Sh1 black Ke6 Pa7 stipulation x1 condition Torus";
