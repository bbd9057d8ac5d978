use std::fmt;

use crate::{Formula, Geometry, Goal, Plan, Setup, Side};

/// What a problem asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stipulation {
    /// `stipulation h#2`
    Formula(Formula),
    /// `sstipulation black 4hh[#]`
    Structured {
        /// The side to move.
        starter: Side,
        /// What is asked.
        plan: Plan,
        /// The plan as it was written.
        text: String,
    },
}

impl Stipulation {
    /// What is really asked under `options`: `WhiteToPlay` makes `h#3` an `h#2.5`.
    #[must_use]
    pub fn with(&self, options: Options) -> Self {
        let shortened = self.formula().filter(|_| options.white_to_play).and_then(Formula::shortened);
        shortened.map_or_else(|| self.clone(), Self::Formula)
    }

    /// Its short form, unless it is structured.
    pub fn formula(&self) -> Option<Formula> {
        match self {
            Self::Formula(formula) => Some(*formula),
            Self::Structured { .. } => None,
        }
    }

    /// The side to move, and what is asked.
    pub fn plan(&self) -> (Side, Plan) {
        match self {
            Self::Formula(formula) => formula.plan(),
            Self::Structured { starter, plan, .. } => (*starter, plan.clone()),
        }
    }

    /// As [`plan`](Self::plan), with all that `options` change in it.
    pub fn plan_under(&self, options: Options) -> (Side, Plan) {
        let (starter, plan) = self.with(options).plan();
        let amend = |plan: Plan, is_wanted: bool, change: fn(&Plan) -> Option<Plan>| {
            is_wanted.then(|| change(&plan)).flatten().unwrap_or(plan)
        };
        let plan = amend(plan, options.quodlibet, Plan::quodlibet);
        let plan = amend(plan, options.keep_mating_piece, Plan::keep_mating_piece);
        let plan = amend(plan, options.goal_is_end, Plan::goal_is_end);
        (starter, amend(plan, options.post_key_play, Plan::after_key))
    }

    /// `setup`, in which the units that its goals must follow know their [origins](crate::Attributes::origin).
    pub fn traced(&self, setup: &Setup, board: &Geometry) -> Setup {
        let (goals, mut setup) = (self.goals(), setup.clone());
        for (&square, unit) in &mut setup.units {
            let concerns = |goal: &Goal| goal.square().is_none_or(|it| it == board.coordinates(square));
            if goals.iter().any(|goal| goal.follows_units() && concerns(goal)) {
                unit.attributes = unit.attributes.with_origin(square);
            }
        }
        setup
    }

    /// The goals that it names.
    pub fn goals(&self) -> Vec<Goal> {
        self.plan().1.goals()
    }

    /// Its goal, unless it names several.
    pub fn goal(&self) -> Option<Goal> {
        let goals = self.goals();
        goals.first().copied().filter(|first| goals.iter().all(|goal| goal == first))
    }
}

impl From<Formula> for Stipulation {
    fn from(formula: Formula) -> Self {
        Self::Formula(formula)
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Formula(formula) => formula.fmt(f),
            Self::Structured { starter, text, .. } => write!(f, "{starter} {text}"),
        }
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

impl Sides {
    /// The side to move in each half. `usual` is the stipulation's, which may begin with a pass.
    pub fn starters(self, usual: Side, passes_first: bool) -> Vec<Side> {
        match self {
            Self::Usual => vec![usual],
            Self::Exchanged => vec![!usual],
            Self::Both => vec![usual, !usual],
            Self::FirstToMove(side) => vec![if passes_first { !side } else { side }],
        }
    }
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
    /// `PostKeyPlay`: the key has been made.
    pub post_key_play: bool,
    /// `Threat`: while time is left, an attack must check, or threaten to win in so many moves.
    pub max_threat: Option<u16>,
    /// `MaxFlightsquares`: until its last two moves, an attack may leave the king no more moves.
    pub max_flights: Option<u32>,
    /// `NonTrivial`
    pub non_trivial: Option<NonTrivial>,
    /// `TrivialTriesAvoid`: a check with one refutation is no try.
    pub no_trivial_tries: bool,
    /// `StopOnShortSolutions`: help and series play stop after the first length that has solutions.
    pub stop_on_short: bool,
    /// See [`Plan::quodlibet`].
    pub quodlibet: bool,
    /// See [`Plan::goal_is_end`].
    pub goal_is_end: bool,
    /// See [`Plan::keep_mating_piece`].
    pub keep_mating_piece: bool,
}

/// An attack may leave one defence that does not lose soon, and a line of play only a few more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonTrivial {
    /// How many more.
    pub spare: u16,
    /// A defence loses soon if it does so in this many moves; in direct and reflex play, in one more.
    pub length: u16,
}
