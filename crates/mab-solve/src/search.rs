use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mab_model::{Finding, Share, Side};
use mab_rules::{Instance, Move, Position, Rules};
use mab_team::{Claims, Page, Table};

use crate::Task;
use crate::battle::ordering::Killers;
use crate::bound::{Bound, Moves};
use crate::licence::is_plain_sailing;
use crate::node::{Hunt, Script};
use crate::trail::{Layout, Trail};

/// Why a search ends early. Nothing is concluded from a branch that it cuts.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Stopped,
    SolutionLimit,
    /// It has used the effort that it was given, and another method has its turn.
    Overrun,
}

/// What the threads share for one twin and one half of a duplex.
#[derive(Clone, Copy)]
pub struct Common<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub task: Task<'a>,
    pub script: &'a Script,
    pub table: &'a Table<'a>,
    pub claims: Option<&'a Claims>,
    pub half: usize,
}

/// The state of one thread's search.
pub struct Search<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub task: Task<'a>,
    pub common: Common<'a, I>,
    pub report: &'a mut dyn FnMut(Finding),
    /// Whether it is the thread whose findings are shown.
    pub leads: bool,
    pub stop: &'a AtomicBool,
    pub page: Option<Page<'a>>,
    /// Whether the options give up on slow attacks.
    pub is_restricted: bool,
    /// Whether the rules license [spoilers](crate::spoiler).
    pub has_spoilers: bool,

    bound: Option<Bound<'a, I>>,
    /// The side that the bound corners.
    pub quarry: Side,
    pub table: &'a Table<'a>,
    pub killers: Killers,
    /// The moves of every position on the current line.
    pub moves: Vec<Move>,
    pub trail: Trail<I>,
    pub nodes: u64,
    /// This search's part of the progress bar.
    pub progress: Share,
    /// Those of the current phase.
    pub solutions: u64,
    /// Whether some phase ended at the limit on solutions, or at a short one.
    pub has_reached_limit: bool,
}

impl<'a, I: Instance> Search<'a, I> {
    pub fn new(common: Common<'a, I>, report: &'a mut dyn FnMut(Finding)) -> Self {
        let Common { rules, task, script, table, half, .. } = common;
        let diagram = rules.position(task.setup, Side::White);
        let bound = |Hunt { quarry, finish }| {
            let memory = task.aside() / task.team.cores.count();
            Bound::new(rules, &rules.position(task.setup, !quarry), quarry, finish, memory)
        };
        Self {
            rules,
            task,
            common,
            report,
            leads: true,
            stop: task.control.flag(),
            page: task.team.ledger.map(|ledger| ledger.page(half)),
            is_restricted: task.options.max_threat.is_some()
                || task.options.max_flights.is_some()
                || task.options.non_trivial.is_some(),
            has_spoilers: Side::BOTH.into_iter().all(|side| is_plain_sailing(rules, &diagram, side)),
            bound: script.hunt.and_then(bound),
            quarry: script.hunt.map_or(Side::Black, |hunt| hunt.quarry),
            table,
            killers: Killers::new(script.most_attacks),
            moves: Vec::new(),
            trail: Trail::new(Layout::Lines, Side::White, 0),
            nodes: 0,
            progress: Share::WHOLE,
            solutions: 0,
            has_reached_limit: false,
        }
    }

    /// The work so far, in the time of a node. Unlike a clock, it is the same in every run.
    #[inline(always)]
    pub fn effort(&self) -> u64 {
        self.nodes + self.bound.as_ref().map_or(0, Bound::effort)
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
        if self.stop.load(Relaxed) {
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
