//! The position, the move generator, and the hooks through which conditions change them.
//!
//! A [`Rulebook`] is a variant with its conditions. It compiles to [`Rules`] for one
//! [`Instance`], which fixes the width of square sets. No condition is named here.

mod army;
mod check;
mod explain;
mod generate;
mod hooks;
mod instance;
mod midmove;
mod moves;
mod play;
mod position;
mod referee;
mod rulebook;
mod rules;
mod sight;

pub use army::Army;
pub use hooks::command::Command;
pub use hooks::effects::{Effects, Phase, Promotion, Timing, Trial, Triggers};
pub use hooks::footprint::Footprint;
pub use hooks::gait::{Gait, Gaits, Level, Limit, Power, Veil};
pub use hooks::guarantees::Guarantees;
pub use hooks::manoeuvre::Manoeuvre;
pub use hooks::upshot::{Home, Upshot};
pub use hooks::{
    Ban, Barred, Check, Condition, Ending, Hooks, Install, Judge, Mate, Observation, Peril, Selection,
    Threat, Veto,
};
pub use instance::{General, Instance, Orthodox};
pub use midmove::{Capture, Leg, Play};
pub use moves::Move;
pub use position::Position;
pub use position::extras::Slot;
pub use position::key::Key;
pub use rulebook::{Rulebook, Shortcuts, WithRules};
pub use rules::Rules;
pub use sight::Sight;
