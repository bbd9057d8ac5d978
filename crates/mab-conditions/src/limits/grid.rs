use mab_board::Geometry;
use mab_model::Coordinates;

use crate::prelude::*;

const VERTICAL_SHIFT: Keyword = Keyword::new("VerticalShift", "The grid is moved by one rank.");
const HORIZONTAL_SHIFT: Keyword = Keyword::new("HorizontalShift", "The grid is moved by one file.");
const DIAGONAL_SHIFT: Keyword = Keyword::new("DiagonalShift", "The grid is moved by one rank and one file.");
const ORTHOGONAL: Keyword = Keyword::new(
    "Orthogonal",
    "Followed by files and ranks in one word, as in `bdf246`. The lines run to the right of those files, and above \
     those ranks. Each digit is a rank.",
);
const IRREGULAR: Keyword = Keyword::new(
    "Irregular",
    "Followed by the squares of each block in one word, as in `a1a2 b1b2c1`. The rest of the board is one block.",
);
const GRID_LINE: Keyword = Keyword::new(
    "GridLine",
    "Followed by further lines: `Ha24` runs right from the lower left corner of a2 for 4 squares, and `Vc61` up \
     from that of c6 for 1. A move may stay in its block if the straight way between the centres touches one.",
);
const CONTACT: Keyword = Keyword::new(
    "Contact",
    "A move, even the capture of a king, must also end next to a unit across a line.",
);

