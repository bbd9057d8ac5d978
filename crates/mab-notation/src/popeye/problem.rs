use std::ops::Range;
use std::time::Duration;

use mab_model::{Fault, Language, Options, Setup, Stipulation, Target, Variant};

/// The lines above the diagram, as the user typed them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Credits {
    pub remarks: Vec<String>,
    pub authors: Vec<String>,
    pub origins: Vec<String>,
    pub awards: Vec<String>,
    pub titles: Vec<String>,
}

/// One position with its rules and task.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Twin {
    /// `b)`, or `+c)` for a continued twin. Empty in a problem without twins.
    pub label: String,
    /// How it differs from the diagram: `bPh6-->h5`.
    pub changes: String,
    /// Where its text is, for faults that the engine finds.
    pub span: Range<usize>,
    /// Its rules, with the `condition` lines in `conditions`.
    pub variant: Variant,
    /// Its position. The solver sets the side to move.
    pub setup: Setup,
    /// Its task.
    pub stipulation: Stipulation,
    /// In a proof game, the play that leads to this position.
    pub journey: Option<Journey>,
}

/// Where the games of `dia` or `a=>b` start and end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Journey {
    /// The rules as they are at the start.
    pub variant: Variant,
    /// The game array, or the first position.
    pub start: Setup,
    /// The diagram.
    pub target: Target,
}

/// A problem as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The language of its keywords, and so of its solution.
    pub language: Language,
    /// The lines above the diagram.
    pub credits: Credits,
    /// What is shown: the first twin, or the zero position.
    pub diagram: Twin,
    /// Whether the diagram is not itself to be solved.
    pub zero_position: bool,
    /// What is solved, in order. There is at least one.
    pub twins: Vec<Twin>,
    /// How each kind is written in this language, by [`Kind::index`](mab_model::Kind::index).
    pub symbols: Vec<String>,
    /// What the solver looks for.
    pub options: Options,
    /// `NoBoard` turns this off.
    pub show_board: bool,
    /// `MaxTime`.
    pub max_time: Option<Duration>,
    /// What was read but has no effect, where the user may expect one.
    pub warnings: Vec<Fault>,
}

impl Twin {
    /// Its label without the signs, if it has one: `b`.
    pub fn letter(&self) -> Option<&str> {
        Some(self.label.trim_matches(['+', ')'])).filter(|letter| !letter.is_empty())
    }
}
