//! Positions in Forsyth notation, with the letters of the problem's language.

use mab_model::{Attributes, Coordinates, Fault, Geometry, Side, Square, Unit};

use super::pieces::Placed;
use super::symbols::Symbols;
use super::words::Word;

/// The units that `word` shows. Slashes are optional, but one in the middle of a rank is a
/// fault: it means a miscount that would displace everything after it.
pub fn read<'a>(
    word: Word<'a>,
    board: &Geometry,
    symbols: &Symbols,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Placed<'a>>, Fault> {
    if !word.text.is_ascii() {
        return Err(word.invalid("a Forsyth position is written in ASCII letters and digits"));
    }
    let files = usize::from(board.files());
    let mut units = Vec::new();
    let mut cells = 0;
    let mut rank_start = 0;
    for item in items(word) {
        if item.is("/") || item.is("|") {
            if cells % files != 0 {
                let rank = word.part(rank_start..item.start - word.start);
                return Err(rank.invalid(format!("the rank {} does not have {files} squares", rank.quoted())));
            }
            rank_start = item.span().end - word.start;
        } else if item.is_number() {
            cells += item.text.parse().unwrap_or(0);
        } else {
            let unit = unit(item, symbols)?;
            units.extend(nth_cell(cells, board).map(|square| (square, unit, item)));
            cells += 1;
        }
        if cells > board.cells() {
            let excess =
                item.invalid(format!("the position has more than the board's {} squares", board.cells()));
            // Whole empty ranks at the very end displace nothing.
            if !item.is_number() || cells % files != 0 || item.span().end != word.span().end {
                return Err(excess);
            }
            warnings.push(excess);
        }
    }
    if cells < board.cells() {
        let message =
            format!("the position has only {cells} of {} squares: the rest are empty", board.cells());
        warnings.push(word.invalid(message));
    }
    Ok(units)
}

/// The symbols of the pieces that `word` shows.
pub fn symbols(word: Word) -> impl Iterator<Item = Word> {
    items(word).filter(|item| !item.is_number()).map(symbol)
}

fn items(mut rest: Word) -> impl Iterator<Item = Word> {
    let readable = rest.text.is_ascii();
    std::iter::from_fn(move || {
        (readable && !rest.text.is_empty()).then(|| {
            let item = rest.part(0..item_length(rest.text));
            rest = rest.part(item.text.len()..rest.text.len());
            item
        })
    })
}

fn symbol(item: Word) -> Word {
    let marks = item.text.len() - item.text.trim_start_matches(['+', '-', '=', '.']).len();
    item.part(marks..item.text.len())
}

/// An item is a count of up to two digits, a separator, or a piece with its marks.
fn item_length(text: &str) -> usize {
    let digits = text.bytes().take(2).take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with(['+', '-', '=']));
    let piece = if text[sign..].starts_with('.') { 3 } else { 1 };
    if digits > 0 { digits } else { text.len().min(sign + piece) }
}

/// A sign overrides the colour of the letter's case. A dot announces two letters.
fn unit(item: Word, symbols: &Symbols) -> Result<Unit, Fault> {
    let symbol = symbol(item);
    let side = match item.text.chars().next() {
        _ if symbol.text.is_empty() => {
            return Err(item.invalid(format!("no piece follows {}", item.quoted())));
        }
        Some('+' | '=') => Side::White,
        Some('-') => Side::Black,
        _ if symbol.text.starts_with(|c: char| c.is_ascii_lowercase()) => Side::Black,
        _ => Side::White,
    };
    let mut unit = Unit::new(side, symbols.kind(symbol)?);
    unit.attributes.set(Attributes::NEUTRAL, item.text.starts_with('='));
    Ok(unit)
}

/// Cells are listed level by level from the first, each from its top rank down.
fn nth_cell(index: usize, board: &Geometry) -> Option<Square> {
    let at = (index < board.cells()).then(|| board.coordinates(Square::new(index)))?;
    board.square(Coordinates { rank: board.ranks() - 1 - at.rank, ..at })
}
