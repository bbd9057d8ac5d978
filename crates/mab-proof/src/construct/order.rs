//! What `construct` is asked for, and what it answers.

use mab_model::{Control, Setup, Target};

/// How long the games are to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// So many plies.
    Exactly(u16),
    /// As short as can be.
    Shortest,
    /// Any length will do.
    Any,
}

/// The games that are wanted, and the means to find them.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    /// Where they start, with its side to move.
    pub start: &'a Setup,
    /// What must hold at their end.
    pub target: &'a Target,
    /// Their length.
    pub length: Length,
    /// The most games to report.
    pub limit: u64,
    /// Whether to report only a game that no other of its length shares its diagram with.
    pub sound: bool,
    /// About the most bytes to use.
    pub memory: usize,
    /// Stops the search, and shows its progress.
    pub control: &'a Control,
}

/// All the games of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Census {
    pub games: u128,
    pub diagrams: usize,
    /// The diagrams that have one game.
    pub sound: usize,
}

/// What is known beyond the games that were reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Whether the order was filled, or proved impossible. If not, time or memory ran out.
    pub is_complete: bool,
    /// Whether it is proved that no game reaches the target in the length that was asked for.
    pub is_impossible: bool,
    /// Whether it is proved that no game is shorter than those reported.
    pub is_shortest: bool,
    /// Given only if every game was seen.
    pub census: Option<Census>,
}
