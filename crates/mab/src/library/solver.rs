use std::num::NonZeroUsize;
use std::time::Duration;

use mab_engine::{Completion, Summary};
use mab_model::{Finding, Played, Role};
use mab_notation::popeye::{Problem, Twin};

use super::Error;
use crate::output::Output;
use crate::solving::{Job, Limits, Listener, Means, Report, TextReport, each_problem};
use crate::source::Source;
use crate::watch::Watch;

/// Solves problems, within limits that are its own.
///
/// ```
/// use std::time::Duration;
///
/// let solver = mab::Solver::new().threads(1).memory(16 << 20).time(Duration::from_millis(50));
/// let answers = solver.solve(
///     "pieces white Kg6 Ra1 black Kh8 stipulation h#1.5 option MaxSolutions 1
///      NextProblem
///      InitialGameArray stipulation #20",
/// );
/// // Each was cut short, and says so.
/// assert!(answers.iter().all(|answer| answer.as_ref().is_ok_and(|answer| !answer.is_complete)));
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    time: Option<Duration>,
    threads: Option<NonZeroUsize>,
    memory: usize,
}

/// What was found for one problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The solutions of all twins, without tries and set play.
    pub solutions: Vec<Solution>,
    /// Whether there is no other solution. It is false after any limit, even the problem's own, and
    /// if a proof game has more than 10,000.
    pub is_complete: bool,
    /// All that was found, in Popeye's layout.
    pub text: String,
    /// What was doubtful about the input.
    pub warnings: Vec<String>,
}

/// One way to solve a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The letter of its twin, if the problem has twins.
    pub twin: Option<String>,
    /// Coordinate moves: the whole line of help and series play, or else the key alone.
    pub moves: Vec<String>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { time: None, threads: None, memory: 1 << 30 }
    }
}

impl Solver {
    /// With all cores, 1 GiB of memory, and no limit on time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each problem after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Uses at most this many threads; 0 is all cores.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Uses at most this many bytes for the search.
    #[must_use]
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// An answer or an error for each problem of `text`, in order. There is at least one.
    pub fn solve(&self, text: &str) -> Vec<Result<Answer, Error>> {
        let (source, mut answers) = (Source::new("problem", text), Vec::new());
        each_problem(&source, |read| {
            let number = answers.len() + 1;
            answers.push(
                read.map_err(Error::new).and_then(|(problem, _)| self.answer(&problem, number, &source)),
            );
        });
        answers
    }

    fn answer(&self, problem: &Problem, number: usize, source: &Source) -> Result<Answer, Error> {
        let (limits, output, mut text) =
            (Limits::new(self.time, self.memory), Output::silent(), String::new());
        let mut collector = Collector {
            text: TextReport { problem, is_for_print: true, write: &mut |lines| text += lines },
            answer: Answer { is_complete: true, ..Answer::default() },
        };
        let (means, watch) = (&Means::new(&limits, self.threads), &Watch::new(&output, self.time));
        Job { problem, number, source, means, watch, output: &output }
            .solve(&mut collector)
            .map_err(Error::new)?;
        let (answer, kept) = (collector.answer, output.into_kept());
        let warnings = kept.warnings.iter().map(|warning| warning.to_fault().to_string()).collect();
        kept.errors.into_iter().next().map(Error::new).map_or(Ok(Answer { text, warnings, ..answer }), Err)
    }
}

struct Collector<'a> {
    text: TextReport<'a>,
    answer: Answer,
}

impl Report for Collector<'_> {
    fn twin<'a>(&'a mut self, twin: &'a Twin) -> Listener<'a> {
        let (mut print, answer, mut is_set_play) = (self.text.twin(twin), &mut self.answer, false);
        let solution = |moves: &[Played]| Solution {
            twin: twin.letter().map(Into::into),
            moves: moves.iter().map(|played| played.coordinates(&twin.variant)).collect(),
        };
        Box::new(move |finding| {
            print(finding);
            match finding {
                Finding::Phase(phase) => is_set_play = phase.set_play,
                _ if is_set_play => {}
                Finding::Line(line) => answer.solutions.push(solution(&line.moves)),
                Finding::Move(node) if node.role == Role::Key => {
                    answer.solutions.push(solution(std::slice::from_ref(&node.played)));
                }
                Finding::Count { .. } => answer.is_complete = false,
                _ => {}
            }
        })
    }

    fn end(&mut self, summary: Summary, time: Duration) {
        self.text.end(summary, time);
        self.answer.is_complete &= summary.completion == Completion::Complete;
    }
}
