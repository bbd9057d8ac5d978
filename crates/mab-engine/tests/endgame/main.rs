//! Endgame tables against known figures, their own successors, the referee and the solver.
//!
//! The random tests are seeded, and take `MAB_TEST_SCALE` and `MAB_TEST_SEED` as the engine's do.

mod checks;
mod files;
mod known;
#[allow(dead_code, unused_imports)]
#[path = "../engine/random/mod.rs"]
mod random;
#[allow(dead_code)]
#[path = "../engine/reference/mod.rs"]
mod reference;
mod rules;
mod study;
#[allow(dead_code)]
#[path = "../engine/support.rs"]
mod support;
