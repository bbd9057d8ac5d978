//! What a kind of piece is like on this board, and so what it is worth.

use mab_board::{Bits, BySide, Hop, Paths, Purpose, SquareSet};
use mab_model::{Geometry, Kind, Side, Square, Variant};

/// A set on any board.
pub(super) type Wide = Bits<{ Geometry::MAX_CELLS / 64 }>;

/// The share of the squares that are occupied, in the middlegame and in the endgame.
const CROWDS: [f32; 2] = [0.32, 0.2];
/// How many squares a king attacks on the orthodox board. Mobility is measured against the king's.
const ORTHODOX_KING: f32 = 6.5625;

pub(crate) struct Sketch {
    /// In centipawns, in the middlegame and in the endgame.
    pub worth: [f32; 2],
    /// Its worth halfway through the game.
    pub mean_worth: i32,
    /// Whether it never leaves its colour.
    pub is_colourbound: bool,
    /// Whether it can go more than two squares along its file.
    pub rides_files: bool,
    /// Whether there is a mate with it and its king against a bare king.
    pub mates_alone: bool,
    /// The count of the mobility term, by the number of squares.
    pub mobility: Vec<i8>,
    /// How many squares it attacks from each, in the middlegame.
    pub(super) sight: BySide<Vec<f32>>,
    pub(super) mean_sight: f32,
}

/// The paths of one kind, by side.
pub(super) struct Ways {
    pub moves: BySide<Paths>,
    pub captures: BySide<Paths>,
}

impl Ways {
    pub fn new(variant: &Variant, kind: Kind) -> Self {
        let walk = variant.walk(kind);
        let paths = |purpose| BySide::from_fn(|side| Paths::new(&variant.geometry, &walk, side, purpose));
        Self { moves: paths(Purpose::Move), captures: paths(Purpose::Capture) }
    }
}

impl Sketch {
    pub(super) fn new(variant: &Variant, kind: Kind, ways: &Ways, neighbours: &[Wide]) -> Self {
        let (board, piece) = (&variant.geometry, variant.piece(kind));
        let (moves, captures) = (&ways.moves[Side::White], &ways.captures[Side::White]);
        let mean =
            |counts: &[f32]| counts.iter().sum::<f32>() / (board.cells() - board.holes().len()).max(1) as f32;
        let king = mean(&neighbours.iter().map(|set| set.len() as f32).collect::<Vec<_>>()).max(1.0);
        let targets = |from| moves.follow(from, Wide::EMPTY) | captures.follow(from, Wide::EMPTY);
        let hops = piece.walk.hops();
        let is_colourbound = !hops
            && board
                .squares()
                .all(|from| targets(from).into_iter().all(|to| board.is_dark(to) == board.is_dark(from)));
        let is_slow =
            !hops && board.squares().all(|from| (targets(from) - neighbours[from.index()]).is_empty());
        let handicap = if is_slow { 0.8 } else { 1.0 } * if is_colourbound { 0.96 } else { 1.0 };
        let worth = [0, 1].map(|phase| {
            let [moves, captures] = [moves, captures].map(|paths| mean(&sight(board, paths, CROWDS[phase])));
            // A capture counts twice as much as a move, and squares are worth more together.
            let squares = (moves + 2.0 * captures) / 3.0 * ORTHODOX_KING / king;
            let (per_square, synergy) = [(56.0, 1.2), (51.0, 0.4)][phase];
            let worth = squares * (per_square + synergy * squares.min(14.0)) * handicap;
            // A piece without a walk of its own borrows one, or at least stands in the way.
            if piece.pawn { [80.0, 105.0][phase] } else { worth.max(60.0) }
        });
        let sight = BySide::from_fn(|side| sight(board, &ways.captures[side], CROWDS[0]));
        let mean_sight = mean(&sight[Side::White]);
        let mobility =
            |squares: usize| 20.0 * (((squares as f32 + 0.5) / (0.7 * mean_sight + 0.5)).sqrt() - 1.0);
        let rides_from = |from: Square| {
            let along =
                |to: &Square| matches!(board.vector(from, *to), step if step.file == 0 && step.rank > 0);
            targets(from).into_iter().filter(along).count() > 2
        };
        Self {
            worth,
            mean_worth: ((worth[0] + worth[1]) / 2.0) as i32,
            is_colourbound,
            rides_files: !piece.pawn && board.squares().any(rides_from),
            mates_alone: hops || piece.pawn || mates_alone(board, captures, neighbours),
            mobility: (0..=board.cells()).map(|squares| mobility(squares).round() as i8).collect(),
            sight,
            mean_sight,
        }
    }
}

/// How many squares the paths from each origin can be expected to reach, if a share `crowd` of
/// all squares is occupied.
fn sight(board: &Geometry, paths: &Paths, crowd: f32) -> Vec<f32> {
    let mut missed = vec![1.0; board.cells()];
    let count = |origin| {
        missed.fill(1.0);
        for path in paths.from(origin) {
            // The chances that the cells so far are all as they must be, and that just one is not.
            let (mut clear, mut one, mut just_hopped) = (1.0, 0.0, 0.0);
            for cell in path.cells {
                let chance = match path.hop {
                    Hop::Never | Hop::Marked | Hop::OverEnemies | Hop::Relay => clear,
                    Hop::JustBeyond => just_hopped,
                    Hop::Capturing => just_hopped / crowd * (1.0 - crowd),
                    _ => one,
                };
                if cell.stops {
                    // Two paths to a square mostly begin alike, so the better one counts.
                    let missed: &mut f32 = &mut missed[cell.square.index()];
                    *missed = missed.min(1.0 - chance);
                }
                just_hopped = clear * crowd;
                let passable = if cell.hurdle { crowd } else { 1.0 - crowd };
                (clear, one) = (clear * passable, one * (1.0 - crowd) + just_hopped);
            }
        }
        missed.iter().map(|missed| 1.0 - missed).sum()
    };
    board.squares().map(count).collect()
}

fn mates_alone(board: &Geometry, captures: &Paths, neighbours: &[Wide]) -> bool {
    board.squares().any(|from| {
        let attacks = captures.follow(from, Wide::EMPTY);
        attacks.into_iter().any(|victim| {
            let near = neighbours[victim.index()];
            let flights = near - attacks;
            let covers = |king: Square| {
                king != victim
                    && king != from
                    && !near.contains(king)
                    && (flights - neighbours[king.index()]).is_empty()
            };
            flights.first().is_none_or(|flight| neighbours[flight.index()].into_iter().any(covers))
        })
    })
}
