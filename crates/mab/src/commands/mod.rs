//! One module for each command.

pub mod bench;
pub mod construct;
pub mod diagram;
pub mod endgame;
pub mod list;
pub mod moves;
pub mod perft;
pub mod replay;
pub mod serve;
pub mod solve;
