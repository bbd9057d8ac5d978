//! A problem as magazines print it: a title, the units, `#2 (9+3) C+` and the conditions, all
//! without their commands. Only what would otherwise be an unknown word is read this way.

use mab_model::{ConditionEntry, Fault, Language, Side, Unit};

use super::commands::Scanner;
use super::draft::{Clause, Draft, Source};
use super::keywords::{
    self, BEGIN, COLOURS, COMMANDS, CONDITIONS, DEFENDER_CONDITIONS, ENDS, LANGUAGES, OPTIONS, OWN_COMMANDS,
    PLAIN_LENGTH, TWINS,
};
use super::stipulation;
use super::words::{Word, Words};
use crate::spelling::nearest;

/// More lines of free text than this are some other kind of file.
const MOST_TITLES: usize = 1000;

impl<'a> Scanner<'a> {
    /// Reads what starts with `word`, which is no command.
    pub fn printed(&mut self, word: Word<'a>) -> Result<(), Fault> {
        if !self.draft.twinnings.is_empty() {
            return Err(self.unknown(word));
        }
        let (is_printed, draft) = (self.draft.printed.is_some(), &mut self.draft);
        let command = if counts(word).is_some() && draft.count.is_none() {
            draft.count = Some(word);
            return Ok(());
        } else if is_printed && word.is("C+") {
            return Ok(());
        } else if is_colour(word, self.language) && (is_printed || draft.sources.is_empty()) {
            "pieces"
        } else if stipulation::is_plainly_one(word) && draft.stipulation.is_none() {
            "stipulation"
        } else if is_printed && names_condition(word, self.language, self.conditions) {
            "condition"
        } else {
            return Err(self.unknown(word));
        };
        draft.printed.get_or_insert(word);
        self.words.put_back(word);
        self.command(word, command)?;
        self.draft.clauses.push(Clause {
            command,
            keyword: word.start..word.start,
            end: self.words.position(),
        });
        Ok(())
    }
}

/// Whether `word` is what print has after the units.
pub fn ends_units(word: Word) -> bool {
    counts(word).is_some() || stipulation::is_plainly_one(word)
}

/// Whether `word` has the shape of a FEN.
pub fn is_position(word: Word) -> bool {
    word.text.matches('/').count() > 2
}

fn is_colour(word: Word, language: Language) -> bool {
    COLOURS.spellings(language).any(|colour| word.is(colour))
}

fn names_condition(word: Word, language: Language, own: &[ConditionEntry]) -> bool {
    let aliases = own.iter().flat_map(|entry| entry.aliases).map(|alias| alias.name);
    let own = own.iter().map(|entry| entry.keyword.spelling(language)).chain(aliases);
    let popeyes = [&CONDITIONS, &DEFENDER_CONDITIONS].into_iter().flat_map(|table| table.spellings(language));
    popeyes.chain(own).any(|name| word.is(name))
}

/// The numbers of `(9+3)` or `9+3+1`: white, black and neutral.
fn counts(word: Word) -> Option<[usize; 3]> {
    let inside = word.text.strip_prefix('(').and_then(|open| open.strip_suffix(')')).unwrap_or(word.text);
    let numbers: Vec<_> = inside.split('+').take(4).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [white, black] => Some([white, black, 0]),
        [white, black, neutral] => Some([white, black, neutral]),
        _ => None,
    }
}

/// The printed count is there to catch a unit that was lost in copying.
pub fn check_count<'u>(draft: &Draft, units: impl Iterator<Item = &'u Unit>) -> Result<(), Fault> {
    let Some(word) = draft.count else { return Ok(()) };
    let mut found = [0; 3];
    for unit in units {
        found[if unit.is_neutral() { 2 } else { usize::from(unit.side == Side::Black) }] += 1;
    }
    if counts(word) == Some(found) {
        return Ok(());
    }
    let [white, black, neutral] = found;
    let neutral = if neutral > 0 { format!("+{neutral}") } else { String::new() };
    let fault = word.invalid(format!("the diagram has {white}+{black}{neutral} units, not {}", word.text));
    Err(fault.help("correct the position or the count"))
}

/// A warning if a pasted position has `N`, and nothing to show that it is no knight.
pub fn doubtful_knight(draft: &Draft, symbols: &[Word], language: Language) -> Option<Fault> {
    let is_pasted =
        draft.printed.is_some() || draft.sources.iter().any(|source| matches!(source, Source::Forsyth(_)));
    let is_of_fen =
        |symbol: &Word| ["K", "Q", "R", "B", "N", "P", "/"].iter().any(|letter| symbol.is(letter));
    // With `variant` or `fen`, there is a warning of its own.
    let is_doubtful = is_pasted && language == Language::English && draft.variant.or(draft.fen).is_none();
    let word = symbols.iter().find(|symbol| symbol.is("N"));
    let word =
        word.filter(|_| is_doubtful && draft.definitions.is_empty() && symbols.iter().all(is_of_fen))?;
    let fault = word.invalid(format!("{} is the nightrider here", word.quoted()));
    Some(fault.help("the knight is S; or give the position with \"fen\", in which it is N"))
}

/// Passes the lines of free text above a problem, and gives them. Unless `BeginProblem` sets them
/// apart, they are left to be refused if they may have been meant as rules. Lines before `sought`
/// have been tried already, and a file of junk would take quadratic time if they were tried again.
pub fn titles<'a>(words: &mut Words<'a>, conditions: &[ConditionEntry], sought: &mut usize) -> Vec<Word<'a>> {
    let (mut ahead, mut lines) = (*words, Vec::new());
    while let Some(word) =
        ahead.next_if(|&word| word.starts_line && word.start >= *sought && !may_start_problem(word))
    {
        *sought = word.span().end;
        if lines.len() == MOST_TITLES {
            return Vec::new();
        }
        ahead.rest_of_line();
        lines.push(ahead.since(word));
    }
    let is_rule = |word: Word| {
        LANGUAGES.into_iter().any(|language| {
            names_condition(word, language, conditions) || OPTIONS.spellings(language).any(|it| word.is(it))
        })
    };
    let is_title = |next| {
        keywords::plainly_begins(next) || !lines.iter().flat_map(|line| Words::new(line.text)).any(is_rule)
    };
    if !ahead.peek().is_some_and(is_title) {
        return Vec::new();
    }
    *words = ahead;
    lines
}

/// Whether `word` is a command, perhaps misspelt, or a part of a printed problem.
fn may_start_problem(word: Word) -> bool {
    let is_command = |language| {
        let tables = [&COMMANDS, &TWINS, &ENDS, &BEGIN];
        let commands = || tables.into_iter().flat_map(|table| table.spellings(language)).chain(OWN_COMMANDS);
        commands().any(|command| word.abbreviates(command))
            || is_colour(word, language)
            || word.text.len() > PLAIN_LENGTH && nearest(word.text, commands()).is_some()
    };
    LANGUAGES.into_iter().any(is_command) || ends_units(word) || is_position(word)
}

pub fn add_titles(lines: &[Word], draft: &mut Draft) {
    draft.credits.titles.splice(..0, lines.iter().map(|line| line.text.trim_end().to_owned()));
    draft.warnings.extend(lines.iter().map(|line| {
        line.invalid("this line has no command, and is read as a title").help("put \"title\" before it")
    }));
}
