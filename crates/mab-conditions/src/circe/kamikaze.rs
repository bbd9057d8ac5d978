//! Kamikaze units vanish when they capture. Under Circe they are reborn, and before their victims.

use super::CIRCE;
use super::anti::AntiCirce;
use super::scheme::{IfOccupied, Party, Scheme};
use super::words::{CAGE, CONTRA_PARRAIN, LAST_MOVE, PARRAIN, SUPER, TAKE_AND_MAKE, WAIT_CAPTURE};
use crate::prelude::*;

const NAME: &str = "kamikaze units";

pub const VANISHING: Definition = Definition::implied(
    NAME,
    |variant, attributes| attributes.contains(Attributes::KAMIKAZE) && !has_circe(variant),
    |_| Box::new(Kamikaze),
);

pub const REBORN: Definition = Definition {
    follows: Some(&CIRCE),
    refuses: |terms, _| {
        let words = [PARRAIN, CONTRA_PARRAIN, LAST_MOVE, WAIT_CAPTURE, TAKE_AND_MAKE, SUPER, CAGE];
        let word = words.into_iter().find(|&word| terms.has(word))?;
        Some(format!("Circe {}: nothing says when and where the capturer is reborn", word.name()))
    },
    ..Definition::implied(
        NAME,
        |variant, attributes| attributes.contains(Attributes::KAMIKAZE) && has_circe(variant),
        |terms| {
            // Circe lends its squares and its changes of form, and nothing else.
            let scheme = Scheme {
                royals: true,
                only: Vec::new(),
                is_couscous: false,
                if_occupied: IfOccupied::Vanishes,
                ..Scheme::new(terms, Party::Capturer, true, IfOccupied::Vanishes)
            };
            Box::new(AntiCirce { scheme, is_tried: false, marked: Some(Attributes::KAMIKAZE) })
        },
    )
};

fn has_circe(variant: &Variant) -> bool {
    variant.conditions.iter().any(|used| used.name == CIRCE.name())
}

#[derive(Clone)]
struct Kamikaze;

condition!(Kamikaze: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Kamikaze {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Landing)
    }

    fn apply(&self, play: &mut Play<I>) {
        let position = play.position();
        match play.mover().filter(|&mover| position.attributes(mover).contains(Attributes::KAMIKAZE)) {
            Some(mover) if position.royals().contains(mover) && !play.is_trial() => {
                play.forbid("a royal unit may not take itself off the board");
            }
            Some(mover) => play.remove(mover),
            None => {}
        }
    }
}
