//! Plays out the moves that change material, in whatever way, before a position is judged.

use super::Search;
use super::hash::{Bound, Entry, tag};
use super::picker::Picker;
use crate::score::{INFINITY, WON, is_decided};

/// What a move may gain beyond its material, in centipawns.
const MARGIN: i32 = 160;
/// Where units change sides or return, loud moves never run out.
const MOST_PLIES: i32 = 12;
/// Beyond this many plies only the best loud move is tried, or wild boards would never finish.
const WIDE_PLIES: i32 = 4;

impl Search<'_> {
    /// As [`search`](Self::search), `plies` beyond its horizon.
    pub(super) fn quiesce(&mut self, mut alpha: i32, beta: i32, plies: i32) -> i32 {
        if let Some(value) = self.enter() {
            return value;
        }
        let facts = self.frame().facts;
        let entry = self.shared.hash.get(facts.key, self.ply);
        if let Some(entry) = entry.filter(|entry| beta - alpha == 1 && entry.settles(beta)) {
            return entry.value;
        }
        if plies >= MOST_PLIES {
            return self.searcher.board.evaluate();
        }
        let was_principal = entry.is_some_and(|entry| entry.was_principal);
        let mut new = Entry { best: 0, value: 0, evaluation: 0, depth: 0, bound: Bound::None, was_principal };
        let mut most = -INFINITY;
        if !facts.in_check {
            new.evaluation = entry.map_or_else(|| self.searcher.board.evaluate(), |entry| entry.evaluation);
            let evaluation = self.adjusted(new.evaluation);
            let hashed = entry.filter(|entry| entry.settles(evaluation) && !is_decided(entry.value));
            most = hashed.map_or(evaluation, |entry| entry.value);
            if most >= beta {
                if entry.is_none() {
                    self.shared.hash.put(facts.key, self.ply, new);
                }
                return most;
            }
            alpha = alpha.max(most);
        }
        let (standing, width) = (most, if plies < WIDE_PLIES { 3 } else { 1 });
        let mut picker = Picker::new(self, entry.map_or(0, |entry| entry.best), !facts.in_check);
        let mut count = 0;
        while let Some(candidate) = picker.next(self) {
            if most > -WON {
                if picker.is_past_the_promising() || count >= width {
                    break;
                }
                let hope = standing + i32::from(candidate.gain) + MARGIN;
                if !facts.in_check && !candidate.checks && hope <= alpha {
                    most = most.max(hope);
                    continue;
                }
            }
            if !self.play(&candidate) {
                continue;
            }
            count += 1;
            let value = -self.quiesce(-beta, -alpha, plies + 1);
            self.undo();
            most = most.max(value);
            if value > alpha {
                (alpha, new.best) = (value, tag(candidate.made));
            }
            if value >= beta || self.pace.is_stopped {
                break;
            }
        }
        picker.close(self);
        if most == -INFINITY {
            return self.final_value();
        }
        if !self.pace.is_stopped {
            let bound = if most >= beta { Bound::Lower } else { Bound::Upper };
            self.shared.hash.put(facts.key, self.ply, Entry { value: most, bound, ..new });
        }
        most
    }
}
