use std::fmt;

use crate::{Side, Square};

/// A displacement. Positive ranks are forwards, positive files to the right, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// Files to the right.
    pub file: i8,
    /// Ranks forwards.
    pub rank: i8,
    /// Levels up.
    pub level: i8,
}

impl Step {
    /// A step that stays on its level.
    pub const fn flat(file: i8, rank: i8) -> Self {
        Self { file, rank, level: 0 }
    }

    /// The same step for a player who sits on `side`: Black's is turned half round.
    pub fn for_side(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => Self { file: -self.file, rank: -self.rank, ..self },
        }
    }

    /// The distinct reflections and rotations of a flat step.
    pub fn symmetries(self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (file, rank) in [(self.file, self.rank), (self.rank, self.file)] {
            for (right, up) in [(1, 1), (-1, -1), (1, -1), (-1, 1)] {
                let step = Step::flat(file * right, rank * up);
                if !steps.contains(&step) {
                    steps.push(step);
                }
            }
        }
        steps
    }
}

/// Where a cell is, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    /// 0 is the a-file.
    pub file: u8,
    /// 0 is White's baseline.
    pub rank: u8,
    /// 0 on a flat board.
    pub level: u8,
}

/// A direction in which a board may be joined to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// The first file touches the last.
    Files,
    /// The first rank touches the last.
    Ranks,
    /// The lowest level touches the highest.
    Levels,
}

/// A board: its size, its holes, and how its edges are joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    size: [u8; 3],
    wraps: [bool; 3],
    holes: Vec<Square>,
    /// A path that goes backwards over its own baseline can no longer capture.
    pub peace_bump: bool,
    /// A path round the board may end on its origin.
    pub null_moves: bool,
}

/// A size that Mab cannot represent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeometryError {
    size: [usize; 3],
}

impl fmt::Display for GeometryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [files, ranks, levels] = self.size;
        write!(f, "a board of {files}x{ranks}")?;
        if levels != 1 {
            write!(f, "x{levels}")?;
        }
        write!(
            f,
            " is out of range: it takes 3 to 16 files and ranks, 1 to 16 levels, and at most {} cells",
            Geometry::MAX_CELLS
        )
    }
}

impl std::error::Error for GeometryError {}

impl Default for Geometry {
    /// The orthodox board.
    fn default() -> Self {
        Self { size: [8, 8, 1], wraps: [false; 3], holes: Vec::new(), peace_bump: false, null_moves: false }
    }
}

impl Geometry {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 512;

    /// A board without wraps or holes.
    pub fn new(files: usize, ranks: usize, levels: usize) -> Result<Self, GeometryError> {
        Self::default().resized(files, ranks, levels)
    }

    /// A board of another size with the same wraps, and no holes.
    pub fn resized(&self, files: usize, ranks: usize, levels: usize) -> Result<Self, GeometryError> {
        let size = [files, ranks, levels];
        let fits = (3..=16).contains(&files)
            && (3..=16).contains(&ranks)
            && (1..=16).contains(&levels)
            && files * ranks * levels <= Self::MAX_CELLS;
        if !fits {
            return Err(GeometryError { size });
        }
        Ok(Self { size: size.map(|length| length as u8), holes: Vec::new(), ..*self })
    }

    /// The number of files.
    pub fn files(&self) -> u8 {
        self.size[0]
    }

    /// The number of ranks.
    pub fn ranks(&self) -> u8 {
        self.size[1]
    }

    /// The number of levels: 1 on a flat board.
    pub fn levels(&self) -> u8 {
        self.size[2]
    }

    /// The number of cells, holes included.
    pub fn cells(&self) -> usize {
        self.size.iter().map(|&length| usize::from(length)).product()
    }

