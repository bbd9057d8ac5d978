use crate::{Effect, Goal, Played, Side};

/// A part of a problem's play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    /// Whether it is what would happen if the first side could pass.
    pub set_play: bool,
    /// The side that makes its first move.
    pub first: Side,
}

/// One solution of help or series play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Whether it starts at move 2, as the set play of `h#2.5` does.
    pub skips_first_move: bool,
    /// The moves.
    pub moves: Vec<Played>,
    /// The number of each, if it carries one. After an introductory series they start again.
    pub numbers: Vec<Option<u16>>,
    /// The goal that the last move reaches, unless the stipulation asks for something else.
    pub goal: Option<Goal>,
}

/// Why a move stands in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A first move that solves.
    Key,
    /// A first move that has few refutations.
    Try,
    /// What the move before it would follow up with.
    Threat,
    /// A reply that loses.
    Defence,
    /// The answer to a defence.
    Continuation,
    /// A reply that defeats a try.
    Refutation,
    /// After a key that is given, a reply that has no answer.
    Unanswered,
    /// In reflex play, a goal that the attacker has to reach against his will.
    Obligation,
}

/// What an attacking move relies on. A move that is shown has its own sign of check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Mark {
    Threat,
    Zugzwang,
    Check,
}

/// One move of direct, self or reflex play. Each follows its parent, depth first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeMove {
    /// 1 for a first move, 2 for a reply to it, and so on. A threat skips a ply.
    pub ply: u16,
    /// Why it stands here.
    pub role: Role,
    /// The move.
    pub played: Played,
    /// The goal, if it reaches it.
    pub goal: Option<Goal>,
    /// What it relies on, if that was looked into.
    pub mark: Option<Mark>,
    /// If that is a threat, the effects of the reply that is left out.
    pub meanwhile: Vec<Effect>,
}

/// Something that the solver has proved. It stays true if the run is cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// What follows belongs to this phase.
    Phase(Phase),
    /// The phase cannot be played, as its first side could take the king.
    KingEnPrise,
    /// What a key that is given relies on, and [what happens meanwhile](TreeMove::meanwhile).
    Mark(Mark, Vec<Effect>),
    /// A solution of help or series play.
    Line(Line),
    /// A move of direct, self or reflex play.
    Move(TreeMove),
    /// A proof game has more solutions in this phase than were listed.
    Count {
        /// How many were found in all.
        games: u128,
        /// How many of them were listed.
        listed: u64,
        /// False if there may be more.
        is_exact: bool,
    },
}

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Completion {
    /// Everything was found.
    Complete,
    /// It reached the limit on solutions, and there may be more.
    SolutionLimit,
    /// It was stopped, and there may be more.
    Stopped,
}

/// What a search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// How far it got.
    pub completion: Completion,
    /// The positions it reached.
    pub nodes: u64,
}

impl Summary {
    /// What this search and another came to together.
    #[must_use]
    pub fn and(self, other: Summary) -> Summary {
        Summary { completion: self.completion.max(other.completion), nodes: self.nodes + other.nodes }
    }
}
