//! Circe proper, where the unit that was taken is reborn.

use super::homes::Homes;
use super::{MIRROR, alias};
use crate::prelude::*;

const REX_INCLUSIVE: Keyword =
    rex_inclusive("A king is reborn too, so he is in check only if he could not be.");
const ASSASSIN: Keyword = Keyword::new(
    "Assassin",
    "The reborn unit removes whatever stands on its square. A king who could be removed so is in check.",
);
const CLONE: Keyword =
    Keyword::new("Clone", "It is reborn as a unit of the kind that has just moved, unless that is royal.");
const CHAMELEON: Keyword = Keyword::new(
    "Chameleon",
    "A knight is reborn as a bishop, a bishop as a rook, a rook as a queen, a queen as a knight.",
);
const PARRAIN: Keyword = Keyword::new(
    "Parrain",
    "It is reborn with the next move, which it copies from the square where it was taken. Pawns may move from the \
     first rank.",
);
const CAGE: Keyword = Keyword::new(
    "Cage",
    "It is reborn on a square of the capturer's choice from which it has no move but captures, if there is one. Pawns \
     may move from the first rank.",
);
const PWC: Keyword = Keyword::new("PWC", "It is reborn on the square that its capturer left.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_INCLUSIVE, MIRROR, ASSASSIN, CLONE, CHAMELEON, PARRAIN, CAGE, PWC],
    aliases: &[
        alias("MirrorCirce", &["Mirror"]),
        alias("ChameleonCirce", &["Chameleon"]),
        alias("ParrainCirce", &["Parrain"]),
        alias("CirceClone", &["Clone"]),
        alias("MirrorCirceClone", &["Mirror", "Clone"]),
        alias("CirceAssassin", &["Assassin"]),
        alias("CageCirce", &["Cage"]),
        alias("PWC", &["PWC"]),
    ],
    ..ConditionEntry::new(Keyword::new(
        "Circe",
        "A non-royal unit that is taken is reborn on its square in the game array, if that is empty: a rook, bishop or \
         knight on the colour where it was taken, a pawn on that file, and a fairy piece on that file's promotion \
         square. A reborn rook may castle. By Pierre Monréal and Jean-Pierre Boyer.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[
        &[MIRROR, PARRAIN, CAGE, PWC],
        &[CLONE, CHAMELEON],
        &[CAGE, REX_INCLUSIVE],
        &[CAGE, ASSASSIN],
    ],
    ..Definition::of(ENTRY, |terms| Box::new(Circe::new(terms))).example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Ke6 Rd5 black Ke8 Pc6 stipulation h#1 condition Circe";

pub const PARRAIN_CIRCE: Definition = Definition { only_with: Some(PARRAIN), ..DEFINITION };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Home { is_mirrored: bool },
    CapturersOrigin,
    AfterNextMove,
    Cage,
}

#[derive(Clone, Copy)]
struct Circe {
    place: Place,
    rex_inclusive: bool,
    assassinates: bool,
    clones: bool,
    cycles: bool,
}

impl Circe {
    fn new(terms: &Terms) -> Self {
        let places = [(PWC, Place::CapturersOrigin), (PARRAIN, Place::AfterNextMove), (CAGE, Place::Cage)];
        let named = places.into_iter().find(|(word, _)| terms.has(*word));
        Self {
            place: named.map_or(Place::Home { is_mirrored: terms.has(MIRROR) }, |(_, place)| place),
            rex_inclusive: terms.has(REX_INCLUSIVE),
            assassinates: terms.has(ASSASSIN),
            clones: terms.has(CLONE),
            cycles: terms.has(CHAMELEON),
        }
    }
}

impl Condition for Circe {
    fn set_up(&self, variant: &mut Variant) {
        variant.pawns.moves_from_baseline |= matches!(self.place, Place::AfterNextMove | Place::Cage);
    }

    fn upshot(&self, variant: &Variant) -> Option<Upshot> {
        let Place::Home { is_mirrored } = self.place else { return None };
        let (home, royals) = (Homes::new(variant, is_mirrored).shared(), self.rex_inclusive);
        (!self.assassinates && !self.clones && !self.cycles).then_some(Upshot::VictimReborn { home, royals })
    }

    fn guarantees(&self) -> Guarantees {
        let mut promises = if self.assassinates { Guarantees::empty() } else { Guarantees::USUAL_KINGS };
        promises.set(Guarantees::ATTACK_IS_CHECK, !self.rex_inclusive && !self.assassinates);
        promises
    }
}

impl<I: Instance> Install<I> for Circe {
    fn install(&self, hooks: &mut Hooks<I>) {
        let homes = Homes::new(&hooks.variant, self.place == Place::Home { is_mirrored: true });
        let waiting = (self.place == Place::AfterNextMove).then(|| hooks.claim());
        if self.assassinates {
            let squares = if matches!(self.place, Place::Home { .. }) { homes.all() } else { I::Set::ALL };
            hooks.checks.push(Box::new(Assassins { squares, by_any_move: waiting.is_some() }));
        }
        let cycle = crate::changers::chameleon::cycle(&hooks.variant);
        hooks.effects.push(Box::new(Rebirth { circe: *self, homes, cycle, waiting }));
    }
}

struct Rebirth {
    circe: Circe,
    homes: Homes,
    cycle: Vec<Kind>,
    /// The unit that waits for the next move.
    waiting: Option<Slot>,
}

impl Rebirth {
    /// `taken` as this move brings it back.
    fn adapted<I: Instance>(&self, play: &Play<I>, mut taken: Capture) -> Capture {
        if self.circe.clones && !play.before().royals().contains(play.first_leg().from) {
            taken.unit.kind = play.leg().unit.kind;
        } else if self.circe.cycles {
            taken.unit.kind = self.cycle[taken.unit.kind.index()];
        }
        taken
    }

    fn place<I: Instance>(&self, play: &mut Play<I>, taken: Capture) -> Option<Square> {
        let board = &play.rules.variant().geometry;
        match self.circe.place {
            Place::Home { .. } => self.homes.of(taken.unit.side, taken.unit.kind, taken.square),
            Place::CapturersOrigin => Some(play.leg().from),
            Place::AfterNextMove => board.step(taken.square, play.leg().vector(board)),
            Place::Cage if play.is_trial() => None,
            Place::Cage => {
                // Offering every square, and judging only the one chosen, keeps each variation cheap.
                let chosen = play.offer_square(play.vacant());
                match chosen {
                    Some(square) if !is_cage(play, taken, square) => play.forbid("that square is no cage"),
                    None if play.vacant().into_iter().any(|square| is_cage(play, taken, square)) => {
                        play.forbid("the victim must be reborn in a cage");
                    }
                    _ => {}
                }
                chosen
            }
        }
    }
}

/// A pawn on its last rank needs one promotion for which it is.
fn is_cage<I: Instance>(play: &Play<I>, Capture { unit, royal, .. }: Capture, square: Square) -> bool {
    let (rules, variant) = (play.rules, play.rules.variant());
    let holds = |&kind: &Kind| {
        !rules.has_quiet_move(
            &play.position().with(square, Unit { kind, ..unit }, royal).for_side(unit.side),
            square,
        )
    };
    if variant.piece(unit.kind).pawn && rules.promotion_zone(unit.side).contains(square) {
        return variant.pawns.promotions.iter().any(holds);
    }
    holds(&unit.kind)
}

impl<I: Instance> Effects<I> for Rebirth {
    fn timing(&self) -> Timing {
        Timing {
            captures_only: self.waiting.is_none(),
            trial: if self.circe.rex_inclusive { Trial::Checks } else { Trial::Nothing },
            ..Timing::always(Phase::Rebirth)
        }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        let is_waiting = self.waiting.is_some_and(|slot| position.recall(slot) != 0);
        if is_waiting { Triggers::ALL } else { Triggers::on(position.side(!position.turn())) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let mut due = play.leg().capture.filter(|taken| self.circe.rex_inclusive || !taken.royal);
        if let Some(slot) = self.waiting {
            let earlier = Capture::unpack(play.position().recall(slot));
            play.remember(slot, std::mem::replace(&mut due, earlier).map_or(0, Capture::pack));
        }
        let Some(taken) = due.map(|taken| self.adapted(play, taken)) else { return };
        let mut open = play.vacant();
        if self.circe.assassinates {
            open |= play.position().occupied();
        }
        let Some(square) = self.place(play, taken).filter(|&square| open.contains(square)) else { return };
        if !play.is_trial() && play.position().royal(play.side()).contains(square) {
            return play.forbid("the reborn unit would remove the mover's own king");
        }
        play.revive(taken, square);
        play.promote(square, taken.unit.side);
        if self.circe.place == Place::Cage
            && play.position().unit(square).is_some_and(|unit| unit.kind != taken.unit.kind)
            && play.rules.has_quiet_move(&play.position().for_side(taken.unit.side), square)
        {
            play.forbid("the promoted unit is not caged");
        }
    }

    fn inherit(&self, play: &mut Play<I>, taken: Capture) {
        self.waiting.inspect(|&slot| play.remember(slot, taken.pack()));
    }

    fn lapse(&self, play: &mut Play<I>) {
        self.waiting.inspect(|&slot| play.remember(slot, 0));
    }
}

struct Assassins<S> {
    /// Where units can be reborn.
    squares: S,
    by_any_move: bool,
}

impl<I: Instance> Check<I> for Assassins<I::Set> {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        let is_lost = |after: &Position<I>| after.royal(side).len() < position.royal(side).len();
        let sight = rules.sight(position);
        let assassinates = |from, to| rules.try_capture(position, !side, from, to, is_lost);
        let by_capture = |victim| {
            sight.any_observes(!side, I::Set::ALL, victim, Level::Threat, |gait| {
                assassinates(gait.from, victim)
            })
        };
        let by_move = |from| {
            (sight.destinations(!side, from) - position.occupied())
                .into_iter()
                .any(|to| assassinates(from, to))
        };
        usual(position, king)
            || (self.squares.contains(king)
                && (position.side(side) - position.royals()).into_iter().any(by_capture))
            || (self.by_any_move && position.side(!side).into_iter().any(by_move))
    }

    fn keeps_usual(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "whom a reborn unit would remove"
    }
}
