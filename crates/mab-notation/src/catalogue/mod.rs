//! The fairy pieces that have a name. Each is a row of `pieces.txt`.

mod terms;

use std::cmp::Ordering;
use std::sync::LazyLock;

use mab_board::{Hop, Pawnlike, Route, Walk};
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
    /// Its walk. Empty if it has none of its own, or Betza's notation cannot give it.
    pub betza: &'static str,
    /// The terms of its walk, and its flags.
    terms: &'static str,
    /// Whether it double-steps, takes en passant and promotes.
    pub pawn: bool,
    /// In problemists' words.
    pub definition: &'static str,
    /// A short problem that shows it, in English input without `BeginProblem`.
    pub example: &'static str,
}

/// `-` stands for no walk, and `+` begins the symbol of a pawn's own officer.
fn is_flag(word: &str) -> bool {
    matches!(word, "-" | "pawn" | "royal" | "unpromoted") || word.starts_with('+')
}

impl Entry {
    fn parse(row: &'static str) -> Self {
        let mut columns = row.split('|').map(str::trim);
        let [name, symbols, letter, walk, definition, example] =
            [(); 6].map(|()| columns.next().expect("six columns"));
        let mut symbols = symbols.split(' ');
        let mut terms = walk.split(' ').filter(|word| !is_flag(word));
        let betza = terms.next().filter(|term| !term.contains([':', '=']) && terms.next().is_none());
        Self {
            name,
            symbols: [(); 3].map(|()| symbols.next().expect("three symbols")),
            letter: letter.parse().expect("one letter"),
            betza: betza.unwrap_or_default(),
            terms: walk,
            pawn: walk.split(' ').any(|word| word == "pawn"),
            definition,
            example,
        }
    }

    /// How problems in `language` write it.
    pub fn symbol(&self, language: Language) -> &'static str {
        self.symbols[language as usize]
    }

    fn has(&self, flag: &str) -> bool {
        self.terms.split(' ').any(|word| word == flag)
    }

    /// Whether pawns may become such a piece, in a problem that shows one.
    pub fn is_promotion(&self) -> bool {
        !self.has("unpromoted")
    }

    /// The pieces that such a pawn becomes in place of the orthodox officers, if any.
    pub fn officers(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.terms.split(' ').filter_map(|word| written(word.strip_prefix('+')?, Language::English))
    }

    /// The piece, written as `letter`.
    pub fn piece(&self, letter: char) -> Piece {
        let terms = self.terms.split(' ').filter(|word| !is_flag(word));
        let routes = terms.flat_map(|term| terms::routes(term).expect("the catalogue's moves are tested"));
        Piece {
            letter,
            name: self.name.into(),
            betza: self.betza.into(),
            walk: Walk { routes: routes.collect() },
            royal: self.has("royal"),
            pawn: self.pawn,
        }
    }
}

/// The hunter that goes forwards as `away` does, and backwards as `home` does. There is none if
/// either borrows its walk, or can change direction without end.
pub fn hunter(letter: char, away: &Piece, home: &Piece) -> Option<Piece> {
    let mut routes = Vec::new();
    for (part, heading) in [(away, Ordering::Greater), (home, Ordering::Less)] {
        let is_inert = named(&part.name).is_some_and(|entry| !entry.is_promotion());
        if (part.walk.routes.is_empty() && !is_inert) || part.walk.has(Hop::Relay) {
            return None;
        }
        routes.extend(part.walk.routes.iter().map(|route| {
            let own = part.pawnlike(route);
            // It may be back on its first rank, and does not lose its captures there.
            let keeps_ranks = own.keeps_ranks && route.moves;
            let pawnlike = Pawnlike { is_passed: own.is_passed && heading.is_gt(), keeps_ranks, ..own };
            Route {
                heading: Some(heading),
                pawnlike: (own != Pawnlike::NONE).then_some(pawnlike),
                ..route.clone()
            }
        }));
    }
    let name = format!("{}/{} hunter", away.name, home.name);
    Some(Piece { letter, name, betza: String::new(), walk: Walk { routes }, royal: false, pawn: false })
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
            assert_eq!(entry.piece(entry.letter).walk.routes.is_empty(), entry.has("-"));
            assert!(!"PNBRQKS".contains(entry.letter), "{}", entry.name);
            assert_eq!(named(&entry.name.to_uppercase()), Some(entry));
            for language in [Language::English, Language::German, Language::French] {
                assert_eq!(written(entry.symbol(language), language), Some(entry));
            }
        }
    }
}
