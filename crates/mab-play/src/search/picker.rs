//! The order in which moves are tried: the hash move, loud moves that hold, quiet moves, the rest.

use super::Search;
use super::hash::tag;
use crate::board::Candidate;

/// Above all quiet moves.
const PROMISING: i32 = 1 << 24;
const KILLER: i32 = 1 << 20;
const CHECK: i32 = 6_000;
/// Bishop for knight is no loss.
const SLACK: i32 = -70;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hash,
    Sort,
    Loud,
    Rest,
}

/// Hands out one node's moves, which lie at the end of the searcher's list. They are rated only
/// when their turn comes.
pub(super) struct Picker {
    stage: Stage,
    hash_move: u16,
    start: usize,
    next: usize,
    loud_end: usize,
    end: usize,
    wants_quiet: bool,
}

impl Picker {
    pub fn new(search: &mut Search, hash_move: u16, loud_only: bool) -> Self {
        let searcher = &mut *search.searcher;
        let start = searcher.moves.len();
        searcher.board.moves(loud_only, &mut searcher.moves);
        let end = searcher.moves.len();
        Self { stage: Stage::Hash, hash_move, start, next: start, loud_end: start, end, wants_quiet: true }
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    /// Whether only quiet moves and losing ones are left.
    pub fn is_past_the_promising(&self) -> bool {
        self.stage == Stage::Rest
    }

    /// From now on, hands out only loud moves and checks.
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Gives the room back.
    pub fn close(self, search: &mut Search) {
        search.searcher.moves.truncate(self.start);
    }

    pub fn next(&mut self, search: &mut Search) -> Option<Candidate> {
        if self.stage == Stage::Hash {
            self.stage = Stage::Sort;
            let moves = &mut search.searcher.moves;
            if self.hash_move != 0
                && let Some(index) =
                    (self.next..self.end).find(|&index| tag(moves[index].made) == self.hash_move)
            {
                return Some(self.take(moves, index));
            }
        }
        if self.stage == Stage::Sort {
            self.stage = Stage::Loud;
            self.rate_loud(search);
        }
        while self.stage == Stage::Loud {
            let searcher = &mut *search.searcher;
            match best(&searcher.moves, self.next, self.loud_end, |candidate| candidate.rank > 0) {
                Some(index) if searcher.board.wins_exchange(&searcher.moves[index], SLACK) => {
                    return Some(self.take(&mut searcher.moves, index));
                }
                Some(index) => searcher.moves[index].rank -= 2 * PROMISING,
                None => {
                    self.stage = Stage::Rest;
                    self.rate_quiet(search);
                }
            }
        }
        let moves = &mut search.searcher.moves;
        let is_wanted = |candidate: &Candidate| self.wants_quiet || candidate.is_loud() || candidate.checks;
        let index = best(moves, self.next, self.end, is_wanted)?;
        Some(self.take(moves, index))
    }

    fn take(&mut self, moves: &mut [Candidate], index: usize) -> Candidate {
        moves.swap(self.next, index);
        self.next += 1;
        moves[self.next - 1]
    }

    fn rate_loud(&mut self, search: &mut Search) {
        let (side, earlier) = (search.frame().facts.turn, search.earlier());
        let searcher = &mut *search.searcher;
        self.loud_end = self.next;
        for index in self.next..self.end {
            let candidate = &mut searcher.moves[index];
            if candidate.is_loud() {
                let merit = searcher.history.merit(side, candidate, &earlier);
                candidate.rank =
                    PROMISING + 32 * i32::from(candidate.gain) + merit / 2 - i32::from(candidate.kind.0);
                searcher.moves.swap(self.loud_end, index);
                self.loud_end += 1;
            }
        }
    }

    fn rate_quiet(&mut self, search: &mut Search) {
        let (side, killer, earlier) = (search.frame().facts.turn, search.frame().killer, search.earlier());
        let searcher = &mut *search.searcher;
        for candidate in &mut searcher.moves[self.loud_end..self.end] {
            candidate.rank = searcher.history.merit(side, candidate, &earlier)
                + 32 * i32::from(candidate.gain)
                + if candidate.checks { CHECK } else { 0 }
                + if Some(candidate.made) == killer { KILLER } else { 0 };
        }
    }
}

#[inline]
fn best(
    moves: &[Candidate],
    from: usize,
    to: usize,
    is_wanted: impl Fn(&Candidate) -> bool,
) -> Option<usize> {
    // Rank and index in one number make the loop free of branches.
    let packed = moves[from..to].iter().zip(from..).map(|(candidate, index)| {
        if is_wanted(candidate) { i64::from(candidate.rank) << 32 | index as i64 } else { i64::MIN }
    });
    packed.max().filter(|&most| most != i64::MIN).map(|most| most as u32 as usize)
}
