//! The places where a condition can change the rules.
//!
//! A hook sees only the position it is given. What it must remember goes into a slot of the
//! position, or the hash table would lose solutions.

pub(crate) mod command;
pub(crate) mod effects;
pub(crate) mod footprint;
pub(crate) mod gait;
pub(crate) mod guarantees;
pub(crate) mod manoeuvre;
pub(crate) mod schedule;
pub(crate) mod upshot;

use mab_model::{Attributes, Finish, Outcome, Side, Square, Variant};

use crate::position::extras::SLOTS;
use crate::{
    Command, Effects, Footprint, General, Guarantees, Instance, Limit, Manoeuvre, Move, Position, Power,
    Promotion, Rules, Slot, Upshot, Veil,
};

/// A change to the rules. Implement [`Install`] for every instance to give it hooks.
pub trait Condition:
    Install<General<1>> + Install<General<2>> + Install<General<4>> + Install<General<8>> + Send + Sync
{
    /// Edits the board, pieces, promotions or castling. This costs nothing at run time.
    fn set_up(&self, _variant: &mut Variant) {}

    /// What its hooks never do. One without hooks need not say.
    fn guarantees(&self) -> Guarantees {
        Guarantees::empty()
    }

    /// What its hooks can do to squares and material. If it has hooks and does not say, there
    /// are no endgame tables under it.
    fn footprint(&self, _variant: &Variant) -> Option<Footprint> {
        None
    }

    /// What its powers, effects and promotions do to the units. Other hooks can only forbid. If it
    /// has any of those and does not say, proof games are solved without bounds.
    fn upshot(&self, _variant: &Variant) -> Option<Upshot> {
        None
    }
}

/// The hooks of a [`Condition`].
pub trait Install<I: Instance> {
    /// Adds them.
    fn install(&self, _hooks: &mut Hooks<I>) {}
}

/// The hooks in force. Each list runs in the order of the registry, never that of the input.
#[allow(missing_docs)]
pub struct Hooks<I: Instance> {
    /// The variant, as all conditions left it.
    pub variant: Variant,
    pub powers: Vec<Box<dyn Power<I>>>,
    pub limits: Vec<Box<dyn Limit<I>>>,
    pub veils: Vec<Box<dyn Veil<I>>>,
    pub manoeuvres: Vec<Box<dyn Manoeuvre<I>>>,
    pub bans: Vec<Box<dyn Ban<I>>>,
    pub observations: Vec<Box<dyn Observation<I>>>,
    pub threats: Vec<Box<dyn Threat<I>>>,
    pub checks: Vec<Box<dyn Check<I>>>,
    pub perils: Vec<Box<dyn Peril<I>>>,
    pub mates: Vec<Box<dyn Mate<I>>>,
    pub commands: Vec<Box<dyn Command<I>>>,
    pub effects: Vec<Box<dyn Effects<I>>>,
    pub promotions: Vec<Box<dyn Promotion<I>>>,
    pub vetoes: Vec<Box<dyn Veto<I>>>,
    pub selections: Vec<Box<dyn Selection<I>>>,
    pub endings: Vec<Box<dyn Ending<I>>>,
    /// The attributes that go without saying in a move, as every unit starts with them.
    pub unspoken: Attributes,
    slots: usize,
    shared: Vec<(&'static str, usize, Slot)>,
    pub(crate) remembers: bool,
    pub(crate) tracks_origins: bool,
    pub(crate) upshot: Option<Upshot>,
}

impl<I: Instance> Hooks<I> {
    /// The hooks of `conditions`, and the conditions that have any.
    pub(crate) fn of<'a>(
        variant: &Variant,
        conditions: &'a [Box<dyn Condition>],
    ) -> (Self, Vec<&'a dyn Condition>) {
        let mut hooks = Self {
            variant: variant.clone(),
            powers: Vec::new(),
            limits: Vec::new(),
            veils: Vec::new(),
            manoeuvres: Vec::new(),
            bans: Vec::new(),
            observations: Vec::new(),
            threats: Vec::new(),
            checks: Vec::new(),
            perils: Vec::new(),
            mates: Vec::new(),
            commands: Vec::new(),
            effects: Vec::new(),
            promotions: Vec::new(),
            vetoes: Vec::new(),
            selections: Vec::new(),
            endings: Vec::new(),
            unspoken: Attributes::SPENT | Attributes::ORIGIN,
            slots: 0,
            shared: Vec::new(),
            remembers: false,
            tracks_origins: false,
            upshot: variant.has_plain_pawns().then_some(Upshot::Forbids),
        };
        let mut hooked = Vec::new();
        for condition in conditions {
            let (before, active) = (hooks.count(), hooks.active());
            I::install(condition.as_ref(), &mut hooks);
            if hooks.count() > before {
                hooked.push(condition.as_ref());
            }
            if hooks.active() > active {
                // Two upshots may do together what neither does alone.
                hooks.upshot = match (hooks.upshot.take(), condition.upshot(variant)) {
                    (Some(Upshot::Forbids), only) | (only, Some(Upshot::Forbids)) => only,
                    _ => None,
                };
            }
        }
        hooks.effects.sort_by_key(|hook| hook.timing().phase);
        (hooks, hooked)
    }

