//! Conditions that end a game by other means than mate.

pub mod bare_king;
pub mod check_count;
pub mod flag;
pub mod in_a_row;
pub mod king_race;
pub mod wipeout;
