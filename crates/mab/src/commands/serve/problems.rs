//! A problem's text: what it shows so far, and changes to it.

use mab_model::{Attributes, Fault, Setup};
use mab_notation::popeye::{self, Context, Edit, Sketch, Stated};
use mab_notation::{catalogue, fen};
use serde::Deserialize;
use serde_json::{Value, json};

use super::picture::{self, Picture};
use super::questions::Answer;
use super::request::{self, Colour, Text};
use super::tables::Tables;
use crate::failure::Failure;
use crate::source::Source;
use crate::variants::{Named, with_board_of_conditions};

const MAX_EDITS: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Revision {
    problem: Text,
    #[serde(default)]
    edits: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
enum Change {
    Entry { command: String, index: Option<usize>, text: String },
    Diagram { units: Vec<Unit> },
    First { units: Vec<Unit> },
    Fen { text: String },
    Array,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unit {
    square: String,
    symbol: String,
    side: Colour,
    #[serde(default)]
    attributes: Vec<String>,
}

impl Change {
    fn edit(self) -> Result<Edit, Fault> {
        let stated = |units: Vec<Unit>| units.into_iter().map(Unit::stated).collect::<Result<_, _>>();
        Ok(match self {
            Self::Entry { command, index, text } => {
                Edit::Entry { command, index: index.unwrap_or(usize::MAX), text }
            }
            Self::Diagram { units } => Edit::Units { is_first: false, units: stated(units)? },
            Self::First { units } => Edit::Units { is_first: true, units: stated(units)? },
            Self::Fen { text } => Edit::Fen(text),
            Self::Array => Edit::GameArray,
        })
    }
}

impl Unit {
    fn stated(self) -> Result<Stated, Fault> {
        let mut attributes =
            if self.side == Colour::Neutral { Attributes::NEUTRAL } else { Attributes::empty() };
        for name in &self.attributes {
            let known = mab_model::Attribute::called(name);
            attributes |= known.ok_or_else(|| Fault::invalid(format!("unknown attribute {name:?}")))?.flag;
        }
        Ok(Stated { square: self.square, symbol: self.symbol, side: self.side.side(), attributes })
    }
}

pub fn revise(body: &[u8], _: &Tables) -> Result<Answer, Failure> {
    let Revision { problem, edits } = request::read(body)?;
    if edits.len() > MAX_EDITS {
        return Err(Fault::invalid(format!("there are over {MAX_EDITS} edits")).help("send fewer").into());
    }
    let (number, mut source) = (problem.number(), problem.source()?);
    for change in edits {
        let edit = change.edit()?;
        let text = with_context(&source, |context| popeye::edit(&source.text, number, &edit, context))?;
        source = Source::sealed(&source.name, &text, problem.design()?);
    }
    let sketch = with_context(&source, |context| popeye::sketch(&source.text, number, context));
    let (chosen, count) = request::choose(&source, number);
    let warnings = chosen.iter().flat_map(|(problem, _)| &problem.warnings);
    let warnings: Value = warnings.map(|warning| picture::fault(&source.blame(warning.clone()))).collect();
    Ok(Answer::Json(json!({
        "type": "problem",
        "text": source.text,
        "count": count,
        "sketch": sketch.as_ref().ok().map(|sketch| describe(sketch, &source.text)),
        "error": sketch.as_ref().err().or(chosen.as_ref().err()).map(picture::fault),
        "warnings": warnings,
    })))
}

fn with_context<T>(source: &Source, read: impl FnOnce(&Context) -> Result<T, Fault>) -> Result<T, Failure> {
    let (variants, conditions) = (Named::by(source), mab_engine::conditions());
    let variant = |name: &str| variants.load(name);
    read(&Context { conditions: &conditions, variant: &variant, with_board_of_conditions })
        .map_err(|fault| variants.blame(fault))
}

fn describe(sketch: &Sketch, text: &str) -> Value {
    let Sketch { language, entries, variant, symbols, first, diagram } = sketch;
    let variant = mab_engine::resolve(variant, &Setup::default()).unwrap_or_else(|_| variant.clone());
    let picture = Picture { variant: &variant, symbols: Some(symbols) };
    let fairies = catalogue::entries().iter().filter_map(|entry| {
        let symbol = entry.symbol(*language);
        symbols.iter().all(|taken| taken != symbol).then(|| json!({ "symbol": symbol, "name": entry.name }))
    });
    let entries =
        entries.iter().map(|entry| json!({ "command": entry.command, "text": text[entry.text.clone()] }));
    json!({
        "entries": entries.collect::<Value>(),
        "board": picture.board(diagram),
        "fairies": fairies.collect::<Value>(),
        "first": first.as_ref().map(|setup| picture.units(setup)),
        "diagram": picture.units(diagram),
        "fen": fen::write(diagram, &variant),
    })
}