    /// A word of every position, for the caller alone. It is copied and hashed with the rest.
    /// If there is none left, the rules are refused.
    pub fn claim(&mut self) -> Slot {
        self.slots += 1;
        self.tell_diagrams_apart();
        Slot(self.slots.min(SLOTS) - 1)
    }

    /// As [`claim`](Self::claim), but all who ask for the same `name` and `number` get the same word.
    pub fn share(&mut self, name: &'static str, number: usize) -> Slot {
        let known = self.shared.iter().find(|it| (it.0, it.1) == (name, number)).map(|it| it.2);
        known.unwrap_or_else(|| {
            let slot = self.claim();
            self.shared.push((name, number, slot));
            slot
        })
    }

    pub(crate) fn lacks_slots(&self) -> bool {
        self.slots > SLOTS
    }

    /// Gives each unit of a diagram its square as its [origin](Attributes::origin).
    pub fn track_origins(&mut self) {
        self.tracks_origins = true;
        self.tell_diagrams_apart();
    }

    /// Makes positions remember that they have a past, so that [`Effects::begin`] runs only once.
    pub fn tell_diagrams_apart(&mut self) {
        self.remembers = true;
    }

    /// The hooks that can do more than forbid.
    fn active(&self) -> usize {
        self.powers.len()
            + self.effects.len()
            + self.promotions.len()
            + self.commands.len()
            + self.veils.len()
            + self.manoeuvres.len()
    }

    fn count(&self) -> usize {
        self.powers.len()
            + self.limits.len()
            + self.veils.len()
            + self.manoeuvres.len()
            + self.bans.len()
            + self.observations.len()
            + self.threats.len()
            + self.checks.len()
            + self.perils.len()
            + self.mates.len()
            + self.commands.len()
            + self.effects.len()
            + self.promotions.len()
            + self.vetoes.len()
            + self.selections.len()
            + self.endings.len()
    }
}

/// None of `units` may move to any of `squares`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Barred<S> {
    pub units: S,
    pub squares: S,
}

/// Bars units from squares. It binds moves; to bind checks too, add an [`Observation`].
pub trait Ban<I: Instance>: Send + Sync {
    /// What the side to move may not do. For en passant, the victim is already off the board.
    fn barred(&self, rules: &Rules<I>, position: &Position<I>) -> Barred<I::Set>;

    /// Whether it keeps kings from being taken, so that a diagram may show the wrong side in check.
    fn spares_kings(&self) -> bool {
        false
    }

    /// Why a barred unit may not go to `target`, for people.
    fn explain(&self, rules: &Rules<I>, position: &Position<I>, target: Square) -> String;
}

/// Decides which attacks count as check.
pub trait Observation<I: Instance>: Send + Sync {
    /// The units of `side` whose attack on `target` would count.
    fn observers(&self, rules: &Rules<I>, position: &Position<I>, side: Side, target: Square) -> I::Set;
}

