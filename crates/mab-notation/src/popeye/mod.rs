//! Popeye's input language, and its layout of solutions.

mod problem;

pub use problem::{Credits, Problem, Twin};
