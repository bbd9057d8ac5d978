use std::ops::Range;

use mab_model::{Finding, Share, Side};
use mab_rules::{Instance, Move, Position, Rules};

use crate::Task;
use crate::bound::{Bound, Moves};
use crate::node::{Hunt, Script};
use crate::ordering::Killers;
use crate::table::Table;
use crate::trail::{Layout, Trail};

/// The bound may use one part in so many of the memory.
const BOUND_SHARE: usize = 8;

/// Why a search ends early. Nothing is concluded from a branch that it cuts.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Stopped,
    SolutionLimit,
}

/// The state of the search for one twin and one half of a duplex.
pub struct Search<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub task: Task<'a>,
    pub report: &'a mut dyn FnMut(Finding),
    /// Whether the options give up on slow attacks.
    pub is_restricted: bool,

    bound: Option<Bound<'a, I>>,
    /// The side that the bound corners.
    pub quarry: Side,
    pub table: Table,
    pub killers: Killers,
    /// The moves of every position on the current line.
    pub moves: Vec<Move>,
    pub trail: Trail<I>,
    pub nodes: u64,
    /// This search's part of the progress bar.
    pub progress: Share,
    /// Those of the current phase.
    pub solutions: u64,
    /// Whether some phase ended at the limit on solutions.
    pub has_reached_limit: bool,
}

impl<'a, I: Instance> Search<'a, I> {
    pub fn new(
        rules: &'a Rules<I>,
        task: Task<'a>,
        script: &Script,
        report: &'a mut dyn FnMut(Finding),
    ) -> Self {
        let bound = |Hunt { quarry, finish }| {
            Bound::new(rules, &rules.position(task.setup, !quarry), quarry, finish, task.memory / BOUND_SHARE)
        };
        Self {
            rules,
            task,
            report,
            is_restricted: task.options.max_threat.is_some() || task.options.max_flights.is_some(),
            bound: script.hunt.and_then(bound),
            quarry: script.hunt.map_or(Side::Black, |hunt| hunt.quarry),
            table: Table::new(if rules.is_plain() { 0 } else { task.memory - task.memory / BOUND_SHARE }),
            killers: Killers::new(script.most_attacks),
            moves: Vec::new(),
            trail: Trail::new(Layout::Lines, Side::White, 0),
            nodes: 0,
            progress: Share::WHOLE,
            solutions: 0,
            has_reached_limit: false,
        }
    }

    /// Call after each solution is reported.
    pub fn count_solution(&mut self) -> Result<(), Halt> {
        self.solutions += 1;
        if self.task.options.max_solutions.is_some_and(|limit| self.solutions >= limit) {
            return Err(Halt::SolutionLimit);
        }
        Ok(())
    }

    /// Pushes the legal moves and returns their place, which the caller truncates away.
    #[inline(always)]
    pub fn generate(&mut self, position: &Position<I>) -> Result<Range<usize>, Halt> {
        if self.task.control.is_stopped() {
            return Err(Halt::Stopped);
        }
        let start = self.moves.len();
        self.rules.moves(position, &mut self.moves);
        Ok(start..self.moves.len())
    }

    /// Whether the goal is out of reach even with the other side's help. Without `moves`, the bound
    /// does not apply.
    #[inline(always)]
    pub fn is_hopeless(&mut self, position: &Position<I>, moves: Option<Moves>) -> bool {
        self.bound.as_mut().zip(moves).is_some_and(|(bound, moves)| !bound.allows(position, moves))
    }

    /// As [`generate`](Self::generate), without the moves that leave the goal out of reach. Call
    /// it straight after [`is_hopeless`](Self::is_hopeless).
    #[inline(always)]
    pub fn generate_hopeful(
        &mut self,
        position: &Position<I>,
        is_bounded: bool,
    ) -> Result<Range<usize>, Halt> {
        let start = self.generate(position)?.start;
        if is_bounded && let Some(bound) = &mut self.bound {
            bound.sift(position, &mut self.moves, start);
        }
        Ok(start..self.moves.len())
    }

    /// The legal moves, in the order in which they are shown: the same with shortcuts and without.
    pub fn legal_moves(&mut self, position: &Position<I>) -> Result<Vec<Move>, Halt> {
        let moves = self.generate(position)?;
        self.moves[moves.clone()].sort_unstable();
        Ok(self.moves.split_off(moves.start))
    }

    #[inline(always)]
    pub fn play(&mut self, position: &Position<I>, made: Move) -> Position<I> {
        self.nodes += 1;
        self.rules.play(position, made)
    }
}
