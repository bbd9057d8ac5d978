//! Boards, units and paths as JSON.

use mab_diagram::Diagram;
use mab_model::{Axis, Explanation, Played, Setup, Square, Variant};
use serde_json::{Value, json};

use crate::commands::diagram;
use crate::failure::Failure;
use crate::json;

/// The error of the command line, and how many characters it is about.
pub fn fault(failure: &Failure) -> Value {
    let mut object = json::error(failure, failure.status());
    object["width"] = failure.places.first().map(|place| place.width()).into();
    object
}

/// A variant as its conditions leave it, and how its pieces are written.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub variant: &'a Variant,
    /// Those of a problem. Otherwise a piece goes by its letter.
    pub symbols: Option<&'a [String]>,
}

impl Picture<'_> {
    pub fn symbol(self, kind: mab_model::Kind) -> String {
        let own = self.symbols.and_then(|symbols| symbols.get(kind.index()).cloned());
        own.unwrap_or_else(|| self.variant.piece(kind).letter.into())
    }

    pub fn squares(self, squares: impl IntoIterator<Item = Square>) -> Value {
        squares.into_iter().map(|square| self.variant.geometry.name(square)).collect()
    }

    pub fn board(self, setup: &Setup) -> Value {
        let (variant, board) = (self.variant, &self.variant.geometry);
        let drawn = Diagram { symbols: self.symbols, ..diagram::position(variant, setup) };
        let pieces = variant.kinds().zip(drawn.figurines()).map(|(kind, figurine)| {
            let piece = variant.piece(kind);
            json!({ "symbol": self.symbol(kind), "name": piece.name, "betza": piece.betza, "figurine": figurine })
        });
        let marks = drawn
            .marks
            .iter()
            .map(|mark| json!({ "name": mark.name, "squares": self.squares(mark.squares.iter().copied()) }));
        json!({
            "variant": variant.name,
            "description": variant.description,
            "conditions": variant.conditions.iter().map(ToString::to_string).collect::<Value>(),
            "size": [board.files(), board.ranks(), board.levels()],
            "wraps": ([Axis::Files, Axis::Ranks, Axis::Levels].map(|axis| board.wraps(axis))),
            "resizable": variant.resizable,
            "peace_bump": board.peace_bump && board.wraps(Axis::Ranks),
            "holes": self.squares(board.holes().iter().copied()),
            "marks": marks.collect::<Value>(),
            "pieces": pieces.collect::<Value>(),
        })
    }

    pub fn units(self, setup: &Setup) -> Value {
        let units = setup.units.iter().map(|(&square, unit)| {
            let attributes = unit.attributes.named();
            json!({
                "square": self.variant.geometry.name(square),
                "symbol": self.symbol(unit.kind),
                "side": if unit.is_neutral() { "neutral" } else { json::side(unit.side) },
                "attributes": attributes.map(|it| it.keyword.name()).collect::<Value>(),
            })
        });
        units.collect()
    }

    /// The squares of a path that sets out in `setup`, and the step to each but the first.
    pub fn path(self, setup: &Setup, squares: &[Square]) -> Value {
        let steps = Diagram::new(self.variant, setup).steps(squares).unwrap_or_default();
        let steps: Value = steps.iter().map(|step| json!([step.file, step.rank, step.level])).collect();
        json!({ "squares": self.squares(squares.iter().copied()), "steps": steps })
    }

    pub fn played(self, played: &Played, text: &str) -> Value {
        let (variant, mut object) = (self.variant, json::played(played, self.variant, text));
        object["from"] = variant.geometry.name(played.from).into();
        object["to"] = variant.geometry.name(played.named_target(variant)).into();
        object["promotion"] = played.promotion.map(|kind| self.symbol(kind)).into();
        object["choices"] = played.choices.iter().map(|choice| choice.name(variant)).collect();
        object
    }

    /// `san` is the move's name, if it is legal.
    pub fn explanation(self, setup: &Setup, explanation: &Explanation, san: &str) -> Value {
        json!({
            "type": "explanation",
            "played": explanation.played.as_ref().map(|played| self.played(played, san)),
            "path": self.path(setup, &explanation.path),
            "remarks": explanation.remarks,
        })
    }
}
