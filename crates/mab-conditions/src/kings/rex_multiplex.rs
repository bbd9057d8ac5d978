use mab_board::SquareSet;
use mab_model::{Keyword, Variant};
use mab_rules::{
    Condition, Footprint, Guarantees, Hooks, Install, Instance, Judge, Key, Move, Position, Veto,
};

use crate::definition::Definition;

const KEYWORD: Keyword = Keyword::new(
    "RexMultiplex",
    "A side may have several kings, and none may be left in check. Mate must be of all at once: each is in check, \
     and no move frees any. Any other check is illegal unless a reply parries it entirely. Pawns may promote to king.",
);

pub const DEFINITION: Definition = Definition {
    settles_kings: true,
    ..Definition::new(KEYWORD, |_| Box::new(RexMultiplex)).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc1 Rd1e7 black Kb8g8 stipulation #1 condition RexMultiplex";

struct RexMultiplex;

impl Condition for RexMultiplex {
    fn set_up(&self, variant: &mut Variant) {
        variant.allow_promotion_to_king();
    }

    fn footprint(&self, _: &Variant) -> Option<Footprint> {
        Some(Footprint::default())
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for RexMultiplex {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.vetoes.push(Box::new(RexMultiplex));
    }
}

impl<I: Instance> Veto<I> for RexMultiplex {
    fn forbids(&self, judge: Judge<I>, after: &Position<I>) -> bool {
        !is_fair(judge, after, &mut Vec::new())
    }

    fn reason(&self) -> &'static str {
        "its check can be parried only in part, and does not mate every king"
    }
}

/// Whether the side to move is out of check, can parry entirely, or is mated in all its kings.
///
/// A parry that checks must be fair in its turn. `chain` holds the checks that wait for this
/// answer: where cross-checks return to one of them, they can go on for ever, and are fair.
fn is_fair<I: Instance>(judge: Judge<I>, position: &Position<I>, chain: &mut Vec<Key>) -> bool {
    let (rules, side) = (judge.rules, position.turn());
    let kings = position.royal(side);
    // A lone king in check is either parried or mated.
    if !kings.has_several() || !rules.in_check(position, side) {
        return true;
    }
    let key = rules.key(position, 0);
    if chain.contains(&key) {
        return true;
    }
    let mut moves = Vec::new();
    rules.candidates(position, &mut moves);
    chain.push(key);
    let parried = moves.iter().any(|&reply| {
        let after = rules.play(position, reply);
        judge.allows(&after) && is_fair(judge, &after, chain)
    });
    chain.pop();
    let frees_some = |&reply: &Move| {
        let after = rules.play(position, reply);
        let now_on = |king| if king == reply.from() { reply.to() } else { king };
        // A reply that frees all was illegal on other grounds, and frees nobody.
        rules.in_check(&after, side)
            && kings.into_iter().any(|king| !rules.is_checked(&after, side, now_on(king)))
    };
    parried
        || (kings.into_iter().all(|king| rules.is_checked(position, side, king))
            && !moves.iter().any(frees_some))
}
