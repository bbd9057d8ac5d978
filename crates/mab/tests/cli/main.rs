//! Runs the built binary as people and scripts do.

mod bench;
mod corpus;
mod diagram;
mod endgame;
mod fairy;
mod games;
mod json;
mod problems;
mod proof_games;
mod reference;
mod run;
#[cfg(unix)]
mod signals;
mod status;
mod variants;
