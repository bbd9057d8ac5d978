//! The weights in the form that the search uses, and the two ways to add them up.

use std::sync::Arc;

use mab_model::{Axis, BySide, Kind, Side, Square};

use super::chart::Chart;
use super::terms;
use super::weights::Values;

/// Weights are kept in this many parts of a centipawn.
const GRAIN: i64 = 16;
/// The phase of a full board. That of a bare one is zero.
pub(crate) const MIDDLEGAME: i32 = 256;

/// A weight for the middlegame in the high half, plus one for the endgame.
pub(super) type Pair = i64;

/// A chart with its weights.
pub struct Evaluator {
    pub(crate) chart: Arc<Chart>,
    weights: BySide<Vec<Pair>>,
    /// By kind and square, the sum of the terms that depend on nothing else.
    standings: BySide<Vec<Pair>>,
    cells: usize,
    worths: BySide<[i32; Kind::LIMIT]>,
}

impl Evaluator {
    pub(crate) fn new(chart: Arc<Chart>, values: &Values) -> Self {
        let pack = |pair: &[f32; 2]| {
            let [middle, end] = pair.map(|weight| (weight * GRAIN as f32).round() as i64);
            (middle << 32) + end
        };
        let weights: BySide<Vec<_>> =
            BySide::from_fn(|side| values[side as usize].iter().map(pack).collect());
        let kinds = || (0..chart.sketches.len() as u8).map(Kind);
        let standings = BySide::from_fn(|side| {
            let sum = |kind, square| {
                standing(&chart, side, kind, square)
                    .iter()
                    .map(|&(term, count)| weights[side][term] * i64::from(count))
                    .sum()
            };
            kinds().flat_map(|kind| chart.board.squares().map(move |square| sum(kind, square))).collect()
        });
        let worths = BySide::from_fn(|side| {
            let mut worths = [0; Kind::LIMIT];
            for kind in kinds() {
                let [middle, end] = values[side as usize][terms::MATERIAL.of(kind, 0)];
                worths[kind.index()] = (((middle + end) / 2.0) as i32).max(20);
            }
            worths
        });
        Self { cells: chart.board.cells(), chart, weights, standings, worths }
    }

    /// In centipawns, and more than zero.
    #[inline(always)]
    pub(crate) fn worth(&self, side: Side, kind: Kind) -> i32 {
        self.worths[side][kind.index()]
    }
}

/// The terms, with their counts, that a unit has by standing on a square.
fn standing(chart: &Chart, side: Side, kind: Kind, square: Square) -> [(usize, i32); 4] {
    let (board, sketch) = (&chart.board, chart.sketch(kind));
    let (file, rank) = (board.coordinates(square).file, usize::from(chart.place(side, square).rank));
    let eighth = (rank * 14 / usize::from(board.ranks() - 1)).div_ceil(2);
    let inland = usize::from(file.min(board.files() - 1 - file)) * 8 / usize::from(board.files());
    let has_edge = !board.wraps(Axis::Files);
    let post = if Some(kind) == chart.pawn {
        let centrality = if has_edge { [-1, -1, 1, 3][inland.min(3)] } else { 0 };
        centrality * (eighth as i32 - 1).clamp(0, 2)
    } else {
        (20.0 * (sketch.sight[side][square.index()] / sketch.mean_sight.max(0.5) - 1.0)).round() as i32
    };
    [
        (terms::MATERIAL.of(kind, 0), 1),
        (terms::RANK.of(kind, eighth), 1),
        (terms::FILE.of(kind, inland), has_edge.into()),
        (terms::POST.of(kind, 0), post),
    ]
}

/// What one evaluation is made of.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// A side, the number of one of its weights, and how often it counts for that side.
    pub(crate) counts: Vec<(Side, usize, i32)>,
    /// What the sums for the middlegame and for the endgame are multiplied by.
    pub(crate) shares: [f32; 2],
}

/// Adds up weights, for White. When it is inlined without a trace, that costs nothing.
pub(super) struct Tally<'a> {
    pub evaluator: &'a Evaluator,
    pub sum: Pair,
    pub trace: Option<&'a mut Trace>,
}

impl Tally<'_> {
    #[inline(always)]
    pub fn add(&mut self, side: Side, term: usize, count: i32) {
        self.credit(side, self.evaluator.weights[side][term] * i64::from(count));
        if let Some(trace) = &mut self.trace {
            trace.note(side, &[(term, count)]);
        }
    }

    #[inline(always)]
    pub fn stand(&mut self, side: Side, kind: Kind, square: Square) {
        self.credit(
            side,
            self.evaluator.standings[side][kind.index() * self.evaluator.cells + square.index()],
        );
        if let Some(trace) = &mut self.trace {
            trace.note(side, &standing(&self.evaluator.chart, side, kind, square));
        }
    }

    #[inline(always)]
    fn credit(&mut self, side: Side, pair: Pair) {
        self.sum = self.sum.wrapping_add(if side == Side::White { pair } else { -pair });
    }

    /// The sum in centipawns, at this phase of the game.
    #[inline(always)]
    pub fn blend(&self, phase: i32) -> i32 {
        let end = i64::from(self.sum as i32);
        let (middle, phase, whole) =
            (self.sum.wrapping_sub(end) >> 32, i64::from(phase), i64::from(MIDDLEGAME));
        ((middle * phase + end * (whole - phase)) / (whole * GRAIN)) as i32
    }
}

impl Trace {
    #[inline(never)]
    fn note(&mut self, side: Side, counts: &[(usize, i32)]) {
        self.counts
            .extend(counts.iter().filter(|(_, count)| *count != 0).map(|&(term, count)| (side, term, count)));
    }
}
