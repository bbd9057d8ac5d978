//! The places where a condition can change the rules.
//!
//! A hook sees only the position it is given. It keeps no history, or the hash table would
//! lose solutions.

use mab_model::{Outcome, Side, Square, Variant};

use crate::{Footprint, General, Guarantees, Instance, Move, Play, Position, Rules};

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
}

/// The hooks of a [`Condition`].
pub trait Install<I: Instance> {
    /// Adds them.
    fn install(&self, _hooks: &mut Hooks<I>) {}
}

/// The hooks in force. Each list runs in the order of the registry, never that of the input.
#[allow(missing_docs)]
pub struct Hooks<I: Instance> {
    pub bans: Vec<Box<dyn Ban<I>>>,
    pub observations: Vec<Box<dyn Observation<I>>>,
    pub effects: Vec<Box<dyn Effects<I>>>,
    pub vetoes: Vec<Box<dyn Veto<I>>>,
    pub endings: Vec<Box<dyn Ending<I>>>,
}

impl<I: Instance> Hooks<I> {
    /// The hooks of `conditions`, and the conditions that have any.
    pub(crate) fn of(conditions: &[Box<dyn Condition>]) -> (Self, Vec<&dyn Condition>) {
        let mut hooks = Self {
            bans: Vec::new(),
            observations: Vec::new(),
            effects: Vec::new(),
            vetoes: Vec::new(),
            endings: Vec::new(),
        };
        let mut hooked = Vec::new();
        for condition in conditions {
            let before = hooks.count();
            I::install(condition.as_ref(), &mut hooks);
            if hooks.count() > before {
                hooked.push(condition.as_ref());
            }
        }
        (hooks, hooked)
    }

    fn count(&self) -> usize {
        self.bans.len()
            + self.observations.len()
            + self.effects.len()
            + self.vetoes.len()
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

    /// Why a barred unit may not go to `target`, for people.
    fn explain(&self, rules: &Rules<I>, position: &Position<I>, target: Square) -> String;
}

/// Decides which attacks count as check.
pub trait Observation<I: Instance>: Send + Sync {
    /// The units of `side` whose attack on `target` would count.
    fn observers(&self, rules: &Rules<I>, position: &Position<I>, side: Side, target: Square) -> I::Set;
}

/// Changes the board after a move, before anyone looks for check.
pub trait Effects<I: Instance>: Send + Sync {
    /// The destinations on which a move by the side to move may have an effect, unless another
    /// condition's effect comes first. Castling and en passant are always assumed to.
    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> I::Set;

    /// Applies the effects of a move that has just been made.
    fn apply(&self, play: &mut Play<I>, made: Move);

    /// Brings a diagram into line with the condition.
    fn prepare(&self, _play: &mut Play<I>) {}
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
        !self.rules.in_check(after, !after.turn()) && self.veto(after).is_none()
    }

    pub(crate) fn veto(self, after: &Position<I>) -> Option<&'a dyn Veto<I>> {
        let mut vetoes = self.vetoes.iter().enumerate();
        let found =
            vetoes.find(|(rank, veto)| veto.forbids(Self { vetoes: &self.vetoes[..*rank], ..self }, after));
        found.map(|(_, veto)| veto.as_ref())
    }
}
