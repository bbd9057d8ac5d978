//! Endgame tables by retrograde analysis, for any board, army and conditions.
//!
//! A table holds, for one [`Material`] and either side to move, who wins and in how many plies
//! the game ends. Castling, repetition and the move rule play no part. The [`Library`] finds the
//! smaller tables that one needs, builds what is missing, and keeps all on a [`Shelf`].

mod analysis;
mod census;
mod file;
mod fingerprint;
mod forward;
mod layout;
mod library;
mod material;
mod plan;
mod probe;
mod reader;
mod retro;
mod symmetry;
mod table;
mod value;

pub use analysis::Analysis;
pub use census::{Census, Tally};
pub use library::{Halt, Library, Shelf};
pub use material::Material;
pub use reader::Reader;
pub use value::Value;
