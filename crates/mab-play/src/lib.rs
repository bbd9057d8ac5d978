//! Plays any game that the rules can describe.
//!
//! A [`Player`] searches through the `Board` trait, so the search is compiled once. Only the
//! stack of positions and the evaluation are generic. The pruning here is unsound on purpose,
//! and no solver shares it.

mod board;
mod eval;
mod exchange;
mod laws;
mod limits;
mod player;
mod score;
mod search;
mod stack;
mod tune;

pub use board::Arena;
pub use eval::Weights;
pub use limits::{Clock, Level, Limits};
pub use player::{Line, Player, Question, Tables, Thought};
pub use score::Score;
pub use tune::{Round, Tuner};
