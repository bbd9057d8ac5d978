use crate::prelude::*;

const KEYWORD: Keyword =
    Keyword::new("ExclusiveChess", "A side that could mate with several moves may play none of them.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Exclusive)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf1 Qa7 black Kh1 Sf2 stipulation h#1 condition ExclusiveChess";

#[derive(Clone)]
struct Exclusive;

condition!(Exclusive: selections; Guarantees::OF_A_REFEREE);

/// The longest chain of cross-checks that is followed.
const HORIZON: u32 = 8;

impl<I: Instance> Selection<I> for Exclusive {
    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        let mates = |made: &Move| is_mated(rules, &rules.play(position, *made), HORIZON);
        let mating: Vec<Move> = moves.iter().copied().filter(mates).collect();
        if mating.len() > 1 {
            moves.retain(|made| !mating.contains(made));
        }
    }

    fn may_leave_none(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it is one of several mates"
    }
}

/// A check is mate too if it has several parries, and they all mate.
fn is_mated<I: Instance>(rules: &Rules<I>, position: &Position<I>, horizon: u32) -> bool {
    if !rules.in_check(position, position.turn()) {
        return false;
    }
    if horizon == 0 {
        rules.doubt(
            "whether some check mates depends on a long series of cross-checks; it was counted as no mate",
        );
        return false;
    }
    let mut parries = Vec::new();
    rules.unselected_moves(position, &mut parries);
    parries.len() != 1
        && parries.into_iter().all(|parry| is_mated(rules, &rules.play(position, parry), horizon - 1))
}