/// Decides, unit by unit, which threats to capture are checks. It has no say in other observation,
/// and so may ask any question: see [`Position::supposed`].
pub trait Threat<I: Instance>: Send + Sync {
    /// Whether it is a check that the side to move could take the unit on `target` from `from`.
    fn counts(&self, rules: &Rules<I>, position: &Position<I>, from: Square, target: Square) -> bool;
}

/// Gives the check to a royal unit another meaning.
pub trait Check<I: Instance>: Send + Sync {
    /// Whether the royal unit of `side` on `king` is in check. `usual` says so for any position
    /// and square, as it would be without this hook.
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool;

    /// Whether a usual check still is one.
    fn keeps_usual(&self) -> bool;

    /// What such a check consists in, for people.
    fn reason(&self) -> &'static str;
}

/// Puts a side in check for something else than the state of its royal units.
pub trait Peril<I: Instance>: Send + Sync {
    /// Whether `side` is in check. `usual` says so for either side, as it would be without this hook.
    fn is_in_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        usual: &dyn Fn(Side) -> bool,
    ) -> bool;

    /// What such a check consists in, for people.
    fn reason(&self) -> &'static str;
}

/// Gives mate and stalemate another meaning. A mate still needs a check.
pub trait Mate<I: Instance>: Send + Sync {
    /// Whether the side to move has reached `goal`. `usual` says so, as it would be without this hook.
    fn is_reached(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool;
}

/// Forbids some of the legal moves by comparing them with the others.
pub trait Selection<I: Instance>: Send + Sync {
    /// Whether it has anything to say about the side to move.
    fn binds(&self, _position: &Position<I>) -> bool {
        true
    }

    /// Keeps those of `moves` that may be played.
    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>);

    /// Whether it may keep none. Otherwise it has no say in mate and stalemate.
    fn may_leave_none(&self) -> bool;

    /// If it may: whether the moves that it forbids still keep a side from `goal`.
    fn is_waived(&self, _goal: Finish) -> bool {
        false
    }

    /// What is wrong with the other moves, for people.
    fn reason(&self) -> &'static str;
}

/// Forbids a move for the position it leads to.
pub trait Veto<I: Instance>: Send + Sync {
    /// Whether the move that led to `after` is illegal. It leaves its own side out of check.
    fn forbids(&self, judge: Judge<I>, after: &Position<I>) -> bool;

    /// What is wrong with such a move, for people.
    fn reason(&self) -> &'static str;
}

/// Ends the game by other means than mate.
pub trait Ending<I: Instance>: Send + Sync {
    /// The result, if the game is over.
    fn outcome(&self, rules: &Rules<I>, position: &Position<I>) -> Option<Outcome>;

    /// Whether in a game its result stands even if the same move mates.
    fn outranks_mate(&self) -> bool {
        false
    }

    /// How well `side` stands towards it, in centipawns: a hint for the player.
    fn prospect(&self, _position: &Position<I>, _side: Side) -> i32 {
        0
    }
}

/// The rules as a [`Veto`] sees them: without itself and those after it, so that asking about
/// further moves cannot recur for ever.
#[derive(Clone, Copy)]
pub struct Judge<'a, I: Instance> {
    /// The rules in force.
    pub rules: &'a Rules<I>,
    pub(crate) vetoes: &'a [Box<dyn Veto<I>>],
}

impl<'a, I: Instance> Judge<'a, I> {
    /// Whether the move that led to `after` is legal, as far as this judge knows.
    pub fn allows(self, after: &Position<I>) -> bool {
        !after.is_void() && !self.rules.in_check(after, !after.turn()) && self.veto(after).is_none()
    }

    pub(crate) fn veto(self, after: &Position<I>) -> Option<&'a dyn Veto<I>> {
        let mut vetoes = self.vetoes.iter().enumerate();
        let found =
            vetoes.find(|(rank, veto)| veto.forbids(Self { vetoes: &self.vetoes[..*rank], ..self }, after));
        found.map(|(_, veto)| veto.as_ref())
    }
}
