//! Betza's notation for the move of a piece.

mod atom;
mod bent;
mod curved;
mod direction;
mod modifiers;
mod tidy;

use std::ops::Range;

use mab_board::{Route, Walk};
use mab_model::Fault;

use atom::Atom;
use modifiers::Modifiers;

/// In bytes.
const LONGEST_TEXT: usize = 200;
const MOST_ROUTES: usize = 128;

/// The walk that `text` describes, for White on a flat board.
///
/// # Errors
///
/// If Mab does not understand some part of the text, or programs disagree on what it means.
pub fn parse(text: &str) -> Result<Walk, Fault> {
    let refuse = |why: String, help: &str| Err(Fault::invalid(why).at(0..text.len()).help(help));
    if text.is_empty() {
        return refuse("the move is empty".into(), "write it in Betza's notation, such as WF for a king");
    }
    if text.len() > LONGEST_TEXT {
        return refuse(format!("the move is longer than {LONGEST_TEXT} bytes"), "simplify the piece");
    }
    let mut reader = Reader { text, at: 0 };
    let mut routes = Vec::new();
    while !reader.rest().is_empty() {
        routes.extend(read_term(&mut reader)?);
    }
    let routes = tidy::tidy(&routes);
    if routes.len() > MOST_ROUTES {
        let why = format!("the move has {} directions, and the limit is {MOST_ROUTES}", routes.len());
        return refuse(why, "simplify the piece");
    }
    Ok(Walk { routes })
}

fn read_term(reader: &mut Reader) -> Result<Vec<Route>, Fault> {
    if let Some(routes) = bent::read(reader)? {
        return Ok(routes);
    }
    let start = reader.at;
    let modifiers = Modifiers::read(reader)?;
    let atom = Atom::read(reader)?;
    modifiers.apply(&atom).map_err(|fault| fault.at(start..reader.at))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The bytes of the next character.
    fn here(&self) -> Range<usize> {
        self.at..self.at + self.peek().map_or(0, char::len_utf8)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }
}
