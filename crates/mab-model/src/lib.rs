//! Variants, positions, moves and problems as plain data.
//!
//! Nothing here is generic or fast. It is what notation reads and writes, and what the engine
//! compiles, so that neither needs to know the other.

mod amendment;
mod attributes;
mod condition;
mod control;
mod effect;
mod fault;
mod finding;
mod formula;
mod goal;
mod plan;
mod played;
mod referee;
mod setup;
mod stipulation;
mod target;
mod unit;
mod variant;

pub use attributes::{ATTRIBUTES, Attribute, Attributes};
pub use condition::{Alias, Arguments, ConditionEntry, ConditionUse, Keyword, Language};
pub use control::{Control, Share};
pub use effect::{Change, Choice, Effect};
pub use fault::{Fault, FaultKind};
pub use finding::{Completion, Finding, Line, Mark, Phase, Role, Summary, TreeMove};
pub use formula::{Formula, Play};
pub use goal::Goal;
pub use mab_board::{Axis, BySide, Coordinates, Geometry, Side, Square};
pub use plan::{Aim, Branch, Plan, Reply, Stance, Turn};
pub use played::{Manner, Played};
pub use referee::{Explanation, Finish, Outcome, Referee};
pub use setup::{EnPassant, Setup};
pub use stipulation::{NonTrivial, Options, Sides, Stipulation};
pub use target::{Content, Right, Target};
pub use unit::Unit;
pub use variant::{
    Castling, CastlingRule, DoubleStep, Ending, Kind, Passing, PawnRule, Piece, Variant, Verdict, Wing,
};
