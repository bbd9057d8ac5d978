//! Makes a twin's changes, and words them as Popeye does.

use std::collections::{BTreeMap, BTreeSet};

use mab_model::{
    Arguments, ConditionEntry, ConditionUse, Coordinates, Fault, Geometry, Language, Options, Square,
    Stipulation, Unit,
};

use super::draft::Change;
use super::keywords::TWINNINGS;
use super::symbols::Symbols;
use super::words::Word;
use super::{conditions, pieces, squares};

/// What twinning can change.
#[derive(Clone)]
pub struct Diagram {
    pub units: BTreeMap<Square, Unit>,
    pub stipulation: Stipulation,
    pub conditions: Vec<ConditionUse>,
}

/// Makes the changes of one twin.
pub struct Editor<'a> {
    pub board: &'a Geometry,
    pub symbols: &'a Symbols,
    pub language: Language,
    pub entries: &'a [ConditionEntry],
    /// These can shorten the stipulation that is announced.
    pub options: Options,
    pub diagram: &'a mut Diagram,
}

/// What a change did.
enum Note {
    Removed(Square, Unit),
    Added(Square, Unit),
    Other(String),
}

/// Where a unit goes, as (file, rank), given the last file and rank.
type Turn = fn([u8; 2], [u8; 2]) -> [u8; 2];

/// The mirrors of the orthodox board, the corners they exchange on any board (1 is the far
/// file or rank), and what they do.
const MIRRORS: [(&str, [[u8; 2]; 2], Turn); 4] = [
    ("a1<-->h1", [[0, 0], [1, 0]], |[file, rank], [last, _]| [last - file, rank]),
    ("a1<-->a8", [[0, 0], [0, 1]], |[file, rank], [_, last]| [file, last - rank]),
    ("a1<-->h8", [[0, 0], [1, 1]], |[file, rank], [last, _]| [last - rank, last - file]),
    ("a8<-->h1", [[0, 1], [1, 0]], |[file, rank], _| [rank, file]),
];

/// `square`, unless it is a hole.
pub fn standable(square: Square, board: &Geometry, word: Word) -> Result<Square, Fault> {
    if board.is_hole(square) {
        return Err(word.invalid(format!("no unit can stand on {}, which is a hole", board.name(square))));
    }
    Ok(square)
}

