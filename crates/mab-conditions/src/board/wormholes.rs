use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Squares,
    ..ConditionEntry::new(Keyword::new(
        "Wormholes",
        "A unit that arrives on one of these squares must go on to another that is empty, and not back to its origin \
         unless it has captured or promoted. It checks a king there only if it could. A pawn may move from one on its \
         first rank.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Squares(terms.squares.clone()))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc7 Rf5 Pf6 black Ka8 stipulation h#1 condition Wormholes b8a7";

struct Squares(Vec<Square>);

impl Condition for Squares {
    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK
    }
}

impl<I: Instance> Install<I> for Squares {
    fn install(&self, hooks: &mut Hooks<I>) {
        let wormholes = Wormholes(self.0.iter().copied().collect::<I::Set>());
        hooks.limits.push(Box::new(wormholes));
        hooks.effects.push(Box::new(wormholes));
        let is_baseline = |&square: &Square| {
            Side::BOTH.iter().any(|&side| hooks.variant.geometry.rank_for(side, square) == 1)
        };
        if !hooks.variant.pawns.moves_from_baseline && self.0.iter().any(is_baseline) {
            hooks.powers.push(Box::new(wormholes));
        }
    }
}

#[derive(Clone, Copy)]
struct Wormholes<S>(S);

const NO_EXIT: &str = "no other wormhole is free";

impl<I: Instance> Limit<I> for Wormholes<I::Set> {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        let exits = self.0 & (sight.rules.vacant(sight.position) | I::Set::of(gait.from));
        match exits.len() {
            0 => targets - self.0,
            1 => targets - exits,
            _ => targets,
        }
    }

    fn judges_destination(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        NO_EXIT
    }
}

impl<I: Instance> Effects<I> for Wormholes<I::Set> {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(self.0)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (leg, Some(entry)) = (*play.leg(), play.mover().filter(|&mover| self.0.contains(mover))) else {
            return;
        };
        let mut exits = self.0 & play.vacant();
        if leg.capture.is_none() && play.position().kind_on(entry) == leg.unit.kind {
            exits.remove(leg.from);
        }
        if let Some(exit) = play.choose_square(exits, NO_EXIT) {
            play.carry(entry, exit);
            play.promote(exit, play.side());
        }
    }
}

impl<I: Instance> Power<I> for Wormholes<I::Set> {
    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        let is_freed = self.0.contains(gait.origin) && sight.rules.variant().piece(gait.kind).pawn;
        gaits.push(Gait { from_baseline: gait.from_baseline || is_freed, ..gait });
    }
}
