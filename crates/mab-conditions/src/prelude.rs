//! What most conditions need.

pub use mab_board::{BySide, Purpose, SquareSet};
pub use mab_model::{
    Alias, Arguments, Attributes, Change, ConditionEntry, Finish, Keyword, Kind, Side, Square, Unit, Variant,
};
pub use mab_rules::{
    Army, Ban, Barred, Capture, Check, Condition, Effects, Gait, Gaits, Guarantees, Hooks, Install, Instance,
    Judge, Level, Limit, Mate, Move, Peril, Phase, Play, Position, Power, Promotion, Rules, Selection, Sight,
    Slot, Threat, Timing, Trial, Triggers, Upshot, Veto,
};

pub(crate) use crate::definition::condition;
pub use crate::definition::{
    Definition, Edit, Terms, kind_named, lacks_officers, lacks_pawn, successors, units_or_all,
};

/// Kings, and other royal units, are subject to the condition too.
pub const fn rex_inclusive(definition: &'static str) -> Keyword {
    Keyword { spellings: ["RexInclusive", "RexInklusive", "RexInclusif"], definition }
}
