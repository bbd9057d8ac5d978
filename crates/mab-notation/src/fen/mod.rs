//! Forsyth-Edwards notation, for any board.

mod castling;
mod en_passant;
mod placement;

use std::ops::Range;

use mab_model::{Fault, Geometry, Setup, Side, Variant};

use crate::print::{is_space, plain};
use placement::Placement;

/// The largest counter, which leaves a game room to go on counting.
const MAX_COUNT: u32 = 999_999;
/// In bytes. The largest board takes a few thousand, with a unit and its attributes on every cell.
const LONGEST: usize = 64 << 10;

/// Reads a position. Trailing fields may be left out: White is then to move, with no rights.
///
/// If the variant is [resizable](Variant::resizable), a FEN of another shape gives it that board
/// and becomes its start position. A board of another size has no castling.
///
/// # Errors
///
/// If the text is no FEN of this variant, or its castling or en passant field contradicts the
/// board. The variant is then unchanged.
pub fn read(text: &str, variant: &mut Variant) -> Result<Setup, Fault> {
    if text.len() > LONGEST {
        return Err(Fault::invalid("the FEN is longer than 64 KiB")
            .at(0..text.len())
            .help("give one position"));
    }
    let mut fields = Part { text, start: 0 }.split(is_space).filter(|part| !part.text.is_empty());
    let first = fields.next().ok_or_else(|| {
        Fault::invalid("the FEN is empty")
            .at(0..text.len())
            .help("list the ranks from the top, with / between")
    })?;
    let Placement { board, units } = placement::read(first, variant)?;
    let setup = Setup { units, ..Setup::default() };
    if board == variant.geometry {
        return read_state(fields, setup, variant);
    }
    let mut reshaped = reshape(variant, board).map_err(|fault| fault.at(first.span()))?;
    let setup = read_state(fields, setup, &reshaped)?;
    reshaped.start = setup.clone();
    *variant = reshaped;
    Ok(setup)
}

/// Writes all six fields of a position that fits the variant.
pub fn write(setup: &Setup, variant: &Variant) -> String {
    format!(
        "{} {} {} {} {} {}",
        placement::write(setup, variant),
        if setup.turn == Side::White { 'w' } else { 'b' },
        castling::write(setup, variant),
        en_passant::write(setup, variant),
        setup.quiet_plies,
        setup.move_number,
    )
}

/// A piece of the FEN that knows its place.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Part<'a> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn is_dash(self) -> bool {
        self.text.chars().map(plain).eq(['-'])
    }

    fn split(self, is_separator: fn(char) -> bool) -> impl Iterator<Item = Part<'a>> {
        let ends = self.text.match_indices(is_separator).chain([(self.text.len(), "")]);
        ends.scan(0, move |next, (end, separator)| {
            let start = std::mem::replace(next, end + separator.len());
            Some(Part { text: &self.text[start..end], start: self.start + start })
        })
    }
}

/// The variant on another board, if it allows that.
fn reshape(variant: &Variant, board: Geometry) -> Result<Variant, Fault> {
    let (old, new) = (size(&variant.geometry), size(&board));
    if !variant.resizable {
        return Err(if old == new {
            other_holes(&variant.geometry, &board)
        } else {
            Fault::invalid(format!("the FEN's board is {new}, but the variant's is {old}"))
                .help("count the ranks, and the squares in each")
        });
    }
    if variant.pawns.promotion_ranks >= board.ranks() {
        return Err(Fault::invalid(format!("on a board of {new} every rank would be a promotion rank"))
            .help("use more ranks"));
    }
    let castling = variant.castling.clone().filter(|_| old == new);
    Ok(Variant { geometry: board, castling, has_game_array: false, ..variant.clone() })
}

fn other_holes(expected: &Geometry, found: &Geometry) -> Fault {
    match expected.holes().iter().find(|&&hole| !found.is_hole(hole)) {
        Some(&hole) => Fault::invalid(format!("the FEN lacks the variant's hole on {}", expected.name(hole)))
            .help("write each hole as *"),
        None => Fault::invalid("the FEN has a hole that the variant's board lacks")
            .help("count it as an empty square, or use a variant file with that hole"),
    }
}

fn size(board: &Geometry) -> String {
    let flat = format!("{}x{}", board.files(), board.ranks());
    if board.levels() == 1 { flat } else { format!("{flat}x{}", board.levels()) }
}

/// Adds the fields after the placement.
fn read_state<'a>(
    mut fields: impl Iterator<Item = Part<'a>>,
    mut setup: Setup,
    variant: &Variant,
) -> Result<Setup, Fault> {
    if let Some(field) = fields.next() {
        setup.turn = read_turn(field)?;
    }
    if let Some(field) = fields.next().filter(|field| !field.is_dash()) {
        setup.unmoved = castling::read(field, &setup, variant)?;
    }
    if let Some(field) = fields.next().filter(|field| !field.is_dash()) {
        setup.en_passant = Some(en_passant::read(field, &setup, variant)?);
    }
    if let Some(field) = fields.next() {
        setup.quiet_plies = read_count(field, "half-move clock")?;
    }
    if let Some(field) = fields.next() {
        // Many programs write 0 for a position that has no game.
        setup.move_number = read_count(field, "move number")?.max(1);
    }
    match fields.next() {
        Some(field) => Err(Fault::invalid(format!("{:?} follows the last field of the FEN", field.text))
            .at(field.span())
            .help("a FEN ends with the move number")),
        None => Ok(setup),
    }
}

fn read_turn(field: Part) -> Result<Side, Fault> {
    match field.text {
        "w" | "W" => Ok(Side::White),
        "b" | "B" => Ok(Side::Black),
        text => Err(Fault::invalid(format!("the FEN's side to move is {text:?}"))
            .at(field.span())
            .help("write w or b, and no spaces between the ranks")),
    }
}

fn read_count(field: Part, name: &str) -> Result<u32, Fault> {
    let count = field.text.parse().ok().filter(|&count| count <= MAX_COUNT && !field.text.starts_with('+'));
    count.ok_or_else(|| {
        Fault::invalid(format!("the FEN's {name} is {:?}", field.text))
            .at(field.span())
            .help(format!("write a number up to {MAX_COUNT}"))
    })
}

/// A capital for White, a small letter for Black.
fn letter_for(side: Side, capital: char) -> char {
    if side == Side::White { capital } else { capital.to_ascii_lowercase() }
}

fn side_of(letter: char) -> Side {
    if letter.is_ascii_uppercase() { Side::White } else { Side::Black }
}

fn colour(side: Side) -> &'static str {
    if side == Side::White { "white" } else { "black" }
}
