//! The tokens of PGN. Text that makes no token is a token too, so that reading can go on.

use std::ops::Range;

use mab_model::Fault;

use super::record::GameResult;
use super::signs;
use super::typed::has_square;
use crate::print::{is_space, plain};

/// Assessments as they are printed, and their NAGs.
const ASSESSMENTS: [(&str, u8); 7] =
    [("=", 10), ("+=", 14), ("=+", 15), ("+/-", 16), ("-/+", 17), ("+-", 18), ("-+", 19)];

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) struct Token<'a> {
    pub sort: Sort<'a>,
    pub span: Range<usize>,
    /// The line ends between the last token and this one.
    pub breaks: usize,
}

pub(super) enum Sort<'a> {
    Tag(Tag<'a>),
    BrokenTag,
    Comment(&'a str),
    /// A move number, and whether it is White's first.
    Number {
        opens: bool,
    },
    Move(&'a str),
    Nag(u8),
    Open,
    Close,
    Result(GameResult),
    Broken(Box<Fault>),
}

pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    /// The bytes between the quotes.
    pub value_span: Range<usize>,
}

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let breaks = self.skip_space();
        let (start, rest) = (self.at, &self.text[self.at..]);
        let (sort, length) = match rest.chars().next()? {
            '(' => (Sort::Open, 1),
            ')' => (Sort::Close, 1),
            '*' => (Sort::Result(GameResult::Open), 1),
            '}' => (broken("this } closes no comment", "remove it; comments do not nest"), 1),
            ';' => (Sort::Comment(&line(rest)[1..]), line(rest).len()),
            '{' => comment(rest),
            '$' => nag(rest),
            '[' if starts_tag(rest) => {
                tag(rest, start).unwrap_or_else(|| (Sort::BrokenTag, line(rest).len()))
            }
            _ => number(rest).unwrap_or_else(|| word_token(rest)),
        };
        self.at += length;
        Some(Token { sort, span: start..self.at, breaks })
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Skips space and the lines that start with `%`, and counts the line ends.
    fn skip_space(&mut self) -> usize {
        let mut breaks = 0;
        loop {
            let (before, rest) = self.text.split_at(self.at);
            match rest.chars().next() {
                Some('%') if before.is_empty() || before.ends_with(['\n', '\r', '\u{feff}']) => {
                    self.at += line(rest).len();
                }
                Some(sign) if is_space(sign) => {
                    breaks += usize::from(LINE_ENDS.contains(&sign) && !rest.starts_with("\r\n"));
                    self.at += sign.len_utf8();
                }
                _ => return breaks,
            }
        }
    }
}

fn broken(message: &str, help: &str) -> Sort<'static> {
    Sort::Broken(Box::new(Fault::invalid(message).help(help)))
}

fn line(text: &str) -> &str {
    &text[..text.find(LINE_ENDS).unwrap_or(text.len())]
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(|sign| is_space(sign) && !LINE_ENDS.contains(&sign))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

pub(super) fn is_tag_letter(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || sign == '_' || sign == '-'
}

/// The name after a `[`, and what follows it.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let named = skip_blanks(text.strip_prefix('[')?);
    Some(named.split_at(named.len() - named.trim_start_matches(is_tag_letter).len()))
}

/// Whether the bracket opens a tag, rather than a piece's name such as `[F?R]`.
fn starts_tag(text: &str) -> bool {
    tag_name(text).is_some_and(|(_, rest)| rest.starts_with(|sign| sign == '"' || is_space(sign)))
}

fn tag(text: &str, start: usize) -> Option<(Sort<'_>, usize)> {
    let (name, rest) = tag_name(text).filter(|(name, _)| !name.is_empty())?;
    let quoted = skip_blanks(rest).strip_prefix('"')?;
    let first = start + text.len() - quoted.len();
    let (mut value, mut signs) = (String::new(), quoted.char_indices().peekable());
    loop {
        let (index, sign) = signs.next().filter(|(_, sign)| !LINE_ENDS.contains(sign))?;
        // Many files leave the quotes within a value unescaped.
        if sign == '"'
            && let Some(after) = skip_blanks(&quoted[index + 1..]).strip_prefix(']')
        {
            return Some((
                Sort::Tag(Tag { name, value, value_span: first..first + index }),
                text.len() - after.len(),
            ));
        }
        let escaped = signs.next_if(|&(_, next)| sign == '\\' && matches!(next, '\\' | '"'));
        value.push(escaped.map_or(sign, |(_, next)| next));
    }
}

