//! The fairy pieces that have a name. Each is a row of `pieces.txt`.

use std::sync::LazyLock;

use mab_board::Walk;
use mab_model::{Language, Piece};

/// A piece of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// In English and lower case.
    pub name: &'static str,
    /// How problems write it, in English, German and French.
    pub symbols: [&'static str; 3],
    /// The letter that it takes in FEN and SAN, where that is free.
    pub letter: char,
    /// Its walk. Empty if it has none of its own.
    pub betza: &'static str,
    /// Whether it double-steps, takes en passant and promotes.
    pub pawn: bool,
    /// In problemists' words.
    pub definition: &'static str,
    /// A short problem that shows it, in English input without `BeginProblem`.
    pub example: &'static str,
}

impl Entry {
    fn parse(row: &'static str) -> Self {
        let mut columns = row.split('|').map(str::trim);
        let [name, symbols, letter, walk, definition, example] =
            [(); 6].map(|()| columns.next().expect("six columns"));
        let mut symbols = symbols.split(' ');
        let (betza, flag) = walk.split_once(' ').unwrap_or((walk, ""));
        Self {
            name,
            symbols: [(); 3].map(|()| symbols.next().expect("three symbols")),
            letter: letter.parse().expect("one letter"),
            betza: betza.trim_start_matches('-'),
            pawn: flag == "pawn",
            definition,
            example,
        }
    }

    /// How problems in `language` write it.
    pub fn symbol(&self, language: Language) -> &'static str {
        self.symbols[language as usize]
    }

    /// The piece, written as `letter`.
    pub fn piece(&self, letter: char) -> Piece {
        let walk = match self.betza {
            "" => Walk::default(),
            betza => crate::betza::parse(betza).expect("the catalogue's moves are tested"),
        };
        Piece {
            letter,
            name: self.name.into(),
            betza: self.betza.into(),
            walk,
            royal: false,
            pawn: self.pawn,
        }
    }
}

/// All of them, in the order in which promotions to them are tried.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        include_str!("pieces.txt").lines().filter(|row| !row.starts_with('#')).map(Entry::parse).collect()
    });
    &ENTRIES
}

/// The piece called `name`. Case, spaces and hyphens do not matter.
pub fn named(name: &str) -> Option<&'static Entry> {
    let bare = |name: &str| name.replace([' ', '-'], "").to_lowercase();
    let name = bare(name);
    entries().iter().find(|entry| bare(entry.name) == name)
}

/// The piece that problems in `language` write as `symbol`, in either case.
pub fn written(symbol: &str, language: Language) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.symbol(language).eq_ignore_ascii_case(symbol))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_a_piece_with_names_of_its_own() {
        for entry in entries() {
            assert_eq!(entry.piece(entry.letter).walk.routes.is_empty(), entry.betza.is_empty());
            assert!(!"PNBRQKS".contains(entry.letter), "{}", entry.name);
            assert_eq!(named(&entry.name.to_uppercase()), Some(entry));
            for language in [Language::English, Language::German, Language::French] {
                assert_eq!(written(entry.symbol(language), language), Some(entry));
            }
        }
    }
}
