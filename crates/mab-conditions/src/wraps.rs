//! Boards whose edges are joined.

use mab_model::{Axis, Keyword, Variant};

use crate::definition::{Definition, Edit};

pub const VERTICAL_CYLINDER: Definition = Definition::new(
    Keyword {
        spellings: ["VerticalCylinder", "VertikalZylinder", "CylindreVertical"],
        definition: "The first file touches the last.",
    },
    |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.wrap(Axis::Files))),
);

pub const HORIZONTAL_CYLINDER: Definition = Definition::new(
    Keyword {
        spellings: ["HorizontalCylinder", "HorizontalZylinder", "CylindreHorizontal"],
        definition: "The first rank touches the last. Pawns still promote on the far rank.",
    },
    |_| Box::new(Edit(|variant: &mut Variant| variant.geometry.wrap(Axis::Ranks))),
);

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
);
