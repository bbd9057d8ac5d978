//! The JSON objects that several commands share. `docs/commands.md` describes them.

use mab_model::{Effect, FaultKind, Played, Side, Variant};
use serde_json::{Value, json};

use crate::failure::Failure;

pub fn side(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

/// A move, with `text` as people read it.
pub fn played(played: &Played, variant: &Variant, text: &str) -> Value {
    let changes = played.effects.iter().filter_map(|effect| match *effect {
        Effect::ChangedSide { square, unit } => {
            Some(json!({ "square": variant.geometry.name(square), "side": side(unit.side) }))
        }
        Effect::ChangedRoyalty { .. } => None,
    });
    json!({
        "move": played.coordinates(variant),
        "text": text,
        "capture": played.capture.is_some(),
        "check": played.check,
        "changes_side": changes.collect::<Value>(),
    })
}

pub fn failure(kind: &str, Failure { fault, place }: &Failure) -> Value {
    json!({
        "type": kind,
        "unsupported": fault.kind == FaultKind::Unsupported,
        "message": fault.message,
        "help": fault.help,
        "file": place.as_ref().map(|place| &place.name),
        "line": place.as_ref().map(|place| place.line),
        "column": place.as_ref().map(|place| place.column),
    })
}
