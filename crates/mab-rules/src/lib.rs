//! The position, the move generator, and the hooks through which conditions change them.
//!
//! A [`Rulebook`] is a variant with its conditions. It compiles to [`Rules`] for one
//! [`Instance`], which fixes the width of square sets. No condition is named here.

mod army;
mod castling;
mod check;
mod explain;
mod footprint;
mod generate;
mod guarantees;
mod hooks;
mod instance;
mod key;
mod mating;
mod moves;
mod perft;
mod play;
mod position;
mod referee;
mod rulebook;
mod rules;
mod sink;
mod special;

pub use army::Army;
pub use footprint::Footprint;
pub use guarantees::Guarantees;
pub use hooks::{Ban, Barred, Condition, Effects, Ending, Hooks, Install, Judge, Observation, Veto};
pub use instance::{General, Instance, Orthodox};
pub use key::Key;
pub use moves::Move;
pub use play::Play;
pub use position::Position;
pub use rulebook::{Rulebook, Shortcuts, WithRules};
pub use rules::Rules;
