//! What to say about a word that means nothing where it stands.

use mab_model::Fault;

use super::commands::Scanner;
use super::draft::Source;
use super::keywords::{
    ATTRIBUTES, BEGIN, COLOURS, COMMANDS, CONDITION_VARIANTS, CONDITIONS, DEFENDER_CONDITIONS, ENDS,
    FIRST_TO_MOVE, LANGUAGES, OPTIONS, OWN_COMMANDS, TWINNINGS, TWINS, Table,
};
use super::words::Word;
use super::{printed, squares};
use crate::spelling::nearest;

/// Words of the Jacobi solver, whose input is otherwise much like Popeye's.
const JACOBI: [&str; 2] = ["AddPieces", "ColorThePieces"];

impl Scanner<'_> {
    pub fn unknown(&self, word: Word) -> Fault {
        if let Some(name) = JACOBI.iter().find(|name| word.is(name)) {
            return word.unsupported(format!("Jacobi's {name}"));
        }
        let commands = [&COMMANDS, &TWINS, &ENDS, &BEGIN].map(|table| table.spellings(self.language));
        let commands: Vec<_> = commands.into_iter().flatten().chain(OWN_COMMANDS).collect();
        let listed = self.open_list.map(|table| self.vocabulary(table)).unwrap_or_default();
        let guess = nearest(word.text, commands.iter().chain(&listed).copied());
        let continues_list = guess.map_or(!word.starts_line, |guess| listed.contains(&guess));
        let noun = self.open_list.filter(|_| continues_list).map_or("command", |table| table.noun);
        let help = self.misplaced(word).or_else(|| guess.map(|guess| format!("did you mean \"{guess}\"?")));
        Fault { help, ..word.invalid(format!("unknown {noun} {}", word.quoted())) }
    }

    /// Popeye's words for this kind of list, and Mab's.
    fn vocabulary(&self, table: &'static Table) -> Vec<&'static str> {
        let mut words: Vec<_> = table.spellings(self.language).collect();
        if table.noun == OPTIONS.noun {
            words.push(FIRST_TO_MOVE);
        } else if table.noun == CONDITIONS.noun {
            words.extend(DEFENDER_CONDITIONS.spellings(self.language));
            let own = self.conditions.iter().flat_map(|entry| entry.modifiers.iter().chain([&entry.keyword]));
            words.extend(self.conditions.iter().flat_map(|entry| entry.aliases).map(|alias| alias.name));
            words.extend(own.map(|keyword| keyword.spelling(self.language)));
        }
        words
    }

    /// Help for a word that is spelt right, but belongs elsewhere.
    fn misplaced(&self, word: Word) -> Option<String> {
        if OWN_COMMANDS.iter().any(|command| word.is(command)) {
            return Some("this command must start a line".into());
        }
        if printed::is_position(word) {
            return Some("put \"fen\" before it if N is a knight, or \"forsyth\" if S is".into());
        }
        let after_forsyth = matches!(self.draft.sources.last(), Some(Source::Forsyth(_)));
        if after_forsyth && !word.starts_line && (word.is("w") || word.is("b")) {
            return Some("for a FEN, in which N is a knight, start the line with \"fen\"".into());
        }
        if squares::is_list(word) {
            return Some("write the squares of a list without spaces, as in a1h1".into());
        }
        let homes = [(&OPTIONS, "option"), (&CONDITIONS, "condition"), (&COLOURS, "pieces")];
        for (table, command) in homes {
            if self.vocabulary(table).iter().any(|spelling| word.is(spelling)) {
                return Some(format!("it belongs after \"{}\"", COMMANDS.translate(command, self.language)));
            }
        }
        let homes = [(&TWINNINGS, "twin"), (&ATTRIBUTES, "colour"), (&CONDITION_VARIANTS, "condition")];
        for (table, home) in homes {
            if table.spellings(self.language).any(|spelling| word.is(spelling)) {
                return Some(format!("it belongs after a {home}"));
            }
        }
        let tables = [&COMMANDS, &TWINS, &ENDS].into_iter().chain(self.open_list);
        let mut entries =
            tables.flat_map(|table| LANGUAGES.map(|language| (table.find(word, language), language)));
        entries.find_map(|(entry, language)| {
            let entry = entry.ok()?.filter(|entry| word.is(entry.spelling(language)))?;
            let (ours, spelling) = (self.language, entry.spelling(self.language));
            Some(format!("that is {language:?}, and this problem is in {ours:?}: write \"{spelling}\""))
        })
    }
}
