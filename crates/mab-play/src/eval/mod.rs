//! The evaluation: a weighted sum of counts, all of which follow from the rules.

mod chart;
mod ending;
mod fairy;
mod masks;
mod pawns;
mod prior;
mod sketch;
mod survey;
mod tally;
pub(crate) mod terms;
mod weights;

pub(crate) use chart::Chart;
use ending::FULL;
use mab_board::cpu::{Bmi, accelerated};
use mab_board::{BySide, SquareSet};
use mab_model::{Side, Square};
use mab_rules::{Instance, Position, Rules};
use pawns::Structure;
use survey::Survey;
pub use tally::{Evaluator, Trace};
use tally::{MIDDLEGAME, Tally};
pub use weights::Weights;
pub(crate) use weights::{LARGEST, Values, named_terms};

use crate::stack::digest;

/// The bytes of one thread's table of pawn structures.
const STRUCTURE_BYTES: usize = 1 << 19;
/// A lead beyond this counts for less, so that even the largest armies stay short of a win's score.
const HUGE: i32 = 10_000;
/// What a unit costs its owner, where the aim is to lose.
const BURDEN: i32 = 100;
/// The most that the conditions' own hints count for.
const MOST_PROSPECTS: i32 = 2_000;

/// One thread's means to evaluate.
pub(crate) struct Appraiser<I: Instance> {
    structures: Vec<Structure<I::Set>>,
    bmi: Option<Bmi>,
}

impl<I: Instance> Appraiser<I> {
    const STRUCTURES: usize = (STRUCTURE_BYTES / size_of::<Structure<I::Set>>()).next_power_of_two();

    pub fn new() -> Self {
        Self { structures: vec![Structure::empty(); Self::STRUCTURES], bmi: Bmi::detect() }
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&mut self, rules: &Rules<I>, evaluator: &Evaluator, position: &Position<I>) -> i32 {
        if I::ORTHODOX {
            return self.weigh(rules, evaluator, position);
        }
        let count = |side| position.side(side).len() as i32;
        let value = match evaluator.chart.laws.is_misere {
            true => (BURDEN * (count(!position.turn()) - count(position.turn()))).clamp(-HUGE, HUGE),
            false => self.weigh(rules, evaluator, position),
        };
        value + rules.prospects(position).clamp(-MOST_PROSPECTS, MOST_PROSPECTS)
    }

    #[inline(always)]
    fn weigh(&mut self, rules: &Rules<I>, evaluator: &Evaluator, position: &Position<I>) -> i32 {
        let (pawns, kings) = skeleton(evaluator, position);
        let [white, black] = Side::BOTH
            .map(|side| usize::from(digest(pawns[side])) + kings[side].map_or(0, |king| 97 * king.index()));
        let structure = &mut self.structures[(white + 5 * black) % Self::STRUCTURES];
        if (structure.pawns, structure.kings) != (pawns, kings) {
            *structure = Structure::new(pawns, kings, Tally { evaluator, sum: 0, trace: None });
        }
        let tally = Tally { evaluator, sum: structure.sum, trace: None };
        match self.bmi {
            // The copy that can trace also serves older processors, which saves compiling a third.
            None => appraise_slowly(rules, position, structure, tally),
            bmi => accelerated(
                bmi,
                #[inline(always)]
                || appraise(rules, position, structure, Tally { trace: None, ..tally }),
            ),
        }
    }

    /// The counts behind [`evaluate`](Self::evaluate), unless the weights have no say.
    pub fn trace(&self, rules: &Rules<I>, evaluator: &Evaluator, position: &Position<I>) -> Option<Trace> {
        let ((pawns, kings), mut trace) = (skeleton(evaluator, position), Trace::default());
        let structure = Structure::new(pawns, kings, Tally { evaluator, sum: 0, trace: Some(&mut trace) });
        appraise_slowly(
            rules,
            position,
            &structure,
            Tally { evaluator, sum: structure.sum, trace: Some(&mut trace) },
        );
        (trace.shares != [0.0; 2]).then_some(trace)
    }
}

/// Each side's pawns, and its king. Of several kings, the first stands for all.
#[inline(always)]
fn skeleton<I: Instance>(
    evaluator: &Evaluator,
    position: &Position<I>,
) -> (BySide<I::Set>, BySide<Option<Square>>) {
    let pawns = evaluator.chart.pawns(position) - position.royals();
    (
        BySide::from_fn(|side| pawns & position.only(side)),
        BySide::from_fn(|side| position.royal(side).first()),
    )
}

#[inline(never)]
fn appraise_slowly<I: Instance>(
    rules: &Rules<I>,
    position: &Position<I>,
    structure: &Structure<I::Set>,
    tally: Tally,
) -> i32 {
    appraise(rules, position, structure, tally)
}

#[inline(always)]
fn appraise<I: Instance>(
    rules: &Rules<I>,
    position: &Position<I>,
    structure: &Structure<I::Set>,
    mut tally: Tally,
) -> i32 {
    let (evaluator, turn) = (tally.evaluator, position.turn());
    let chart = &*evaluator.chart;
    let for_mover = |side, value: i32| {
        let excess = value - value.clamp(-HUGE, HUGE);
        (value - excess + (excess / 8).clamp(-HUGE, HUGE)) * if side == turn { 1 } else { -1 }
    };
    let mut survey = Survey::new(rules, chart, position, structure);
    for side in Side::BOTH {
        survey.pieces(side, &mut tally);
    }
    tally.add(turn, terms::TEMPO.at(0), 1);
    for side in Side::BOTH {
        if !position.side(!side).has_several()
            && let Some(value) = survey.hunt(side, evaluator)
        {
            return for_mover(side, value);
        }
        survey.threats(side, &mut tally);
        survey.assault(side, &mut tally);
        survey.passers(side, &mut tally);
        if !I::ORTHODOX {
            tally.add(side, terms::BIRTHRIGHT.at(0), 1);
            if chart.laws.susceptible[side] {
                survey.contagion(side, &mut tally);
            }
        }
    }
    if !I::ORTHODOX && chart.is_race && !survey.race(&mut tally) {
        return 0;
    }
    let officers = survey.camp(Side::White).officers + survey.camp(Side::Black).officers;
    let phase = (officers * MIDDLEGAME / chart.full_phase).min(MIDDLEGAME);
    let value = tally.blend(phase);
    let scale = survey.scale(if value > 0 { Side::White } else { Side::Black });
    if let Some(trace) = tally.trace {
        trace.shares =
            [phase, MIDDLEGAME - phase].map(|share| (share * scale) as f32 / (MIDDLEGAME * FULL) as f32);
    }
    for_mover(Side::White, value * scale / FULL)
}
