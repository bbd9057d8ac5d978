//! Anticirce, where the unit that captures is reborn.

use super::alias;
use super::homes::Homes;
use super::rebirth::{Fate, Rebirth};
use super::scheme::{IfOccupied, Party, Place, Scheme, When, definition};
use super::words::modifiers;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AntiCirce",
    "A unit that captures, even a king, is reborn on its square in the game array, as in Circe. If that is \
     occupied it cannot capture or check. A pawn promotes first.",
);
const MODIFIERS: &[Keyword] = modifiers! {
    RELAXED, ASSASSIN, VOLCANIC, PARACHUTE, CALVET, CHEYLAN, COUSCOUS, CAPTURE_SQUARE, PWC, EQUIPOLLENTS, PARRAIN,
    TAKE_AND_MAKE, SUPER, CAGE, CLONE, CHAMELEON, EINSTEIN, REVERSAL_EINSTEIN, TURNCOATS
};
const ALIASES: &[Alias] = &[
    alias("AntiCloneCirce", &["Clone"]),
    alias("AntipodeanAntiCirce", &["Antipodes"]),
    alias("AntiSuperCirce", &["Super"]),
    alias("DiagramAntiCirce", &["Diagram"]),
    alias("EquipollentsAntiCirce", &["Equipollents"]),
    alias("FileAntiCirce", &["File"]),
    alias("HorizontalSymmetryAntiCirce", &["HorizontalSymmetry"]),
    alias("MirrorAntiCirce", &["Mirror"]),
    alias("MirrorFileAntiCirce", &["Mirror", "File"]),
    alias("SymmetryAntiCirce", &["Symmetry"]),
    alias("VerticalSymmetryAntiCirce", &["VerticalSymmetry"]),
];

pub const DEFINITION: Definition = definition(KEYWORD, MODIFIERS, ALIASES, |terms| {
    let scheme = Scheme::new(terms, Party::Capturer, true, IfOccupied::Illegal);
    Box::new(AntiCirce { is_tried: scheme.place != Place::Anywhere, scheme, marked: None })
})
.example("pieces white Kc8 Rf7 black Ka8 Ba7 stipulation h#1 condition AntiCirce");

pub struct AntiCirce {
    pub scheme: Scheme,
    /// Whether a unit checks only if its rebirth would succeed.
    pub is_tried: bool,
    /// The attribute that a capturer needs, if any.
    pub marked: Option<Attributes>,
}

impl Condition for AntiCirce {
    fn upshot(&self, variant: &Variant) -> Option<Upshot> {
        let scheme = &self.scheme;
        (scheme.is_plain() && scheme.royals && scheme.if_occupied == IfOccupied::Illegal)
            .then(|| Upshot::CapturerReborn(Homes::new(variant, scheme).shared()))
    }

    fn guarantees(&self) -> Guarantees {
        self.scheme.guarantees(self.is_tried)
    }
}

impl<I: Instance> Install<I> for AntiCirce {
    fn install(&self, hooks: &mut Hooks<I>) {
        let waiting = (self.scheme.when == When::NextMove).then(|| hooks.claim());
        let trial = if self.is_tried { Trial::Checks } else { Trial::Nothing };
        let rebirth = Rebirth::new(&self.scheme, hooks);
        hooks.effects.push(Box::new(Return { rebirth, trial, marked: self.marked, waiting }));
        hooks.effects.extend(waiting.map(|slot| Box::new(Wait(slot)) as Box<dyn Effects<I>>));
    }
}

struct Return {
    rebirth: Rebirth,
    trial: Trial,
    marked: Option<Attributes>,
    /// See [`Wait`].
    waiting: Option<Slot>,
}

impl Return {
    /// The unit that is due, where it stands, and what it has taken.
    #[inline(always)]
    fn due<I: Instance>(&self, play: &mut Play<I>) -> Option<(Square, Capture)> {
        let Some(slot) = self.waiting else { return play.mover().zip(play.leg().capture) };
        let word = play.position().recall(slot);
        let (stands, taken) = (Square::new((word >> CAPTURER) as usize), Capture::unpack(word)?);
        if play.leg().from == stands {
            play.forbid("a unit that awaits its rebirth cannot move");
            return None;
        }
        play.position().occupied().contains(stands).then_some((stands, taken))
    }
}

impl<I: Instance> Effects<I> for Return {
    fn timing(&self) -> Timing {
        Timing { trial: self.trial, captures_only: self.waiting.is_none(), ..Timing::always(Phase::Arrival) }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let is_due = self.waiting.is_some_and(|slot| position.recall(slot) != 0);
        if is_due { Triggers::ALL } else { Triggers::on(position.side(!position.turn())) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let Some((stands, taken)) = self.due(play) else { return };
        let position = play.position();
        let usual = if self.waiting.is_some() { !taken.unit.side } else { play.side() };
        let unit =
            position.unit_of(if position.side(usual).contains(stands) { usual } else { !usual }, stands);
        let own = Capture { square: taken.square, unit, royal: position.royals().contains(stands) };
        let case = self.rebirth.case(own, taken.unit, (!taken.royal).then_some(taken.unit.kind));
        let Some(case) = case.filter(|_| self.marked.is_none_or(|mark| unit.attributes.contains(mark)))
        else {
            return;
        };
        match self.rebirth.fate(play, case, I::Set::of(stands)) {
            Fate::Reborn(square) => self.rebirth.bring(play, case, Some(stands), square),
            Fate::Lost if own.royal && self.marked.is_some() && !play.is_trial() => {
                play.forbid(self.rebirth.no_square())
            }
            Fate::Lost => play.oust(stands),
            Fate::Left => {}
        }
    }
}

/// Remembers a capture for the next move, and above it where the capturer has come to rest.
struct Wait(Slot);

const CAPTURER: u32 = Capture::BARE_BITS + u32::BITS;

impl Wait {
    fn word(stands: Square, taken: Capture) -> u64 {
        (stands.index() as u64) << CAPTURER | taken.pack()
    }
}

impl<I: Instance> Effects<I> for Wait {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    /// Those of [`Return`] cover it.
    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        let capture = play.mover().zip(play.leg().capture);
        play.remember(self.0, capture.map_or(0, |(stands, taken)| Self::word(stands, taken)));
    }

    fn inherit(&self, play: &mut Play<I>, taken: Capture) {
        play.remember(self.0, Self::word(taken.square, taken));
    }

    fn lapse(&self, play: &mut Play<I>) {
        play.remember(self.0, 0);
    }
}
