//! Three-check chess and its like.

use mab_model::Outcome;
use mab_rules::Ending;

use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Numbers(2),
    ..ConditionEntry::new(Keyword::new(
        "CheckCount",
        "A side wins by giving so many checks: one number for both, or White's and then Black's. Without any, three.",
    ))
};

pub const DEFINITION: Definition = Definition {
    objection: |terms, _| terms.numbers.contains(&0).then(|| "needs at least one check".into()),
    ..Definition::of(ENTRY, build).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc1 Ra1 black Kh8 stipulation zb8 2 condition CheckCount 1";

/// What it is worth to the player to be one check from the end. It falls with each more.
const BRINK: i32 = 900;
/// The width of a side's count in the slot.
const BITS: u32 = 16;

fn build(terms: &Terms) -> Box<dyn Condition> {
    let needed = |side: Side| terms.numbers.get(side as usize).or(terms.numbers.first()).copied();
    Box::new(CheckCount(BySide::from_fn(|side| needed(side).unwrap_or(3))))
}

struct CheckCount(BySide<u32>);

impl Condition for CheckCount {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS | Guarantees::EFFECTS_NEVER_EXPOSE | Guarantees::RIGHTS_NEVER_RETURN
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for CheckCount {
    fn install(&self, hooks: &mut Hooks<I>) {
        let tally = Tally { needed: self.0, slot: hooks.claim() };
        hooks.effects.push(Box::new(tally));
        hooks.endings.push(Box::new(tally));
    }
}

#[derive(Clone, Copy)]
struct Tally {
    needed: BySide<u32>,
    slot: Slot,
}

impl Tally {
    fn left<I: Instance>(&self, position: &Position<I>, side: Side) -> u32 {
        let given = (position.recall(self.slot) >> (BITS * side as u32)) as u16;
        self.needed[side].saturating_sub(given.into())
    }
}

impl<I: Instance> Effects<I> for Tally {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let side = play.side();
        if !play.is_trial() && play.rules.in_check(&play.outcome(), !side) {
            play.remember(self.slot, play.position().recall(self.slot) + (1 << (BITS * side as u32)));
        }
    }
}

impl<I: Instance> Ending<I> for Tally {
    fn outcome(&self, _: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let winner = Side::BOTH.into_iter().find(|&side| self.left(position, side) == 0)?;
        Some(Outcome { winner: Some(winner), reason: "checks" })
    }

    fn outranks_mate(&self) -> bool {
        true
    }

    fn prospect(&self, position: &Position<I>, side: Side) -> i32 {
        BRINK / self.left(position, side).max(1) as i32
    }
}
