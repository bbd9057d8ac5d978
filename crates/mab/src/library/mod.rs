//! What Rust programs may rely on. Only plain types cross this line.

mod error;
mod game;
mod solver;

pub use error::Error;
pub use game::Game;
pub use solver::{Answer, Solution, Solver};
