use std::ops::Range;

use mab_model::{Finding, Goal, Phase};
use mab_rules::{Instance, Move, Position, Rules};

use crate::Task;
use crate::control::Share;
use crate::ordering::Killers;
use crate::table::Table;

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
    pub fn new(rules: &'a Rules<I>, task: Task<'a>, report: &'a mut dyn FnMut(Finding)) -> Self {
        Self {
            rules,
            task,
            goal: task.stipulation.goal,
            report,
            table: Table::new(if rules.is_plain() { 0 } else { task.memory }),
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

    /// The legal moves, for code that is not in a hurry.
    pub fn legal_moves(&mut self, position: &Position<I>) -> Result<Vec<Move>, Halt> {
        let moves = self.generate(position)?;
        Ok(self.moves.split_off(moves.start))
    }

    /// The legal moves that reach the goal.
    pub fn reaching_moves(&self, position: &Position<I>) -> Vec<Move> {
        let mut moves = Vec::new();
        let _ = self.rules.reaching_moves(position, self.goal, &mut |made| {
            moves.push(made);
            std::ops::ControlFlow::Continue(())
        });
        moves
    }

    #[inline(always)]
    pub fn play(&mut self, position: &Position<I>, made: Move) -> Position<I> {
        self.nodes += 1;
        self.rules.play(position, made)
    }
}
