//! Conditions under which the unit that has moved must move again, or may not.

use std::sync::Arc;

use super::mummer::{Bound, Gauge, Measure, mummer};
use crate::prelude::*;

pub const DUELLIST: Definition = Definition::new(
    Keyword::new("DuellistChess", "A side must go on with the unit that made its last move, for as long as that has a legal one. Castling is the king's move. Checks are as usual."),
    |terms| mummer(Duel, Bound::Both, terms, "the duellist can move"),
)
.example("pieces white Kf8 Pg5 black Kh8 Ph7 Pa5 Pa6 stipulation h#2 condition DuellistChess");

pub const FUDDLED_MEN: Definition = Definition::new(
    Keyword::new("FuddledMen", "The unit that made a side's last move cannot make its next, and gives no check until then. In castling that is both units."),
    |_| Box::new(FuddledMen),
)
.example("pieces white Ka3 Sd2 Rb4 black Ka1 stipulation #2 condition FuddledMen");

/// Remembers where the units stand that made the last move of each side.
#[derive(Clone, Copy)]
struct LastMovers {
    slots: BySide<Slot>,
    counts_partners: bool,
}

impl LastMovers {
    fn install<I: Instance>(hooks: &mut Hooks<I>, counts_partners: bool) -> Self {
        let slots = Side::BOTH.map(|_| hooks.claim());
        let movers = Self { slots: BySide::from_fn(|side| slots[side as usize]), counts_partners };
        hooks.effects.push(Box::new(movers));
        movers
    }

    fn has_moved<I: Instance>(&self, position: &Position<I>, side: Side, square: Square) -> bool {
        position.recall_squares(self.slots[side]).contains(square)
    }
}

impl<I: Instance> Effects<I> for LastMovers {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        let (player, leg) = (play.before().player(), *play.first_leg());
        let mut movers: I::Set = play.mover().into_iter().collect();
        if self.counts_partners {
            movers |= play.movers().collect();
            let is_swap = leg.capture.is_none() && play.before().occupied().contains(leg.to);
            if is_swap {
                movers |= I::Set::of(leg.from) & play.position().side(player);
            }
        }
        play.remember_squares(self.slots[player], movers);
        let mut others = play.position().recall_squares(self.slots[!player]);
        // A unit that both sides can move stays the one that it was.
        let followed = play.mover().filter(|_| others.contains(leg.from));
        others -= [leg.from].into_iter().chain(leg.capture.map(|capture| capture.square)).collect();
        others = (others | followed.into_iter().collect()) & play.position().occupied();
        play.remember_squares(self.slots[!player], others);
    }
}

struct Duel;

impl Measure for Duel {
    fn gauge<I: Instance>(&self, hooks: &mut Hooks<I>) -> Gauge<I> {
        let movers = LastMovers::install(hooks, false);
        Arc::new(move |_, position, made| movers.has_moved(position, position.turn(), made.from()).into())
    }
}

struct FuddledMen;

impl Condition for FuddledMen {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for FuddledMen {
    fn install(&self, hooks: &mut Hooks<I>) {
        let movers = LastMovers::install(hooks, true);
        hooks.limits.push(Box::new(movers));
        hooks.threats.push(Box::new(movers));
    }
}

impl<I: Instance> Limit<I> for LastMovers {
    fn level(&self) -> Level {
        Level::Move
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        if self.has_moved(sight.position, gait.side, gait.from) { I::Set::EMPTY } else { targets }
    }

    fn reason(&self) -> &'static str {
        "the unit has only just moved"
    }
}

impl<I: Instance> Threat<I> for LastMovers {
    fn counts(&self, _: &Rules<I>, position: &Position<I>, from: Square, _: Square) -> bool {
        !self.has_moved(position, position.turn(), from)
    }
}
