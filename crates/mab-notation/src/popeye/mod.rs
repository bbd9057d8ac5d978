//! Popeye's input language, and its layout of solutions.

mod long_move;
mod problem;
mod read;
mod write;

pub use problem::{Credits, Journey, Problem, Twin};
pub use read::{Context, Edit, Entry, Sketch, Stated, add_conditions, edit, glossary, read, sketch};
pub use write::{Notation, SolutionWriter, closing_line, zero_position};
