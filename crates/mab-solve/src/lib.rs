//! The solver: direct, self, reflex, help and series play under any rules.
//!
//! It proves, and never guesses: nothing is pruned without a licence from the rules, and with
//! [`Shortcuts::None`](mab_rules::Shortcuts) there is no hash table and no ordering either.

mod battle;
mod bound;
mod goal;
mod help;
mod ordering;

mod search;
mod table;
mod tree;

use mab_model::{Control, Finding, Options, Phase, Play, Setup, Side, Sides, Stipulation};
use mab_rules::{Instance, Position, Rules};

use search::{Halt, Search};

/// A problem, and the means to solve it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The diagram. Its side to move does not count.
    pub setup: &'a Setup,
    /// What is asked.
    pub stipulation: Stipulation,
    /// What to look for.
    pub options: Options,
    /// The most bytes for the hash table.
    pub memory: usize,
    /// Stops the search, and shows its progress.
    pub control: &'a Control,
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

/// Solves `task`, passing each finding to `report` as soon as it is proved.
pub fn solve<I: Instance>(rules: &Rules<I>, task: Task, report: &mut dyn FnMut(Finding)) -> Summary {
    let task = Task { stipulation: task.stipulation.with(task.options), ..task };
    let mut summary = Summary { completion: Completion::Complete, nodes: 0 };
    let starters = starters(task.stipulation, task.options);
    for (half, &first) in starters.iter().enumerate() {
        let mut search = Search::new(rules, task, goal_side(task.stipulation, first), report);
        search.progress = search.progress.part(half, starters.len());
        let completion = solve_for(&mut search, first);
        summary = summary.and(Summary { completion, nodes: search.nodes });
        if completion == Completion::Stopped {
            break;
        }
    }
    summary
}

/// The side that moves first in each half of a duplex.
fn starters(stipulation: Stipulation, options: Options) -> Vec<Side> {
    let usual =
        if matches!(stipulation.play, Play::Help | Play::SeriesHelp) { Side::Black } else { Side::White };
    let usual = if stipulation.half { !usual } else { usual };
    match options.sides {
        Sides::Usual => vec![usual],
        Sides::Exchanged => vec![!usual],
        Sides::Both => vec![usual, !usual],
        Sides::FirstToMove(side) => vec![side],
    }
}

/// The side that reaches the goal when `first` begins.
fn goal_side(stipulation: Stipulation, first: Side) -> Side {
    let begins = matches!(stipulation.play, Play::Direct | Play::Series) || stipulation.half;
    if begins { first } else { !first }
}

fn solve_for<I: Instance>(search: &mut Search<I>, first: Side) -> Completion {
    let mut completion = Completion::Complete;
    for set_play in [true, false] {
        let phase = Phase { set_play, first: if set_play { !first } else { first } };
        if set_play && !search.task.options.set_play {
            continue;
        }
        // Conditions may bind the side in Black's usual part, which duplex gives to White.
        let defender = if first == starters(search.task.stipulation, Options::default())[0] {
            Side::Black
        } else {
            Side::White
        };
        let position = search.rules.position(search.task.setup, phase.first).defended_by(defender);
        match solve_phase(search, phase, &position) {
            Ok(()) => {}
            Err(Halt::SolutionLimit) => completion = Completion::SolutionLimit,
            Err(Halt::Stopped) => return Completion::Stopped,
        }
    }
    completion
}

fn solve_phase<I: Instance>(
    search: &mut Search<I>,
    phase: Phase,
    position: &Position<I>,
) -> Result<(), Halt> {
    search.begin(phase);
    if search.rules.is_en_prise(position) {
        (search.report)(Finding::KingEnPrise);
        return Ok(());
    }
    match (search.task.stipulation.play.is_battle(), phase.set_play) {
        (true, true) => search.show_set_play(position),
        (true, false) => search.show_keys(position),
        (false, set_play) => search.show_lines(position, set_play),
    }
}
