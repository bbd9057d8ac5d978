use std::ops::Range;

use mab_model::{Finding, Finish, Goal, Phase, Play, Share, Side};
use mab_rules::{Instance, Move, Position, Rules};

use crate::Task;
use crate::bound::{Bound, Moves};
use crate::ordering::Killers;

use crate::table::Table;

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
    pub goal: Goal,
    pub report: &'a mut dyn FnMut(Finding),

    pub bound: Option<Bound<'a, I>>,
    pub table: Table,
    pub killers: Killers,
    /// The moves of every position on the current line.
    pub moves: Vec<Move>,
    pub nodes: u64,
    /// This search's part of the progress bar.
    pub progress: Share,
    solutions: u64,
}

impl<'a, I: Instance> Search<'a, I> {
    pub fn new(
        rules: &'a Rules<I>,
        task: Task<'a>,
        hunter: Side,
        report: &'a mut dyn FnMut(Finding),
    ) -> Self {
        let diagram = rules.position(task.setup, hunter);
        let finish = match task.stipulation.goal {
            Goal::Mate => Some(Finish::Mate),
            Goal::Stalemate | Goal::DoubleStalemate => Some(Finish::Stalemate),
            _ => None,
        };
        Self {
            bound: finish
                .and_then(|finish| Bound::new(rules, &diagram, !hunter, finish, task.memory / BOUND_SHARE))
                // A defender who may go anywhere is nearly always able to help.
                .filter(|_| task.stipulation.play != Play::Direct),
            rules,
            task,
            goal: task.stipulation.goal,
            report,
            table: Table::new(if rules.is_plain() { 0 } else { task.memory - task.memory / BOUND_SHARE }),
            killers: Killers::new(task.stipulation.moves),
            moves: Vec::new(),
            nodes: 0,
            progress: Share::WHOLE,
            solutions: 0,
        }
    }

    pub fn begin(&mut self, phase: Phase) {
        self.solutions = 0;
        self.moves.clear();
        (self.report)(Finding::Phase(phase));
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

    /// Whether the goal is out of reach even with the other side's help.
    #[inline(always)]
    pub fn is_hopeless(&mut self, position: &Position<I>, moves: Moves) -> bool {
        self.bound.as_mut().is_some_and(|bound| !bound.allows(position, moves))
    }

    /// As [`generate`](Self::generate), without the moves that leave the goal out of reach. Call
    /// it straight after [`is_hopeless`](Self::is_hopeless).
    #[inline(always)]
    pub fn generate_hopeful(&mut self, position: &Position<I>) -> Result<Range<usize>, Halt> {
        let start = self.generate(position)?.start;
        if let Some(bound) = &mut self.bound {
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

    /// The legal moves that reach the goal, in the same order.
    pub fn reaching_moves(&self, position: &Position<I>) -> Vec<Move> {
        let mut moves = Vec::new();
        let _ = crate::goal::reaching_moves(self.rules, self.goal, position, &mut |made| {
            moves.push(made);
            std::ops::ControlFlow::Continue(())
        });
        moves.sort_unstable();
        moves
    }

    #[inline(always)]
    pub fn play(&mut self, position: &Position<I>, made: Move) -> Position<I> {
        self.nodes += 1;
        self.rules.play(position, made)
    }
}
