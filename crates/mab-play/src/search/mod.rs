//! Principal variation search. Threads share only the hash table.

mod hash;
mod history;
mod node;
mod pace;
mod picker;
mod prune;
mod quiesce;
mod root;

use std::sync::Arc;

pub(crate) use hash::HashTable;
use history::{Gesture, History};
use mab_model::{Ending, Played, Setup, Side};
use mab_rules::Move;
use pace::Pace;
pub(crate) use pace::Shared;

use crate::Score;
use crate::board::{Arena, Board, Candidate, Facts};
use crate::eval::Evaluator;
use crate::score::{MATE, WON};

const MAX_PLY: usize = 160;
/// How far back to look for a repetition where even a capture can be undone.
const LONGEST_CYCLE: usize = 100;

/// One position of the game, or of the line that is being searched.
struct Frame {
    facts: Facts,
    /// Plies that count towards the move rule.
    quiet_plies: u32,
    /// How many of the positions before it could be the same.
    horizon: usize,
    /// The move that led here.
    gesture: Gesture,
    is_after_pass: bool,
    /// None in check.
    evaluation: Option<i32>,
    /// The quiet move that last refuted a sibling.
    killer: Option<Move>,
}

/// What one thread keeps from move to move.
pub(crate) struct Searcher {
    pub board: Box<dyn Board>,
    evaluator: Arc<Evaluator>,
    ending: Ending,
    history: History,
    /// The game, and then the line.
    frames: Vec<Frame>,
    /// The moves of every node on the line.
    moves: Vec<Candidate>,
    /// The moves that every node on the line has searched in vain.
    tried: Vec<Candidate>,
}

impl Searcher {
    pub fn new(arena: &Arc<dyn Arena>, evaluator: &Arc<Evaluator>) -> Self {
        Self {
            board: Arc::clone(arena).board(Arc::clone(evaluator)),
            evaluator: Arc::clone(evaluator),
            ending: arena.variant().ending,
            history: History::new(arena.variant().geometry.cells()),
            frames: Vec::new(),
            moves: Vec::new(),
            tried: Vec::new(),
        }
    }

    /// Starts a game.
    pub fn set_up(&mut self, setup: &Setup) {
        let facts = self.board.set_up(setup);
        self.frames.clear();
        self.push(facts, Gesture::default(), false);
        self.frames[0].quiet_plies = setup.quiet_plies;
    }

    /// The legal move of which `played` is the record.
    pub fn find(&mut self, played: &Played) -> Option<Candidate> {
        let mut moves = Vec::new();
        self.board.moves(false, &mut moves);
        let board = &mut self.board;
        moves.into_iter().find(|&Candidate { made, .. }| {
            made.from() == played.from
                && board.play(made).map(|_| board.undo()).is_some()
                && board.record(made) == *played
        })
    }

    /// Makes a legal move in the game.
    pub fn advance(&mut self, candidate: Candidate) {
        self.play(&candidate);
        self.board.settle();
    }

    /// About the position at the end of the line.
    pub fn facts(&self) -> Facts {
        self.frame().facts
    }

    #[inline]
    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline]
    fn push(&mut self, facts: Facts, gesture: Gesture, is_after_pass: bool) {
        let (quiet_plies, horizon) = match self.frames.last() {
            Some(last) if !facts.resets_count => (last.quiet_plies.saturating_add(1), last.horizon + 1),
            Some(last) if self.evaluator.chart.laws.has_effects => (0, LONGEST_CYCLE.min(last.horizon + 1)),
            _ => (0, 0),
        };
        let horizon = if is_after_pass { 0 } else { horizon };
        self.frames.push(Frame {
            facts,
            quiet_plies,
            horizon,
            gesture,
            is_after_pass,
            evaluation: None,
            killer: None,
        });
    }

    /// Returns whether the move was legal.
    #[inline]
    fn play(&mut self, candidate: &Candidate) -> bool {
        let gesture = self.history.gesture(self.frame().facts.turn, candidate);
        self.board.play(candidate.made).map(|facts| self.push(facts, gesture, false)).is_some()
    }

    /// The winner, or none, if repetition or the move rule has ended the game. Within the last
    /// `plies`, which the search chose, a single repetition counts as a draw: what is best once is
    /// best again.
    pub fn adjudged(&self, plies: usize) -> Option<Option<Side>> {
        let frame = self.frame();
        if self.ending.move_rule.is_some_and(|moves| frame.quiet_plies / 2 >= moves) {
            return (!frame.facts.in_check || self.board.outcome().is_none())
                .then_some(self.ending.draw_odds);
        }
        let (mut occurrence, winner) = (1, || self.ending.repetition_winner(frame.facts.turn));
        let is_repeated = (2..=frame.horizon).step_by(2).any(|back| {
            self.frames[self.frames.len() - 1 - back].facts.key == frame.facts.key && {
                occurrence += 1;
                (back <= plies && winner().is_none())
                    || self.ending.repetition.is_some_and(|limit| occurrence >= limit)
            }
        });
        is_repeated.then(winner)
    }
}

