//! Conditions under which a capture needs a free rebirth square, though no unit is reborn.

use super::alias;
use super::rebirth::Rebirth;
use super::scheme::{IfOccupied, Party, Scheme, definition};
use super::words::modifiers;
use crate::prelude::*;

pub const IMMUNE: Definition = definition(
    Keyword::new(
        "ImmunChess",
        "A non-royal unit can be taken only if its rebirth square, as in Circe, is empty after the capture. It is not \
         reborn.",
    ),
    modifiers! { COUSCOUS, EQUIPOLLENTS, TAKE_AND_MAKE, CLONE, CHAMELEON, EINSTEIN, REVERSAL_EINSTEIN },
    ALIASES,
    |terms| Box::new(Immunity(Scheme::new(terms, Party::Victim, false, IfOccupied::Illegal))),
)
.example("pieces white Kb6 Rg1 Sh1 black Ka8 Bh7 stipulation #1 condition ImmunChess");

const ALIASES: &[Alias] = &[
    alias("AntipodeanImmunChess", &["Antipodes"]),
    alias("DiagramImmunChess", &["Diagram"]),
    alias("EquipollentsImmunChess", &["Equipollents"]),
    alias("FileImmunChess", &["File"]),
    alias("ImmuneHorizontalSymmetry", &["HorizontalSymmetry"]),
    alias("ImmuneVerticalSymmetry", &["VerticalSymmetry"]),
    alias("MirrorFileImmunChess", &["Mirror", "File"]),
    alias("MirrorImmunChess", &["Mirror"]),
    alias("SymmetryImmunChess", &["Symmetry"]),
];

pub const GENEVA: Definition = definition(
    Keyword::new(
        "GenevaChess",
        "A non-royal unit may capture or check only if its rebirth square is empty, both before and after the capture. \
         That is the square of Circe, reckoned from where the unit sets out. It is not reborn.",
    ),
    modifiers! {},
    &[],
    |terms| Box::new(Immunity(Scheme::new(terms, Party::Capturer, false, IfOccupied::Illegal))),
)
.example("pieces white Kh1 Se6 black Ka8 Qd8 Rb8 Pa7 Pb7 stipulation #1 condition GenevaChess");

struct Immunity(Scheme);

fn is_tried(scheme: &Scheme) -> bool {
    scheme.royals || scheme.party == Party::Capturer
}

impl Condition for Immunity {
    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        self.0.is_plain().then_some(Upshot::Forbids)
    }

    fn guarantees(&self) -> Guarantees {
        self.0.guarantees(is_tried(&self.0))
    }
}

impl<I: Instance> Install<I> for Immunity {
    fn install(&self, hooks: &mut Hooks<I>) {
        let rebirth = Rebirth::new(&self.0, hooks);
        hooks.effects.push(Box::new(Vacancy(rebirth)));
    }
}

struct Vacancy(Rebirth);

impl<I: Instance> Effects<I> for Vacancy {
    fn timing(&self) -> Timing {
        let trial = if is_tried(&self.0.scheme) { Trial::Checks } else { Trial::Nothing };
        Timing { trial, ..Timing::on_capture(Phase::Departure) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let (leg, mut free) = (*play.leg(), play.vacant());
        let case = leg.capture.and_then(|taken| match self.0.scheme.party {
            Party::Victim => self.0.case_of_victim(play, taken),
            Party::Capturer => {
                let square = play.origins().first().unwrap_or(leg.from);
                free.remove(square);
                let royal = play.before().royals().contains(leg.from);
                self.0.case(Capture { square, unit: leg.unit, royal }, taken.unit, None)
            }
        });
        if case.is_some_and(|case| !self.0.squares(play, case).meets(free)) {
            play.forbid(self.0.no_square());
        }
    }
}
