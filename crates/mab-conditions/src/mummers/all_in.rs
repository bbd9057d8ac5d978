//! Conditions under which a side moves enemy units. A unit always moves and captures for its owner.

use mab_rules::Command;

use crate::prelude::*;

pub const ALL: Definition = Definition::new(
    Keyword::new("AllInChess", "A side may move any unit, as its owner would, but may not simply take back the last move. Checks are as usual: no move may leave the player's king attacked."),
    |_| Box::new(Share::All),
)
.example("pieces white Kb6 Rd8 Sb8 black Ka8 stipulation #1 condition AllInChess");

pub const MAINLY: Definition = Definition::new(
    Keyword::new(
        "MainlyInChess",
        "A side may move any unit as in AllInChess, except the one that made the last move.",
    ),
    |_| Box::new(Share::Mainly),
)
.example("pieces white Kf1 Rf2 Bf4 black Kh1 Re2 Bh5 stipulation #1 condition MainlyInChess");

pub const HALF: Definition = Definition::new(
    Keyword::new("HalfInChess", "A side moves only the other side's units, as their owner would. Checks are as usual: no move may leave the player's king attacked."),
    |_| Box::new(Share::Half),
)
.example("pieces white Kc6 Rb6 Qc8 black Ka8 stipulation h#1 condition HalfInChess");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    All,
    Mainly,
    Half,
}

impl Condition for Share {}

impl<I: Instance> Install<I> for Share {
    fn install(&self, hooks: &mut Hooks<I>) {
        if *self == Share::Half {
            return hooks.commands.push(Box::new(EnemiesOnly));
        }
        let everyone = Everyone { may_repeat: *self == Share::All, last: hooks.claim() };
        hooks.commands.push(Box::new(everyone));
        hooks.effects.push(Box::new(everyone));
    }
}

struct EnemiesOnly;

impl<I: Instance> Command<I> for EnemiesOnly {
    fn movable(&self, _: &Rules<I>, position: &Position<I>) -> I::Set {
        position.side(!position.turn())
    }

    fn reason(&self) -> &'static str {
        "a side moves only enemy units"
    }
}

#[derive(Clone, Copy)]
struct Everyone {
    /// Whether a unit may make two moves running.
    may_repeat: bool,
    /// The [`code`] of what the last move bars, or zero.
    last: Slot,
}

/// A move from `from`, to `to` or else to any square.
fn code(from: Square, to: Option<Square>) -> u64 {
    (to.map_or(0, |to| to.index() + 1) << 12 | (from.index() + 1)) as u64
}

impl<I: Instance> Command<I> for Everyone {
    fn movable(&self, _: &Rules<I>, position: &Position<I>) -> I::Set {
        let is_free = |&from: &Square| code(from, None) != position.recall(self.last);
        position.occupied().into_iter().filter(is_free).collect()
    }

    fn reason(&self) -> &'static str {
        "that unit made the last move"
    }
}

impl<I: Instance> Effects<I> for Everyone {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        let leg = *play.first_leg();
        let is_quiet = leg.capture.is_none();
        if is_quiet && code(leg.from, Some(leg.to)) == play.before().recall(self.last) {
            return play.forbid("it takes back the last move");
        }
        let is_reversible = is_quiet && play.position().unit(leg.to) == Some(leg.unit);
        let barred = match self.may_repeat {
            true => is_reversible.then(|| code(leg.to, Some(leg.from))),
            false => play.mover().map(|square| code(square, None)),
        };
        play.remember(self.last, barred.unwrap_or(0));
    }

    fn lapse(&self, play: &mut Play<I>) {
        play.remember(self.last, 0);
    }
}
