//! Random rules and positions.

mod pieces;
mod position;
mod rules;

use fastrand::Rng;

pub use pieces::add_fairies;
pub use position::{near, position};
pub use rules::{CONDITIONS, add_conditions, bend_board, resized, shuffle_castling};

/// True once in `odds` times.
pub fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

/// One of `choices`.
pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
