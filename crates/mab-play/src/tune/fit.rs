//! Logistic regression with a Gaussian prior, by Newton's method on one weight at a time.

use mab_model::{Side, Variant};

use crate::Score;
use crate::eval::{LARGEST, Trace, Values, named_terms, terms};

/// What one position is worth as evidence, against the prior. Those of one game say much the
/// same, but a target that is mostly a search's is far steadier than a game's result.
const EVIDENCE: f32 = 2.0;
const SWEEPS: usize = 24;
/// The slope of the odds, per centipawn.
const SLOPE: f32 = 1.0 / Score::SCALE as f32;

/// A position, and White's share of the point.
pub(super) struct Sample {
    /// The number of a weight, with Black's after all of White's, and how often it counts for White.
    counts: Box<[(u16, i16)]>,
    shares: [f32; 2],
    target: f32,
}

impl Sample {
    /// Each side has this many `weights`.
    pub fn new(trace: &Trace, target: f32, weights: usize) -> Self {
        let count = |&(side, term, count): &(Side, usize, i32)| match side {
            Side::White => (term as u16, count as i16),
            Side::Black => ((weights + term) as u16, -count as i16),
        };
        let mut counts: Vec<_> = trace.counts.iter().map(count).collect();
        counts.sort_unstable();
        let merge = |run: &[(u16, i16)]| {
            (run[0].0, run.iter().fold(0, |sum: i16, count| sum.saturating_add(count.1)))
        };
        Self {
            counts: counts.chunk_by(|one, other| one.0 == other.0).map(merge).collect(),
            shares: trace.shares,
            target,
        }
    }

    fn evaluate(&self, weights: &[[f32; 2]]) -> f32 {
        let blend = |[middle, end]: [f32; 2]| middle * self.shares[0] + end * self.shares[1];
        self.counts.iter().map(|&(index, count)| f32::from(count) * blend(weights[usize::from(index)])).sum()
    }
}

fn share(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns * SLOPE).exp())
}

/// The root mean square of what the evaluation misses its targets by.
pub(super) fn error(samples: &[Sample], values: &Values) -> f64 {
    let weights = values.concat();
    let squares =
        samples.iter().map(|sample| f64::from(share(sample.evaluate(&weights)) - sample.target).powi(2));
    (squares.sum::<f64>() / samples.len().max(1) as f64).sqrt()
}

/// One unknown: a weight of one side, or of both at once.
struct Unknown {
    index: usize,
    sides: std::ops::Range<usize>,
    spread: f32,
    /// The samples that count it, and how often.
    column: Vec<(u32, f32)>,
}

/// Moves `values` to the best fit. Unless the rules are lopsided, both sides' weights move alike.
pub(super) fn fit(
    samples: &[Sample],
    values: &mut Values,
    anchor: &Values,
    variant: &Variant,
    is_lopsided: bool,
) {
    let unknowns = unknowns(samples, anchor, variant, is_lopsided);
    let shares: Vec<_> = samples.iter().map(|sample| sample.shares).collect();
    // The slope and the curvature of each sample's loss. Within a sweep the loss is taken as a parabola.
    let mut bends = vec![(0.0, 0.0); samples.len()];
    for _ in 0..SWEEPS {
        let weights = values.concat();
        for (bend, sample) in bends.iter_mut().zip(samples) {
            let share = share(sample.evaluate(&weights));
            *bend = ((share - sample.target) * SLOPE, (share * (1.0 - share)).max(0.04) * SLOPE * SLOPE);
        }
        for (Unknown { index, sides, spread, column }, phase) in
            unknowns.iter().flat_map(|unknown| [(unknown, 0), (unknown, 1)])
        {
            let drift: f32 =
                sides.clone().map(|side| values[side][*index][phase] - anchor[side][*index][phase]).sum();
            let stiffness = 1.0 / (EVIDENCE * spread * spread);
            let (mut slope, mut curvature) = (stiffness * drift / sides.len() as f32, stiffness);
            let counts =
                || column.iter().map(|&(row, count)| (row as usize, count * shares[row as usize][phase]));
            for (row, count) in counts() {
                slope += bends[row].0 * count;
                curvature += bends[row].1 * count * count;
            }
            let step = -slope / curvature;
            counts().for_each(|(row, count)| bends[row].0 += bends[row].1 * count * step);
            for side in sides.clone() {
                let weight = &mut values[side][*index][phase];
                *weight = (*weight + step).clamp(-LARGEST, LARGEST);
            }
        }
    }
}

fn unknowns(samples: &[Sample], anchor: &Values, variant: &Variant, is_lopsided: bool) -> Vec<Unknown> {
    let weights = anchor[0].len();
    let mut columns: Vec<Vec<(u32, f32)>> = vec![Vec::new(); if is_lopsided { 2 * weights } else { weights }];
    for (row, sample) in (0..).zip(samples) {
        for &(index, count) in &sample.counts {
            let index = usize::from(index) % columns.len();
            match columns[index].last_mut() {
                Some(last) if last.0 == row => last.1 += f32::from(count),
                _ => columns[index].push((row, count.into())),
            }
        }
    }
    let mut unknowns = Vec::new();
    for (_, term, start) in named_terms(variant) {
        for index in start..start + term.len {
            // The worth of a strong piece is less certain.
            let spread = term.spread
                + if term.name == terms::MATERIAL.name { anchor[0][index][0].abs() / 5.0 } else { 0.0 };
            for sides in if is_lopsided { [0..1, 1..2] } else { [0..2, 0..0] }
                .into_iter()
                .filter(|sides| !sides.is_empty())
            {
                let mut column = std::mem::take(&mut columns[sides.start * weights + index]);
                column.retain(|entry| entry.1 != 0.0);
                unknowns.push(Unknown { index, sides, spread, column });
            }
        }
    }
    unknowns
}
