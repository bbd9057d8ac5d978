//! What earlier searches have shown about moves, and about the evaluation's errors.

use mab_model::Side;

use crate::board::{Candidate, Facts};

/// No count of merit passes this.
const MOST: i32 = 16_384;
/// Gestures are folded into this many, which keeps the tables small on any board.
const GESTURES: usize = 1024;
const GAIN_CLASSES: usize = 8;
const SHAPES: usize = 1 << 14;
/// Corrections are kept in this many parts of a centipawn.
const GRAIN: i32 = 64;

/// A kind of unit arriving on a square. Zero also stands for a pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gesture(usize);

pub(super) struct History {
    cells: usize,
    /// By side, origin and destination.
    quiet: Vec<i16>,
    /// By an earlier gesture, and this one.
    sequels: Vec<i16>,
    /// By gesture, and how much it wins.
    loud: Vec<i16>,
    /// By side to move, and each of the position's shapes.
    corrections: Vec<i16>,
}

/// Moves a count towards the bonus, the less the nearer it is to its limit.
fn nudge(count: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*count), bonus.clamp(-MOST / 4, MOST / 4));
    *count = (old + bonus - old * bonus.abs() / MOST) as i16;
}

impl History {
    pub fn new(cells: usize) -> Self {
        Self {
            cells,
            quiet: vec![0; 2 * cells * cells],
            sequels: vec![0; GESTURES * GESTURES],
            loud: vec![0; GESTURES * GAIN_CLASSES],
            corrections: vec![0; 2 * 3 * SHAPES],
        }
    }

    #[inline]
    pub fn gesture(&self, side: Side, candidate: &Candidate) -> Gesture {
        let index = (candidate.kind.index() * 2 + side as usize) * self.cells + candidate.made.to().index();
        Gesture((index + index / GESTURES * 37) % GESTURES)
    }

    #[inline]
    fn quiet_index(&self, side: Side, Candidate { made, .. }: &Candidate) -> usize {
        (side as usize * self.cells + made.from().index()) * self.cells + made.to().index()
    }

    #[inline]
    fn loud_index(&self, side: Side, candidate: &Candidate) -> usize {
        self.gesture(side, candidate).0 * GAIN_CLASSES + (candidate.gain as usize / 140).min(GAIN_CLASSES - 1)
    }

    /// How well the move has done, after the `earlier` ones.
    #[inline]
    pub fn merit(&self, side: Side, candidate: &Candidate, earlier: &[Gesture; 3]) -> i32 {
        if candidate.is_loud() {
            return self.loud[self.loud_index(side, candidate)].into();
        }
        let gesture = self.gesture(side, candidate);
        let [last, own, older] =
            earlier.map(|before| i32::from(self.sequels[before.0 * GESTURES + gesture.0]));
        i32::from(self.quiet[self.quiet_index(side, candidate)]) + last + own + older / 2
    }

    pub fn reward(&mut self, side: Side, candidate: &Candidate, earlier: &[Gesture; 3], bonus: i32) {
        if candidate.is_loud() {
            let index = self.loud_index(side, candidate);
            return nudge(&mut self.loud[index], bonus);
        }
        let (index, gesture) = (self.quiet_index(side, candidate), self.gesture(side, candidate));
        nudge(&mut self.quiet[index], bonus);
        earlier.iter().for_each(|before| nudge(&mut self.sequels[before.0 * GESTURES + gesture.0], bonus));
    }

    #[inline]
    fn correction_indices(facts: &Facts) -> [usize; 3] {
        [0, 1, 2].map(|shape| {
            (shape * SHAPES + usize::from(facts.shapes[shape]) % SHAPES) * 2 + facts.turn as usize
        })
    }

    /// By how much searches have differed from the evaluation in positions like this one.
    #[inline]
    pub fn correction(&self, facts: &Facts) -> i32 {
        let sum: i32 =
            Self::correction_indices(facts).iter().map(|&index| i32::from(self.corrections[index])).sum();
        sum / (4 * GRAIN)
    }

    pub fn correct(&mut self, facts: &Facts, error: i32, depth: i32) {
        for index in Self::correction_indices(facts) {
            nudge(&mut self.corrections[index], error * depth * GRAIN / 32);
        }
    }
}
