//! The player: what it is asked, and what it answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use mab_model::{Control, Fault, Played, Setup};

use crate::board::Arena;
use crate::eval::{Chart, Evaluator, Weights};
use crate::search::{HashTable, Searcher, Shared};
use crate::{Level, Limits, Score};

/// Endgame tables, as far as they are at hand.
pub trait Tables: Sync {
    /// The most units in any of them.
    fn men(&self) -> usize;

    /// What best play comes to for the side to move, if a table says. A draw is no centipawns.
    fn probe(&self, setup: &Setup) -> Option<Score>;
}

/// A game so far, and how to think about its next move.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The position before the first move.
    pub start: &'a Setup,
    /// The moves since. They count towards repetition and the move rule.
    pub moves: &'a [Played],
    /// When to stop.
    pub limits: Limits,
    /// The only moves to consider. None means all.
    pub among: &'a [Played],
    /// Tables to consult.
    pub tables: Option<&'a dyn Tables>,
    /// Stops the search from another thread. There is an answer all the same.
    pub control: &'a Control,
}

impl<'a> Question<'a> {
    /// About all moves, without tables.
    pub fn new(start: &'a Setup, moves: &'a [Played], limits: Limits, control: &'a Control) -> Self {
        Self { start, moves, limits, among: &[], tables: None, control }
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default)]
pub struct Thought {
    /// The last depth that was finished, in plies.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub longest: u32,
    /// Positions visited, on all threads.
    pub nodes: u64,
    /// Since the question was put.
    pub time: Duration,
    /// Best first. There is none if there is no legal move.
    pub lines: Vec<Line>,
}

impl Thought {
    /// The move to play.
    pub fn best(&self) -> Option<&Played> {
        self.lines.first()?.moves.first()
    }
}

/// A move and the play that is expected to follow.
#[derive(Clone, Debug)]
pub struct Line {
    /// For the side that makes the first move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Played>,
}

/// Plays under one set of rules, and remembers its searches from move to move.
pub struct Player {
    pub(crate) arena: Arc<dyn Arena>,
    evaluator: Arc<Evaluator>,
    hash: HashTable,
    /// One for each thread. Never empty.
    pub(crate) searchers: Vec<Searcher>,
    /// The level at which the hash table was filled.
    level: Level,
}

impl Player {
    /// A player with a hash table of at most `memory` bytes. Without `weights` it has those that
    /// come with Mab for these rules, or else those that it derives from them.
    ///
    /// # Errors
    ///
    /// If the weights are for other rules, or the system has not that much memory.
    pub fn new(arena: Arc<dyn Arena>, weights: Option<&Weights>, memory: usize) -> Result<Self, Fault> {
        let chart = Arc::new(Chart::new(arena.variant(), arena.laws()));
        let values = Weights::resolve(weights, arena.variant(), &chart)?;
        Self::with(arena, Arc::new(Evaluator::new(chart, &values)), memory)
    }

    pub(crate) fn with(
        arena: Arc<dyn Arena>,
        evaluator: Arc<Evaluator>,
        memory: usize,
    ) -> Result<Self, Fault> {
        let searchers = vec![Searcher::new(&arena, &evaluator)];
        Ok(Self { arena, evaluator, hash: HashTable::new(memory)?, searchers, level: Level::BEST })
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn forget(&mut self) {
        self.hash.clear();
        self.searchers = vec![Searcher::new(&self.arena, &self.evaluator)];
    }

    /// The worth in centipawns of each kind of piece to White and to Black: its material weight,
    /// halfway between middlegame and endgame.
    pub fn piece_values(&self) -> Vec<[i32; 2]> {
        let worth = |kind| mab_model::Side::BOTH.map(|side| self.evaluator.worth(side, kind));
        self.arena.variant().kinds().map(worth).collect()
    }

    /// Searches, passing each finished depth to `report`.
    ///
    /// # Errors
    ///
    /// If one of the question's moves is illegal.
    pub fn think(&mut self, question: Question, report: &mut dyn FnMut(&Thought)) -> Result<Thought, Fault> {
        let (started, limits) = (Instant::now(), question.limits);
        if std::mem::replace(&mut self.level, limits.level) != limits.level {
            self.forget();
        }
        let threads = if limits.level == Level::BEST { limits.threads.max(1) } else { 1 };
        self.searchers.resize_with(threads, || Searcher::new(&self.arena, &self.evaluator));
        for searcher in &mut self.searchers {
            searcher.set_up(question.start);
            for (ply, played) in (1..).zip(question.moves) {
                let made = searcher.find(played).ok_or_else(|| {
                    let name = played.coordinates(self.arena.variant());
                    Fault::invalid(format!("{name}, at ply {ply} of the game, is illegal"))
                })?;
                searcher.advance(made);
            }
        }
        Ok(self.search(question, started, report))
    }

    /// Searches the position that the searchers are in.
    pub(crate) fn search(
        &mut self,
        question: Question,
        started: Instant,
        report: &mut dyn FnMut(&Thought),
    ) -> Thought {
        self.hash.age();
        let shared = &Shared::new(question, &self.hash, started, self.searchers.len());
        let (main, helpers) = self.searchers.split_at_mut(1);
        let mut thought = std::thread::scope(|scope| {
            for helper in helpers {
                // If the system has no more threads to give, the others do without this one.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || helper.think(shared, None));
            }
            let thought = main[0].think(shared, Some(report));
            shared.finish();
            thought
        });
        (thought.nodes, thought.time) = (shared.nodes(), started.elapsed());
        thought
    }
}
