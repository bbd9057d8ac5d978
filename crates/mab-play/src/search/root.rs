//! Iterative deepening, with a window round the last score, for one line or several.

use std::cmp::Reverse;

use mab_rules::Move;

use super::node::Ask;
use super::pace::{Pace, Shared};
use super::prune::{PLY, usual_reduction};
use super::{MAX_PLY, Search, Searcher};
use crate::board::Candidate;
use crate::score::{INFINITY, MATE, is_decided};
use crate::{Line, Score, Thought};

const MAX_DEPTH: u32 = 100;
/// Half the width of the first window, in centipawns.
const WINDOW: i32 = 14;
/// A win is taken as final once the search has gone this many plies beyond it.
const CONFIRMATION: i32 = 8;

struct RootMove {
    candidate: Candidate,
    /// In the current search; the least of all if it is only known to be worse than another.
    value: i32,
    /// The last value that came with a line.
    shown: i32,
    line: Vec<Move>,
    nodes: u64,
}

impl Searcher {
    /// Searches until a limit is met. Only the thread that has a `report` manages the time.
    pub fn think(&mut self, shared: &Shared, report: Option<&mut dyn FnMut(&Thought)>) -> Thought {
        let (question, mut moves) = (&shared.question, self.board.legal_moves());
        if !question.among.is_empty() {
            moves.retain(|candidate| question.among.contains(&self.board.record(candidate.made)));
        }
        moves.sort_by_cached_key(|candidate| {
            (!self.board.wins_exchange(candidate, 0), Reverse(candidate.gain))
        });
        let shown = self.board.evaluate();
        let root = |candidate: Candidate| RootMove {
            candidate,
            value: -INFINITY,
            shown,
            line: vec![candidate.made],
            nodes: 0,
        };
        let mut moves: Vec<_> = moves.into_iter().map(root).collect();
        let mut search = Search {
            searcher: self,
            shared,
            pace: Pace::default(),
            ply: 0,
            longest: 0,
            root_depth: 0,
            lines: vec![Vec::new(); MAX_PLY + 2],
            killers: vec![None; MAX_PLY + 2],
            table_men: question.tables.map_or(0, |tables| tables.men()),
            noise: question.limits.level.handicap().map_or(0, |(_, noise)| noise),
        };
        search.frame_mut().evaluation = Some(shown).filter(|_| !search.frame().facts.in_check);
        if moves.is_empty() { Thought::default() } else { search.deepen(&mut moves, report) }
    }
}

impl Search<'_> {
    fn deepen(&mut self, moves: &mut [RootMove], mut report: Option<&mut dyn FnMut(&Thought)>) -> Thought {
        let limits = self.shared.question.limits;
        let wanted = limits.lines.clamp(1, moves.len());
        let mut thought = self.thought(&moves[..1], 0);
        let mut steady = 0;
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let (favourite, expected) = (moves[0].candidate.made, moves[0].shown);
            self.root_depth = depth as i32;
            for line in 0..wanted {
                self.aspire(&mut moves[line..]);
            }
            if self.pace.is_stopped {
                // A move that has overtaken the favourite in a search cut short is still better.
                if moves[0].candidate.made != favourite && (wanted == 1 || depth == 1) {
                    thought = self.thought(&moves[..1], depth - 1);
                }
                break;
            }
            moves[..wanted].sort_by_key(|root| Reverse(root.shown));
            self.pace.has_answer = true;
            let Some(report) = &mut report else { continue };
            thought = self.thought(&moves[..wanted], depth);
            report(&thought);
            steady = if moves[0].candidate.made == favourite { steady + 1 } else { 0 };
            let is_final = |root: &RootMove| {
                is_decided(root.shown) && MATE - root.shown.abs() + CONFIRMATION <= self.root_depth
            };
            if moves[..wanted].iter().all(is_final) || self.has_thought_enough(moves, steady, expected) {
                break;
            }
        }
        self.pace.publish(self.shared);
        thought
    }

    /// On a clock, a move that has been best for `steady` depths, has taken most of the nodes and
    /// has kept its `expected` value gets less time than one in doubt.
    fn has_thought_enough(&self, moves: &[RootMove], steady: i32, expected: i32) -> bool {
        let Some(aim) = self.shared.aim else { return false };
        let effort = moves[0].nodes as f64 / self.pace.nodes.max(1) as f64;
        let worry = f64::from((expected - moves[0].shown).clamp(-20, 60)) / 100.0;
        let factor = (1.25 - 0.06 * f64::from(steady.min(7))) * (1.5 - effort) * (1.0 + worry);
        moves.len() == 1 || self.shared.started.elapsed().as_secs_f64() >= aim.as_secs_f64() * factor
    }

    fn thought(&mut self, moves: &[RootMove], depth: u32) -> Thought {
        self.pace.publish(self.shared);
        let line = |root: &RootMove| Line {
            score: Score::of(root.shown),
            moves: self.searcher.board.spell(&root.line),
        };
        Thought {
            lines: moves.iter().map(line).collect(),
            depth,
            longest: self.longest as u32,
            nodes: self.shared.nodes(),
            time: self.shared.started.elapsed(),
        }
    }

    /// Brings the best of `moves` to the front, widening the window until its value is inside.
    fn aspire(&mut self, moves: &mut [RootMove]) {
        let expected = moves[0].shown;
        let mut width = if self.root_depth < 4 || is_decided(expected) {
            2 * INFINITY
        } else {
            WINDOW + expected.abs() / 24
        };
        let (mut alpha, mut beta, mut depth) = (expected - width, expected + width, self.root_depth);
        while !self.pace.is_stopped {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let value = self.search_root(moves, alpha, beta, depth);
            moves.sort_by_key(|root| Reverse(root.value));
            if value <= alpha {
                (alpha, beta, depth) = (value - width, (alpha + beta + 1) / 2, self.root_depth);
            } else if value >= beta {
                beta = value + width;
                depth = (depth - i32::from(!is_decided(value))).max(self.root_depth - 3);
            } else {
                break;
            }
            width += width / 2;
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut alpha: i32, beta: i32, depth: i32) -> i32 {
        let mut most = -INFINITY;
        moves.iter_mut().for_each(|root| root.value = -INFINITY);
        for (count, root) in (1..).zip(moves) {
            let (nodes, candidate) = (self.pace.nodes, root.candidate);
            if !self.play(&candidate) {
                continue;
            }
            let value = if count == 1 {
                -self.search(Ask::between(-beta, -alpha, depth - 1))
            } else {
                let is_late = count > 3 && !candidate.is_loud() && !self.frame().facts.in_check;
                let reduction = if is_late { (usual_reduction(depth, count) / PLY - 1).max(0) } else { 0 };
                self.search_late_move(Ask::between(alpha, beta, depth - 1), reduction, most)
            };
            self.undo();
            root.nodes += self.pace.nodes - nodes;
            if self.pace.is_stopped {
                break;
            }
            most = most.max(value);
            if value > alpha {
                self.extend_line(candidate.made);
                (alpha, root.value, root.shown) = (value, value, value);
                root.line.clone_from(&self.lines[0]);
            }
            if value >= beta {
                break;
            }
        }
        most
    }
}
