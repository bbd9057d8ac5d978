use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Lengths,
    ..ConditionEntry::new(Keyword::new(
        "BGL",
        "All the moves of a side together may not be longer than its length, measured from centre to centre and \
         rounded to hundredths. A single length is shared by both sides. A unit checks only if the capture would fit.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Lengths(terms.lengths.clone()))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc8 Rc5 Rf2 black Ka8 stipulation h#1 condition BGL 7 2";

struct Lengths(Vec<Option<u32>>);

impl Condition for Lengths {
    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK
    }
}

impl<I: Instance> Install<I> for Lengths {
    fn install(&self, hooks: &mut Hooks<I>) {
        let allowed = BySide::from_fn(|side| self.0[(side as usize).min(self.0.len() - 1)]);
        let budget = Budget { allowed, is_shared: self.0.len() == 1, spent: hooks.claim() };
        hooks.limits.push(Box::new(budget));
        hooks.effects.push(Box::new(budget));
    }
}

#[derive(Clone, Copy)]
struct Budget {
    allowed: BySide<Option<u32>>,
    is_shared: bool,
    /// White's in the low half, and Black's in the high one unless they share.
    spent: Slot,
}

const TOO_LONG: &str = "it is longer than what is left of the length";

fn length<I: Instance>(rules: &Rules<I>, from: Square, to: Square) -> u32 {
    (f64::from(rules.variant().geometry.squared_distance(from, to)).sqrt() * 100.0).round() as u32
}

impl Budget {
    fn shift(&self, side: Side) -> u32 {
        if self.is_shared { 0 } else { 32 * side as u32 }
    }

    fn left(&self, spent: u64, side: Side) -> Option<u32> {
        self.allowed[side].map(|allowed| allowed - (spent >> self.shift(side)) as u32)
    }

    fn show(&self, spent: u64) -> String {
        let one =
            |side| self.left(spent, side).map_or("-".into(), |left| (f64::from(left) / 100.0).to_string());
        if self.is_shared { one(Side::White) } else { Side::BOTH.map(one).join("/") }
    }
}

impl<I: Instance> Limit<I> for Budget {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let Some(left) = self.left(sight.position.recall(self.spent), gait.side) else { return targets };
        targets.into_iter().filter(|&to| length(sight.rules, gait.from, to) <= left).collect()
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        TOO_LONG
    }
}

impl<I: Instance> Effects<I> for Budget {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (mut spent, side) = (play.position().recall(self.spent), play.side());
        if let Some(left) = self.left(spent, side) {
            let length = length(play.rules, play.leg().from, play.leg().to);
            if length > left {
                return play.forbid(TOO_LONG);
            }
            spent += u64::from(length) << self.shift(side);
            play.remember(self.spent, spent);
            play.note(|| {
                (format!(" ({})", self.show(spent)), format!("leaves a length of {}", self.show(spent)))
            });
        }
    }
}
