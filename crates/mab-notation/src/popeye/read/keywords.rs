//! The spellings of Popeye's keywords, and how a word is matched against them.
//!
//! A line of a table gives the English, German and French spellings, or one that serves all three.

use std::sync::LazyLock;

use mab_model::{Fault, Language};

use super::words::Word;

/// English first, as it wins ties.
pub const LANGUAGES: [Language; 3] = [Language::English, Language::German, Language::French];

/// One keyword.
#[derive(Clone, Copy, Debug)]
pub struct Entry([&'static str; 3]);

impl Entry {
    /// The English spelling, by which the reader knows it.
    pub fn name(self) -> &'static str {
        self.0[0]
    }

    pub fn spelling(self, language: Language) -> &'static str {
        self.0[language as usize]
    }
}

/// The keywords that compete for an abbreviation.
pub struct Table {
    /// What a message calls one of them.
    pub noun: &'static str,
    entries: LazyLock<Vec<Entry>>,
}

impl Table {
    const fn new(noun: &'static str, load: fn() -> Vec<Entry>) -> Self {
        Self { noun, entries: LazyLock::new(load) }
    }

    pub fn spellings(&self, language: Language) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(move |entry| entry.spelling(language))
    }

    /// How the keyword `name` is spelt in `language`.
    pub fn translate(&self, name: &'static str, language: Language) -> &'static str {
        self.entries
            .iter()
            .find(|entry| entry.name().eq_ignore_ascii_case(name))
            .map_or(name, |entry| entry.spelling(language))
    }

    /// The keyword that `word` stands for, if any. It is a fault if there are several.
    pub fn find(&self, word: Word, language: Language) -> Result<Option<Entry>, Fault> {
        choose(word, self.entries.iter().map(|&entry| (entry.spelling(language), entry)))
    }

    /// Whether `word` could stand for any of them.
    pub fn matches(&self, word: Word, language: Language) -> bool {
        self.spellings(language).any(|spelling| word.abbreviates(spelling))
    }
}

/// The meaning of the spelling that `word` is, or else of the only one that it abbreviates.
pub fn choose<T>(
    word: Word,
    candidates: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<Option<T>, Fault> {
    let mut found: Vec<_> =
        candidates.into_iter().filter(|(spelling, _)| word.abbreviates(spelling)).collect();
    if let Some(exact) = found.iter().position(|(spelling, _)| word.is(spelling)) {
        return Ok(Some(found.swap_remove(exact).1));
    }
    if found.len() > 1 {
        let spellings: Vec<_> = found.iter().map(|(spelling, _)| *spelling).collect();
        let fault = word.invalid(format!("{} is ambiguous", word.quoted()));
        return Err(fault.help(format!("write more of one of these: {}", spellings.join(", "))));
    }
    Ok(found.pop().map(|(_, meaning)| meaning))
}

fn entries(text: &'static str) -> Vec<Entry> {
    let entry = |line: &'static str| {
        let mut columns = line.split(' ');
        Entry([(); 3].map(|()| columns.next().unwrap_or(line)))
    };
    text.lines().map(entry).collect()
}

pub static BEGIN: Table = Table::new("command", || entries("BeginProblem AnfangProblem DebutProbleme"));
pub static ENDS: Table = Table::new("command", || {
    entries("EndProblem EndeProblem FinProbleme\nNextProblem WeiteresProblem ASuivre")
});
pub static TWINS: Table =
    Table::new("command", || entries("Twin Zwilling Jumeau\nZeroPosition NullStellung ZeroPosition"));
pub static COMMANDS: Table = Table::new("command", || entries(include_str!("keywords/commands.txt")));
pub static TWINNINGS: Table = Table::new("twinning", || entries(include_str!("keywords/twinnings.txt")));
pub static OPTIONS: Table = Table::new("option", || entries(include_str!("keywords/options.txt")));
pub static CONDITIONS: Table = Table::new("condition", || entries(include_str!("keywords/conditions.txt")));
/// Conditions that bind whichever side defends. They yield their abbreviations to the others.
pub static DEFENDER_CONDITIONS: Table =
    Table::new("condition", || entries(include_str!("keywords/defender-conditions.txt")));
pub static CONDITION_VARIANTS: Table =
    Table::new("condition variant", || entries(include_str!("keywords/condition-variants.txt")));
pub static ATTRIBUTES: Table = Table::new("piece attribute", || {
    mab_model::ATTRIBUTES.iter().map(|it| Entry(it.keyword.spellings)).collect()
});
pub static COLOURS: Table = Table::new("colour", || {
    entries(
        "White Weiss Blanc\nBlack Schwarz Noir\nNeutral Neutral Neutre\nTotalInvisible TotalUnsichtbar TotalInvisible",
    )
});

/// Out of context, a shorter word may be a piece as well as a keyword.
pub const PLAIN_LENGTH: usize = 3;
/// Mab's own commands. They are spelt in full, and take their line.
pub const OWN_COMMANDS: [&str; 5] = ["define", "fen", "play", "test", "variant"];
/// The one option that Popeye lacks.
pub const FIRST_TO_MOVE: &str = "FirstToMove";
/// The commands whose argument is free text.
pub const TEXT_COMMANDS: [&str; 7] = ["author", "award", "LaTeX", "origin", "protocol", "remark", "title"];

/// Whether `word` is, or could be, a command of Popeye's.
pub fn is_command(word: Word, language: Language) -> bool {
    [&COMMANDS, &TWINS, &ENDS].iter().any(|table| table.matches(word, language))
}

/// The language in which `word` begins a problem.
pub fn begins(word: Word) -> Option<Language> {
    LANGUAGES.into_iter().find(|&language| BEGIN.matches(word, language))
}

/// Whether `word` begins a problem even where another one is under way.
pub fn plainly_begins(word: Word) -> bool {
    word.text.len() >= PLAIN_LENGTH && begins(word).is_some()
}

/// What Popeye lets follow the condition or modifier `name`, where that could be taken for
/// something else: modifiers, `NUMBER` or `PIECE`.
pub fn followers(name: &str) -> impl Iterator<Item = &'static str> {
    let rows = include_str!("keywords/followers.txt").lines().filter_map(|line| line.split_once(": "));
    rows.filter(move |(leaders, _)| leaders.split(' ').any(|leader| leader.eq_ignore_ascii_case(name)))
        .flat_map(|(_, followers)| followers.split(' '))
}
