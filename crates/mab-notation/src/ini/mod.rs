//! Fairy-Stockfish's `variants.ini`.
//!
//! A section and its ancestors add up to a `Sheet` of settings. That is put into the words of a
//! variant file, which is then read like any other, so what Mab plays is what it writes out.

mod array;
mod castling;
mod document;
mod draft;
mod ending;
mod keys;
mod pawns;
mod pieces;
mod region;
mod sheet;
mod walk;

use std::collections::BTreeMap;

use mab_model::{ConditionEntry, Fault, Variant};

use crate::spelling::nearest;
use document::{Section, Word};
use sheet::Sheet;

/// The games that Fairy-Stockfish knows without a file, as far as its keys describe them to Mab.
const BUILT_IN: &str = include_str!("built_in.ini");

/// Its other games, by what they need.
const BEYOND: [(&str, &str); 6] = [
    (
        "drops",
        "ataxx bughouse capahouse checkshogi chessgi dobutsu dragon euroshogi flipello flipello10 flipersi \
         gorogoro judkins koedem kyotoshogi loop micro mini minishogi okisakishogi placement seirawan shogi \
         shouse sittuyin supply torishogi yarishogi",
    ),
    ("walls that are put up in play", "amazons duck isolation isolation7x7 joust petrified snailtrail"),
    (
        "the rules on perpetual check",
        "janggi janggicasual janggimodern janggitraditional manchu minixiangqi xiangqi",
    ),
    ("counting rules", "cambodian karouk"),
    ("promotion as in shogi", "shoshogi wolf"),
    ("duple check", "spartan"),
];

/// The games of a file, and those that it may inherit from.
pub struct Collection<'a> {
    /// The file's own, in its order.
    names: Vec<&'a str>,
    games: BTreeMap<&'a str, (Word<'a>, Result<Sheet<'a>, Fault>)>,
}

/// A game in Mab's terms.
pub struct Import {
    /// Its variant file.
    pub text: String,
    /// What that file says.
    pub variant: Variant,
}

impl<'a> Collection<'a> {
    /// Reads a file. A fault within a section spoils only that game and its heirs.
    ///
    /// # Errors
    ///
    /// If some key belongs to no section, or there are too many games.
    pub fn read(text: &'a str) -> Result<Self, Fault> {
        let mut all = Self { names: Vec::new(), games: BTreeMap::new() };
        for (need, names) in BEYOND {
            for name in names.split(' ') {
                let fault = Fault::unsupported(format!("Mab lacks {need}, which {name} needs"));
                all.games.insert(name, (Word::unplaced(name), Err(fault)));
            }
        }
        for section in document::sections(BUILT_IN, None)? {
            all.games.insert(section.name.text, (section.name, all.add_up(&section)));
        }
        for section in document::sections(text, Some(0))? {
            let name = section.name;
            let earlier = all.games.get(name.text).map(|(earlier, _)| earlier.is_placed());
            let sheet = match earlier {
                None => all.add_up(&section),
                // Fairy-Stockfish would skip the section, and play other rules than these.
                Some(is_own) => {
                    let owner = if is_own { "the file" } else { "Fairy-Stockfish" };
                    Err(name.invalid(format!("{owner} already has a game {name}")).help("rename this one"))
                }
            };
            all.names.extend((earlier != Some(true)).then_some(name.text));
            all.games.insert(name.text, (name, sheet));
        }
        Ok(all)
    }

    /// The names of the file's own games.
    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    /// One of the file's games, or of Fairy-Stockfish's built-in ones.
    ///
    /// # Errors
    ///
    /// If there is no such game, its keys are wrong, or it has a rule that Mab lacks.
    pub fn import(&self, name: &str, conditions: &[ConditionEntry]) -> Result<Import, Fault> {
        let (title, sheet) = self.games.get(name).ok_or_else(|| {
            Fault::invalid(format!("there is no game {name:?}"))
                .help(self.suggest(name, "\"mab list variants\" with the path of the file shows its games"))
        })?;
        let import = || {
            let text = draft::write(*title, sheet.as_ref().map_err(Fault::clone)?)?;
            let orphan = &mut |_: &str| Err(Fault::invalid("an imported game inherits nothing"));
            match crate::variant::read(&text, conditions, |variant| variant, orphan) {
                Ok(variant) => Ok(Import { text, variant }),
                Err(fault) => Err(title.unsupported(format!("Mab cannot play {name}: {}", fault.message))),
            }
        };
        // What a built-in game or a default brings has no line of its own.
        import().map_err(|fault| Fault { span: fault.span.clone().or(title.span()), ..fault })
    }

    fn add_up(&self, section: &Section<'a>) -> Result<Sheet<'a>, Fault> {
        let lines = section.lines.as_ref().map_err(Fault::clone)?;
        let mut sheet = match section.parent.map(|parent| (parent, self.games.get(parent.text))) {
            None => Sheet::blank()?,
            Some((_, Some((_, Ok(sheet))))) => sheet.clone(),
            Some((parent, Some((_, Err(fault))))) => {
                return Err(Fault { span: fault.span.clone().or(parent.span()), ..fault.clone() });
            }
            Some((parent, None)) => {
                let help = self.suggest(parent.text, "name a built-in game, or one further up in the file");
                return Err(parent.invalid(format!("there is no game {parent} to inherit from")).help(help));
            }
        };
        sheet.apply(lines)?;
        Ok(sheet)
    }

    fn suggest(&self, name: &str, otherwise: &str) -> String {
        // Each game of a file may ask, so the work would grow with the square of their number.
        const MOST_CANDIDATES: usize = 1000;
        let guess = (self.games.len() <= MOST_CANDIDATES)
            .then(|| nearest(name, self.games.keys().copied()))
            .flatten();
        guess.map_or(otherwise.into(), |guess| format!("did you mean {guess:?}?"))
    }
}
