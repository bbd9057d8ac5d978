//! The weights of an evaluation, and their file.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use mab_model::{Axis, Fault, Variant};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::chart::Chart;
use super::prior;
use super::terms::{self, Term};

/// For White and for Black, each weight in the middlegame and in the endgame.
pub(crate) type Values = [Vec<[f32; 2]>; 2];

const FORMAT: &str = "1";
/// No weight is larger, so that no sum of them overflows.
pub(crate) const LARGEST: f32 = 10_000.0;
/// The tables of the file: for both sides, and for each where they differ.
const TABLES: [&str; 3] = ["both", "white", "black"];

/// What `weights/tune.sh` made of the founding games.
static SHIPPED: &[&str] = &[
    include_str!("../../weights/chess.toml"),
    include_str!("../../weights/cylinder.toml"),
    include_str!("../../weights/pandemic-symmetric.toml"),
    include_str!("../../weights/peace-bump.toml"),
    include_str!("../../weights/punch.toml"),
    include_str!("../../weights/racing-kings.toml"),
    include_str!("../../weights/torus-peace-bump.toml"),
    include_str!("../../weights/torus-punch.toml"),
];

/// Weights for one set of rules. Whatever they leave out is derived from the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The [`signature`] of the rules.
    rules: String,
    /// For each of the [`TABLES`], the weights of each term by its name.
    tables: [BTreeMap<String, Vec<[f32; 2]>>; 3],
}

impl Weights {
    /// Reads a weights file. [`Display`](fmt::Display) writes one.
    ///
    /// # Errors
    ///
    /// If the text is no such file, or one in a later format.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let file = DeTable::parse(text).map_err(|error| Fault {
            span: error.span(),
            ..Fault::invalid(format!("this is no weights file: {}", error.message()))
                .help("make one with mab tune")
        })?;
        let file = file.get_ref();
        let lacks = |key| {
            Fault::invalid(format!("this is no weights file: it lacks `{key}`"))
                .help("make one with mab tune")
        };
        let format = file.get("format").ok_or_else(|| lacks("format"))?;
        if format.get_ref().as_integer().is_none_or(|number| number.as_str() != FORMAT) {
            let fault = Fault::unsupported(format!("this Mab reads weights of format {FORMAT} only"));
            return Err(fault.at(format.span()).help("upgrade Mab, or tune again"));
        }
        let rules =
            file.get("rules").and_then(|rules| rules.get_ref().as_str()).ok_or_else(|| lacks("rules"))?;
        let mut weights = Self { rules: rules.into(), tables: Default::default() };
        for (key, value) in
            file.iter().filter(|(key, _)| !["format", "rules"].contains(&key.get_ref().as_ref()))
        {
            let index = TABLES.iter().position(|name| name == key.get_ref());
            let (index, table) = index.zip(value.get_ref().as_table()).ok_or_else(|| {
                Fault::invalid(format!("{key} is no part of a weights file"))
                    .at(key.span())
                    .help("its tables are [both], [white] and [black]")
            })?;
            for (name, row) in table {
                let term = term_named(name.get_ref()).ok_or_else(|| {
                    Fault::invalid(format!("there is no term {name}"))
                        .at(name.span())
                        .help("a file from mab tune has all the names")
                })?;
                weights.tables[index].insert(name.get_ref().to_string(), read_row(row, term)?);
            }
        }
        Ok(weights)
    }

    /// `values`, rounded. A term is left out only if it is zero both there and by the rules.
    pub(crate) fn of(values: &Values, variant: &Variant, chart: &Chart) -> Self {
        let (mut weights, derived) =
            (Self { rules: signature(variant), tables: Default::default() }, prior::derive(variant, chart));
        for (name, term, start) in named_terms(variant) {
            let round = |weight: f32| if term.spread < 2.0 { (weight * 100.0).round() / 100.0 } else { weight.round() } + 0.0;
            let row = |values: &Vec<[f32; 2]>| {
                values[start..][..term.len].iter().map(|pair| pair.map(round)).collect::<Vec<_>>()
            };
            let [white, black] = values.each_ref().map(row);
            if white != black {
                weights.tables[1].insert(name.clone(), white);
                weights.tables[2].insert(name, black);
            } else if white != row(&derived[0]) || white.iter().any(|pair| *pair != [0.0; 2]) {
                weights.tables[0].insert(name, white);
            }
        }
        weights
    }

    /// The `chosen` weights, or else those shipped for these rules, over the derived ones.
    pub(crate) fn resolve(chosen: Option<&Self>, variant: &Variant, chart: &Chart) -> Result<Values, Fault> {
        let (mut values, rules) = (prior::derive(variant, chart), signature(variant));
        let wanted = rules_line(&rules);
        let is_theirs = |line: &str| line == wanted.trim_end();
        let shipped = SHIPPED.iter().find(|text| chosen.is_none() && text.lines().any(is_theirs));
        let shipped = shipped.map(|text| Self::read(text)).transpose()?;
        let Some(weights) = chosen.or(shipped.as_ref()) else { return Ok(values) };
        if weights.rules != rules {
            let fault =
                Fault::invalid(format!("the weights are for {:?}, but the game is {rules:?}", weights.rules));
            return Err(fault.help("make weights for this game with mab tune"));
        }
        let named = named_terms(variant);
        for (table, sides) in weights.tables.iter().zip([0..2, 0..1, 1..2]) {
            for (name, row) in table {
                let &(.., start) = named.iter().find(|term| term.0 == *name).ok_or_else(|| {
                    Fault::invalid(format!("the weights have {name}, but {} has no such piece", variant.name))
                        .help("remove that line")
                })?;
                values[sides.clone()]
                    .iter_mut()
                    .for_each(|values| values[start..][..row.len()].copy_from_slice(row));
            }
        }
        Ok(values)
    }

    /// Weights for `variant` that leave everything to be derived from its rules.
    pub fn derived(variant: &Variant) -> Self {
        Self { rules: signature(variant), tables: Default::default() }
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Weights for Mab's evaluation: centipawns, as [middlegame, endgame].")?;
        write!(f, "format = {FORMAT}\n{}", rules_line(&self.rules))?;
        for (title, table) in TABLES.iter().zip(&self.tables).filter(|(_, table)| !table.is_empty()) {
            writeln!(f, "\n[{title}]")?;
            for (name, row) in table {
                let pairs: Vec<_> = row.iter().map(|[middle, end]| format!("[{middle}, {end}]")).collect();
                writeln!(f, "{name} = [{}]", pairs.join(", "))?;
            }
        }
        Ok(())
    }
}

