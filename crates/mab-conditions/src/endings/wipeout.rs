//! Games that end when a side runs out of units.

use mab_model::{Outcome, Verdict};
use mab_rules::Ending;

use crate::prelude::*;

const ALL_UNITS: Keyword = Keyword::new("AllUnits", "The whole army counts too, beside the pieces named.");
const REMNANT: Keyword = Keyword::new("Remnant", "It is enough that only so many are left.");
const AGAINST: Keyword = Keyword::new("Against", "The other side must still have at least so many.");
const CLAIM: Keyword = Keyword::new(
    "Claim",
    "It needs one more while the side that has run out is to move, and might draw level.",
);
const WINS: Keyword = Keyword::new("Wins", "The side that has run out wins.");
const DRAWS: Keyword = Keyword::new("Draws", "The game is drawn.");

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    modifiers: &[ALL_UNITS, REMNANT, AGAINST, CLAIM, WINS, DRAWS],
    details: &[(REMNANT.name(), Arguments::Numbers(1)), (AGAINST.name(), Arguments::Numbers(1))],
    ..ConditionEntry::new(Keyword::new(
        "Wipeout",
        "A side loses when it has no unit left of one of the pieces named, or, if none is named, no unit at all. \
         If both sides run out, the one that has just moved comes first.",
    ))
};

pub const DEFINITION: Definition =
    Definition { alternatives: &[&[WINS, DRAWS]], ..Definition::of(ENTRY, build).example(EXAMPLE) };

const EXAMPLE: &str = "pieces white Kc1 Ra4 Ph2 black Kh8 Pa7 stipulation ser-zb7 2 condition Wipeout P";

/// What it means to the player to be one unit from the end. It falls with each more.
const BRINK: i32 = 400;

fn build(terms: &Terms) -> Box<dyn Condition> {
    let army = (terms.kinds.is_empty() || terms.has(ALL_UNITS)).then_some(None);
    Box::new(Wipeout {
        groups: army.into_iter().chain(terms.kinds.iter().copied().map(Some)).collect(),
        remnant: terms.number_after(REMNANT).unwrap_or(0),
        against: terms.number_after(AGAINST).unwrap_or(0),
        claim: terms.has(CLAIM),
        verdict: match (terms.has(WINS), terms.has(DRAWS)) {
            (true, _) => Verdict::Win,
            (_, true) => Verdict::Draw,
            _ => Verdict::Loss,
        },
    })
}

#[derive(Clone)]
struct Wipeout {
    /// A kind, or all units.
    groups: Vec<Option<Kind>>,
    remnant: u32,
    against: u32,
    claim: bool,
    verdict: Verdict,
}

condition!(Wipeout: endings; Guarantees::OF_A_REFEREE);

fn count<I: Instance>(position: &Position<I>, side: Side, group: Option<Kind>) -> u32 {
    (position.side(side) & units_or_all(position, group.as_slice())).len()
}

impl<I: Instance> Ending<I> for Wipeout {
    fn outcome(&self, _: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let has_run_out = |&side: &Side| {
            let against = self.against + u32::from(self.claim && side == position.turn());
            let is_gone = |&group| {
                count(position, side, group) <= self.remnant && count(position, !side, group) >= against
            };
            self.groups.iter().any(is_gone)
        };
        let side = [!position.turn(), position.turn()].into_iter().find(has_run_out)?;
        Some(Outcome { winner: self.verdict.winner(side), reason: "extinction" })
    }

    fn outranks_mate(&self) -> bool {
        true
    }

    fn prospect(&self, position: &Position<I>, side: Side) -> i32 {
        let spare = |&group| count(position, side, group).saturating_sub(self.remnant).max(1) as i32;
        let nearness: i32 = self.groups.iter().map(|group| BRINK / spare(group)).sum();
        self.verdict.winner(side).map_or(0, |winner| if winner == side { nearness } else { -nearness })
    }
}
