use super::homes::Homes;
use super::{MIRROR, alias};
use crate::prelude::*;

const CALVET: Keyword =
    Keyword::new("Calvet", "A unit may capture on its own rebirth square. This is the default.");
const CHEYLAN: Keyword = Keyword::new("Cheylan", "A unit may not capture on its own rebirth square.");
const SUPER: Keyword = Keyword::new("Super", "The capturer is reborn on any empty square that it chooses.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[CALVET, CHEYLAN, SUPER, MIRROR],
    aliases: &[alias("AntiSuperCirce", &["Super"]), alias("MirrorAntiCirce", &["Mirror"])],
    ..ConditionEntry::new(Keyword::new(
        "AntiCirce",
        "A unit that captures, even a king, is reborn on its square in the game array, as in Circe. If that is \
         occupied it cannot capture or check. A pawn promotes first.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[CALVET, CHEYLAN], &[SUPER, MIRROR]],
    ..Definition::of(ENTRY, |terms| {
        Box::new(AntiCirce {
            must_leave: terms.has(CHEYLAN),
            anywhere: terms.has(SUPER),
            is_mirrored: terms.has(MIRROR),
        })
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc8 Rf7 black Ka8 Ba7 stipulation h#1 condition AntiCirce";

#[derive(Clone, Copy)]
struct AntiCirce {
    must_leave: bool,
    anywhere: bool,
    is_mirrored: bool,
}

impl Condition for AntiCirce {
    fn upshot(&self, variant: &Variant) -> Option<Upshot> {
        (!self.anywhere).then(|| Upshot::CapturerReborn(Homes::new(variant, self.is_mirrored).shared()))
    }

    fn guarantees(&self) -> Guarantees {
        let mut promises = Guarantees::USUAL_KINGS;
        promises.set(Guarantees::ATTACK_IS_CHECK, self.anywhere);
        promises
    }
}

impl<I: Instance> Install<I> for AntiCirce {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Return(*self, Homes::new(&hooks.variant, self.is_mirrored))));
    }
}

struct Return(AntiCirce, Homes);

const OCCUPIED: &str = "the capturer's rebirth square is not free";

impl<I: Instance> Effects<I> for Return {
    fn timing(&self) -> Timing {
        Timing {
            trial: if self.0.anywhere { Trial::Nothing } else { Trial::Checks },
            ..Timing::on_capture(Phase::Arrival)
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        let (Some(mover), Some(taken)) = (play.mover(), play.leg().capture) else { return };
        let free = play.vacant() | if self.0.must_leave { I::Set::EMPTY } else { I::Set::of(mover) };
        let home = match self.0.anywhere {
            true => play.choose_square(free, OCCUPIED),
            false => self.1.of(play.side(), play.position().kind_on(mover), taken.square),
        };
        let Some(home) = home.filter(|&home| free.contains(home)) else { return play.forbid(OCCUPIED) };
        play.carry(mover, home);
        play.promote(home, play.side());
    }
}