    /// Every cell, holes included.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.cells()).map(Square::new)
    }

    /// Joins the two edges across `axis`.
    pub fn wrap(&mut self, axis: Axis) {
        self.wraps[axis as usize] = true;
    }

    /// Whether the two edges across `axis` are joined.
    pub fn wraps(&self, axis: Axis) -> bool {
        self.wraps[axis as usize]
    }

    /// Makes a cell that no unit may stand on or ride through.
    pub fn add_hole(&mut self, square: Square) {
        if let Err(index) = self.holes.binary_search(&square) {
            self.holes.insert(index, square);
        }
    }

    /// The holes, lowest first.
    pub fn holes(&self) -> &[Square] {
        &self.holes
    }

    /// Whether `square` is a hole.
    pub fn is_hole(&self, square: Square) -> bool {
        self.holes.binary_search(&square).is_ok()
    }

    /// The cell at these coordinates, if the board has one.
    pub fn square(&self, Coordinates { file, rank, level }: Coordinates) -> Option<Square> {
        let [files, ranks, levels] = self.size.map(usize::from);
        let [file, rank, level] = [file, rank, level].map(usize::from);
        (file < files && rank < ranks && level < levels)
            .then(|| Square::new((level * ranks + rank) * files + file))
    }

    /// Where `square` is.
    pub fn coordinates(&self, square: Square) -> Coordinates {
        let [files, ranks, _] = self.size.map(usize::from);
        let index = square.index();
        Coordinates {
            file: (index % files) as u8,
            rank: (index / files % ranks) as u8,
            level: (index / files / ranks) as u8,
        }
    }

    /// The rank of `square` counted from `side`'s baseline, which is 1.
    pub fn rank_for(&self, side: Side, square: Square) -> u8 {
        let rank = self.coordinates(square).rank;
        match side {
            Side::White => rank + 1,
            Side::Black => self.ranks() - rank,
        }
    }

    /// The cell one `step` away, unless that is off the board or a hole.
    pub fn step(&self, from: Square, step: Step) -> Option<Square> {
        let at = self.coordinates(from);
        let along = |axis: Axis, start: u8, by: i8| {
            let length = i16::from(self.size[axis as usize]);
            let end = i16::from(start) + i16::from(by);
            u8::try_from(if self.wraps(axis) { end.rem_euclid(length) } else { end }).ok()
        };
        self.square(Coordinates {
            file: along(Axis::Files, at.file, step.file)?,
            rank: along(Axis::Ranks, at.rank, step.rank)?,
            level: along(Axis::Levels, at.level, step.level)?,
        })
        .filter(|&square| !self.is_hole(square))
    }

    /// Whether White's `step`, taken by `side` from `from`, goes over the peace bump.
    pub(crate) fn bumps(&self, side: Side, from: Square, step: Step) -> bool {
        self.peace_bump && i16::from(self.rank_for(side, from)) + i16::from(step.rank) < 1
    }

    /// The step that leads from `from` to `to` without crossing an edge.
    pub fn vector(&self, from: Square, to: Square) -> Step {
        let (from, to) = (self.coordinates(from), self.coordinates(to));
        let along = |from: u8, to: u8| to.wrapping_sub(from) as i8;
        Step {
            file: along(from.file, to.file),
            rank: along(from.rank, to.rank),
            level: along(from.level, to.level),
        }
    }

    /// The square of the distance between two cells, the shortest way round where edges are joined.
    pub fn squared_distance(&self, from: Square, to: Square) -> u32 {
        let Step { file, rank, level } = self.vector(from, to);
        let along = |(axis, by): (Axis, i8)| {
            let by = u32::from(by.unsigned_abs());
            if self.wraps(axis) { by.min(u32::from(self.size[axis as usize]) - by) } else { by }.pow(2)
        };
        [(Axis::Files, file), (Axis::Ranks, rank), (Axis::Levels, level)].map(along).iter().sum()
    }

    /// Whether `square` has the colour of the first cell.
    pub fn is_dark(&self, square: Square) -> bool {
        let Coordinates { file, rank, level } = self.coordinates(square);
        (file ^ rank ^ level) & 1 == 0
    }

    /// The cells a king's step from `square`, across wraps and levels. One may come twice.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        (0..27)
            .map(|n| Step { file: n % 3 - 1, rank: n / 3 % 3 - 1, level: n / 9 - 1 })
            .filter_map(move |step| self.step(square, step))
            .filter(move |&neighbour| neighbour != square)
    }

    /// `e4`, `a10`, or `4e1` with the level first.
    pub fn name(&self, square: Square) -> String {
        let Coordinates { file, rank, level } = self.coordinates(square);
        let flat = format!("{}{}", char::from(b'a' + file), rank + 1);
        if self.levels() == 1 { flat } else { format!("{}{flat}", level + 1) }
    }

    /// The cell that [`name`](Self::name) calls `text`, in either letter case.
    pub fn parse(&self, text: &str) -> Option<Square> {
        let letter = text.find(|c: char| c.is_ascii_alphabetic())?;
        let number = |digits: &str| {
            let plain = !digits.starts_with(['+', '0']);
            digits.parse::<u8>().ok().filter(|_| plain)?.checked_sub(1)
        };
        let level = match &text[..letter] {
            "" if self.levels() == 1 => 0,
            digits if self.levels() > 1 => number(digits)?,
            _ => return None,
        };
        let file = text.as_bytes()[letter].to_ascii_lowercase() - b'a';
        self.square(Coordinates { file, rank: number(&text[letter + 1..])?, level })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        for (files, ranks, levels) in [(8, 8, 1), (16, 16, 1), (3, 12, 1), (8, 8, 8), (4, 4, 16)] {
            let board = Geometry::new(files, ranks, levels).unwrap();
            assert!(board.squares().all(|square| board.parse(&board.name(square)) == Some(square)));
        }
        for text in ["i1", "a9", "a0", "1a1", "a", "", "a+1", "é1"] {
            assert_eq!(Geometry::default().parse(text), None, "{text}");
        }
    }

    #[test]
    fn neighbours_follow_wraps() {
        let mut board = Geometry::default();
        let a1 = Square::new(0);
        assert_eq!(board.neighbours(a1).count(), 3);
        board.wrap(Axis::Files);
        board.wrap(Axis::Ranks);
        assert_eq!(board.neighbours(a1).count(), 8);
    }
}
