//! The units that wait beneath others, and come up when their squares are vacated.

use super::words::{PARACHUTE, VOLCANIC};
use crate::prelude::*;
use crate::slot_list::UnitList;

/// Brings up what any volcanic or parachute rebirth has covered.
pub const DEFINITION: Definition = Definition::implied(
    "Volcanic or Parachute",
    |variant, _| {
        let mut words = variant.conditions.iter().flat_map(|used| &used.modifiers);
        words.any(|&word| word == VOLCANIC.name() || word == PARACHUTE.name())
    },
    |_| Box::new(Covers),
);

/// The same for all conditions.
#[derive(Clone, Copy)]
pub struct Underworld(UnitList<5>);

impl Underworld {
    pub fn new<I: Instance>(hooks: &mut Hooks<I>) -> Self {
        Self(UnitList::share(hooks, "underworld"))
    }

    pub fn units<I: Instance>(self, position: &Position<I>) -> impl Iterator<Item = Capture> + use<I> {
        self.0.read(position)
    }

    pub fn write<I: Instance>(self, play: &mut Play<I>, units: &[Capture]) {
        self.0.write(play, units, "more units wait beneath others than a position can hold");
    }

    /// The units whose every move may bring one up.
    pub fn covers<I: Instance>(self, position: &Position<I>) -> I::Set {
        let squares: I::Set = self.units(position).map(|it| it.square).collect();
        // Another condition may have emptied a square since they last had their turn.
        if (squares - position.occupied()).is_empty() { squares } else { I::Set::ALL }
    }

    pub fn has_way_up<I: Instance>(self, play: &Play<I>) -> bool {
        self.units(play.position()).any(|it| play.vacant().contains(it.square))
    }

    /// `unit` will be the first to come up on `square`.
    pub fn put_on_top<I: Instance>(self, play: &mut Play<I>, square: Square, unit: Unit) {
        let mut units = vec![Capture { square, unit, royal: false }];
        units.extend(self.units(play.position()));
        self.write(play, &units);
    }

    /// `unit` will be the last to come up on `square`.
    pub fn put_at_bottom<I: Instance>(self, play: &mut Play<I>, square: Square, unit: Unit) {
        let units: Vec<_> =
            self.units(play.position()).chain([Capture { square, unit, royal: false }]).collect();
        self.write(play, &units);
    }
}

struct Covers;

impl Condition for Covers {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Covers {
    fn install(&self, hooks: &mut Hooks<I>) {
        let underworld = Underworld::new(hooks);
        hooks.effects.push(Box::new(underworld));
    }
}

impl<I: Instance> Effects<I> for Underworld {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(self.covers(position))
    }

    fn bury(&self, play: &mut Play<I>, units: &[(Square, Unit)]) {
        units.iter().for_each(|&(square, unit)| self.put_at_bottom(play, square, unit));
    }

    fn apply(&self, play: &mut Play<I>) {
        if self.has_way_up(play) {
            let mut waiting = Vec::new();
            for buried in self.units(play.position()) {
                match play.vacant().contains(buried.square) {
                    true => play.add(buried.square, buried.unit),
                    false => waiting.push(buried),
                }
            }
            self.write(play, &waiting);
        }
    }
}
