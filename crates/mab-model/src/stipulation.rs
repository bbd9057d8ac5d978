use std::fmt;

use crate::{Goal, Side};

/// Who moves, and who wants what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// White reaches the goal against any defence.
    Direct,
    /// White forces Black to reach the goal.
    Selfish,
    /// As `Selfish`, but either side must reach the goal when it can.
    Reflex,
    /// As `Selfish`, but Black must reach the goal when he can.
    SemiReflex,
    /// Black helps White to reach the goal.
    Help,
    /// Black helps until White can force him to reach the goal in one move.
    HelpSelf,
    /// White moves alone and reaches the goal.
    Series,
    /// Black moves alone, then White reaches the goal.
    SeriesHelp,
    /// White moves alone, then Black cannot avoid the goal.
    SeriesSelf,
    /// White moves alone, then Black reaches the goal. Either side must when it can.
    SeriesReflex,
}

impl Play {
    /// Every kind of play.
    pub const ALL: [Play; 10] = [
        Play::Direct,
        Play::Selfish,
        Play::Reflex,
        Play::SemiReflex,
        Play::Help,
        Play::HelpSelf,
        Play::Series,
        Play::SeriesHelp,
        Play::SeriesSelf,
        Play::SeriesReflex,
    ];

    /// What stands before the goal in a stipulation.
    pub fn prefix(self) -> &'static str {
        match self {
            Play::Direct => "",
            Play::Selfish => "s",
            Play::Reflex => "r",
            Play::SemiReflex => "semi-r",
            Play::Help => "h",
            Play::HelpSelf => "hs",
            Play::Series => "ser-",
            Play::SeriesHelp => "ser-h",
            Play::SeriesSelf => "ser-s",
            Play::SeriesReflex => "ser-r",
        }
    }

    /// Whether the sides take turns to help each other. Only then can a length end in `.5`.
    pub fn is_help(self) -> bool {
        matches!(self, Play::Help | Play::HelpSelf)
    }

    /// Whether the sides fight, so that a solution is a tree.
    pub fn is_battle(self) -> bool {
        matches!(self, Play::Direct | Play::Selfish | Play::Reflex | Play::SemiReflex)
    }
}

/// What a problem asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    /// Who moves, and who wants what.
    pub play: Play,
    /// What the last move must bring about.
    pub goal: Goal,
    /// The whole moves, at most [`Stipulation::MAX_MOVES`]. Zero only with `half`.
    pub moves: u16,
    /// Whether the other side makes a move first, as in `h#2.5`.
    pub half: bool,
}

impl Stipulation {
    /// The longest stipulation.
    pub const MAX_MOVES: u16 = 999;

    /// What is really asked under `options`: `WhiteToPlay` makes `h#3` an `h#2.5`.
    #[must_use]
    pub fn with(self, options: Options) -> Self {
        match options.white_to_play && self.play.is_help() && !self.half {
            true => Self { moves: self.moves - 1, half: true, ..self },
            false => self,
        }
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let half = if self.half { ".5" } else { "" };
        write!(f, "{}{}{}{half}", self.play.prefix(), self.goal, self.moves)
    }
}

/// For whom a problem is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sides {
    /// As the stipulation says.
    #[default]
    Usual,
    /// With the colours' roles exchanged: `HalfDuplex`.
    Exchanged,
    /// Both ways: `Duplex`.
    Both,
    /// So that this side makes the first move, in as many moves: `FirstToMove`.
    FirstToMove(Side),
}

/// The options of a problem that change what the solver looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// For whom it is solved.
    pub sides: Sides,
    /// `WhiteToPlay`: help play of whole moves drops its first half-move.
    pub white_to_play: bool,
    /// `SetPlay`: also solve as if the first side could pass.
    pub set_play: bool,
    /// `Variation`: show the play after the key.
    pub variations: bool,
    /// `Try` is 1, `Defence n` is n: show first moves that have no more refutations than this.
    pub refutations: u32,
    /// `NoThreat`: show every defence, and no threats.
    pub no_threat: bool,
    /// `NoShortVariations`: hide defences that lose sooner than they need to.
    pub no_short_variations: bool,
    /// `MatesIn1`: in self play, show the defences that reach the goal at once.
    pub mates_in_one: bool,
    /// `MaxSolutions`: stop each phase after this many.
    pub max_solutions: Option<u64>,
}
