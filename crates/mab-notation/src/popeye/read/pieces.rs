//! Lists of units: `white Ke1 Ra1h1 black K e8`.

use mab_model::{Attribute, Attributes, Fault, Geometry, Side, Square, Unit};

use super::commands::Scanner;
use super::draft::Placement;
use super::keywords::{ATTRIBUTES, COLOURS, COMMANDS};
use super::symbols::Symbols;
use super::words::Word;
use super::{printed, squares};
use crate::catalogue;

/// A unit on its square, and the word that put it there.
pub type Placed<'a> = (Square, Unit, Word<'a>);

impl<'a> Scanner<'a> {
    pub fn placements(&mut self, command: Word) -> Result<Vec<Placement<'a>>, Fault> {
        self.open_list = Some(&COLOURS);
        let mut placements = Vec::new();
        while let Some(word) = self.words.peek()
            && let Some(colour) = COLOURS.find(word, self.language)?
        {
            self.words.next();
            let (side, mut attributes) = match colour.name() {
                "White" => (Side::White, Attributes::empty()),
                "Black" => (Side::Black, Attributes::empty()),
                "Neutral" => (Side::White, Attributes::NEUTRAL),
                other => return Err(word.unsupported(format!("the colour {other}"))),
            };
            let before = placements.len();
            loop {
                if let Some(placement) = self.placement(side, attributes) {
                    placements.push(placement);
                    // As in Popeye, it holds for one piece only.
                    attributes.remove(Attributes::ROYAL);
                } else if placements.len() == before
                    && let Some(attribute) = self.attribute()
                {
                    attributes |= attribute;
                } else {
                    break;
                }
            }
            if placements.len() == before {
                return Err(self.no_units(word));
            }
        }
        if placements.is_empty() {
            let fault = self.empty_list(command, "a colour");
            let help =
                fault.help.clone().unwrap_or_else(|| "start with a colour, as in: white Ke1 Ra1h1".into());
            return Err(fault.help(help));
        }
        match self.words.peek().filter(|&word| self.is_stranded_piece(word)) {
            Some(word) => Err(word.invalid(format!("the piece {} has no squares", word.quoted()))),
            None => Ok(placements),
        }
    }

    /// Reads an attribute, if one comes next.
    fn attribute(&mut self) -> Option<Attributes> {
        let entry = ATTRIBUTES.find(self.words.peek()?, self.language).ok()??;
        self.words.next();
        Attribute::called(entry.name()).map(|it| it.flag)
    }

    /// Whether `word` is a piece that would pass for a command: `R` must not start a remark.
    fn is_stranded_piece(&self, word: Word) -> bool {
        COMMANDS.matches(word, self.language)
            && (word.text.len() == 1 || catalogue::written(word.text, self.language).is_some())
    }

    /// Goes by shape alone, as the board and the pieces are not yet known: no keyword that may
    /// follow has a digit.
    fn placement(&mut self, side: Side, attributes: Attributes) -> Option<Placement<'a>> {
        let mut ahead = self.words;
        let piece = ahead.next().filter(|&word| !printed::ends_units(word))?;
        let is_short = |symbol: &str| symbol.chars().count() <= 2;
        let squares = if piece.text.split('/').all(is_short) {
            Some(ahead.next().filter(|&next| squares::is_list(next))?)
        } else if piece.text.contains(|c: char| c.is_ascii_digit()) {
            None
        } else {
            return None;
        };
        self.words = ahead;
        Some(Placement { side, attributes, piece, squares })
    }

    fn no_units(&self, colour: Word) -> Fault {
        let Some(word) = self.words.peek() else { return colour.invalid("no unit follows this colour") };
        match ATTRIBUTES.find(word, self.language) {
            Ok(Some(attribute)) => word.invalid(format!("{} must follow a colour", attribute.name())),
            Ok(None) => {
                let guess = crate::spelling::nearest(word.text, ATTRIBUTES.spellings(self.language));
                let help = guess.map_or("write a piece and its squares, as in Ra1h1".into(), |guess| {
                    format!("did you mean \"{guess}\"?")
                });
                word.invalid(format!("expected a unit, not {}", word.quoted())).help(help)
            }
            Err(ambiguous) => ambiguous,
        }
    }
}

/// The units of `placements`, in order.
pub fn resolve<'a>(
    placements: &[Placement<'a>],
    board: &Geometry,
    symbols: &Symbols,
) -> Result<Vec<Placed<'a>>, Fault> {
    let mut units = Vec::new();
    for placement in placements {
        let (symbol, list) = placement.parts(board);
        let Placement { side, attributes, .. } = *placement;
        let unit = symbols.tidy(Unit { side, kind: symbols.kind(symbol)?, attributes });
        units.extend(squares::list(list, board)?.into_iter().map(|(square, name)| (square, unit, name)));
    }
    Ok(units)
}

impl<'a> Placement<'a> {
    /// The symbol, and the list of squares.
    pub fn parts(&self, board: &Geometry) -> (Word<'a>, Word<'a>) {
        self.squares.map_or_else(|| split(self.piece, board), |list| (self.piece, list))
    }
}

/// Parts a symbol from its squares. Popeye's fairy pieces have two characters, or a slash.
fn split<'a>(word: Word<'a>, board: &Geometry) -> (Word<'a>, Word<'a>) {
    let last = word.text.find('/').map_or(0, |slash| slash + 1);
    let at = |length: usize| {
        let end = word.text[last..].char_indices().nth(length).map_or(word.text.len(), |(at, _)| last + at);
        (word.part(0..end), word.part(end..word.text.len()))
    };
    let starts_list = |list: Word| match list.text.as_bytes() {
        [first, ..] if board.levels() > 1 => first.is_ascii_digit(),
        [file, rank, ..] => file.is_ascii_alphabetic() && rank.is_ascii_digit(),
        _ => false,
    };
    if !starts_list(at(1).1) && starts_list(at(2).1) { at(2) } else { at(1) }
}