/// One thread at work on one question.
struct Search<'a> {
    searcher: &'a mut Searcher,
    shared: &'a Shared<'a>,
    pace: Pace,
    /// The distance from the root.
    ply: usize,
    longest: usize,
    root_depth: i32,
    /// For each ply, the best line found from there.
    lines: Vec<Vec<Move>>,
    /// For each ply, the killer that its next node starts with.
    killers: Vec<Option<Move>>,
    /// The most units that a table may have.
    table_men: usize,
    /// The largest error that the level adds to an evaluation.
    noise: i32,
}

impl Search<'_> {
    #[inline]
    fn frame(&self) -> &Frame {
        self.searcher.frame()
    }

    #[inline]
    fn frame_mut(&mut self) -> &mut Frame {
        let last = self.searcher.frames.len() - 1;
        &mut self.searcher.frames[last]
    }

    /// The position `back` plies ago.
    #[inline]
    fn before(&self, back: usize) -> Option<&Frame> {
        self.searcher.frames.iter().rev().nth(back)
    }

    /// The enemy's last move, and the mover's own last two.
    #[inline]
    fn earlier(&self) -> [Gesture; 3] {
        [0, 1, 3].map(|back| self.before(back).map(|frame| frame.gesture).unwrap_or_default())
    }

    #[inline]
    fn play(&mut self, candidate: &Candidate) -> bool {
        let is_legal = self.searcher.play(candidate);
        self.ply += usize::from(is_legal);
        is_legal
    }

    fn pass(&mut self) {
        let facts = self.searcher.board.pass();
        self.searcher.push(facts, Gesture::default(), true);
        self.ply += 1;
    }

    #[inline]
    fn undo(&mut self) {
        self.searcher.board.undo();
        self.searcher.frames.pop();
        self.ply -= 1;
    }

    /// Counts a node, and gives its value if it needs no search.
    #[inline]
    fn enter(&mut self) -> Option<i32> {
        self.lines[self.ply].clear();
        self.longest = self.longest.max(self.ply);
        let facts = self.frame().facts;
        if self.pace.step(self.shared) {
            Some(0)
        } else if facts.is_over {
            Some(self.final_value())
        } else if let Some(winner) = self.searcher.adjudged(self.ply) {
            Some(self.value_of(winner))
        } else if self.ply >= MAX_PLY {
            Some(self.searcher.board.evaluate())
        } else if usize::from(facts.men) <= self.table_men {
            self.table_value()
        } else {
            None
        }
    }

    /// The value of a position in which there is no move.
    fn final_value(&self) -> i32 {
        self.value_of(self.searcher.board.outcome().and_then(|outcome| outcome.winner))
    }

    /// The value of a game that has ended here.
    fn value_of(&self, winner: Option<Side>) -> i32 {
        let win = MATE - self.ply as i32;
        winner.map_or(0, |side| if side == self.frame().facts.turn { win } else { -win })
    }

    #[cold]
    fn table_value(&self) -> Option<i32> {
        let win =
            |plies: u32| (MATE - (self.ply as i32).saturating_add_unsigned(plies)).max(WON + MAX_PLY as i32);
        Some(match self.shared.question.tables?.probe(&self.searcher.board.diagram()?)? {
            Score::Centipawns(lead) => lead,
            Score::Win(plies) => win(plies),
            Score::Loss(plies) => -win(plies),
        })
    }

    /// An evaluation, with what the search has learnt and what the board does not know.
    #[inline]
    fn adjusted(&self, evaluation: i32) -> i32 {
        let frame = self.frame();
        let mut value = evaluation + self.searcher.history.correction(&frame.facts);
        if let Some(moves) = self.searcher.ending.move_rule {
            // A lead fades as the draw comes nearer, which makes the leader seek progress.
            let spent = (u64::from(frame.quiet_plies) * 64 / u64::from(moves.max(1))).min(128) as i32;
            value -= value.clamp(-500, 500) * spent / 256;
        }
        if self.noise > 0 {
            let dice =
                (frame.facts.key ^ self.shared.question.limits.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            value += (dice >> 40) as i32 % (2 * self.noise + 1) - self.noise;
        }
        value
    }

    /// Notes that `made`, and the line below it, is the best so far.
    fn extend_line(&mut self, made: Move) {
        let (here, below) = self.lines.split_at_mut(self.ply + 1);
        let line = &mut here[self.ply];
        line.clear();
        line.push(made);
        line.extend_from_slice(&below[0]);
    }
}