fn rules_line(rules: &str) -> String {
    format!("rules = {}\n", toml::Value::from(rules))
}

fn read_row(row: &Spanned<DeValue>, term: Term) -> Result<Vec<[f32; 2]>, Fault> {
    let number = |value: &Spanned<DeValue>| {
        let digits = match value.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            value => value.as_float()?.as_str(),
        };
        digits.parse().ok().filter(|weight: &f32| weight.abs() <= LARGEST)
    };
    let pair = |pair: &Spanned<DeValue>| match &pair.get_ref().as_array()?[..] {
        [middle, end] => Some([number(middle)?, number(end)?]),
        _ => None,
    };
    let pairs = row.get_ref().as_array().filter(|pairs| pairs.len() == term.len);
    pairs.and_then(|pairs| pairs.iter().map(pair).collect()).ok_or_else(|| {
        Fault::invalid(format!("{} takes a list of {} [middlegame, endgame]", term.name, term.len))
            .at(row.span())
            .help(format!("give numbers from -{LARGEST} to {LARGEST}"))
    })
}

/// A term of a kind is written after its letter: `N-material`.
fn term_named(name: &str) -> Option<Term> {
    let (list, name) = match name.split_once('-') {
        Some((letter, rest)) if letter.len() == 1 => (terms::PER_KIND, rest),
        _ => (terms::SHARED, name),
    };
    list.iter().copied().find(|term| term.name == name)
}

/// Every term with its name in the file, and the number of its first weight.
pub(crate) fn named_terms(variant: &Variant) -> Vec<(String, Term, usize)> {
    let shared = terms::SHARED.iter().map(|&term| (term.name.into(), term, term.at(0)));
    let of_kind = |kind| {
        terms::PER_KIND.iter().map(move |&term| {
            (format!("{}-{}", variant.piece(kind).letter, term.name), term, term.of(kind, 0))
        })
    };
    shared.chain(variant.kinds().flat_map(of_kind)).collect()
}

/// The board, pieces and conditions in words. A variant's name and array do not matter.
fn signature(variant: &Variant) -> String {
    let board = &variant.geometry;
    let mut text = format!("{}x{}", board.files(), board.ranks());
    if board.levels() > 1 {
        _ = write!(text, "x{}", board.levels());
    }
    let features = [
        (board.wraps(Axis::Files), " wrap-files"),
        (board.wraps(Axis::Ranks), " wrap-ranks"),
        (board.wraps(Axis::Levels), " wrap-levels"),
        (board.peace_bump, " peace-bump"),
    ];
    text.extend(features.iter().filter(|feature| feature.0).map(|feature| feature.1));
    text.extend(board.holes().iter().map(|&hole| format!(" hole-{}", board.name(hole))));
    let mut pieces: Vec<_> =
        variant.pieces.iter().map(|piece| format!("{}={}", piece.letter, piece.betza)).collect();
    let mut conditions: Vec<_> =
        variant.conditions.iter().map(|condition| format!("; {condition}")).collect();
    pieces.sort();
    conditions.sort();
    format!("{text}; {}{}", pieces.join(" "), conditions.concat())
}
