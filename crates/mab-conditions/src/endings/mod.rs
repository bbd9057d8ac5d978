//! Conditions that end a game by other means than mate.

pub mod bare_king;
pub mod king_race;
