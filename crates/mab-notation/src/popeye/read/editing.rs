//! Changes one thing in a problem's text, and leaves the rest as its composer wrote it.

use std::collections::BTreeMap;
use std::ops::Range;

use mab_model::{Attributes, Fault, Language, Setup, Side, Square, Unit, Variant};

use super::assemble::{self, Outline};
use super::keywords::{
    COLOURS, COMMANDS, CONDITION_VARIANTS, CONDITIONS, DEFENDER_CONDITIONS, OPTIONS, TWINNINGS, TWINS,
};
use super::sketch::{Entry, Scanned, scan};
use super::symbols::orthodox_letter;
use super::{Context, conditions};

/// The commands that can be edited one entry at a time, in the order in which they are added.
const ORDER: [&str; 12] = [
    "remark",
    "author",
    "origin",
    "award",
    "title",
    "variant",
    "define",
    "stipulation",
    "sstipulation",
    "option",
    "condition",
    "twin",
];
/// Those that come before the position.
const HEADING: usize = 7;
const POSITION: [&str; 4] = ["fen", "pieces", "Forsyth", "InitialGameArray"];
/// Arguments line up after a keyword of up to this length.
const KEYWORD_WIDTH: usize = 11;

/// A unit by the symbol of its kind, which the problem need not have mentioned yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Stated {
    pub square: String,
    pub symbol: String,
    pub side: Side,
    pub attributes: Attributes,
}

/// One change to a problem. English keywords in it are put into the problem's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Replaces the text of one of a command's [entries](Entry), or removes it if `text` is empty.
    /// If there is none with this index, one is added.
    #[allow(missing_docs)]
    Entry { command: String, index: usize, text: String },
    /// Replaces the diagram, or the first of two positions.
    #[allow(missing_docs)]
    Units { is_first: bool, units: Vec<Stated> },
    /// Replaces all positions by this FEN.
    Fen(String),
    /// Replaces all positions by the game array.
    GameArray,
}

/// `text` with one change to its problem `number`. The result may have faults of its own.
///
/// # Errors
///
/// If the problem cannot be read far enough to find the place.
pub fn edit(text: &str, number: usize, edit: &Edit, context: &Context) -> Result<String, Fault> {
    let scanned = scan(text, number, context)?;
    let editor = Editor { text, scanned: &scanned, context };
    let everywhere = 0..text.len();
    let splices = match edit {
        Edit::Entry { command, index, text } => vec![editor.entry(command, *index, text)?],
        Edit::Units { is_first, units } => editor.units(*is_first, units)?,
        Edit::Fen(fen) => editor.position(everywhere, &editor.line("fen", &one_line(fen))),
        Edit::GameArray => editor.position(everywhere, &editor.line("InitialGameArray", "")),
    };
    let mut text = text.to_owned();
    for (span, words) in splices.into_iter().rev() {
        text.replace_range(span, &words);
    }
    Ok(text)
}

/// A stretch of the text, and what takes its place.
type Splice = (Range<usize>, String);

struct Editor<'a> {
    text: &'a str,
    scanned: &'a Scanned<'a>,
    context: &'a Context<'a>,
}

