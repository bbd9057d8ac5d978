use mab_model::{Keyword, Variant};

use crate::definition::{Definition, Edit};

const KEYWORD: Keyword = Keyword::new(
    "SiameseKings",
    "A side may have several kings, and none may be left in check, so a fork can mate. No promotion to king.",
);

pub const DEFINITION: Definition = Definition {
    settles_kings: true,
    ..Definition::new(KEYWORD, |_| Box::new(Edit(forbid_crowning))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc1 Se4 black Ke8g8 stipulation #1 condition SiameseKings";

/// The engine keeps every royal unit out of check anyway.
fn forbid_crowning(variant: &mut Variant) {
    let pieces = &variant.pieces;
    variant.pawns.all_promotions().for_each(|it| it.retain(|kind| !pieces[kind.index()].royal));
}
