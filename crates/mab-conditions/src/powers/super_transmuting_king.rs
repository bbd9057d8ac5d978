//! A king who must answer a check by becoming the checking piece.

use super::transmuted_kings::{Kings, attacking_walks};
use crate::prelude::*;

pub const WHITE: Definition = Definition::new(
    Keyword::new(
        "WhiteSuperTransmutingKing",
        "When the white king is attacked, White must move him as an attacker does. He then becomes that piece for \
         good, and is no longer royal. If he has no such move, he is mated.",
    ),
    |_| Box::new(SuperTransmuting(&[Side::White])),
)
.example("pieces white Ka1 black Kh6 Ra8 stipulation x1 condition WhiteSuperTransmutingKing");

pub const BLACK: Definition = Definition::new(
    Keyword::new("BlackSuperTransmutingKing", "As WhiteSuperTransmutingKing, for the black king."),
    |_| Box::new(SuperTransmuting(&[Side::Black])),
)
.example(
    "pieces white Kh3 Ra1 black Ka8 stipulation x1 option HalfDuplex condition BlackSuperTransmutingKing",
);

#[derive(Clone, Copy)]
struct SuperTransmuting(&'static [Side]);

impl Condition for SuperTransmuting {}

impl<I: Instance> Install<I> for SuperTransmuting {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.powers.push(Box::new(Kings::transmuted(self.0)));
        hooks.bans.push(Box::new(*self));
        hooks.effects.push(Box::new(*self));
    }
}

impl SuperTransmuting {
    /// The kings of the side to move that must transmute.
    fn due<I: Instance>(self, rules: &Rules<I>, position: &Position<I>) -> I::Set {
        let side = position.turn();
        let is_due = |&king: &Square| {
            self.0.contains(&side) && !attacking_walks(rules.sight(position), side, king).is_empty()
        };
        position.royal(side).into_iter().filter(is_due).collect()
    }
}

impl<I: Instance> Ban<I> for SuperTransmuting {
    fn barred(&self, rules: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        let due = self.due(rules, position);
        Barred { units: if due.is_empty() { due } else { !due }, squares: I::Set::ALL }
    }

    fn explain(&self, _: &Rules<I>, _: &Position<I>, _: Square) -> String {
        "the king is attacked, and must move as an attacker does".into()
    }
}

impl<I: Instance> Effects<I> for SuperTransmuting {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Departure)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, before, side, leg) = (play.rules, play.before(), play.side(), *play.leg());
        if play.is_trial() || !self.0.contains(&side) || !before.royals().contains(leg.from) {
            return;
        }
        let sight = rules.sight(before);
        let serves = |&kind: &Kind| {
            let (gait, overleaps) =
                (Gait::new(side, kind, leg.from), rules.variant().piece(kind).walk.overleaps());
            match leg.capture {
                None => sight.walk(&gait, Purpose::Move).contains(leg.to),
                Some(_) if leg.in_passing => rules.army().is_pawn(kind),
                Some(taken) if overleaps && taken.square == leg.to => false,
                Some(taken) => sight.walk(&gait, Purpose::Capture).contains(taken.square),
            }
        };
        let kinds: Vec<_> = attacking_walks(sight, side, leg.from).into_iter().filter(serves).collect();
        if let Some(kind) = play.choose_kind(&kinds) {
            let attributes = leg.unit.attributes - Attributes::ROYAL;
            play.set_royal(leg.to, false);
            play.change(leg.to, Change::Piece, |unit| Unit { kind, attributes, ..unit });
        }
    }
}