const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[VERTICAL_SHIFT, HORIZONTAL_SHIFT, DIAGONAL_SHIFT, ORTHOGONAL, IRREGULAR, GRID_LINE, CONTACT],
    details: &[
        ("Orthogonal", Arguments::Codes),
        ("Irregular", Arguments::Codes),
        ("GridLine", Arguments::Codes),
    ],
    aliases: &[Alias { name: "ContactGridChess", modifiers: &["Contact"] }],
    ..ConditionEntry::new(Keyword::new(
        "GridChess",
        "The board is divided into blocks of two squares by two. A move or a check must end in another block. \
         By Walter Stead.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[VERTICAL_SHIFT, HORIZONTAL_SHIFT, DIAGONAL_SHIFT, ORTHOGONAL, IRREGULAR]],
    objection: |terms, variant| Grid::of(terms).fellows(&variant.geometry).err(),
    refuses: |terms, variant| {
        let is_drawn = [ORTHOGONAL, IRREGULAR, GRID_LINE].into_iter().any(|it| terms.has(it));
        (is_drawn && variant.geometry.levels() > 1)
            .then(|| "several levels: its lines are drawn on one".into())
    },
    ..Definition::of(ENTRY, |terms| Box::new(Grid::of(terms)))
        .example("pieces white Kf3 Rf6 black Kh1 Rh2 stipulation h#1 condition GridChess")
};

pub const CONTACT_GRID: Definition = Definition { only_with: Some(CONTACT), ..DEFINITION };

struct Grid {
    /// In files and ranks.
    shift: [u8; 2],
    orthogonal: Option<String>,
    irregular: Option<Vec<String>>,
    lines: Vec<String>,
    needs_contact: bool,
}

/// In half squares from the lower left corner of the board.
type Point = [i32; 2];

impl Grid {
    fn of(terms: &Terms) -> Self {
        let codes = |modifier| terms.after(modifier).map(|it| it.codes.clone());
        Self {
            shift: [HORIZONTAL_SHIFT, VERTICAL_SHIFT]
                .map(|it| u8::from(terms.has(it) || terms.has(DIAGONAL_SHIFT))),
            orthogonal: codes(ORTHOGONAL).map(|words| words.concat()),
            irregular: codes(IRREGULAR),
            lines: codes(GRID_LINE).unwrap_or_default(),
            needs_contact: terms.has(CONTACT),
        }
    }

    /// For each square, those that no line divides from it.
    fn fellows(&self, board: &Geometry) -> Result<Vec<Vec<Square>>, String> {
        let blocks = self.blocks(board)?;
        let lines = self.lines.iter().map(|code| line(board, code).ok_or(format!("has no line \"{code}\"")));
        let lines = lines.collect::<Result<Vec<_>, _>>()?;
        let centre = |square| corner(board, square).map(|along| along + 1);
        let are_fellows = |one: Square, other: Square| {
            blocks[one.index()] == blocks[other.index()]
                && !lines.iter().any(|&line| meet(line, [centre(one), centre(other)]))
        };
        Ok(board.squares().map(|one| board.squares().filter(|&it| are_fellows(one, it)).collect()).collect())
    }

    /// A label for each square, which those of one block share.
    fn blocks(&self, board: &Geometry) -> Result<Vec<[usize; 3]>, String> {
        let places = board.squares().map(|square| board.coordinates(square));
        if let Some(words) = &self.irregular {
            let mut blocks = vec![[0; 3]; board.cells()];
            for (number, word) in words.iter().enumerate() {
                for square in squares(board, word).ok_or(format!("has no squares \"{word}\""))? {
                    blocks[square.index()] = [number + 1; 3];
                }
            }
            return Ok(blocks);
        }
        let Some(word) = &self.orthogonal else {
            let block = |at: Coordinates| [at.file + self.shift[0], at.rank + self.shift[1], at.level];
            return Ok(places.map(|at| block(at).map(|along| usize::from(along / 2))).collect());
        };
        let before = |first: u8, end: u8| word.bytes().filter(|it| (first..first + end).contains(it)).count();
        if word.is_empty() || before(b'a', board.files()) + before(b'1', board.ranks().min(9)) < word.len() {
            return Err(format!("has no files and ranks \"{word}\""));
        }
        Ok(places.map(|at| [before(b'a', at.file), before(b'1', at.rank.min(9)), 0]).collect())
    }
}

fn squares(board: &Geometry, word: &str) -> Option<Vec<Square>> {
    let mut starts: Vec<_> = word.match_indices(char::is_alphabetic).map(|(at, _)| at).collect();
    starts.push(word.len());
    let squares = starts.windows(2).map(|ends| board.parse(&word[ends[0]..ends[1]]));
    squares.collect::<Option<_>>().filter(|_| starts[0] == 0)
}

fn corner(board: &Geometry, square: Square) -> Point {
    let at = board.coordinates(square);
    [at.file, at.rank].map(|along| 2 * i32::from(along))
}

fn line(board: &Geometry, code: &str) -> Option<[Point; 2]> {
    let (direction, rest) = code.split_at_checked(1)?;
    let (square, length) = rest.split_at_checked(rest.len().checked_sub(1)?)?;
    let start = corner(board, board.parse(square)?);
    let mut end = start;
    end[["h", "v"].iter().position(|&it| it == direction)?] += 2 * length.parse::<i32>().ok()?;
    Some([start, end])
}

/// Whether two segments that are not parallel have a point in common.
fn meet(one: [Point; 2], other: [Point; 2]) -> bool {
    let divides = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let side =
            |[x, y]: Point| ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])).signum();
        side(ends[0]) != side(ends[1])
    };
    divides(one, other) && divides(other, one)
}

impl Condition for Grid {
    fn guarantees(&self) -> Guarantees {
        if self.needs_contact { Guarantees::CHECK_NEEDS_ATTACK } else { Guarantees::OF_A_LIMIT }
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for Grid {
    fn install(&self, hooks: &mut Hooks<I>) {
        let fellows = self.fellows(&hooks.variant.geometry).expect("the objection has been heard");
        let fellows = Fellows(fellows.into_iter().map(I::Set::from_iter).collect());
        if self.needs_contact {
            hooks.effects.push(Box::new(fellows.clone()));
        }
        hooks.limits.push(Box::new(fellows));
    }
}

#[derive(Clone)]
struct Fellows<S>(Vec<S>);

impl<I: Instance> Limit<I> for Fellows<I::Set> {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, _: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        targets - self.0[gait.from.index()]
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it crosses no line of the grid"
    }
}

impl<I: Instance> Effects<I> for Fellows<I::Set> {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Observations, ..Timing::always(Phase::Close) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let across = |square: Square| play.rules.neighbours(square) - self.0[square.index()];
        if play.mover().is_some_and(|square| !across(square).meets(play.position().occupied())) {
            play.forbid("it does not end next to a unit across a line of the grid");
        }
    }
}
