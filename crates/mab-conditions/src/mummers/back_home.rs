use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new(
    Keyword::new("BackHome", "A side must move a unit back to its square in the diagram, if it legally can. While it can, it gives no check, except by such a move."),
    |_| Box::new(BackHome),
)
.example("pieces white Kb6 Pd5 black Ka8 Sc6 stipulation #3 condition BackHome");

struct BackHome;

impl Condition for BackHome {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE - Guarantees::ATTACK_IS_CHECK
    }
}

impl<I: Instance> Install<I> for BackHome {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.track_origins();
        hooks.selections.push(Box::new(BackHome));
        hooks.threats.push(Box::new(BackHome));
    }
}

fn goes_home<I: Instance>(rules: &Rules<I>, position: &Position<I>, made: Move) -> bool {
    position.attributes(made.from()).origin() == Some(rules.destination(position, made))
}

impl<I: Instance> Selection<I> for BackHome {
    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        if moves.iter().any(|&made| goes_home(rules, position, made)) {
            moves.retain(|&made| goes_home(rules, position, made));
        }
    }

    fn may_leave_none(&self) -> bool {
        false
    }

    fn reason(&self) -> &'static str {
        "a unit can go back home"
    }
}

impl<I: Instance> Threat<I> for BackHome {
    fn counts(&self, rules: &Rules<I>, position: &Position<I>, from: Square, target: Square) -> bool {
        let is_due = |made| goes_home(rules, position, made) && rules.has_legal_form(position, made);
        goes_home(rules, position, Move::new(from, target))
            || !rules.attempts(position).into_iter().any(is_due)
    }
}
