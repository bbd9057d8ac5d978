//! A diagram that fits its board, and where the shift puts each cell.

use std::collections::BTreeSet;

use mab_model::{ATTRIBUTES, Axis, Coordinates, Fault, Geometry, Kind, Side, Square, Unit};

use crate::Diagram;
use crate::trail::Trail;

const LONGEST_SYMBOL: usize = 8;

/// The colour in which a unit is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Livery {
    White,
    Black,
    Neutral,
}

impl Livery {
    const ALL: [Self; 3] = [Self::White, Self::Black, Self::Neutral];

    pub fn of(unit: Unit) -> Self {
        match unit.side {
            _ if unit.is_neutral() => Self::Neutral,
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}

/// What every format draws from. Columns count from the left, rows from the bottom.
pub struct View<'a> {
    pub diagram: &'a Diagram<'a>,
    pub board: &'a Geometry,
    /// The column of the a-file and the row of the first rank.
    pub shift: (u8, u8),
    pub trails: Vec<Trail>,
}

impl<'a> View<'a> {
    pub fn new(diagram: &'a Diagram<'a>) -> Result<Self, Fault> {
        let board = &diagram.variant.geometry;
        check_units(diagram)?;
        let mut marked = diagram.marks.iter().flat_map(|mark| &mark.squares);
        marked.try_for_each(|&square| check_cell(board, square, "a condition"))?;
        let shift = (
            roll(diagram.shift.0, board.files(), board.wraps(Axis::Files), "files")?,
            roll(diagram.shift.1, board.ranks(), board.wraps(Axis::Ranks), "ranks")?,
        );
        let mut view = Self { diagram, board, shift, trails: Vec::new() };
        for path in &diagram.paths {
            path.iter().try_for_each(|&square| check_cell(board, square, "a path"))?;
            view.trails.push(Trail::new(&view, path)?);
        }
        Ok(view)
    }

    /// The column, row and level in which `square` is shown.
    pub fn place(&self, square: Square) -> (u8, u8, u8) {
        let Coordinates { file, rank, level } = self.board.coordinates(square);
        ((file + self.shift.0) % self.board.files(), (rank + self.shift.1) % self.board.ranks(), level)
    }

    /// The cell shown in this place.
    pub fn square(&self, column: u8, row: u8, level: u8) -> Square {
        let at = Coordinates { file: self.file(column), rank: self.rank(row), level };
        self.board.square(at).expect("the level is on the board")
    }

    fn file(&self, column: u8) -> u8 {
        (column + self.board.files() - self.shift.0) % self.board.files()
    }

    fn rank(&self, row: u8) -> u8 {
        (row + self.board.ranks() - self.shift.1) % self.board.ranks()
    }

    pub fn file_label(&self, column: u8) -> String {
        char::from(b'a' + self.file(column)).to_string()
    }

    pub fn rank_label(&self, row: u8) -> String {
        (self.rank(row) + 1).to_string()
    }

    /// Whether the peace bump lies along the lower edge of `row`, which may be one past the top.
    pub fn bump_below(&self, row: u8) -> bool {
        self.has_bump() && self.rank(row) == 0
    }

    pub fn has_bump(&self) -> bool {
        self.board.peace_bump && self.board.wraps(Axis::Ranks)
    }

    /// What a frame cannot show: that the levels wrap.
    pub fn level_note(&self) -> Option<String> {
        let levels = self.board.levels();
        (levels > 1 && self.board.wraps(Axis::Levels)).then(|| format!("Level {levels} adjoins level 1"))
    }

    /// The kinds on the board.
    pub fn kinds(&self) -> BTreeSet<Kind> {
        self.diagram.setup.units.values().map(|unit| unit.kind).collect()
    }

    /// The colours in which this kind is on the board.
    pub fn liveries(&self, kind: Kind) -> BTreeSet<Livery> {
        let units = self.diagram.setup.units.values();
        units.filter(|unit| unit.kind == kind).map(|&unit| Livery::of(unit)).collect()
    }

    /// The numbers of white and black units, and of neutral ones if there are any.
    pub fn counts(&self) -> Vec<String> {
        let units = || self.diagram.setup.units.values();
        let [white, black, neutral] =
            Livery::ALL.map(|livery| units().filter(|&&unit| Livery::of(unit) == livery).count());
        [white, black].into_iter().chain((neutral > 0).then_some(neutral)).map(|it| it.to_string()).collect()
    }

    /// The lines that name the units with attributes, `Royal a1 h8`, and then the conditions.
    pub fn rules(&self) -> Vec<String> {
        let lines = ATTRIBUTES.iter().filter_map(|it| {
            let (name, attribute) = (it.keyword.name(), it.flag);
            let units =
                self.diagram.setup.units.iter().filter(|(_, unit)| unit.attributes.contains(attribute));
            let squares: Vec<_> = units.map(|(&square, _)| self.board.name(square)).collect();
            (!squares.is_empty()).then(|| format!("{name} {}", squares.join(" ")))
        });
        lines.chain(self.diagram.conditions.iter().cloned()).collect()
    }

    /// Each path written out: `c7-a8-g1-e2`.
    pub fn path_names(&self) -> Vec<String> {
        let names = |path: &[Square]| path.iter().map(|&square| self.board.name(square)).collect::<Vec<_>>();
        self.diagram.paths.iter().map(|path| names(path).join("-")).collect()
    }
}

fn roll(by: i32, length: u8, wraps: bool, axis: &str) -> Result<u8, Fault> {
    if by != 0 && !wraps {
        return Err(Fault::invalid(format!(
            "the {axis} cannot be shifted, as they do not wrap on this board"
        ))
        .help(format!("shift the {axis} by 0, or choose a variant that joins them")));
    }
    Ok(by.rem_euclid(length.into()) as u8)
}

fn check_cell(board: &Geometry, square: Square, user: &str) -> Result<(), Fault> {
    if square.index() >= board.cells() {
        Err(Fault::invalid(format!("{user} uses a cell that is off the board")))
    } else if board.is_hole(square) {
        Err(Fault::invalid(format!("{user} uses {}, which is a hole", board.name(square))))
    } else {
        Ok(())
    }
}

fn check_units(diagram: &Diagram) -> Result<(), Fault> {
    let (board, pieces) = (&diagram.variant.geometry, &diagram.variant.pieces);
    if let Some(symbols) = diagram.symbols.filter(|symbols| symbols.len() < pieces.len()) {
        return Err(Fault::invalid(format!(
            "{} symbols are too few for {} pieces",
            symbols.len(),
            pieces.len()
        )));
    }
    for (&square, unit) in &diagram.setup.units {
        check_cell(board, square, "the position")?;
        if unit.kind.index() >= pieces.len().min(Kind::LIMIT) {
            return Err(Fault::invalid(format!("the variant lacks the piece on {}", board.name(square))));
        }
        let symbol = diagram.symbol(unit.kind);
        if symbol.trim().is_empty() || symbol.chars().count() > LONGEST_SYMBOL {
            return Err(Fault::invalid(format!(
                "the piece on {} is written \"{symbol}\"",
                board.name(square)
            ))
            .help(format!("give it a symbol of 1 to {LONGEST_SYMBOL} characters")));
        }
    }
    Ok(())
}
