//! Games that are won by lining up units.

use mab_board::Step;
use mab_model::{Outcome, Verdict};
use mab_rules::Ending;

use crate::prelude::*;

const MADE_OF: Keyword = Keyword::new("MadeOf", "Only these pieces count.");
const NO_RANKS: Keyword = Keyword::new("NoRanks", "A row along a rank does not count.");
const NO_FILES: Keyword = Keyword::new("NoFiles", "A row along a file does not count.");
const NO_DIAGONALS: Keyword = Keyword::new("NoDiagonals", "A row along a diagonal does not count.");
const GAPS: Keyword = Keyword::new("Gaps", "The units need only share a line, whatever is between them.");
const LOSES: Keyword = Keyword::new("Loses", "The side that has the row loses.");
const DRAWS: Keyword = Keyword::new("Draws", "The game is drawn.");

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Numbers(1),
    modifiers: &[MADE_OF, NO_RANKS, NO_FILES, NO_DIAGONALS, GAPS, LOSES, DRAWS],
    details: &[(MADE_OF.name(), Arguments::Pieces)],
    ..ConditionEntry::new(Keyword::new(
        "InARow",
        "A side wins if after its move it has so many units side by side on a rank, file or diagonal. \
         Without a number, four.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[LOSES, DRAWS]],
    refuses: |_, variant| {
        (variant.geometry.levels() > 1).then(|| "a board with levels: rows are flat".into())
    },
    ..Definition::of(ENTRY, build).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kh1 Rd1 Pb4 Pc4 black Kh8 stipulation ser-ze4 2 condition InARow 3";

fn build(terms: &Terms) -> Box<dyn Condition> {
    let lines = [(NO_RANKS, 1, 0), (NO_FILES, 0, 1), (NO_DIAGONALS, 1, 1), (NO_DIAGONALS, 1, -1)];
    let lines = lines.into_iter().filter(|&(word, ..)| !terms.has(word));
    Box::new(InARow {
        length: terms.numbers.first().map_or(4, |&length| length as usize),
        kinds: terms.after(MADE_OF).map(|it| it.kinds.clone()).unwrap_or_default(),
        steps: lines.map(|(_, file, rank)| Step::flat(file, rank)).collect(),
        has_gaps: terms.has(GAPS),
        verdict: match (terms.has(LOSES), terms.has(DRAWS)) {
            (true, _) => Verdict::Loss,
            (_, true) => Verdict::Draw,
            _ => Verdict::Win,
        },
    })
}

#[derive(Clone)]
struct InARow {
    length: usize,
    /// None stands for all.
    kinds: Vec<Kind>,
    steps: Vec<Step>,
    has_gaps: bool,
    verdict: Verdict,
}

condition!(InARow: endings; Guarantees::OF_A_REFEREE);

impl<I: Instance> Ending<I> for InARow {
    fn outcome(&self, rules: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let (board, side) = (&rules.variant().geometry, !position.turn());
        let units = position.side(side) & units_or_all(position, &self.kinds);
        let begins_row = |first: Square, step: Step| {
            let onward = |&at: &Square| board.step(at, step).filter(|&next| next != first);
            let line = std::iter::successors(Some(first), onward).map(|square| units.contains(square));
            line.take_while(|&is_held| is_held || self.has_gaps).filter(|&is_held| is_held).count()
                >= self.length
        };
        let has_row = units.into_iter().any(|first| self.steps.iter().any(|&step| begins_row(first, step)));
        has_row.then(|| Outcome { winner: self.verdict.winner(side), reason: "row" })
    }

    fn outranks_mate(&self) -> bool {
        true
    }
}
