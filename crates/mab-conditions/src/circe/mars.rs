//! Conditions under which a unit is reborn first, and sets out from its rebirth square.

use super::alias;
use super::castling::RebornCastling;
use super::rebirth::Rebirth;
use super::scheme::{IfOccupied, Party, Place, Scheme, definition};
use super::words::modifiers;
use crate::prelude::*;

pub const MARS: Definition = definition(
    Keyword::new(
        "MarsCirce",
        "To capture or check, a unit is first reborn on its square in the game array, as in Circe, and captures \
         from there. That square must be empty.",
    ),
    modifiers! { SUPER },
    &[alias("MarsMirrorCirce", &["Mirror"])],
    |terms| SettingOut::reborn(terms, Scope { moves: false, captures: true, is_optional: false }),
)
.example("pieces white Kf1 Rb6 black Kh1 Rh3 stipulation h#1 condition MarsCirce");

pub const ANTI_MARS: Definition = definition(
    Keyword::new(
        "AntiMarsCirce",
        "To move without capturing, a unit is first reborn on its square in the game array, as in Circe, and moves \
         from there to another square than it had. The rebirth square must be empty. King and rook may both be \
         reborn in order to castle.",
    ),
    modifiers! {},
    &[alias("AntiMarsAntipodeanCirce", &["Antipodes"]), alias("AntiMarsMirrorCirce", &["Mirror"])],
    |terms| SettingOut::reborn(terms, Scope { moves: true, captures: false, is_optional: false }),
)
.example("pieces white Ke8 Sh8 black Ke5 stipulation #1 condition AntiMarsCirce");

pub const PHANTOM: Definition = definition(
    Keyword::new(
        "PhantomChess",
        "A non-royal unit may also move, capture and check from its square in the game array, as in Circe, if that is \
         empty.",
    ),
    modifiers! {},
    &[],
    |terms| SettingOut::reborn(terms, Scope { moves: true, captures: true, is_optional: true }),
)
.example("pieces white Kg6 Rb2 Pb3 black Kh8 stipulation #1 condition PhantomChess");

pub const PLUS: Definition = Definition::new(
    Keyword::new(
        "PlusChess",
        "A unit on one of the four central squares may also capture and check from any other of them that is empty.",
    ),
    |_| Box::new(SettingOut { scheme: None, scope: Scope { moves: false, captures: true, is_optional: true } }),
)
.example("pieces white Kb6 Bg1 black Ka8 Bb8 stipulation #1 condition PlusChess");

/// The moves that set out from a rebirth square.
#[derive(Clone, Copy)]
struct Scope {
    moves: bool,
    captures: bool,
    /// Whether they may also set out from the unit's own.
    is_optional: bool,
}

struct SettingOut {
    /// Without one, the central squares serve one another.
    scheme: Option<Scheme>,
    scope: Scope,
}

impl SettingOut {
    fn reborn(terms: &Terms, scope: Scope) -> Box<dyn Condition> {
        let scheme = Scheme::new(terms, Party::Capturer, !scope.is_optional, IfOccupied::Illegal);
        Box::new(Self { scheme: Some(scheme), scope })
    }
}

impl Condition for SettingOut {}

impl<I: Instance> Install<I> for SettingOut {
    fn install(&self, hooks: &mut Hooks<I>) {
        let board = &hooks.variant.geometry;
        let is_central = |&square: &Square| {
            let at = board.coordinates(square);
            (2 * at.file + 1).abs_diff(board.files()) < 2 && (2 * at.rank + 1).abs_diff(board.ranks()) < 2
        };
        let centre = board.squares().filter(is_central).collect();
        let rebirth = self.scheme.as_ref().map(|scheme| Rebirth::new(scheme, hooks));
        hooks.powers.push(Box::new(Origins { rebirth, centre, scope: self.scope }));
        if let Some(scheme) = self.scheme.as_ref().filter(|scheme| !self.scope.captures && scheme.royals) {
            let rebirth = Rebirth::new(scheme, hooks);
            hooks.manoeuvres.push(Box::new(RebornCastling(rebirth)));
        }
        if self.scheme.as_ref().is_none_or(|scheme| scheme.place == Place::Anywhere) {
            hooks.effects.push(Box::new(ChoiceOfOrigin));
        }
    }
}

struct Origins<S> {
    rebirth: Option<Rebirth>,
    centre: S,
    scope: Scope,
}

impl<S: SquareSet> Origins<S> {
    /// The rebirth squares, free or not, of the unit on `from` as a `kind`. Nothing if it is exempt.
    #[inline(always)]
    fn of<I: Instance<Set = S>>(&self, sight: Sight<I>, side: Side, kind: Kind, from: Square) -> Option<S> {
        let Some(rebirth) = &self.rebirth else { return self.centre.contains(from).then_some(self.centre) };
        let unit = Unit { side, kind, attributes: sight.position.attributes(from) };
        rebirth.applies_to(kind, sight.position.royals().contains(from)).then(|| match rebirth.scheme.place {
            Place::Anywhere => sight.rules.vacant(sight.position) | S::of(from),
            _ => rebirth.home(sight.rules.variant(), unit, from).map_or(S::EMPTY, S::of),
        })
    }
}

impl<I: Instance> Power<I> for Origins<I::Set> {
    fn suspects(&self, sight: Sight<I>, side: Side, target: Square) -> I::Set {
        let aims = |&from: &Square| {
            let (unit, own) = (Unit::new(side, sight.position.kind_on(from)), I::Set::of(from));
            let origins = match self.of(sight, side, unit.kind, from).filter(|_| self.scope.captures) {
                Some(origins) if self.scope.is_optional => origins | own,
                origins => origins.unwrap_or(own),
            };
            sight.rules.army().sources(unit, target).meets(origins)
        };
        sight.position.side(side).into_iter().filter(aims).collect()
    }

    fn origins(&self, sight: Sight<I>, from: Square, to: Square, purpose: Purpose) -> I::Set {
        if !if purpose == Purpose::Move { self.scope.moves } else { self.scope.captures } {
            return I::Set::EMPTY;
        }
        let gaits = sight.gaits(sight.position.turn(), from);
        let reaching = gaits.iter().filter(|gait| sight.walk(gait, purpose).contains(to));
        let origins: I::Set = reaching.map(|gait| gait.origin).collect();
        if origins.contains(from) { I::Set::EMPTY } else { origins }
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, interest: I::Set, gaits: &mut Gaits<I::Set>) {
        let Some(origins) = self.of(sight, gait.side, gait.kind, gait.from) else { return gaits.push(gait) };
        let mut push = |origin, moves: bool, captures: bool| {
            let prey = if captures { gait.prey } else { I::Set::EMPTY };
            if !prey.is_empty() || (moves && gait.quiet && interest == I::Set::ALL) {
                gaits.push(Gait { origin, quiet: moves && gait.quiet, prey, ..gait });
            }
        };
        let Scope { moves, captures, is_optional } = self.scope;
        push(gait.origin, is_optional || !moves, is_optional || !captures);
        let own = if is_optional { I::Set::EMPTY } else { I::Set::of(gait.from) };
        for origin in origins & (sight.rules.vacant(sight.position) | own) {
            push(origin, moves, captures);
        }
    }
}

/// One capture from several squares makes as many moves.
struct ChoiceOfOrigin;

impl<I: Instance> Effects<I> for ChoiceOfOrigin {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        if !play.is_trial() {
            play.choose_origin();
        }
    }
}
