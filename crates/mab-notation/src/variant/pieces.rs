//! `[pieces]`

use mab_model::{Fault, Kind, Piece, Variant};

use super::table::{Table, Value};
use crate::spelling::nearest;
use crate::{betza, catalogue};

/// The letters that come first, in the order that the engine runs fastest.
const ORTHODOX: &str = "PNBRQK";

// One piece to a letter keeps every army within the limit.
const _: () = assert!((b'Z' - b'A' + 1) as usize <= Kind::LIMIT);

pub(super) fn read(file: &Table, base: &Variant) -> Result<Vec<Piece>, Fault> {
    let table = file.read("pieces", Value::table)?.unwrap_or_else(|| file.empty());
    let mut pieces = base.pieces.clone();
    for value in table.values() {
        let letter = capital(value.key()).ok_or_else(|| {
            Fault::invalid(format!("{:?} is no piece letter", value.key()))
                .at(value.key_span())
                .help("use one capital from A to Z; keys such as array go above the first [table]")
        })?;
        let inherited = base.kind_of(letter).map(|kind| base.piece(kind));
        let piece = value.unless_false(|value| read_piece(letter, value, inherited))?;
        if piece.is_none() && inherited.is_none() {
            return Err(value.fault(format!("no piece {letter} is inherited")).help("remove this line"));
        }
        pieces.retain(|piece| piece.letter != letter);
        pieces.extend(piece);
    }
    if pieces.is_empty() {
        return Err(file
            .fault("pieces", "the variant has no pieces")
            .help("add [pieces], or inherits = \"chess\""));
    }
    pieces.sort_by_key(|piece| (ORTHODOX.find(piece.letter).unwrap_or(ORTHODOX.len()), piece.letter));
    Ok(pieces)
}

/// The kind whose letter is `value`.
pub(super) fn kind(value: Value, variant: &Variant) -> Result<Kind, Fault> {
    capital(value.text()?).and_then(|letter| variant.kind_of(letter)).ok_or_else(|| {
        let letters: Vec<_> = variant.pieces.iter().map(|piece| piece.letter.to_string()).collect();
        value.expected(format!("the letter of a piece: one of {}", letters.join(" ")))
    })
}

/// What a kind of `base` has become in `variant`, unless it was dropped.
pub(super) fn heir(kind: Kind, base: &Variant, variant: &Variant) -> Option<Kind> {
    variant.kind_of(base.piece(kind).letter)
}

fn capital(text: &str) -> Option<char> {
    text.parse().ok().filter(char::is_ascii_uppercase)
}

fn read_piece(letter: char, value: Value, inherited: Option<&Piece>) -> Result<Piece, Fault> {
    const EXAMPLE: &str = "{ name = \"camel\", betza = \"C\" }";
    if value.text().is_ok() {
        return Ok(look_up(value)?.piece(letter));
    }
    let table = value.table().map_err(|_| {
        value.expected(format!("a name such as \"camel\", {EXAMPLE}, or false to drop the piece"))
    })?;
    table.allow(&["name", "betza", "royal", "pawn"])?;
    let named = table.get("name").filter(|_| inherited.is_none() && table.get("betza").is_none());
    let named = named.map(look_up).transpose()?.map(|entry| entry.piece(letter));
    let inherited = inherited.or(named.as_ref());
    let missing =
        |key| table.fault(key, format!("the piece {letter} has no {key}")).help(format!("write {EXAMPLE}"));
    let name =
        table.read("name", read_name)?.filter(|_| named.is_none()).or_else(|| Some(inherited?.name.clone()));
    let movement = table.read("betza", |value| {
        let text = value.text()?;
        Ok((text.to_owned(), betza::parse(text).map_err(|fault| value.locate(fault))?))
    })?;
    let movement = movement.or_else(|| inherited.map(|piece| (piece.betza.clone(), piece.walk.clone())));
    let (betza, walk) = movement.ok_or_else(|| missing("betza"))?;
    Ok(Piece {
        letter,
        name: name.ok_or_else(|| missing("name"))?,
        betza,
        walk,
        royal: table.flag("royal", inherited.is_some_and(|piece| piece.royal))?,
        pawn: table.flag("pawn", inherited.is_some_and(|piece| piece.pawn))?,
    })
}

fn look_up(value: Value) -> Result<&'static catalogue::Entry, Fault> {
    let name = value.text()?;
    catalogue::named(name).ok_or_else(|| {
        let help = match nearest(name, catalogue::entries().iter().map(|entry| entry.name)) {
            _ if betza::parse(name).is_ok() => format!("write {{ name = \"...\", betza = {name:?} }}"),
            Some(guess) => format!("did you mean {guess:?}?"),
            None => "give its name and betza, or choose one from \"mab list pieces\"".into(),
        };
        value.fault(format!("Mab knows no fairy piece called {name:?}")).help(help)
    })
}

fn read_name(value: Value) -> Result<String, Fault> {
    match value.line()?.trim() {
        "" => Err(value.expected("a word or two")),
        name => Ok(name.to_lowercase()),
    }
}
