//! The names by which a score calls a piece: its letter, or its Betza notation.

use mab_model::{Fault, Kind, Variant};

use super::typed::quote;
use crate::betza;

/// The piece whose capital letter is all of `name`.
pub(super) fn letter(name: &str, variant: &Variant) -> Option<Kind> {
    variant.kinds().find(|&kind| name.chars().eq([variant.piece(kind).letter]))
}

/// The pieces that `name` can mean. A letter of the variant is never taken for Betza notation.
pub(super) fn kinds(name: &str, variant: &Variant) -> Result<Vec<Kind>, Fault> {
    if let Some(kind) = letter(name, variant) {
        return Ok(vec![kind]);
    }
    let walk = betza::parse(name).ok();
    let is_named = |&kind: &Kind| {
        let piece = variant.piece(kind);
        piece.betza == name || walk.as_ref().is_some_and(|walk| walk.same_as(&piece.walk))
    };
    let kinds: Vec<_> = variant.kinds().filter(is_named).collect();
    if kinds.is_empty() {
        let army: Vec<_> =
            variant.pieces.iter().map(|piece| format!("{} {}", piece.letter, piece.name)).collect();
        return Err(Fault::invalid(format!("{} names no piece of {}", quote(name), variant.name))
            .help(format!("its pieces are {}", army.join(", "))));
    }
    Ok(kinds)
}

/// As [`kinds`], but a letter may be small, as in a coordinate move, and no name is no piece.
pub(super) fn promotions(name: &str, variant: &Variant) -> Result<Vec<Kind>, Fault> {
    match letter(&name.to_ascii_uppercase(), variant) {
        Some(kind) => Ok(vec![kind]),
        None if name.is_empty() => Ok(Vec::new()),
        None => kinds(name, variant),
    }
}

/// `knight`, or `king or commoner`.
pub(super) fn describe(kinds: &[Kind], variant: &Variant) -> String {
    kinds.iter().map(|&kind| variant.piece(kind).name.as_str()).collect::<Vec<_>>().join(" or ")
}
