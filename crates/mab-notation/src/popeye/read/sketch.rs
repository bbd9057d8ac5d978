//! A problem as far as it has been written: what an editor shows while the text is unfinished.

use std::ops::Range;

use mab_model::{Fault, Language, Setup, Variant};

use super::commands::{Boundary, Scanner};
use super::draft::{Clause, Draft};
use super::words::Words;
use super::{Context, Reader, assemble};

/// One command of a problem, or one of the options or conditions that a command lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The command's English name. `twin` also stands for `ZeroPosition`.
    pub command: &'static str,
    /// Where its arguments are.
    pub text: Range<usize>,
    /// Where the whole command is.
    pub clause: Range<usize>,
}

/// What can be told of a problem that may lack its position, its kings or its stipulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The language of its keywords.
    pub language: Language,
    /// Its commands, in order.
    pub entries: Vec<Entry>,
    /// The rules of its diagram, with the pieces that it mentions.
    pub variant: Variant,
    /// How each kind is written.
    pub symbols: Vec<String>,
    /// The first position, if play leads from there to the diagram.
    pub first: Option<Setup>,
    /// The diagram.
    pub diagram: Setup,
}

/// Sketches problem `number` of `text`, counted from 1. An empty text has an empty board.
///
/// # Errors
///
/// If a word is not understood, or the units do not fit the board.
pub fn sketch(text: &str, number: usize, context: &Context) -> Result<Sketch, Fault> {
    let Scanned { draft, language, entries, .. } = scan(text, number, context)?;
    let assemble::Outline { variant, symbols, first, diagram, .. } =
        assemble::outline(&draft, language, context)?;
    Ok(Sketch { language, entries, variant, symbols: symbols.to_strings(), first, diagram })
}

pub struct Scanned<'a> {
    pub draft: Draft<'a>,
    pub language: Language,
    pub entries: Vec<Entry>,
    /// Where its first command is, or would be.
    pub start: usize,
}

pub fn scan<'a>(text: &'a str, number: usize, context: &'a Context<'a>) -> Result<Scanned<'a>, Fault> {
    let mut reader = Reader { words: Words::new(text), context, declared: None, sought: 0 };
    for _ in 1..number {
        if reader.next_problem().is_none() {
            return Err(Fault::invalid(format!("there is no problem {number}")));
        }
    }
    loop {
        reader.begin();
        let (Scanner { words, language, draft, .. }, boundary) = reader.scan();
        let is_last = boundary? == Boundary::EndProblem || words.peek().is_none();
        // Remarks alone may stand before a problem.
        if draft.span.is_some() || is_last {
            let entries = draft.clauses.iter().flat_map(|clause| entries(clause, &draft, text)).collect();
            return Ok(Scanned { draft, language, entries, start: reader.words.position() });
        }
        reader.words = words;
    }
}

fn entries(clause: &Clause, draft: &Draft, text: &str) -> Vec<Entry> {
    let Clause { command, ref keyword, end } = *clause;
    let trim = |span: Range<usize>| {
        let part = text[span.clone()].trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let start = span.end - part.len();
        start..start + part.trim_end().len()
    };
    let mut bounds = vec![keyword.end];
    if matches!(command, "option" | "condition") {
        let items = &draft.items[draft.items.partition_point(|&start| start < keyword.end)..];
        bounds.extend(items.iter().take_while(|&&start| start < end).skip(1));
    }
    bounds.push(end);
    let clause = trim(keyword.start..end);
    let entry = |pair: &[usize]| {
        let text = Some(trim(pair[0]..pair[1])).filter(|text| !text.is_empty());
        Entry { command, text: text.unwrap_or(clause.end..clause.end), clause: clause.clone() }
    };
    bounds.windows(2).map(entry).collect()
}
