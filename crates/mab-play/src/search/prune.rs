//! The guesses that decide how deep a move is searched, if at all. Margins are in centipawns.

use std::sync::LazyLock;

use mab_rules::Move;

use super::Search;
use super::hash::Bound;
use super::node::{Ask, Node};
use super::picker::Picker;
use crate::board::Candidate;
use crate::score::is_decided;

/// Reductions are counted in this many parts of a ply.
pub(super) const PLY: i32 = 1024;
/// The merit in the history that is worth a ply of reduction.
const MERIT_PER_PLY: i32 = 12_000;
/// From this depth on, a cut by passing is checked by a real search, in case of zugzwang.
const VERIFIED_DEPTH: i32 = 12;

/// 32 times the natural logarithm.
static LOGARITHMS: LazyLock<[i32; 256]> =
    LazyLock::new(|| std::array::from_fn(|number| ((number.max(1) as f64).ln() * 32.0) as i32));

/// The reduction of the `count`th move, before anything is known about it.
pub(super) fn usual_reduction(depth: i32, count: i32) -> i32 {
    let logarithms = &*LOGARITHMS;
    PLY * 3 / 4 + logarithms[depth.min(255) as usize] * logarithms[count.min(255) as usize] * 10 / 24
}

impl Search<'_> {
    /// `margin`, widened where the rules let a quiet move swing the game further than in chess.
    fn widened(&self, margin: i32) -> i32 {
        margin * self.searcher.evaluator.chart.volatility / 16
    }

    /// A value for the node, if it stands so far from the window that its moves need no search.
    pub(super) fn cut_early(&mut self, node: &Node) -> Option<i32> {
        let Ask { alpha, beta, depth, expects_cut, excluded } = node.ask;
        let evaluation =
            node.evaluation.filter(|_| !node.is_principal && excluded.is_none() && !is_decided(beta))?;
        let hashed = node.entry.filter(|entry| entry.settles(evaluation) && !is_decided(entry.value));
        let estimate = hashed.map_or(evaluation, |entry| entry.value);
        if depth <= 8 && estimate - self.widened(75 * depth - 55 * i32::from(node.is_improving)) >= beta {
            return Some((estimate + beta) / 2);
        }
        if depth <= 3 && estimate + self.widened(150 + 150 * depth) <= alpha {
            let value = self.quiesce(alpha, beta, 0);
            if value <= alpha {
                return Some(value);
            }
        }
        let frame = self.frame();
        let may_pass =
            self.searcher.evaluator.chart.laws.may_pass && frame.facts.has_officers && !frame.is_after_pass;
        if depth < 3 || estimate < beta || evaluation + 20 * depth < beta + 100 || !may_pass {
            return None;
        }
        let reduced = depth - 4 - depth / 4 - ((estimate - beta) / 200).min(3);
        self.pass();
        let value = -self.search(Ask::at_least(1 - beta, reduced, !expects_cut));
        self.undo();
        if value >= beta && depth >= VERIFIED_DEPTH {
            self.frame_mut().is_after_pass = true;
            let verified = self.search(Ask::at_least(beta, reduced, false));
            self.frame_mut().is_after_pass = false;
            if verified < beta {
                return None;
            }
        }
        (value >= beta).then_some(if is_decided(value) { beta } else { value })
    }

    /// Whether to leave out a move that `count` others have come before.
    pub(super) fn is_futile(
        &self,
        node: &Node,
        picker: &mut Picker,
        candidate: &Candidate,
        count: i32,
        merit: i32,
        alpha: i32,
    ) -> bool {
        let (depth, board) = (node.ask.depth, &self.searcher.board);
        // With king and pawns there are few moves, and any may be the only one.
        if !self.frame().facts.has_officers {
            return false;
        }
        let enough = (3 + depth * depth) / (2 - i32::from(node.is_improving)) + picker.len() as i32 / 24;
        if count >= enough {
            picker.skip_quiet();
        }
        if candidate.is_loud() || candidate.checks {
            return picker.is_past_the_promising()
                && depth <= 8
                && !board.wins_exchange(candidate, -self.widened(100 * depth));
        }
        let reduced = (depth - usual_reduction(depth, count + 1) / PLY + merit / MERIT_PER_PLY).max(0);
        if reduced <= 7
            && node.evaluation.is_some_and(|evaluation| evaluation + self.widened(90 + 90 * reduced) <= alpha)
        {
            picker.skip_quiet();
            return true;
        }
        (depth <= 4 && merit < -5_000 * depth)
            || (reduced <= 8 && !board.wins_exchange(candidate, -25 * reduced * reduced - 20))
    }

    /// The plies to add for the hash move, by how far the other moves fall short of it.
    ///
    /// # Errors
    ///
    /// The node's value, if another move reaches beta too.
    pub(super) fn singular_extension(&mut self, node: &Node, made: Move) -> Result<i32, i32> {
        let Ask { beta, depth, expects_cut, .. } = node.ask;
        let Some(entry) = node.entry.filter(|entry| {
            depth >= 6
                && entry.depth >= depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decided(entry.value)
                && (self.ply as i32) < 2 * self.root_depth
        }) else {
            return Ok(0);
        };
        let target = entry.value - self.widened(depth * 3 / 2);
        let value =
            self.search(Ask { excluded: Some(made), ..Ask::at_least(target, (depth - 1) / 2, expects_cut) });
        if value < target {
            Ok(1 + i32::from(
                !node.is_principal && value < target - 25 && (self.ply as i32) < self.root_depth,
            ))
        } else if target >= beta {
            Err(target)
        } else {
            Ok(-i32::from(entry.value >= beta || expects_cut))
        }
    }

    /// The plies by which to reduce the `count`th move, which has just been played.
    pub(super) fn reduction(
        &self,
        node: &Node,
        picker: &Picker,
        candidate: &Candidate,
        count: i32,
        merit: i32,
    ) -> i32 {
        if node.ask.depth < 2 || !picker.is_past_the_promising() {
            return 0;
        }
        let plies = i32::from(node.ask.expects_cut) + i32::from(!node.is_improving)
            - i32::from(node.was_principal)
            - i32::from(self.frame().facts.in_check)
            - i32::from(candidate.is_loud() || self.killers[self.ply - 1] == Some(candidate.made));
        ((usual_reduction(node.ask.depth, count) + plies * PLY - merit * PLY / MERIT_PER_PLY) / PLY).max(0)
    }
}
