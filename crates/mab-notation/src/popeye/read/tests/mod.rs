mod editing;
mod fairy;
mod faults;
mod language;
mod mutation;
mod positions;
mod printed;
mod twins;

use mab_model::{Alias, Arguments, ConditionEntry, Fault, Geometry, Keyword, Side, Square, Variant};

use super::{Context, read};
use crate::popeye::{Problem, Twin};

const fn plain(name: &'static str) -> ConditionEntry {
    ConditionEntry { modifiers: &[], ..ConditionEntry::new(Keyword::new(name, "")) }
}

const CONDITIONS: &[ConditionEntry] = &[
    ConditionEntry {
        modifiers: &[
            Keyword::new("OrthodoxChecks", ""),
            Keyword::new("Symmetric", ""),
            Keyword::new("RexInclusive", ""),
        ],
        ..plain("Pandemic")
    },
    ConditionEntry {
        modifiers: &[],
        ..ConditionEntry::new(Keyword {
            spellings: ["RoyalDynasty", "KoenigsDynastie", "DynastieRoyale"],
            definition: "",
        })
    },
    plain("RexMultiplex"),
    plain("NullMoves"),
    plain("Torus"),
    ConditionEntry {
        modifiers: &[Keyword::new("Mirror", ""), Keyword::new("PWC", ""), Keyword::new("Chameleon", "")],
        aliases: &[
            Alias { name: "MirrorCirce", modifiers: &["Mirror"] },
            Alias { name: "PWC", modifiers: &["PWC"] },
        ],
        ..plain("Circe")
    },
    plain("AntiCirce"),
    plain("EinsteinChess"),
    plain("SAT"),
    ConditionEntry { arguments: Arguments::Terrain, ..plain("Hole") },
    ConditionEntry { arguments: Arguments::Squares, ..plain("MagicSquares") },
    ConditionEntry { arguments: Arguments::Occupants, ..plain("Imitator") },
    ConditionEntry { arguments: Arguments::Lengths, ..plain("BGL") },
];

/// A position for tests that are about something else.
const KINGS: &str = "pieces white Ke1 black Ke8";

fn variant(name: &str) -> Result<Variant, Fault> {
    let empty = |files, ranks, levels| Variant {
        geometry: Geometry::new(files, ranks, levels).unwrap(),
        castling: None,
        start: Default::default(),
        ..Variant::chess()
    };
    match name {
        "chess" => Ok(Variant::chess()),
        "tall" => Ok(empty(6, 12, 1)),
        "cube" => Ok(empty(8, 8, 8)),
        "tower" => Ok(empty(3, 12, 12)),
        "my files/holed.toml" => {
            let mut holed = empty(4, 4, 1);
            holed.geometry.add_hole(Square::new(0));
            Ok(holed)
        }
        _ => Err(Fault::invalid("no such variant").at(1000..2000)),
    }
}

fn all(text: &str) -> Vec<Result<Problem, Fault>> {
    let context = Context { conditions: CONDITIONS, variant: &variant, with_board_of_conditions: |it| it };
    read(text, &context).collect()
}

#[track_caller]
fn one(text: &str) -> Result<Problem, Fault> {
    let [result] = all(text).try_into().expect("one problem");
    result
}

#[track_caller]
fn problem(text: &str) -> Problem {
    one(text).unwrap()
}

/// The units in the variant's letters, lowest square first: `Ke1 ke8`.
fn units(twin: &Twin) -> String {
    let names = twin.setup.units.iter().map(|(&square, unit)| {
        let letter = twin.variant.piece(unit.kind).letter;
        let letter = if unit.side == Side::White { letter } else { letter.to_ascii_lowercase() };
        format!("{letter}{}", twin.variant.geometry.name(square))
    });
    names.collect::<Vec<_>>().join(" ")
}

fn conditions(twin: &Twin) -> String {
    twin.variant.conditions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
