//! Reads Popeye's input language.
//!
//! Each problem takes two passes. The scanner collects its commands in a draft, in which squares
//! and piece letters are still words. Assembly then finds the variant, and builds the twins.

mod arguments;
mod assemble;
mod changes;
mod commands;
mod conditions;
mod draft;
mod editing;
mod forsyth;
pub mod glossary;
mod goal;
mod history;
mod journey;
mod keywords;
mod options;
mod pieces;
mod printed;
mod recovery;
mod rules;
mod sketch;
mod squares;
mod stipulation;
mod structured;
mod symbols;
#[cfg(test)]
mod tests;
mod twinning;
mod unknown;
mod words;

use mab_model::{ConditionEntry, Fault, FaultKind, Language, Variant};

use super::Problem;
use commands::{Boundary, Scanner};
pub use conditions::add_conditions;
pub use editing::{Edit, Stated, edit};
use keywords::LANGUAGES;
pub use sketch::{Entry, Sketch, sketch};
use words::{Word, Words};

/// In bytes. It bounds every list in a problem.
const LONGEST_PROBLEM: usize = 1 << 20;

/// What the reader needs to know of the engine and the world.
pub struct Context<'a> {
    /// The conditions that the engine has.
    pub conditions: &'a [ConditionEntry],
    /// Finds a variant by its name or path.
    pub variant: &'a dyn Fn(&str) -> Result<Variant, Fault>,
    /// Gives a variant the wraps and the pawn rule that its conditions ask for.
    pub with_board_of_conditions: fn(Variant) -> Variant,
}

/// The problems in `text`, in order. A bad one is a fault, and does not lose those after it.
/// Only one that is too long ends the reading. There is always at least one item. Spans are byte ranges in `text`.
pub fn read<'a>(
    text: &'a str,
    context: &'a Context<'a>,
) -> impl Iterator<Item = Result<Problem, Fault>> + 'a {
    let mut reader = Reader { words: Words::new(text), context, declared: None, sought: 0 };
    let mut problems = std::iter::from_fn(move || reader.next_problem());
    let mut first = true;
    std::iter::from_fn(move || {
        let empty = std::mem::take(&mut first).then(|| {
            Err(Fault::invalid("there is no problem in the input")
                .help("write one such as: pieces white Kc1 Ra8 black Ka1 Pa2 stipulation #2"))
        });
        problems.next().or(empty)
    })
}

struct Reader<'a> {
    words: Words<'a>,
    context: &'a Context<'a>,
    /// The language of the `BeginProblem` in force.
    declared: Option<Language>,
    /// How far a title has been sought.
    sought: usize,
}

impl<'a> Reader<'a> {
    fn next_problem(&mut self) -> Option<Result<Problem, Fault>> {
        loop {
            self.words.peek()?;
            let titles = self.begin();
            if let Some(result) = self.problem(&titles).transpose() {
                return Some(result);
            }
        }
    }

    /// Reads `BeginProblem`, if it comes next, and gives the lines of a title above the problem.
    fn begin(&mut self) -> Vec<Word<'a>> {
        let titles = match self.declared {
            None => printed::titles(&mut self.words, self.context.conditions, &mut self.sought),
            Some(_) => Vec::new(),
        };
        // Within a block, the shortest abbreviations are those of other commands.
        if let Some(word) = self.words.peek()
            && let Some(language) = keywords::begins(word)
            && (self.declared.is_none() || keywords::plainly_begins(word))
        {
            self.declared = Some(language);
            self.words.next();
        }
        titles
    }

    /// Reads up to the next boundary. There may be nothing but remarks before it.
    fn problem(&mut self, titles: &[Word]) -> Result<Option<Problem>, Fault> {
        let (Scanner { words, language, mut draft, .. }, result) = self.scan();
        match result {
            Ok(boundary) => {
                self.words = words;
                printed::add_titles(titles, &mut draft);
                draft.warnings.extend(self.pass(boundary));
                let span = draft.span.clone();
                span.map(|span| assemble::problem(draft, span, language, self.context)).transpose()
            }
            Err(fault) => {
                let languages = if self.declared.is_some() { &[language][..] } else { &LANGUAGES };
                let place = fault.span.as_ref().map_or(words.position(), |span| span.start);
                let boundary = recovery::skip_problem(&mut self.words, place, languages);
                self.pass(boundary);
                Err(fault)
            }
        }
    }

    /// Scans the next problem. If that is too long, nothing is left to read.
    fn scan(&mut self) -> (Scanner<'a>, Result<Boundary, Fault>) {
        let (all, allowed) = (self.words, self.words.cut(LONGEST_PROBLEM));
        let (mut scanner, result) = self.scan_words(allowed);
        let reached = match result {
            Ok(Boundary::NextProblem | Boundary::EndProblem) => scanner.words.position(),
            _ => scanner.words.peek().map_or(allowed.end(), |word| word.span().end),
        };
        scanner.words = all.at(scanner.words.position());
        if reached < allowed.end() || all.at(allowed.end()).peek().is_none() {
            return (scanner, result);
        }
        self.words = all.at(all.end());
        let fault = Fault::invalid("this problem is longer than 1 MiB, so Mab reads no further")
            .help("shorten it, or put NextProblem between problems");
        (scanner, Err(Fault { span: all.peek().map(|word| word.span()), ..fault }))
    }

    /// Scans in the declared language, or else in the one that makes most of the text.
    fn scan_words(&self, words: Words<'a>) -> (Scanner<'a>, Result<Boundary, Fault>) {
        let attempt = |language| {
            let mut scanner = Scanner::new(words, language, self.context.conditions);
            let result = scanner.problem();
            (scanner, result)
        };
        if let Some(language) = self.declared {
            return attempt(language);
        }
        let merit = |(scanner, result): &(Scanner, Result<Boundary, Fault>)| {
            let fault = result.as_ref().err();
            let understood = fault.is_none_or(|fault| fault.kind == FaultKind::Unsupported);
            let read = scanner.words.position();
            let reached = fault.and_then(|fault| fault.span.as_ref()).map_or(read, |span| span.start);
            (reached, fault.is_none(), understood, read)
        };
        let [english, others @ ..] = LANGUAGES.map(attempt);
        others
            .into_iter()
            .fold(english, |best, other| if merit(&other) > merit(&best) { other } else { best })
    }

    /// Closes the block at its `EndProblem`. Composers park old work after it, which is passed
    /// over with a warning.
    fn pass(&mut self, boundary: Boundary) -> Option<Fault> {
        let language = self.declared.take_if(|_| boundary == Boundary::EndProblem)?;
        let parked = self.words.peek().filter(|word| !keywords::plainly_begins(*word))?;
        recovery::skip_to_begin(&mut self.words, language);
        Some(parked.invalid("the text after EndProblem is not read").help("start it with BeginProblem"))
    }
}
