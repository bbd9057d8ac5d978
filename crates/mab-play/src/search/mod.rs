//! Principal variation search. Threads share only the hash table.

mod hash;
mod history;
mod node;
mod pace;
mod picker;
mod prune;
mod quiesce;
mod root;
mod searcher;

pub(crate) use hash::HashTable;
use history::Gesture;
use mab_model::Side;
use mab_rules::Move;
use pace::Pace;
pub(crate) use pace::Shared;
use searcher::Frame;
pub(crate) use searcher::Searcher;

use crate::Score;
use crate::board::Candidate;
use crate::score::{MATE, WON};

const MAX_PLY: usize = 160;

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
