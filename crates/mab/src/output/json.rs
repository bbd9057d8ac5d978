//! The JSON objects that several commands share. `docs/commands.md` describes them.

use mab_model::{Effect, Fault, Played, Role, Side, Unit, Variant};
use serde_json::{Value, json};

use crate::failure::{Failure, Status};

pub fn side(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
    }
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Key => "key",
        Role::Try => "try",
        Role::Threat => "threat",
        Role::Defence => "defence",
        Role::Continuation => "continuation",
        Role::Refutation | Role::Unanswered => "refutation",
        Role::Obligation => "obligation",
    }
}

/// A move, with `text` as people read it.
pub fn played(played: &Played, variant: &Variant, text: &str) -> Value {
    let name = |square| variant.geometry.name(square);
    let placed = |kind: &str, square, unit: Unit| {
        let owner = if unit.is_neutral() { "neutral" } else { side(unit.side) };
        json!({ "type": kind, "square": name(square), "side": owner, "piece": variant.piece(unit.kind).name })
    };
    let effects = played.effects.iter().map(|effect| match *effect {
        Effect::ChangedSide { square, unit } => {
            json!({ "type": "side", "square": name(square), "side": side(unit.side) })
        }
        Effect::ChangedRoyalty { square, royal } => {
            json!({ "type": "royalty", "square": name(square), "royal": royal })
        }
        Effect::Changed { square, unit, .. } => placed("change", square, unit),
        Effect::Added { square, unit } => placed("add", square, unit),
        Effect::Removed { square, unit } | Effect::Ousted { square, unit } => placed("remove", square, unit),
        Effect::Carried { from, to, .. } => json!({ "type": "carry", "from": name(from), "to": name(to) }),
        Effect::Exchanged { first, second } => {
            json!({ "type": "exchange", "squares": [name(first.0), name(second.0)] })
        }
        Effect::WentOn { to, capture } => {
            json!({ "type": "onward", "to": name(to), "capture": capture.map(|(square, _)| name(square)) })
        }
        Effect::Closed { square } => json!({ "type": "hole", "square": name(square) }),
        Effect::Note { ref words, .. } => json!({ "type": "note", "text": words }),
    });
    json!({
        "type": "move",
        "move": played.coordinates(variant),
        "text": text,
        "capture": played.capture.is_some(),
        "check": played.check,
        "effects": effects.collect::<Value>(),
    })
}

pub fn warnings(warnings: &[Fault]) -> Value {
    warnings.iter().map(ToString::to_string).collect()
}

pub fn error(Failure { fault, places }: &Failure, status: Status) -> Value {
    let place = places.first();
    json!({
        "type": "error",
        "status": status.code(),
        "message": fault.message,
        "help": fault.help,
        "file": place.map(|place| &place.name),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
    })
}
