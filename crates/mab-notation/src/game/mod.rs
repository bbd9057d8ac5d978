//! Game scores: single moves in SAN and long notation, and whole games in PGN.
//!
//! The rules come from a [`Referee`](mab_model::Referee), so every move that is read is checked.

mod find;
mod names;
mod reader;
mod record;
mod refusal;
mod replay;
mod score;
mod signs;
mod spell;
mod split;
mod tags;
mod tokens;
mod typed;
mod write;

pub use find::{explain_move, read_move};
pub use reader::read;
pub use record::{Game, GameResult, Line, Ply};
pub use score::Score;
pub use spell::{long, san};
pub use write::{Style, write};
