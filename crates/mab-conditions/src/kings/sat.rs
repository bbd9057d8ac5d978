//! Ladislav Salai senior's condition, and its strict form.

use super::inviolable::Inviolable;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SAT",
    "A king is in check if he has a flight that no enemy attacks. An attack on him does not matter, and he cannot \
     be taken. One or two numbers may follow, White's first, for the flights that a king may have; unless all are 0, \
     his own square then counts as a flight. By Ladislav Salai senior.",
);

pub const DEFINITION: Definition =
    Definition::of(counted(KEYWORD), |terms| Box::new(Sat::new(terms, false))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc8 Ra7 black Ka8 Rb8 Sa6 Rc7 stipulation h#1 condition SAT";

const STRICT_KEYWORD: Keyword = Keyword::new(
    "StrictSAT",
    "As SAT, but a king's own square counts as a flight from the time that he is first attacked, and only then.",
);

pub const STRICT: Definition =
    Definition::of(counted(STRICT_KEYWORD), |terms| Box::new(Sat::new(terms, true))).example(
        "pieces white Kh1 Pg2 Ph2 Bg1 Qg8 black Ka8 Bb8 Pa7 Sd8 stipulation h#1 condition StrictSAT",
    );

const fn counted(keyword: Keyword) -> ConditionEntry {
    ConditionEntry { arguments: Arguments::Numbers(2), ..ConditionEntry::new(keyword) }
}

struct Sat {
    allowed: BySide<usize>,
    is_strict: bool,
}

impl Sat {
    fn new(terms: &Terms, is_strict: bool) -> Self {
        let number = |side| terms.numbers.get(side as usize).or(terms.numbers.first());
        Self { allowed: BySide::from_fn(|side| number(side).map_or(0, |&it| it as usize)), is_strict }
    }
}

impl Condition for Sat {
    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for Sat {
    fn install(&self, hooks: &mut Hooks<I>) {
        let attacked = self.is_strict.then(|| Attacked(hooks.claim()));
        if let Some(attacked) = attacked {
            hooks.effects.push(Box::new(attacked));
        }
        hooks.checks.push(Box::new(Flights { allowed: self.allowed, attacked }));
        hooks.bans.push(Box::<Inviolable>::default());
    }
}

struct Flights {
    allowed: BySide<usize>,
    attacked: Option<Attacked>,
}

impl<I: Instance> Check<I> for Flights {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        let (sight, unit) = (rules.sight(position), position.unit_of(side, king));
        let prey = position.side(!side) - position.royals();
        let mut field = sight.natural_gaits(side, unit.kind, king).iter().fold(I::Set::EMPTY, |all, gait| {
            all | sight.walk(gait, Purpose::Move) | (sight.walk(gait, Purpose::Capture) & prey)
        });
        let counts_own_square = match self.attacked {
            Some(Attacked(slot)) => position.recall(slot) >> side as u32 & 1 != 0,
            None => Side::BOTH.iter().any(|&side| self.allowed[side] > 0),
        };
        if counts_own_square {
            field.insert(king);
        }
        let is_flight = |&flight: &Square| !usual(&position.without(king).with(flight, unit, true), flight);
        field.into_iter().filter(is_flight).nth(self.allowed[side]).is_some()
    }

    fn keeps_usual(&self) -> bool {
        false
    }

    fn reason(&self) -> &'static str {
        if Side::BOTH.iter().any(|&side| self.allowed[side] > 0) {
            "who has too many flights"
        } else {
            "who has a flight"
        }
    }
}

/// Remembers, in a bit for each side, whether its king has ever been attacked.
#[derive(Clone, Copy)]
struct Attacked(Slot);

impl<I: Instance> Effects<I> for Attacked {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn begin(&self, play: &mut Play<I>) {
        self.apply(play);
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, mut sides) = (play.position(), play.position().recall(self.0));
        for side in Side::BOTH {
            let is_attacked = |king| play.rules.could_be_taken(position, side, king, I::Set::ALL);
            if sides >> side as u32 & 1 == 0
                && !play.is_trial()
                && position.royal(side).into_iter().any(is_attacked)
            {
                sides |= 1 << side as u32;
            }
        }
        play.remember(self.0, sides);
    }
}
