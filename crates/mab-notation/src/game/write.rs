//! Writing a game as PGN.

use std::fmt::Write;

use mab_model::Side;

use super::record::{Game, Line, move_number, words};
use super::tags::{is_derived, variant_tag};
use super::tokens::is_tag_letter;
use crate::fen;

const WIDTH: usize = 80;

/// The seven-tag roster up to `Result`, with the values that mean unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// How the moves of a game are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `Nf3`
    San,
    /// `Ng1-f3`
    Long,
}

/// The game in PGN. It ends with a blank line, so that games can be joined.
pub fn write(game: &Game, style: Style) -> String {
    let mut page = Page { text: header(game), column: 0, opening: 0, style };
    page.line(&game.line, game.start.move_number);
    page.put(&game.result.to_string());
    page.text + "\n\n"
}

fn header(game: &Game) -> String {
    let mut text = String::new();
    let mut others: Vec<_> = game.tags.iter().filter(|(name, _)| !is_derived(name)).collect();
    for (name, unknown) in ROSTER {
        let given = others.iter().position(|(other, _)| other == name).map(|index| others.remove(index));
        tag(&mut text, name, given.map_or(unknown, |(_, value)| value));
    }
    tag(&mut text, "Result", &game.result.to_string());
    if let Some(name) = variant_tag(&game.variant.name) {
        tag(&mut text, "Variant", name);
    }
    if needs_fen(game) {
        tag(&mut text, "SetUp", "1");
        tag(&mut text, "FEN", &fen::write(&game.start, &game.variant));
    }
    for (name, value) in others {
        tag(&mut text, name, value);
    }
    text + "\n"
}

fn needs_fen(Game { start, variant, .. }: &Game) -> bool {
    // A FEN that reshapes the board becomes the variant's start. It leaves holes, or no castling.
    let may_be_reshaped =
        variant.resizable && (variant.castling.is_none() || !variant.geometry.holes().is_empty());
    *start != variant.start || may_be_reshaped || variant.castling.as_ref().is_some_and(|rule| rule.shuffled)
}

fn tag(text: &mut String, name: &str, value: &str) {
    let name = if name.is_empty() { "_".into() } else { name.replace(|sign| !is_tag_letter(sign), "_") };
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    _ = writeln!(text, "[{name} \"{value}\"]");
}

struct Page {
    text: String,
    column: usize,
    /// The variations that the next word opens.
    opening: usize,
    style: Style,
}

impl Page {
    fn line(&mut self, line: &Line, mut number: u32) {
        self.comment(&line.comment);
        let mut interrupted = true;
        for ply in &line.plies {
            let side = ply.played.unit.side;
            let spelt = if self.style == Style::San { &ply.san } else { &ply.long };
            if interrupted || side == Side::White {
                self.put(&format!("{} {spelt}", move_number(number, side)));
            } else {
                self.put(spelt);
            }
            ply.nags.iter().for_each(|nag| self.put(&format!("${nag}")));
            self.comment(&ply.comment);
            for variation in &ply.variations {
                self.opening += 1;
                self.line(variation, number);
                self.close();
            }
            interrupted = !(ply.comment.is_empty() && ply.variations.is_empty());
            number = number.saturating_add(u32::from(side == Side::Black));
        }
    }

    fn comment(&mut self, comment: &str) {
        if comment.contains(['{', '}']) {
            return self.comment_lines(comment);
        }
        let mut words = words(comment).peekable();
        let mut open = "{";
        while let Some(word) = words.next() {
            let close = if words.peek().is_none() { "}" } else { "" };
            self.put(&format!("{}{word}{close}", std::mem::take(&mut open)));
        }
    }

    /// PGN has no escape for a brace, but a comment after `;` may hold one.
    fn comment_lines(&mut self, comment: &str) {
        for (index, word) in words(comment).enumerate() {
            if index > 0 && self.fits(word) {
                self.put(word);
            } else {
                if index > 0 {
                    self.end_row();
                }
                self.put(&format!("; {word}"));
            }
        }
        self.end_row();
    }

    fn close(&mut self) {
        if self.opening == 0 && (1..WIDTH).contains(&self.column) {
            self.push(")");
        } else {
            self.put(")");
        }
    }

    /// Adds a word, on a new row if need be.
    fn put(&mut self, word: &str) {
        let word = "(".repeat(std::mem::take(&mut self.opening)) + word;
        if self.column > 0 && !self.fits(&word) {
            self.end_row();
        }
        // In the first column, these would make an escape line or a tag of a comment's words.
        if self.column > 0 || word.starts_with(['%', '[']) {
            self.push(" ");
        }
        self.push(&word);
    }

    fn fits(&self, word: &str) -> bool {
        self.column + 1 + word.chars().count() <= WIDTH
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        self.column += text.chars().count();
    }

    fn end_row(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
