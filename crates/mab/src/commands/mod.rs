//! One module for each command.

pub mod analyse;
pub mod bench;
pub mod construct;
pub mod contest;
pub mod diagram;
pub mod endgame;
pub mod list;
pub mod manual;
pub mod moves;
pub mod perft;
pub mod play;
pub mod replay;
pub mod serve;
pub mod solve;
pub mod tune;