/// A comment that runs into the next game is unclosed, though a comment there would close it.
fn comment(text: &str) -> (Sort<'_>, usize) {
    let mut next_game = None;
    for (index, sign) in text.match_indices(['{', '}', '\n']) {
        match sign {
            "}" => return (Sort::Comment(&text[1..index]), index + 1),
            "{" if next_game.is_some() => break,
            "\n" if next_game.is_none() => {
                let (before, rest) = (&text[..index], &text[index + 1..]);
                let after_blank = before.strip_suffix('\r').unwrap_or(before).ends_with('\n');
                if starts_tag(rest) || after_blank && rest.starts_with("1.") {
                    next_game = Some(before.trim_end().len());
                }
            }
            _ => {}
        }
    }
    (broken("this comment is never closed", "end it with }"), next_game.unwrap_or(text.len()))
}

fn nag(text: &str) -> (Sort<'_>, usize) {
    let (digits, _) = split_digits(&text[1..]);
    let sort = digits.parse().map_or_else(|_| broken("this is no NAG", "write $0 to $255"), Sort::Nag);
    (sort, 1 + digits.len())
}

/// `12.`, `12...`, `12. ...`, `12` or `...`.
fn number(text: &str) -> Option<(Sort<'_>, usize)> {
    let (digits, rest) = split_digits(text);
    let dotted = &rest[..rest.len() - rest.trim_start_matches(['.', '…', ' ']).len()];
    let dots = dotted.trim_end();
    let stands_alone = !digits.is_empty() && rest.chars().next().is_none_or(is_space);
    let opens = digits == "1" && matches!(dots.trim_start(), "" | ".");
    (stands_alone || !dots.is_empty()).then_some((Sort::Number { opens }, digits.len() + dots.len()))
}

/// The text up to the next space or delimiter.
fn word(text: &str) -> &str {
    let mut in_bracket = false;
    for (index, sign) in text.char_indices() {
        let rest = &text[index + sign.len_utf8()..];
        let ends = match sign {
            '(' | ')' | '{' | '}' | ';' | '$' => true,
            '[' => !in_bracket && starts_tag(&text[index..]),
            '*' => !rest.starts_with(|next: char| next.is_ascii_alphanumeric()),
            ' ' if in_bracket && text[..index].ends_with(',') => false,
            _ => is_space(sign),
        };
        if ends {
            return &text[..index];
        }
        in_bracket = (in_bracket || sign == '[') && sign != ']';
    }
    text
}

fn word_token(text: &str) -> (Sort<'_>, usize) {
    let first = word(text);
    let is = |symbol: &str| first.chars().map(plain).eq(symbol.chars());
    if let Some(result) = GameResult::parse(first) {
        return (Sort::Result(result), first.len());
    }
    let assessment = ASSESSMENTS.iter().find(|(symbol, _)| is(symbol)).map(|&(_, nag)| nag);
    if let Some(nag) = signs::nag(first).or(assessment) {
        return (Sort::Nag(nag), first.len());
    }
    // A space may follow a piece's name, and come before a sign.
    let is_name = !has_square(first) && !first.contains(|sign| plain(sign) == '-');
    let mut length = first.len();
    let mut joins: fn(&str) -> bool = if is_name { has_square } else { is_sign };
    loop {
        let rest = text[length..].trim_start_matches(is_space);
        if !joins(word(rest)) {
            return (Sort::Move(&text[..length]), length);
        }
        length = text.len() - rest.len() + word(rest).len();
        joins = is_sign;
    }
}

fn is_sign(word: &str) -> bool {
    let bare = word.trim_end_matches(['!', '?', '+', '#']);
    let is_effect = bare.starts_with('[') && bare.ends_with(']') && bare.contains('=');
    let is_check = bare.is_empty() && word.starts_with(['+', '#']);
    is_effect || is_check || signs::EN_PASSANT.contains(&bare)
}
