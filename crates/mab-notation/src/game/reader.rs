//! Reading a file of games: finding the rules for each.

use std::collections::HashMap;
use std::ops::Deref;

use mab_model::{ConditionEntry, Fault, Referee, Setup, Variant};

use super::record::Game;
use super::replay::replay;
use super::split::Games;
use super::tags::{Header, normal_name, squeeze};
use super::tokens::{Tag, Token};
use super::typed::quote;
use crate::fen;
use crate::popeye::add_conditions;

/// How many referees are kept for later games. The tables of a large board take megabytes.
const KEPT: usize = 8;

/// Reads and checks each game of a PGN text. A bad game is a fault, and the next is read as usual.
/// Only one that is too long ends the reading.
///
/// - `chosen` is the variant that the user asked for, if any. A `Variant` tag may not name another.
/// - `conditions` are those that a `Condition` tag may add to the variant.
/// - `variant_named` gives the default variant for `None`, and otherwise looks a tag up among the
///   built-in variants. It gets small ASCII letters, digits and hyphens, and must open no file.
/// - `referee_for` compiles the rules, to a `Box<dyn Referee>` or anything else that derefs to one.
///   Games with the same variant and start share them.
pub fn read<'a, R: Deref<Target = dyn Referee>>(
    text: &'a str,
    chosen: Option<&'a Variant>,
    conditions: &'a [ConditionEntry],
    variant_named: impl FnMut(Option<&str>) -> Result<Variant, Fault>,
    referee_for: impl FnMut(&Variant, &Setup) -> Result<R, Fault>,
) -> impl Iterator<Item = Result<Game, Fault>> {
    let mut reader = Reader {
        chosen,
        conditions,
        variant_named,
        referee_for,
        variants: HashMap::new(),
        tables: Vec::new(),
    };
    Games::new(text).map(move |tokens| reader.game(&tokens?))
}

struct Reader<'a, V, C, R> {
    chosen: Option<&'a Variant>,
    conditions: &'a [ConditionEntry],
    variant_named: V,
    referee_for: C,
    variants: HashMap<Option<String>, Variant>,
    /// The latest used comes last.
    tables: Vec<Table<R>>,
}

/// A board set up for games with these `Variant`, `Condition` and `FEN` tags.
struct Table<R> {
    variant: String,
    conditions: Vec<String>,
    fen: Option<String>,
    start: Setup,
    referee: R,
}

impl<V, C, R> Reader<'_, V, C, R>
where
    V: FnMut(Option<&str>) -> Result<Variant, Fault>,
    C: FnMut(&Variant, &Setup) -> Result<R, Fault>,
    R: Deref<Target = dyn Referee>,
{
    fn game(&mut self, tokens: &[Token]) -> Result<Game, Fault> {
        let header = Header::read(tokens)?;
        let place = header.variant.map_or(&tokens[0].span, |tag| &tag.value_span).clone();
        let mut warnings = Vec::new();
        let variant = self.variant(header.variant, &mut warnings).map_err(|fault| fault.at(place.clone()))?;
        let fen = header.fen.map(|tag| &tag.value);
        let kept = self.tables.iter().position(|it| {
            it.variant == variant.name
                && it.fen.as_ref() == fen
                && it.conditions.iter().eq(header.conditions.iter().map(|tag| &tag.value))
        });
        let table = match kept {
            Some(index) => self.tables.remove(index),
            None => self.table(variant, &header).map_err(|fault| match fault.span {
                Some(_) => fault,
                None => fault.at(place),
            })?,
        };
        let game = replay(tokens, header, &*table.referee, table.start.clone(), warnings);
        if self.tables.len() == KEPT {
            self.tables.remove(0);
        }
        // A caveat belongs to this game alone.
        if table.referee.caveat().is_ok_and(|caveat| caveat.is_none()) {
            self.tables.push(table);
        }
        game
    }

    fn variant(&mut self, tag: Option<&Tag>, warnings: &mut Vec<Fault>) -> Result<Variant, Fault> {
        let Some(tag) = tag else {
            return self.chosen.map_or_else(|| self.look_up(None), |chosen| Ok(chosen.clone()));
        };
        if let Some(chosen) = self.chosen.filter(|chosen| squeeze(&chosen.name) == squeeze(&tag.value)) {
            return Ok(chosen.clone());
        }
        let value = quote(&tag.value);
        let named = match normal_name(&tag.value) {
            Some(name) => self.look_up(Some(name)),
            None => Err(Fault::invalid(format!("the Variant tag {value} names no built-in variant"))
                .help("a tag never opens a file: give the variant's file with --variant")),
        };
        let Some(chosen) = self.chosen else { return named };
        match named {
            Ok(named) if named.name == chosen.name => {}
            Ok(_) => {
                let message = format!("the Variant tag says {value}, but {} was asked for", chosen.name);
                return Err(Fault::invalid(message).help("leave out --variant, or change the tag"));
            }
            Err(_) => {
                let message =
                    format!("the Variant tag {value} is unknown, so the game is read as {}", chosen.name);
                warnings.push(Fault::invalid(message).at(tag.value_span.clone()));
            }
        }
        Ok(chosen.clone())
    }

    fn look_up(&mut self, name: Option<String>) -> Result<Variant, Fault> {
        if let Some(variant) = self.variants.get(&name) {
            return Ok(variant.clone());
        }
        let variant = (self.variant_named)(name.as_deref())?;
        self.variants.insert(name, variant.clone());
        Ok(variant)
    }

    fn table(&mut self, mut variant: Variant, header: &Header) -> Result<Table<R>, Fault> {
        let start = match header.fen {
            Some(tag) => fen::read(&tag.value, &mut variant).map_err(|fault| locate(fault, tag))?,
            None => variant.start.clone(),
        };
        for tag in &header.conditions {
            add_conditions(&tag.value, self.conditions, &mut variant).map_err(|fault| locate(fault, tag))?;
        }
        let culprit = header.conditions.last().copied().or(header.fen).map(|tag| tag.value_span.clone());
        let referee =
            (self.referee_for)(&variant, &start).map_err(|fault| Fault { span: culprit, ..fault })?;
        Ok(Table {
            variant: variant.name,
            conditions: header.conditions.iter().map(|tag| tag.value.clone()).collect(),
            fen: header.fen.map(|tag| tag.value.clone()),
            start,
            referee,
        })
    }
}

/// Places a fault that was found in the value of `tag`. Escapes shift the places within it.
fn locate(fault: Fault, tag: &Tag) -> Fault {
    let span = tag.value_span.clone();
    if tag.value.len() == span.len() { fault.within(span) } else { fault.at(span) }
}