impl Editor<'_> {
    fn entry(&self, command: &str, index: usize, text: &str) -> Result<Splice, Fault> {
        let rank = ORDER.iter().position(|&name| name == command).ok_or_else(|| {
            Fault::invalid(format!("{command:?} cannot be edited")).help(format!("try {}", ORDER.join(", ")))
        })?;
        let (entries, words) = (&self.scanned.entries, self.translate(command, &one_line(text)));
        let is_alone = |entry: &Entry| entries.iter().filter(|it| it.clause == entry.clause).count() == 1;
        Ok(match entries.iter().filter(|entry| entry.command == command).nth(index) {
            Some(entry) if words.is_empty() && is_alone(entry) => self.removal(entry.clause.clone()),
            Some(entry) if words.is_empty() => self.removal(entry.text.clone()),
            Some(entry) if entry.text.is_empty() => (entry.text.clone(), format!(" {words}")),
            Some(entry) => (entry.text.clone(), words),
            None if words.is_empty() => (0..0, words),
            None => {
                let is_earlier =
                    |name| ORDER[..=rank].contains(&name) || (rank >= HEADING && !ORDER.contains(&name));
                self.insertion(self.after(is_earlier), &self.line(ORDER[rank], &words))
            }
        })
    }

    /// The end of the last command that is `wanted`, or else the start of the problem.
    fn after(&self, wanted: impl Fn(&'static str) -> bool) -> usize {
        let last = self.scanned.entries.iter().rfind(|entry| wanted(entry.command));
        last.map_or(self.scanned.start, |entry| entry.clause.end)
    }

    fn units(&self, is_first: bool, units: &[Stated]) -> Result<Vec<Splice>, Fault> {
        let Scanned { draft, language, entries, .. } = self.scanned;
        let outline = assemble::outline(draft, *language, self.context)?;
        let stipulation = entries.iter().rfind(|entry| entry.command == "stipulation");
        let (part, old) = match (&outline.first, stipulation) {
            (Some(first), Some(entry)) if is_first => (0..entry.clause.start, first),
            (Some(_), Some(entry)) => {
                let lines = self.pieces(units.iter());
                return Ok(self.position(entry.clause.end..self.text.len(), &lines));
            }
            _ => (0..self.text.len(), &outline.diagram),
        };
        // Only a FEN gives a board its shape, and tells an empty board from the variant's start.
        let lines = match draft.fen.is_some() || (units.is_empty() && draft.variant.is_some()) {
            true => self.fen(units, old, &outline),
            false => self.pieces(units.iter()),
        };
        Ok(self.position(part, &lines))
    }

    /// Puts `lines` in place of the commands that give a position in `part` of the text.
    fn position(&self, part: Range<usize>, lines: &str) -> Vec<Splice> {
        let is_old = |entry: &&Entry| POSITION.contains(&entry.command) && part.contains(&entry.clause.start);
        let mut old = self.scanned.entries.iter().filter(is_old).map(|entry| entry.clause.clone());
        let first = match old.next() {
            Some(span) if lines.is_empty() => self.removal(span),
            Some(span) => self.replacement(span, lines),
            None if lines.is_empty() => return Vec::new(),
            None => {
                let heading = self.after(|name| ORDER[..HEADING].contains(&name));
                self.insertion(
                    if part.contains(&heading) { heading } else { part.start.max(self.scanned.start) },
                    lines,
                )
            }
        };
        let mut splices = vec![first];
        for span in old {
            let (span, words) = self.removal(span);
            let taken = splices[splices.len() - 1].0.end;
            splices.push((span.start.max(taken)..span.end, words));
        }
        splices
    }

    /// A FEN with the rights of the units that stay put, and a list of those that it has no letter for.
    fn fen(&self, units: &[Stated], old: &Setup, outline: &Outline) -> String {
        let Outline { variant, symbols, lettered, .. } = outline;
        let place = |unit: &Stated| {
            let kind = variant.kinds().take(*lettered).find(|&kind| symbols.symbol(kind) == unit.symbol)?;
            let placed = Unit { side: unit.side, kind, attributes: unit.attributes };
            Some((variant.geometry.parse(&unit.square)?, placed))
        };
        let placed: BTreeMap<Square, Unit> = units.iter().filter_map(place).collect();
        let stays = |square: &Square| placed.get(square) == old.units.get(square);
        let unmoved = old.unmoved.iter().copied().filter(stays).collect();
        let mut setup = Setup { unmoved, units: placed, ..old.clone() };
        let reads = |setup: &Setup| {
            crate::fen::read(&crate::fen::write(setup, variant), &mut variant.clone()).is_ok()
        };
        if !reads(&setup) {
            setup.en_passant = None;
        }
        let fen = self.line("fen", &crate::fen::write(&setup, variant));
        let others = self.pieces(units.iter().filter(|unit| place(unit).is_none()));
        if others.is_empty() { fen } else { format!("{fen}\n{others}") }
    }

    /// The `pieces` command, with a line for each colour and set of attributes.
    fn pieces<'u>(&self, units: impl Iterator<Item = &'u Stated>) -> String {
        let language = self.scanned.language;
        let chess = Variant::chess();
        let usual: Vec<_> =
            chess.pieces.iter().rev().filter_map(|piece| orthodox_letter(piece, language)).collect();
        let rank = |symbol: &str| usual.iter().position(|&it| symbol.chars().eq([it])).unwrap_or(usual.len());
        let mut groups: BTreeMap<_, BTreeMap<_, Vec<&str>>> = BTreeMap::new();
        for Stated { square, symbol, side, attributes } in units {
            let colour =
                if attributes.contains(Attributes::NEUTRAL) { 2 } else { usize::from(*side == Side::Black) };
            // Royal holds for one piece only.
            let alone = attributes.contains(Attributes::ROYAL).then_some(square);
            let group = groups.entry((colour, attributes.bits(), alone)).or_default();
            group.entry((rank(symbol), symbol)).or_default().push(square);
        }
        let lines = groups.into_iter().map(|((colour, bits, _), kinds)| {
            let mut words =
                vec![COLOURS.translate(["White", "Black", "Neutral"][colour], language).to_owned()];
            let attributes = Attributes::from_bits_retain(bits).named();
            words.extend(attributes.map(|it| it.keyword.spelling(language).into()));
            words.extend(kinds.into_iter().flat_map(|((_, symbol), squares)| lists(symbol, squares)));
            words.join(" ")
        });
        let lines = lines.collect::<Vec<_>>().join(&format!("\n{:KEYWORD_WIDTH$} ", ""));
        if lines.is_empty() { lines } else { self.line("pieces", &lines) }
    }

    fn line(&self, command: &'static str, words: &str) -> String {
        let table = if command == "twin" { &TWINS } else { &COMMANDS };
        let (initial, rest) = table.translate(command, self.scanned.language).split_at(1);
        format!("{:KEYWORD_WIDTH$} {words}", initial.to_ascii_uppercase() + rest).trim_end().into()
    }

    /// The arguments of `command`, with each English keyword in the problem's language.
    fn translate(&self, command: &str, words: &str) -> String {
        let language = self.scanned.language;
        let tables = match command {
            _ if language == Language::English => return words.into(),
            "option" => &[&OPTIONS, &COLOURS][..],
            "condition" => &[&CONDITIONS, &DEFENDER_CONDITIONS, &CONDITION_VARIANTS, &COLOURS],
            "twin" => &[&TWINNINGS, &COLOURS, &CONDITIONS, &DEFENDER_CONDITIONS, &CONDITION_VARIANTS],
            _ => return words.into(),
        };
        let own =
            self.context.conditions.iter().flat_map(|entry| entry.modifiers.iter().chain([&entry.keyword]));
        let translate = |word: &str| {
            let is_it = |name: &str| name.eq_ignore_ascii_case(word);
            let popeyes = tables.iter().find_map(|table| {
                table
                    .spellings(Language::English)
                    .find(|name| is_it(name))
                    .map(|name| table.translate(name, language))
            });
            let keyword = own.clone().find(|keyword| is_it(keyword.name()));
            let own = || keyword.map(|keyword| conditions::spelling(keyword, tables, language));
            popeyes.or_else(own).unwrap_or(word).to_owned()
        };
        words.split_whitespace().map(translate).collect::<Vec<_>>().join(" ")
    }

    /// Adds whole lines at `place`.
    fn insertion(&self, place: usize, lines: &str) -> Splice {
        self.replacement(place..place, lines)
    }

    /// Some commands take all of their line, so each gets one.
    fn replacement(&self, span: Range<usize>, lines: &str) -> Splice {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t']);
        let open = if before.is_empty() || before.ends_with(['\n', '\r']) { "" } else { "\n" };
        let close = if after.starts_with(['\n', '\r']) { "" } else { "\n" };
        (span.start..self.text.len() - after.len(), format!("{open}{lines}{close}"))
    }

    /// Takes the line too, if nothing else is on it.
    fn removal(&self, span: Range<usize>) -> Splice {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t']);
        let below = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
        let span = match below {
            Some(below) if before.is_empty() || before.ends_with('\n') => {
                before.len()..self.text.len() - below.len()
            }
            Some(_) => before.len()..span.end,
            None => span.start..self.text.len() - after.len(),
        };
        (span, String::new())
    }
}

fn one_line(text: &str) -> String {
    text.trim().replace(['\n', '\r'], " ")
}

/// `Ra1h1`. Cells with levels are given apart, as their digits could run together.
fn lists(symbol: &str, mut squares: Vec<&str>) -> Vec<String> {
    squares.sort_unstable();
    match squares.iter().any(|square| square.starts_with(|c: char| c.is_ascii_digit())) {
        true => squares.into_iter().map(|square| format!("{symbol}{square}")).collect(),
        false => vec![format!("{symbol}{}", squares.concat())],
    }
}
