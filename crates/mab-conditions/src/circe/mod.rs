//! The Circe family: which unit is reborn, on which square, what if that is occupied, and when.

mod anti;
mod assassin;
mod cage;
mod castling;
pub mod danger;
pub mod ghost;
pub mod homes;
pub mod immune;
pub mod kamikaze;
mod last_capture;
pub mod mars;
mod rebirth;
mod scheme;
pub mod underworld;
mod victim;
mod words;

pub use anti::DEFINITION as ANTI_CIRCE;
pub use last_capture::DEFINITION as LAST_CAPTURE;
pub use mars::MARS as MARS_CIRCE;
pub use victim::DEFINITION as CIRCE;

use crate::prelude::*;

/// The form in which the capturer is reborn with the next move.
pub const DELAYED_ANTI: &[Definition] = &[Definition { only_with: Some(words::PARRAIN), ..ANTI_CIRCE }];

/// The forms in which the next move completes a capture.
pub const DELAYED: &[Definition] = &[
    Definition { only_with: Some(words::PARRAIN), ..CIRCE },
    Definition { only_with: Some(words::CONTRA_PARRAIN), ..CIRCE },
    Definition { only_with: Some(words::LAST_MOVE), ..CIRCE },
    Definition { only_with: Some(words::PARRAIN), ..ANTI_CIRCE },
];

/// The forms in which a unit is reborn by another's move.
pub const MAKING: &[Definition] = &[
    Definition { only_with: Some(words::TAKE_AND_MAKE), ..CIRCE },
    Definition { only_with: Some(words::TAKE_AND_MAKE), ..ANTI_CIRCE },
];

/// The form in which a check depends on a cage.
pub const CAGED_CAPTURER: Definition = Definition { only_with: Some(words::CAGE), ..ANTI_CIRCE };

/// The forms in which a unit is reborn in a cage.
pub const CAGES: &[Definition] = &[Definition { only_with: Some(words::CAGE), ..CIRCE }, CAGED_CAPTURER];

/// The conditions under which a victim waits beneath its square.
pub const GHOSTS: &[Definition] = &[ghost::DEFINITION, ghost::HAUNTED];

/// The conditions under which a unit is reborn before it sets out.
pub const SETTING_OUT: &[Definition] = &[mars::MARS, mars::ANTI_MARS, mars::PHANTOM, mars::PLUS];

const fn alias(name: &'static str, modifiers: &'static [&'static str]) -> Alias {
    Alias { name, modifiers }
}
