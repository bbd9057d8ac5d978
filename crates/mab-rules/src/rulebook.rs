use mab_board::{Indexer, Lookup};
use mab_model::{Attributes, Setup, Side, Unit, Variant};

use crate::army::OrthodoxArmy;
use crate::midmove::overleap::Overleap;
use crate::{Condition, General, Hooks, Instance, Orthodox, Rules};

/// How much cleverness the engine may use. The answers never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcuts {
    /// All that the rules allow, with this way to index tables.
    All(Indexer),
    /// None: every path is followed, and every move is played and tested.
    None,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self::All(Indexer::best())
    }
}

impl Shortcuts {
    pub(crate) fn lookup(self) -> Lookup {
        match self {
            Shortcuts::All(indexer) => Lookup::Tables(indexer),
            Shortcuts::None => Lookup::Follow,
        }
    }
}

/// A variant with its conditions.
pub struct Rulebook {
    pub(crate) variant: Variant,
    pub(crate) conditions: Vec<Box<dyn Condition>>,
}

/// Something to do with rules of whichever instance suits them.
pub trait WithRules {
    /// What comes of it.
    type Output;

    /// Does it.
    fn with<I: Instance>(self, rules: Rules<I>) -> Self::Output;
}

impl Rulebook {
    /// Lets each condition edit the variant.
    pub fn new(mut variant: Variant, mut conditions: Vec<Box<dyn Condition>>) -> Self {
        if variant.pieces.iter().any(|piece| piece.walk.overleaps()) {
            conditions.insert(0, Box::new(Overleap));
        }
        conditions.iter().for_each(|condition| condition.set_up(&mut variant));
        Self { variant, conditions }
    }

    /// The variant, as the conditions left it.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whether a side has several royal units in `setup`, or can promote to one.
    pub fn has_several_royals(&self, setup: &Setup) -> bool {
        let is_royal = |kind| self.variant.piece(kind).royal;
        let royals = |side| {
            let is_own = |unit: &&Unit| unit.side == side || unit.is_neutral();
            let own = setup.units.values().filter(is_own);
            own.filter(|unit| is_royal(unit.kind) || unit.attributes.contains(Attributes::ROYAL)).count()
        };
        Side::BOTH.into_iter().any(|side| royals(side) > 1)
            || self.variant.pawns.promotions.iter().copied().any(is_royal)
    }

    /// Compiles the fastest instance that can play on from `setup`.
    pub fn compile<W: WithRules>(self, setup: &Setup, shortcuts: Shortcuts, user: W) -> W::Output {
        let orthodox = shortcuts != Shortcuts::None
            && OrthodoxArmy::serves(&self.variant)
            && !self.has_several_royals(setup)
            && setup.units.values().all(|unit| unit.attributes.is_empty())
            && Hooks::<General<1>>::of(&self.variant, &self.conditions).1.is_empty();
        match self.variant.geometry.cells() {
            _ if orthodox => user.with(Rules::<Orthodox>::new(self, setup, shortcuts)),
            ..=64 => user.with(Rules::<General<1>>::new(self, setup, shortcuts)),
            65..=128 => user.with(Rules::<General<2>>::new(self, setup, shortcuts)),
            129..=256 => user.with(Rules::<General<4>>::new(self, setup, shortcuts)),
            _ => user.with(Rules::<General<8>>::new(self, setup, shortcuts)),
        }
    }
}
