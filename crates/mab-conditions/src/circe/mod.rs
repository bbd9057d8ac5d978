//! The Circe family: which unit is reborn, on which square, what if that is occupied, and when.

mod anti;
pub mod ghost;
mod homes;
mod last_capture;
mod mars;
mod victim;

pub use anti::DEFINITION as ANTI_CIRCE;
pub use last_capture::DEFINITION as LAST_CAPTURE;
pub use mars::DEFINITION as MARS_CIRCE;
pub use victim::{DEFINITION as CIRCE, PARRAIN_CIRCE};

use crate::prelude::*;

const MIRROR: Keyword = Keyword::new("Mirror", "The unit is reborn where the other side's would be.");

const fn alias(name: &'static str, modifiers: &'static [&'static str]) -> Alias {
    Alias { name, modifiers }
}