impl Editor<'_> {
    /// Makes `changes` in order, and says what they did.
    pub fn apply(mut self, changes: &[Change]) -> Result<String, Fault> {
        let mut notes = Vec::new();
        for change in changes {
            let text = self.change(change, &mut notes)?;
            notes.extend(text.map(Note::Other));
        }
        Ok(self.describe(notes))
    }

    fn change(&mut self, change: &Change, notes: &mut Vec<Note>) -> Result<Option<String>, Fault> {
        let text = match change {
            Change::Remove(list) => {
                for (square, name) in squares::list(*list, self.board)? {
                    notes.push(Note::Removed(square, self.lift(square, name)?));
                }
                return Ok(None);
            }
            Change::Add(placements) => {
                for (square, unit, name) in pieces::resolve(placements, self.board, self.symbols)? {
                    notes.extend(self.put(square, unit, name)?);
                    notes.push(Note::Added(square, unit));
                }
                return Ok(None);
            }
            Change::Move(first, second) => {
                let (from, to) = self.two_squares(*first, *second)?;
                let unit = self.lift(from, *first)?;
                notes.extend(self.put(to, unit, *second)?);
                format!("{}-->{}", self.name(from, unit), self.board.name(to))
            }
            Change::Exchange(first, second) => {
                let (here, there) = self.two_squares(*first, *second)?;
                let (this, that) = (self.lift(here, *first)?, self.lift(there, *second)?);
                self.diagram.units.extend([(here, that), (there, this)]);
                format!("{}<-->{}", self.name(here, this), self.name(there, that))
            }
            Change::Substitute(old, new) => {
                let (old, new) = (self.symbols.kind(*old)?, self.symbols.kind(*new)?);
                self.diagram
                    .units
                    .values_mut()
                    .filter(|unit| unit.kind == old)
                    .for_each(|unit| *unit = self.symbols.tidy(Unit { kind: new, ..*unit }));
                format!("{} ==> {}", self.symbols.symbol(old), self.symbols.symbol(new))
            }
            Change::PolishType => {
                let coloured = self.diagram.units.values_mut().filter(|unit| !unit.is_neutral());
                coloured.for_each(|unit| unit.side = !unit.side);
                self.keyword("PolishType").into()
            }
            Change::Rotate(angle) => self.rotate(*angle)?,
            Change::Mirror(corners) => self.mirror(*corners)?,
            Change::Shift(from, to) => self.shift(*from, *to)?,
            Change::Stipulation(task) => {
                self.diagram.stipulation = task.clone();
                task.with(self.options).to_string()
            }
            Change::Conditions(list) => {
                let list = conditions::resolve(list, self.board)?;
                let arguments = |condition: &_| conditions::arguments(condition, self.entries);
                self.diagram.conditions.retain(|condition| arguments(condition) == Arguments::Terrain);
                for condition in &list {
                    condition.clone().join(&mut self.diagram.conditions, arguments(condition));
                }
                let spell = |condition| conditions::spell(condition, self.entries, self.language);
                list.iter().map(spell).collect::<Vec<_>>().join("\n   ")
            }
        };
        Ok(Some(text))
    }

    fn two_squares(&self, first: Word, second: Word) -> Result<(Square, Square), Fault> {
        let squares = (squares::one(first, self.board)?, squares::one(second, self.board)?);
        if squares.0 == squares.1 {
            return Err(second.invalid("the two squares are the same"));
        }
        Ok(squares)
    }

    fn lift(&mut self, square: Square, word: Word) -> Result<Unit, Fault> {
        self.diagram.units.remove(&square).ok_or_else(|| {
            word.invalid(format!("there is no unit on {}", self.board.name(square)))
                .help("a twin starts from the diagram, or with \"continued\" from the twin before it")
        })
    }

    /// Notes the unit that has to make way.
    fn put(&mut self, square: Square, unit: Unit, word: Word) -> Result<Option<Note>, Fault> {
        let replaced = self.diagram.units.insert(standable(square, self.board, word)?, unit);
        Ok(replaced.map(|unit| Note::Removed(square, unit)))
    }

    fn rotate(&mut self, angle: Word) -> Result<String, Fault> {
        let turn: Turn = match angle.text {
            "90" => |[file, rank], [last, _]| [last - rank, file],
            "180" => |[file, rank], [last_file, last_rank]| [last_file - file, last_rank - rank],
            "270" => |[file, rank], [last, _]| [rank, last - file],
            _ => {
                return Err(
                    angle.invalid(format!("the angle must be 90, 180 or 270, not {}", angle.quoted()))
                );
            }
        };
        self.turn(turn, angle.text != "180", angle)?;
        Ok(format!("{} {}", self.keyword("rotate"), angle.text))
    }

    fn mirror(&mut self, word: Word) -> Result<String, Fault> {
        let corner = |[file, rank]: [u8; 2]| {
            format!(
                "{}{}",
                char::from(b'a' + file * (self.board.files() - 1)),
                1 + rank * (self.board.ranks() - 1)
            )
        };
        let names = MIRRORS.map(|(_, corners, _)| corners.map(corner).join("<-->"));
        let orthodox = MIRRORS.iter().enumerate().map(|(index, (name, ..))| (*name, index));
        let index = match names.iter().position(|name| word.is(name)) {
            Some(index) => index,
            None => super::keywords::choose(word, orthodox)?.ok_or_else(|| {
                word.invalid(format!("unknown mirror {}", word.quoted()))
                    .help(format!("write one of {}", names.join(", ")))
            })?,
        };
        let (_, [first, second], turn) = MIRRORS[index];
        self.turn(turn, first[0] != second[0] && first[1] != second[1], word)?;
        Ok(format!("{} {}", self.keyword("mirror"), names[index]))
    }

    fn turn(&mut self, turn: Turn, swaps_axes: bool, word: Word) -> Result<(), Fault> {
        let (files, ranks) = (self.board.files(), self.board.ranks());
        if swaps_axes && files != ranks {
            return Err(word.invalid(format!("this needs a square board, not one of {files}x{ranks}")));
        }
        let destination = |at: Coordinates| {
            let [file, rank] = turn([at.file, at.rank], [files - 1, ranks - 1]);
            Some(Coordinates { file, rank, ..at })
        };
        self.carry_arguments(word, destination)?;
        self.carry(word, destination)
    }

    fn shift(&mut self, first: Word, second: Word) -> Result<String, Fault> {
        let squares = [squares::one(first, self.board)?, squares::one(second, self.board)?];
        let [from, to] = squares.map(|square| self.board.coordinates(square));
        self.carry(second, |at| {
            Some(Coordinates {
                file: (at.file + to.file).checked_sub(from.file)?,
                rank: (at.rank + to.rank).checked_sub(from.rank)?,
                level: (at.level + to.level).checked_sub(from.level)?,
            })
        })?;
        let [from, to] = squares.map(|square| self.board.name(square));
        Ok(format!("{} {from} ==> {to}", self.keyword("shift")))
    }

    /// Takes every unit to its `destination`.
    fn carry(
        &mut self,
        word: Word,
        destination: impl Fn(Coordinates) -> Option<Coordinates>,
    ) -> Result<(), Fault> {
        for (from, unit) in std::mem::take(&mut self.diagram.units) {
            let to = destination(self.board.coordinates(from)).and_then(|at| self.board.square(at));
            let off = || word.invalid(format!("{} would leave the board", self.name(from, unit)));
            self.put(to.ok_or_else(off)?, unit, word)?;
        }
        Ok(())
    }

    /// Takes the occupants and the terrain of the conditions to their `destination`.
    fn carry_arguments(
        &mut self,
        word: Word,
        destination: impl Fn(Coordinates) -> Option<Coordinates>,
    ) -> Result<(), Fault> {
        let board = self.board;
        for condition in &mut self.diagram.conditions {
            if !matches!(
                conditions::arguments(condition, self.entries),
                Arguments::Occupants | Arguments::Terrain
            ) {
                continue;
            }
            for name in &mut condition.arguments {
                let to =
                    board.parse(name).and_then(|from| board.square(destination(board.coordinates(from))?));
                let off = || word.invalid(format!("{} {name} would leave the board", condition.name));
                *name = board.name(to.ok_or_else(off)?);
            }
        }
        Ok(())
    }

    fn keyword(&self, name: &'static str) -> &'static str {
        TWINNINGS.translate(name, self.language)
    }

    fn name(&self, square: Square, unit: Unit) -> String {
        self.symbols.unit(unit) + &self.board.name(square)
    }

    /// A unit that takes another's place is named alone, without `-` or `+`.
    fn describe(&self, notes: Vec<Note>) -> String {
        let additions = notes.iter().enumerate().filter_map(|(index, note)| match note {
            Note::Added(square, _) => Some((*square, index)),
            _ => None,
        });
        let last_added: BTreeMap<_, _> = additions.collect();
        let mut cleared = BTreeSet::new();
        let parts = notes.into_iter().enumerate().filter_map(|(index, note)| match note {
            Note::Removed(square, unit) => {
                cleared.insert(square);
                let refilled = last_added.get(&square).is_some_and(|&added| added > index);
                (!refilled).then(|| format!("-{}", self.name(square, unit)))
            }
            Note::Added(square, unit) if cleared.contains(&square) => Some(self.name(square, unit)),
            Note::Added(square, unit) => Some(format!("+{}", self.name(square, unit))),
            Note::Other(text) => Some(text),
        });
        parts.collect::<Vec<_>>().join("  ")
    }
}
