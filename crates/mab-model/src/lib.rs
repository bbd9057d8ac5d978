//! Variants, positions, moves and problems as plain data.
//!
//! Nothing here is generic or fast. It is what notation reads and writes, and what the engine
//! compiles, so that neither needs to know the other.

mod attributes;
mod control;
mod effect;
mod fault;
mod played;
mod problem;
mod referee;
mod setup;
mod unit;
mod variant;

pub use attributes::{ATTRIBUTES, Attribute, Attributes};
pub use control::{Control, Share};
pub use effect::{Change, Choice, Effect};
pub use fault::{Fault, FaultKind};
pub use mab_board::{Axis, BySide, Coordinates, Geometry, Side, Square};
pub use played::{Manner, Played};
pub use problem::{
    Aim, Branch, Completion, Content, Finding, Formula, Goal, Line, Mark, NonTrivial, Options, Phase, Plan,
    Play, Reply, Right, Role, Sides, Stance, Stipulation, Summary, Target, TreeMove, Turn,
};
pub use referee::{Explanation, Finish, Outcome, Referee};
pub use setup::{EnPassant, Setup};
pub use unit::Unit;
pub use variant::{
    Alias, Arguments, Castling, CastlingRule, ConditionEntry, ConditionUse, DoubleStep, Ending, Keyword,
    Kind, Language, Passing, PawnRule, Piece, Variant, Verdict, Wing,
};
