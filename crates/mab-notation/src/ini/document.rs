//! Sections, keys and values, each with its place.

use std::fmt;
use std::ops::Range;

use mab_model::Fault;

/// The settings of all games are held at once.
const MOST_GAMES: usize = 10_000;

/// A part of a line. Only the user's file has places.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    start: Option<usize>,
}

/// A key and its value.
pub(super) type Line<'a> = (Word<'a>, Word<'a>);

pub(super) struct Section<'a> {
    pub name: Word<'a>,
    pub parent: Option<Word<'a>>,
    pub lines: Result<Vec<Line<'a>>, Fault>,
}

impl<'a> Word<'a> {
    pub fn unplaced(text: &'a str) -> Self {
        Self { text, start: None }
    }

    pub fn is_placed(self) -> bool {
        self.start.is_some()
    }

    pub fn span(self) -> Option<Range<usize>> {
        self.start.map(|start| start..start + self.text.len())
    }

    pub fn invalid(self, message: impl Into<String>) -> Fault {
        Fault { span: self.span(), ..Fault::invalid(message) }
    }

    pub fn unsupported(self, message: impl Into<String>) -> Fault {
        Fault { span: self.span(), ..Fault::unsupported(message) }
    }

    /// `text` must be a slice of this word.
    pub fn part(self, text: &'a str) -> Self {
        let offset = text.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text, start: self.start.map(|start| start + offset) }
    }

    pub fn fields(self) -> impl Iterator<Item = Self> {
        self.text.split_whitespace().map(move |text| self.part(text))
    }

    /// What stands on either side of the first `sign`, without spaces round it.
    pub fn split(self, sign: char) -> Option<(Self, Self)> {
        let (left, right) = self.text.split_once(sign)?;
        Some((self.part(left.trim()), self.part(right.trim())))
    }
}

/// In quotes, and safe to print.
impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.text)
    }
}

/// `start` is the place of `text`, if it has one.
pub(super) fn sections(text: &str, start: Option<usize>) -> Result<Vec<Section<'_>>, Fault> {
    let mut sections = Vec::new();
    for line in text.split(['\n', '\r']).map(|line| Word { text, start }.part(line.trim())) {
        if line.text.is_empty() || line.text.starts_with(['#', ';']) {
            continue;
        }
        if let Some(rest) = line.text.strip_prefix('[') {
            if sections.len() == MOST_GAMES {
                return Err(line
                    .invalid(format!("the file has more than {MOST_GAMES} games"))
                    .help("split it"));
            }
            sections.push(open(line, line.part(rest)));
            continue;
        }
        // Fairy-Stockfish also passes over a title.
        if sections.is_empty() && !line.text.contains('=') {
            continue;
        }
        let section = sections.last_mut().ok_or_else(|| {
            line.invalid("this line belongs to no game").help("begin with a line such as [my-game:chess]")
        })?;
        match (&mut section.lines, read_line(line)) {
            (Ok(lines), Ok(line)) => lines.push(line),
            (lines @ Ok(_), Err(fault)) => *lines = Err(fault),
            (Err(_), _) => {}
        }
    }
    Ok(sections)
}

/// `rest` follows the opening bracket of `line`.
fn open<'a>(line: Word<'a>, rest: Word<'a>) -> Section<'a> {
    let closed = rest.split(']');
    let inside = closed.map_or(rest, |(inside, _)| inside);
    let (name, parent) = inside.split(':').map_or((inside, None), |(name, parent)| (name, Some(parent)));
    let is_plain = |sign: char| sign.is_alphanumeric() || "-_".contains(sign);
    let lines = match closed {
        None => Err(line.invalid("the name of the game lacks its ]").help("write it as [my-game:chess]")),
        Some(_) if name.text.is_empty() || !name.text.chars().all(is_plain) => {
            Err(line.invalid(format!("{name} cannot name a game")).help("use letters, digits, - and _"))
        }
        Some((_, after)) if !after.text.is_empty() && !after.text.starts_with(['#', ';']) => {
            Err(after.invalid("this follows the name of the game").help("put each key on a line of its own"))
        }
        Some(_) => Ok(Vec::new()),
    };
    Section { name, parent: parent.filter(|parent| !parent.text.is_empty()), lines }
}

fn read_line(line: Word) -> Result<Line, Fault> {
    match line.split('=') {
        Some((key, value)) if value.text.is_empty() => {
            Err(line.invalid(format!("{key} has no value")).help("give one, or remove the line"))
        }
        Some((key, value)) if !key.text.is_empty() => Ok((key, value)),
        _ => Err(line.invalid("this line is not understood").help("write key = value, or begin it with #")),
    }
}
