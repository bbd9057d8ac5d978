//! Variant files, and the built-in games that are written in them.

mod array;
mod board;
mod built_in;
mod castling;
mod conditions;
mod ending;
mod pawns;
mod pieces;
mod table;

use mab_model::{ConditionEntry, Ending, Fault, Geometry, PawnRule, Setup, Variant};

pub use built_in::{built_in, built_in_names, built_in_text};
use table::{Table, Value};

/// The newest version of the format.
const FORMAT: u32 = 2;

const KEYS: [&str; 11] = [
    "format",
    "name",
    "description",
    "inherits",
    "conditions",
    "array",
    "board",
    "pieces",
    "pawns",
    "castling",
    "ending",
];

/// Reads a variant file. `parent` resolves the name or path in `inherits`; if it reads files,
/// it must stop at a cycle. `with_board_of_conditions` gives a variant the wraps and the pawn rule
/// that its conditions ask for, by which the array is tested.
///
/// # Errors
///
/// If the text is no variant file, or the rules that result do not fit together. A fault of
/// `parent` is placed at `inherits`.
pub fn read(
    text: &str,
    conditions: &[ConditionEntry],
    with_board_of_conditions: fn(Variant) -> Variant,
    parent: &mut dyn FnMut(&str) -> Result<Variant, Fault>,
) -> Result<Variant, Fault> {
    let text = &*table::mend(text);
    let document = table::parse(text)?;
    let file = Table::root(text, &document);
    // A newer file may have keys that this version would call misspelt.
    file.read("format", check_format)?;
    file.allow(&KEYS)?;
    let base = file.read("inherits", |value| inherit(value, parent))?.unwrap_or_else(blank);
    let name = file.read("name", read_name)?;
    let (geometry, resizable) = board::read(&file, &base.geometry)?;
    let mut variant = Variant {
        name: name.ok_or_else(|| Fault::invalid("the variant has no name").help("add name = \"my-game\""))?,
        description: file.read("description", Value::line)?.unwrap_or_default().into(),
        geometry,
        resizable,
        pieces: pieces::read(&file, &base)?,
        conditions: base.conditions.clone(),
        ..blank()
    };
    conditions::read(&file, conditions, &mut variant)?;
    variant.ending = ending::read(&file, base.ending, &variant)?;
    variant.pawns = pawns::read(&file, &base, &variant)?;
    variant.castling = castling::read(&file, &base, &variant)?;
    variant.start = array::read(&file, &base, &with_board_of_conditions(variant.clone()))?;
    Ok(variant)
}

/// What a file starts from if it inherits nothing.
fn blank() -> Variant {
    Variant {
        name: String::new(),
        description: String::new(),
        geometry: Geometry::default(),
        resizable: false,
        pieces: Vec::new(),
        stand_ins: Vec::new(),
        pawns: PawnRule::default(),
        castling: None,
        conditions: Vec::new(),
        ending: Ending::default(),
        start: Setup::default(),
        has_game_array: true,
    }
}

fn check_format(value: Value) -> Result<(), Fault> {
    match value.number(1..=u32::MAX)? {
        ..=FORMAT => Ok(()),
        newer => Err(Fault::unsupported(format!("the file has format {newer}, and this Mab reads {FORMAT}"))
            .at(value.span())
            .help("use a newer Mab")),
    }
}

fn inherit(value: Value, parent: &mut dyn FnMut(&str) -> Result<Variant, Fault>) -> Result<Variant, Fault> {
    let name = value.line()?;
    parent(name).map_err(|fault| {
        Fault { message: format!("cannot inherit {name:?}: {}", fault.message), ..fault }.at(value.span())
    })
}

fn read_name(value: Value) -> Result<String, Fault> {
    let name = value.text()?;
    if name.is_empty() || !name.chars().all(|sign| sign.is_alphanumeric() || "-_".contains(sign)) {
        return Err(value.expected("one word of letters, digits, - and _"));
    }
    Ok(name.into())
}
