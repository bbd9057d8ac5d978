//! Game scores, read and written under the real rules.

mod betza;
mod common;
mod moves;
mod mutation;
mod pgn;
mod play;
mod results;
mod round_trip;
mod variants;
