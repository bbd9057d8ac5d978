use crate::prelude::*;

const WHITE: Keyword = Keyword::new("White", "It binds White only.");
const BLACK: Keyword = Keyword::new("Black", "It binds Black only.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[WHITE, BLACK],
    ..ConditionEntry::new(Keyword::new(
        "MultiCaptures",
        "A unit can be taken, or be in check, only if at least two enemies threaten it.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[WHITE, BLACK]],
    ..Definition::of(ENTRY, |terms| {
        let is_bound = |side| !terms.has(if side == Side::White { BLACK } else { WHITE });
        Box::new(MultiCaptures(BySide::from_fn(is_bound)))
    })
    .example("pieces white Ka3 Rc2 Qe1 black Ka1 stipulation h#1 condition MultiCaptures")
};

/// The sides whose captures it binds.
#[derive(Clone)]
struct MultiCaptures(BySide<bool>);

condition!(MultiCaptures: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

impl<I: Instance> Limit<I> for MultiCaptures {
    fn level(&self) -> Level {
        Level::Check
    }

    fn prey(&self, sight: Sight<I>, gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        // A second capture need not be legal, but a second check must be real.
        let has_second = |victim| {
            sight.any_observes(gait.side, !I::Set::of(gait.from), victim, Level::Threat, |second| {
                !sight.position.royals().contains(victim)
                    || sight.rules.takes_for_good(sight.position, second, victim)
            })
        };
        victims.into_iter().filter(|&victim| !self.0[gait.side] || has_second(victim)).collect()
    }

    fn reason(&self) -> &'static str {
        "no second unit threatens its victim"
    }
}
