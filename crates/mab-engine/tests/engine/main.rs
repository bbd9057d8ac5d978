//! The engine against its rules: examples, perft counts, a slow reference, and itself without shortcuts.
//!
//! The random tests are seeded. `MAB_TEST_SCALE=50` plays fifty times the rounds, and
//! `MAB_TEST_SEED=N` only the round that a failure names.

mod differential;
mod examples;
mod fairy;
mod names;
mod perft;
mod proof;
mod random;
mod reference;
mod solver;
mod support;
mod team;
