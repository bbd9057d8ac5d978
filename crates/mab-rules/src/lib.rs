//! The position, the move generator, and the hooks through which conditions change them.
//!
//! A [`Rulebook`] is a variant with its conditions. It compiles to [`Rules`] for one
//! [`Instance`], which fixes the width of square sets. No condition is named here.

mod army;
mod castling;
mod check;
mod command;
mod effects;
mod explain;
mod extras;
mod footprint;
mod gait;
mod generate;
mod guarantees;
mod hooks;
mod instance;
mod key;
mod manoeuvre;
mod mating;
mod midmove;
mod moves;
mod overleap;
mod paths;
mod perft;
mod play;
mod position;
mod referee;
mod rulebook;
mod rules;
mod schedule;
mod selection;
mod sight;
mod sink;
mod special;
mod trust;
mod upshot;

pub use army::Army;
pub use command::Command;
pub use effects::{Effects, Phase, Promotion, Timing, Trial, Triggers};
pub use extras::Slot;
pub use footprint::Footprint;
pub use gait::{Gait, Gaits, Level, Limit, Power, Veil};
pub use guarantees::Guarantees;
pub use hooks::{
    Ban, Barred, Check, Condition, Ending, Hooks, Install, Judge, Mate, Observation, Peril, Selection,
    Threat, Veto,
};
pub use instance::{General, Instance, Orthodox};
pub use key::Key;
pub use manoeuvre::Manoeuvre;
pub use midmove::{Capture, Leg, Play};
pub use moves::Move;
pub use position::Position;
pub use rulebook::{Rulebook, Shortcuts, WithRules};
pub use rules::Rules;
pub use sight::Sight;
pub use upshot::{Home, Upshot};
