use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Terrain,
    ..ConditionEntry::new(Keyword::new(
        "Hole",
        "No unit may enter or cross these squares, nor hop over them.",
    ))
};

pub const DEFINITION: Definition = Definition::of(ENTRY, |terms| {
    let holes = terms.squares.clone();
    Box::new(Edit(move |variant: &mut Variant| {
        holes.iter().for_each(|&hole| variant.geometry.add_hole(hole))
    }))
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ka6 Rh6 black Ka8 Rb7 stipulation h#1 condition Hole c7";
