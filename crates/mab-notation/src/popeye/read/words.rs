//! Splits the input into words, on demand: some commands take the rest of their line instead.

use std::ops::Range;

use mab_model::Fault;

use crate::print::{is_space, spell_out};

/// A stretch of the input.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
}

impl<'a> Word<'a> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The part at `range`, which must lie on character boundaries.
    pub fn part(&self, range: Range<usize>) -> Word<'a> {
        Word { start: self.start + range.start, text: &self.text[range], starts_line: false }
    }

    /// The parts between blanks. Unlike words, they may hold commas.
    pub fn fields(self) -> impl Iterator<Item = Word<'a>> {
        let mut start = 0;
        self.text.split_inclusive(char::is_whitespace).filter_map(move |field| {
            let part = self.part(start..start + field.trim_end().len());
            start += field.len();
            (!part.text.is_empty()).then_some(part)
        })
    }

    /// Whether it is `spelling`, in any letter case, and with the signs and accents of print.
    pub fn is(&self, spelling: &str) -> bool {
        self.text.eq_ignore_ascii_case(spelling)
            || !self.text.is_ascii() && spell_out(self.text).eq(spell_out(spelling))
    }

    /// Whether it is `spelling` or the start of it.
    pub fn abbreviates(&self, spelling: &str) -> bool {
        // No sign is spelt out in less than a quarter of its bytes.
        if self.text.len() > 4 * spelling.len() {
            return false;
        }
        let length = if self.text.is_ascii() { self.text.len() } else { spell_out(self.text).count() };
        spelling.get(..length).is_some_and(|start| self.is(start))
    }

    pub fn is_number(&self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// As a message shows it: escaped, and not too long.
    pub fn quoted(&self) -> String {
        const SHOWN: usize = 40;
        let shown: String = self.text.chars().take(SHOWN).collect();
        let more = if shown.len() < self.text.len() { "..." } else { "" };
        format!("\"{}{more}\"", shown.escape_debug())
    }

    pub fn invalid(&self, message: impl Into<String>) -> Fault {
        Fault::invalid(message).at(self.span())
    }

    /// Refuses the word, which stands for `feature`.
    pub fn unsupported(&self, feature: impl AsRef<str>) -> Fault {
        Fault::unsupported(format!("{} is not supported", feature.as_ref())).at(self.span())
    }
}

/// The words not yet read. A copy is a bookmark.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    text: &'a str,
    position: usize,
}

fn separates(c: char) -> bool {
    is_space(c) || matches!(c, ';' | ',')
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    /// The same words, as if the text ended after so many more `bytes`.
    pub fn cut(&self, bytes: usize) -> Self {
        let text = (self.position + bytes..self.text.len()).find_map(|end| self.text.get(..end));
        Self { text: text.unwrap_or(self.text), ..*self }
    }

    /// The same words, from `position` on.
    pub fn at(&self, position: usize) -> Self {
        Self { position, ..*self }
    }

    /// The end of the text.
    pub fn end(&self) -> usize {
        self.text.len()
    }

    /// The end of the last word read.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        self.clone().next()
    }

    /// The next word, unless the line ends first.
    pub fn peek_on_line(&self) -> Option<Word<'a>> {
        self.peek().filter(|word| !word.starts_line)
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Word) -> bool) -> Option<Word<'a>> {
        self.peek().filter(wanted).and_then(|_| self.next())
    }

    /// `word`, which was the last one read, with `tail` if that follows it without a blank.
    pub fn with_tail(&mut self, word: Word<'a>, tail: &str) -> Word<'a> {
        let after = self.text[self.position..].strip_prefix(tail);
        if after.is_some_and(|after| after.chars().next().is_none_or(separates)) {
            self.position += tail.len();
        }
        self.since(word)
    }

    /// All that was read from the start of `word` on.
    pub fn since(&self, word: Word<'a>) -> Word<'a> {
        Word { text: &self.text[word.start..self.position], ..word }
    }

    /// Makes `word` the next one again.
    pub fn put_back(&mut self, word: Word) {
        let before = self.text[..word.start].trim_end_matches(separates);
        self.position = before.len();
    }

    /// What is left of the line, trimmed. It may be empty.
    pub fn rest_of_line(&mut self) -> Word<'a> {
        let rest = &self.text[self.position..];
        let line = &rest[..rest.find(LINE_ENDS).unwrap_or(rest.len())];
        let text = line.trim_start_matches(separates);
        self.position += line.len();
        Word { text: text.trim_end(), start: self.position - text.len(), starts_line: false }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let rest = &self.text[self.position..];
        let (gap, rest) = rest.split_at(rest.find(|c| !separates(c))?);
        let word = Word {
            text: &rest[..rest.find(separates).unwrap_or(rest.len())],
            start: self.position + gap.len(),
            starts_line: self.position == 0 || gap.contains(LINE_ENDS),
        };
        self.position = word.span().end;
        Some(word)
    }
}
