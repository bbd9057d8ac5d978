//! What a section and its ancestors say, added up as Fairy-Stockfish does it.

use std::collections::BTreeMap;

use mab_model::{Fault, Side};

use super::document::{self, Line, Word};
use super::keys::{DEFAULTS, HINTS, KEYS, LACKING, SHORTHANDS, Sort, Suffix};
use super::pieces::Role;
use super::region::{self, FILES, RANKS, Region};
use crate::spelling::nearest;

/// The largest number that a condition takes.
const MOST: u32 = 999;

#[derive(Clone, Default)]
pub(super) struct Sheet<'a> {
    pub men: BTreeMap<Role, Man<'a>>,
    /// A key without sides is here for both.
    settings: BTreeMap<(&'static str, usize), Setting<'a>>,
    /// By piece and side.
    pub confined: BTreeMap<(Role, usize), (Word<'a>, Region)>,
    pub quotas: BTreeMap<Role, u32>,
    /// The keys in force that Mab lacks, each with its topic.
    pub lacking: Vec<(Word<'a>, &'static str)>,
    pub hints: Vec<&'static str>,
}

/// The line of a piece.
#[derive(Clone, Copy)]
pub(super) struct Man<'a> {
    pub key: Word<'a>,
    /// A capital.
    pub letter: char,
    pub betza: Option<Word<'a>>,
}

#[derive(Clone, Copy)]
struct Setting<'a> {
    line: Line<'a>,
    /// A flag, a number, or a bit for each square or role.
    code: u128,
}

/// The lines of a section. It notes each key that is asked for, so the rest are unknown.
struct Lines<'s, 'a> {
    lines: &'s [Line<'a>],
    known: Vec<String>,
}

impl<'a> Lines<'_, 'a> {
    /// Of two lines with one key, the last counts.
    fn get(&mut self, key: impl Into<String>) -> Option<Line<'a>> {
        let key = key.into();
        let line = self.lines.iter().rfind(|line| line.0.text == key).copied();
        self.known.push(key);
        line
    }

    fn refuse_unknown(&self) -> Result<(), Fault> {
        let mut keys = self.lines.iter().map(|line| line.0);
        let Some(key) = keys.find(|key| !self.known.iter().any(|it| it == key.text)) else { return Ok(()) };
        Err(match nearest(key.text, self.known.iter().map(String::as_str)) {
            Some(guess) => key.invalid(format!("unknown key {key}")).help(format!("did you mean {guess:?}?")),
            None => (key.unsupported(format!("Mab does not know the key {key}")))
                .help("check its spelling, or remove it if the game can do without"),
        })
    }
}

impl<'a> Sheet<'a> {
    /// What a section starts from if it inherits nothing: the defaults, and no pieces.
    pub fn blank() -> Result<Self, Fault> {
        let mut sheet = Self::default();
        for section in document::sections(DEFAULTS, None)? {
            sheet.apply(&section.lines?)?;
        }
        sheet.men.clear();
        Ok(sheet)
    }

