//! Finds the end of a problem whose text is not understood.
//!
//! Without the context an abbreviation may mean many things, so only plain cases count. Ending
//! too early would make a problem of what is left, under other rules than the composer's.

use mab_model::Language;

use super::commands::Boundary;
use super::keywords::{
    self, ATTRIBUTES, COLOURS, COMMANDS, CONDITION_VARIANTS, CONDITIONS, OPTIONS, OWN_COMMANDS, PLAIN_LENGTH,
    TEXT_COMMANDS, TWINNINGS,
};
use super::words::{Word, Words};
use crate::spelling::nearest;

/// Moves `words` from the start of a problem to its end, which is not before `fault`.
pub fn skip_problem(words: &mut Words, fault: usize, languages: &[Language]) -> Boundary {
    while let Some(word) = words.next_if(|word| word.start < fault || !keywords::plainly_begins(*word)) {
        let at_fault = word.span().contains(&fault);
        for &language in languages {
            if word.start >= fault
                && let Some(boundary) = Boundary::of(word, language)
                && plainly_ends(word, words, language)
            {
                return boundary;
            }
        }
        if word.start >= fault && languages.iter().any(|&language| takes_line(word, language, at_fault)) {
            words.rest_of_line();
        }
    }
    Boundary::Open
}

/// Moves `words` to the next `BeginProblem`.
pub fn skip_to_begin(words: &mut Words, language: Language) {
    while let Some(word) = words.next_if(|word| !keywords::plainly_begins(*word)) {
        if takes_line(word, language, false) {
            words.rest_of_line();
        }
    }
}

fn plainly_ends(word: Word, after: &Words, language: Language) -> bool {
    let rivals = [&COMMANDS, &OPTIONS, &CONDITIONS, &CONDITION_VARIANTS, &ATTRIBUTES, &TWINNINGS];
    let has_no_rival = || !rivals.iter().any(|table| table.matches(word, language));
    let alone = word.starts_line && after.peek_on_line().is_none();
    !COLOURS.matches(word, language) && (alone || word.text.len() >= PLAIN_LENGTH && has_no_rival())
}

/// Whether free text follows `word`, which may be `misspelt`.
fn takes_line(word: Word, language: Language, misspelt: bool) -> bool {
    let spellings = TEXT_COMMANDS.map(|name| COMMANDS.translate(name, language));
    let abbreviates = spellings.iter().any(|spelling| word.abbreviates(spelling));
    if !word.starts_line {
        return abbreviates && word.text.len() >= PLAIN_LENGTH;
    }
    abbreviates
        || OWN_COMMANDS.iter().any(|command| word.is(command))
        || misspelt && nearest(word.text, spellings).is_some()
}
