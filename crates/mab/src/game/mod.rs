//! What the commands that play share: a position, a game under way, a file of games, and a player.

mod args;
pub mod course;
pub mod mind;
pub mod records;

pub use args::{GameArgs, add_conditions, shortcuts};
use mab_engine::Engine;
use mab_model::Fault;

use crate::output::Output;

/// Warns of what the rules have had to assume. Fails if they have had to leave a move out.
pub fn heed_caveat(engine: &Engine, output: &Output) -> Result<(), Fault> {
    engine.caveat().map(|doubt| doubt.into_iter().for_each(|doubt| output.warn(&doubt.into())))
}