    /// The order of the lines does not matter, and that of these steps does.
    pub fn apply(&mut self, lines: &[Line<'a>]) -> Result<(), Fault> {
        let lines = &mut Lines { lines, known: Vec::new() };
        Role::all().try_for_each(|role| self.apply_piece(role, lines))?;
        for (shorthand, keys) in SHORTHANDS {
            if let Some(line) = lines.get(shorthand) {
                keys.iter().try_for_each(|key| self.set(key, line))?;
            }
        }
        for &(name, _, suffix) in KEYS {
            let whole = (suffix != Suffix::Must).then(|| name.to_owned());
            let halves = Side::BOTH.map(|side| (suffix != Suffix::Never).then(|| format!("{name}{side}")));
            for key in whole.into_iter().chain(halves.into_iter().flatten()) {
                if let Some(line) = lines.get(&key) {
                    self.set(&key, line)?;
                }
            }
        }
        self.apply_old_ranks(lines)?;
        if let Some((_, value)) = lines.get("promotionLimit") {
            value.fields().try_for_each(|field| self.apply_quota(field))?;
        }
        self.note_the_rest(lines);
        self.settle_double_steps();
        lines.refuse_unknown()
    }

    fn apply_piece(&mut self, role: Role, lines: &mut Lines<'_, 'a>) -> Result<(), Fault> {
        let name = role.key();
        for side in Side::BOTH {
            let key = format!("mobilityRegion{side}{}{}", name[..1].to_uppercase(), &name[1..]);
            if let Some((key, value)) = lines.get(key) {
                self.confined.insert((role, side as usize), (key, Region::read(value)?));
            }
        }
        let Some((key, value)) = lines.get(name) else { return Ok(()) };
        if value.text == "-" {
            self.remove(role);
            return Ok(());
        }
        let (letter, betza) = value.split(':').map_or((value, None), |(letter, betza)| (letter, Some(betza)));
        let fits = role == Role::KING || role.is_custom() == betza.is_some();
        let Some(letter) = letter.text.parse().ok().filter(|it: &char| it.is_ascii_alphabetic() && fits)
        else {
            let form = if role.is_custom() { "a letter and a move, as in c:mRcpR" } else { "one letter" };
            return Err(expected((key, value), &format!("{form}, or - to remove the piece")));
        };
        let letter = letter.to_ascii_uppercase();
        // Even a piece that keeps its letter leaves the promotions.
        if let Some(earlier) = self.role_of(letter) {
            self.remove(earlier);
        }
        self.men.insert(role, Man { key, letter, betza });
        if role.is_custom() && betza.is_some_and(|betza| betza.text.contains('e')) {
            self.edit("enPassantTypes", |code| code | role.bit());
        }
        Ok(())
    }

    fn remove(&mut self, role: Role) {
        self.men.remove(&role);
        self.edit("promotionPieceTypes", |code| code & !role.bit());
    }

    fn edit(&mut self, name: &str, change: impl Fn(u128) -> u128) {
        for (_, setting) in self.settings.iter_mut().filter(|(key, _)| key.0 == name) {
            setting.code = change(setting.code);
        }
    }

    /// `key` is one of [`KEYS`], with or without a side.
    fn set(&mut self, key: &str, line: Line<'a>) -> Result<(), Fault> {
        for side in Side::BOTH {
            let name = key.strip_suffix(&side.to_string()).unwrap_or(key);
            if let Some(&(name, sort, _)) = KEYS.iter().find(|known| known.0 == name) {
                self.settings.insert((name, side as usize), Setting { line, code: self.decode(sort, line)? });
            }
        }
        Ok(())
    }

    fn decode(&self, sort: Sort, line @ (_, value): Line) -> Result<u128, Fault> {
        let text = value.text;
        let (code, form): (Option<u128>, _) = match sort {
            Sort::Text => return Ok(0),
            Sort::Squares => return Ok(Region::read(value)?.0),
            Sort::Pieces | Sort::PiecesOrAll if text == "-" => return Ok(0),
            Sort::Pieces | Sort::PiecesOrAll => {
                let takes_all = matches!(sort, Sort::PiecesOrAll);
                let mut letters = text.matches(|sign: char| !sign.is_whitespace());
                return letters.try_fold(0, |all, it| Ok(all | self.role(value.part(it), takes_all)?.bit()));
            }
            Sort::Piece => return Ok(if text == "-" { Role::ANY } else { self.role(value, true)? }.bit()),
            Sort::Flag => (text.parse::<bool>().ok().map(u128::from), "true or false".into()),
            Sort::Number => (read_number(text).map(u128::from), format!("a number from 0 to {MOST}")),
            Sort::Rank => {
                (region::read_index(text, RANKS).map(u128::from), format!("a rank from 1 to {RANKS}"))
            }
            Sort::File => {
                let file = region::read_file(text).or(region::read_index(text, FILES));
                (file.map(u128::from), format!("a file from a to l, or from 1 to {FILES}"))
            }
            Sort::OneOf(words) => (words.contains(&text).then_some(0), words.join(" or ")),
        };
        code.ok_or_else(|| expected(line, &form))
    }

    fn role(&self, letter: Word, takes_all: bool) -> Result<Role, Fault> {
        if takes_all && letter.text == "*" {
            return Ok(Role::ANY);
        }
        letter.text.parse().ok().and_then(|letter| self.role_of(letter)).ok_or_else(|| {
            let letters: String = self.men.values().map(|man| format!(" {}", man.letter)).collect();
            letter.invalid(format!("no piece has the letter {letter}")).help(match letters.is_empty() {
                true => "add the pieces, as in pawn = p, or inherit them, as in [my-game:chess]".into(),
                false => format!("the letters of this game are{}", letters.to_lowercase()),
            })
        })
    }

    /// The keys by which older files give regions. The newer keys overrule them.
    fn apply_old_ranks(&mut self, lines: &mut Lines<'_, 'a>) -> Result<(), Fault> {
        for (old, name) in [("promotionRank", "promotionRegion"), ("doubleStepRank", "doubleStepRegion")] {
            let Some(line) = lines.get(old) else { continue };
            let (given, last) = (self.decode(Sort::Rank, line)? as u8, self.number("maxRank") as u8);
            let ranks = if old == "promotionRank" { given..=last } else { 1..=given };
            for side in Side::BOTH.into_iter().filter(|side| lines.get(format!("{name}{side}")).is_none()) {
                let own = |rank| if side == Side::White { Some(rank) } else { last.checked_sub(rank) };
                let Region(code) = Region::of(|_, rank| own(rank).is_some_and(|rank| ranks.contains(&rank)));
                self.settings.insert((name, side as usize), Setting { line, code });
            }
        }
        Ok(())
    }

    fn apply_quota(&mut self, field: Word) -> Result<(), Fault> {
        let quota = field.split(':').and_then(|(letter, most)| Some((letter, read_number(most.text)?)));
        let (letter, most) = quota.ok_or_else(|| {
            field.invalid(format!("{field} is no limit")).help("write a letter and a number, as in q:1")
        })?;
        self.quotas.insert(self.role(letter, false)?, most);
        Ok(())
    }

    fn note_the_rest(&mut self, lines: &mut Lines<'_, 'a>) {
        for hint in HINTS {
            if lines.get(hint).is_some() && !self.hints.contains(&hint) {
                self.hints.push(hint);
            }
        }
        for (topic, entries) in LACKING {
            for entry in entries.split(' ') {
                let (name, off) = entry.split_once('=').unwrap_or((entry, ""));
                if let Some((key, value)) = lines.get(name) {
                    self.lacking.retain(|(earlier, _)| earlier.text != name);
                    self.lacking.extend((value.text != off).then_some((key, topic)));
                }
            }
        }
    }

    /// Each of the two keys switches the other off, and heirs inherit that.
    fn settle_double_steps(&mut self) {
        let has_none = Side::BOTH.iter().all(|&side| self.region("doubleStepRegion", side).0 == 0);
        if has_none || !self.flag("doubleStep") {
            self.edit("doubleStepRegion", |_| 0);
            self.edit("doubleStep", |_| 0);
        }
    }

    fn setting(&self, key: &'static str, side: Side) -> Option<&Setting<'a>> {
        debug_assert!(KEYS.iter().any(|known| known.0 == key), "{key} is no key");
        self.settings.get(&(key, side as usize))
    }

    fn code(&self, key: &'static str, side: Side) -> u128 {
        self.setting(key, side).map_or(0, |setting| setting.code)
    }

    pub fn flag(&self, key: &'static str) -> bool {
        self.number(key) != 0
    }

    /// A file or a rank counts from zero.
    pub fn number(&self, key: &'static str) -> u32 {
        self.code(key, Side::White) as u32
    }

    /// The value as it is written, or an empty word if there is none.
    pub fn value(&self, key: &'static str) -> Word<'a> {
        self.setting(key, Side::White).map_or(Word::unplaced(""), |setting| setting.line.1)
    }

    pub fn region(&self, key: &'static str, side: Side) -> Region {
        Region(self.code(key, side))
    }

    pub fn lists(&self, key: &'static str, side: Side, role: Role) -> bool {
        self.code(key, side) & role.bit() != 0
    }

    /// The pieces in the list of `key` that the game still has.
    pub fn listed(&self, key: &'static str, side: Side) -> Vec<Role> {
        self.men.keys().copied().filter(|&role| self.lists(key, side, role)).collect()
    }

    pub fn role_of(&self, letter: char) -> Option<Role> {
        self.men.iter().find(|(_, man)| man.letter.eq_ignore_ascii_case(&letter)).map(|(&role, _)| role)
    }

    /// The refusal of what `key` says, at its line.
    pub fn lacks(&self, key: &'static str, what: &str) -> Fault {
        let keys = Side::BOTH.into_iter().filter_map(|side| Some(self.setting(key, side)?.line.0));
        let word = keys.rev().max_by_key(|word| word.is_placed()).unwrap_or(Word::unplaced(key));
        word.unsupported(format!("Mab lacks {what} ({})", word.text))
    }
}

fn read_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number <= MOST)
}

fn expected((key, value): Line, form: &str) -> Fault {
    value.invalid(format!("{key} cannot take this value")).help(format!("write {form}"))
}
