//! Runs the built binary as people and scripts do.

mod bench;
mod corpus;
mod diagram;
mod docs;
mod endgame;
mod fairy;
#[cfg(target_os = "linux")]
mod faults;
mod games;
mod imports;
mod json;
mod limits;
mod long_runs;
mod manual;
mod matches;
mod pasted;
mod playing;
mod problems;
mod proof_games;
mod protocols;
mod reference;
mod run;
#[cfg(unix)]
mod signals;
mod status;
mod support;
mod variants;
