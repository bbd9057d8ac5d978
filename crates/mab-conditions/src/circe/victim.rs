//! Circe proper, where the unit that was taken is reborn.

use super::alias;
use super::homes::Homes;
use super::rebirth::{Fate, Rebirth};
use super::scheme::{IfOccupied, Party, Place, Scheme, When, definition};
use super::words::modifiers;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Circe",
    "A non-royal unit that is taken is reborn on its square in the game array, if that is empty: a rook, bishop or \
     knight on the colour where it was taken, a pawn on that file, and a fairy piece on that file's promotion \
     square. A reborn rook may castle. Under RexInclusive a king is in check only if he could not be reborn. By \
     Pierre Monréal and Jean-Pierre Boyer.",
);
const MODIFIERS: &[Keyword] = modifiers! {
    RELAXED, ASSASSIN, VOLCANIC, PARACHUTE, COUSCOUS, CAPTURE_SQUARE, PWC, EQUIPOLLENTS, PARRAIN, CONTRA_PARRAIN,
    TAKE_AND_MAKE, SUPER, CAGE, LAST_MOVE, WAIT_CAPTURE, CLONE, CHAMELEON, EINSTEIN, REVERSAL_EINSTEIN, TURNCOATS
};
const ALIASES: &[Alias] = &[
    alias("AntipodeanCirce", &["Antipodes"]),
    alias("AprilChess", &["Super", "Strict", "April"]),
    alias("CageCirce", &["Cage"]),
    alias("ChameleonCirce", &["Chameleon"]),
    alias("CirceAssassin", &["Assassin"]),
    alias("CirceClone", &["Clone"]),
    alias("CirceDoubleAgents", &["Mirror", "Turncoats"]),
    alias("CirceTake&Make", &["Take&Make"]),
    alias("CirceTurncoats", &["Turncoats"]),
    alias("ContraParrain", &["ContraParrain"]),
    alias("CouscousCirce", &["Couscous"]),
    alias("DiagramCirce", &["Diagram"]),
    alias("DiametralCirce", &["Diametral"]),
    alias("EquipollentsCirce", &["Equipollents"]),
    alias("FileCirce", &["File"]),
    alias("FrischAufCirce", &["Frischauf"]),
    alias("HorizontalSymmetryCirce", &["HorizontalSymmetry"]),
    alias("MirrorCirce", &["Mirror"]),
    alias("MirrorCirceClone", &["Mirror", "Clone"]),
    alias("MirrorCouscousCirce", &["Mirror", "Couscous"]),
    alias("MirrorFileCirce", &["Mirror", "File"]),
    alias("ParrainCirce", &["Parrain"]),
    alias("PWC", &["PWC"]),
    alias("RankCirce", &["Rank"]),
    alias("SuperCirce", &["Super"]),
    alias("SymmetryCirce", &["Symmetry"]),
    alias("VerticalMirrorCirce", &["VerticalMirror"]),
    alias("VerticalSymmetryCirce", &["VerticalSymmetry"]),
];

pub const DEFINITION: Definition = definition(KEYWORD, MODIFIERS, ALIASES, |terms| {
    Box::new(Circe(Scheme::new(terms, Party::Victim, false, IfOccupied::Vanishes)))
})
.example("pieces white Ke6 Rd5 black Ke8 Pc6 stipulation h#1 condition Circe");

struct Circe(Scheme);

impl Condition for Circe {
    fn set_up(&self, variant: &mut Variant) {
        let Scheme { place, when, .. } = self.0;
        variant.pawns.moves_from_baseline |=
            place == Place::Cage || (place, when) == (Place::CopyOfMove, When::NextMove);
    }

    fn upshot(&self, variant: &Variant) -> Option<Upshot> {
        let upshot =
            || Upshot::VictimReborn { home: Homes::new(variant, &self.0).shared(), royals: self.0.royals };
        self.0.is_plain().then(upshot)
    }

    fn guarantees(&self) -> Guarantees {
        self.0.guarantees(is_tried(&self.0))
    }
}

/// Whether the capture of a king can fail: he is reborn, or an earlier victim removes the other king.
fn is_tried(scheme: &Scheme) -> bool {
    scheme.royals || (scheme.if_occupied == IfOccupied::Assassinates && scheme.when != When::AtOnce)
}

impl<I: Instance> Install<I> for Circe {
    fn install(&self, hooks: &mut Hooks<I>) {
        let waiting = (self.0.when != When::AtOnce).then(|| hooks.claim());
        let rebirth = Rebirth::new(&self.0, hooks);
        hooks.effects.push(Box::new(Revival { rebirth, waiting }));
    }
}

struct Revival {
    rebirth: Rebirth,
    /// The victim whose rebirth is still to come.
    waiting: Option<Slot>,
}

impl Revival {
    fn until_next_move(&self) -> Option<Slot> {
        self.waiting.filter(|_| self.rebirth.scheme.when == When::NextMove)
    }
}

impl<I: Instance> Effects<I> for Revival {
    fn timing(&self) -> Timing {
        Timing {
            captures_only: self.until_next_move().is_none(),
            trial: if is_tried(&self.rebirth.scheme) { Trial::Checks } else { Trial::Nothing },
            ..Timing::always(Phase::Rebirth)
        }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let is_due = self.until_next_move().is_some_and(|slot| position.recall(slot) != 0);
        if is_due { Triggers::ALL } else { Triggers::on(position.side(!position.turn())) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let mut due = play.leg().capture.filter(|taken| self.rebirth.scheme.royals || !taken.royal);
        if let Some(slot) = self.waiting {
            let earlier = Capture::unpack(play.position().recall(slot));
            let earlier = earlier.map(|it| Capture {
                royal: self.rebirth.scheme.royals && play.rules.is_royal(it.unit),
                ..it
            });
            play.remember(slot, std::mem::replace(&mut due, earlier).map_or(0, Capture::pack));
        }
        if let Some(case) = due.and_then(|taken| self.rebirth.case_of_victim(play, taken))
            && let Fate::Reborn(square) = self.rebirth.fate(play, case, I::Set::EMPTY)
        {
            self.rebirth.bring(play, case, None, square);
        }
    }

    fn inherit(&self, play: &mut Play<I>, taken: Capture) {
        self.waiting.inspect(|&slot| play.remember(slot, taken.pack()));
    }

    fn lapse(&self, play: &mut Play<I>) {
        self.until_next_move().inspect(|&slot| play.remember(slot, 0));
    }
}
