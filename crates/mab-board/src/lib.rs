//! Boards, sets of squares, and walks compiled to tables. This crate knows no rules.
//!
//! A [`Walk`] says how a piece goes. On a [`Geometry`] it becomes [`Path`]s, which define
//! the truth. A [`Reach`] holds the faster forms, all filled by following those paths.

pub mod cpu;
mod geometry;
mod lines;
mod path;
mod reach;
mod script;
mod set;
mod square;
mod tree;
mod walk;

pub use geometry::{Axis, Coordinates, Geometry, GeometryError, Step};
pub use lines::{Indexer, Line};
pub use path::{Cell, Path, Paths, Purpose};
pub use reach::{Lookup, Reach};
pub use script::{Place, Stage};
pub use set::{Bits, SquareSet, Squares};
pub use square::{BySide, Side, Square};
pub use walk::{Hop, Leg, Pawnlike, Route, Walk};
