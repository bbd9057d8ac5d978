//! A node of the main search.

use mab_rules::Move;

use super::Search;
use super::hash::{Bound, Entry, tag};
use super::picker::Picker;
use crate::board::Candidate;
use crate::score::{INFINITY, MATE, WON, is_decided};

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Ask {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// Whether some move is expected to reach beta.
    pub expects_cut: bool,
    /// A move to leave out, to learn if it is the only good one.
    pub excluded: Option<Move>,
}

impl Ask {
    pub fn between(alpha: i32, beta: i32, depth: i32) -> Self {
        Self { alpha, beta, depth, expects_cut: false, excluded: None }
    }

    /// Only whether the value reaches `beta`.
    pub fn at_least(beta: i32, depth: i32, expects_cut: bool) -> Self {
        Self { expects_cut, ..Self::between(beta - 1, beta, depth) }
    }

    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// What is known of a node before its moves are searched.
pub(super) struct Node {
    pub ask: Ask,
    pub entry: Option<Entry>,
    pub is_principal: bool,
    pub was_principal: bool,
    /// None in check.
    pub evaluation: Option<i32>,
    /// Whether the mover stands better than at its last turn.
    pub is_improving: bool,
}

impl Search<'_> {
    /// The value of the position: exact between alpha and beta, and otherwise a bound.
    pub(super) fn search(&mut self, mut ask: Ask) -> i32 {
        if ask.depth <= 0 {
            return self.quiesce(ask.alpha, ask.beta, 0);
        }
        if ask.excluded.is_none()
            && let Some(value) = self.enter()
        {
            return value;
        }
        let (facts, is_principal) = (self.frame().facts, ask.is_principal());
        // No line from here can beat a win that is nearer to the root.
        ask.alpha = ask.alpha.max(self.ply as i32 - MATE);
        ask.beta = ask.beta.min(MATE - self.ply as i32);
        if ask.alpha >= ask.beta {
            return ask.alpha;
        }
        let entry = self.shared.hash.get(facts.key, self.ply).filter(|_| ask.excluded.is_none());
        if let Some(entry) = entry
            && !is_principal
            && entry.depth >= ask.depth
            && entry.settles(ask.beta)
            && !self.is_near_move_rule()
        {
            return entry.value;
        }
        let mut raw = 0;
        if ask.excluded.is_none() && !facts.in_check {
            raw = entry.map_or_else(|| self.searcher.board.evaluate(), |entry| entry.evaluation);
            self.frame_mut().evaluation = Some(self.adjusted(raw));
        }
        let evaluation = self.frame().evaluation;
        let earlier = [2, 4].into_iter().find_map(|back| self.before(back)?.evaluation);
        let mut node = Node {
            ask,
            entry,
            is_principal,
            was_principal: is_principal || entry.is_some_and(|entry| entry.was_principal),
            evaluation,
            is_improving: evaluation.is_some_and(|now| earlier.is_none_or(|then| now > then)),
        };
        self.killers[self.ply + 1] = None;
        if let Some(value) = self.cut_early(&node) {
            return value;
        }
        // Without a hash move the order is poor, and a shallower search will supply one.
        if ask.depth >= 4
            && (is_principal || ask.expects_cut)
            && ask.excluded.is_none()
            && entry.is_none_or(|entry| entry.best == 0)
        {
            node.ask.depth -= 1;
        }
        self.frame_mut().killer = self.killers[self.ply];
        let mut picker = Picker::new(self, entry.map_or(0, |entry| entry.best), false);
        let tried = self.searcher.tried.len();
        let (value, best) = self.search_moves(&node, &mut picker);
        picker.close(self);
        if !self.pace.is_stopped {
            self.learn(&node, value, best, raw, tried);
        }
        self.searcher.tried.truncate(tried);
        value
    }

    /// The hash table does not know the count of the move rule.
    pub(super) fn is_near_move_rule(&self) -> bool {
        self.searcher.ending.move_rule.is_some_and(|moves| self.frame().quiet_plies / 2 + 5 >= moves)
    }

    /// The value, and the move that raised alpha last.
    fn search_moves(&mut self, node: &Node, picker: &mut Picker) -> (i32, Option<Candidate>) {
        let Ask { mut alpha, beta, excluded, .. } = node.ask;
        let (side, earlier) = (self.frame().facts.turn, self.earlier());
        let (mut most, mut best, mut count) = (-INFINITY, None, 0);
        while let Some(candidate) = picker.next(self) {
            if Some(candidate.made) == excluded {
                continue;
            }
            let merit = self.searcher.history.merit(side, &candidate, &earlier);
            if most > -WON && self.is_futile(node, picker, &candidate, count, merit, alpha) {
                count += 1;
                continue;
            }
            let mut depth = node.ask.depth - 1;
            if count == 0 && node.entry.is_some_and(|entry| entry.best == tag(candidate.made)) {
                match self.singular_extension(node, candidate.made) {
                    Ok(plies) => depth += plies,
                    Err(value) => return (value, None),
                }
            }
            if !self.play(&candidate) {
                continue;
            }
            count += 1;
            let value = if count == 1 {
                let expects_cut = !node.is_principal && !node.ask.expects_cut;
                -self.search(Ask { expects_cut, ..Ask::between(-beta, -alpha, depth) })
            } else {
                let reduction = self.reduction(node, picker, &candidate, count, merit);
                self.search_late_move(Ask { alpha, depth, ..node.ask }, reduction, most)
            };
            self.undo();
            if self.pace.is_stopped {
                return (0, None);
            }
            most = most.max(value);
            if value <= alpha {
                self.searcher.tried.push(candidate);
                continue;
            }
            (alpha, best) = (value, Some(candidate));
            if node.is_principal {
                self.extend_line(candidate.made);
            }
            if value >= beta {
                break;
            }
        }
        match count {
            0 if excluded.is_some() => (alpha, None),
            0 => (self.final_value(), None),
            _ => (most, best),
        }
    }

    /// The value of a move that has been played and is not expected to beat the `most` so far.
    /// It gets a full search only if it passes the cheaper ones.
    pub(super) fn search_late_move(&mut self, ask: Ask, reduction: i32, most: i32) -> i32 {
        let Ask { alpha, beta, mut depth, expects_cut, .. } = ask;
        let reduced = (depth - reduction).max(1).min(depth);
        let mut value = -self.search(Ask::at_least(-alpha, reduced, reduced < depth || !expects_cut));
        if value > alpha && reduced < depth {
            depth += i32::from(value > most + 50 + 4 * depth) - i32::from(value < most + 8);
            if reduced < depth {
                value = -self.search(Ask::at_least(-alpha, depth, !expects_cut));
            }
        }
        if value > alpha && ask.is_principal() {
            value = -self.search(Ask::between(-beta, -alpha, depth));
        }
        value
    }

    /// Keeps what the search of a node has shown. Its failed moves are those from `tried` on.
    fn learn(&mut self, node: &Node, value: i32, best: Option<Candidate>, raw: i32, tried: usize) {
        let (Ask { beta, depth, excluded, .. }, facts, earlier) =
            (node.ask, self.frame().facts, self.earlier());
        let searcher = &mut *self.searcher;
        if let Some(best) = best.filter(|_| value >= beta) {
            let bonus = (300 * depth - 150).min(2_400);
            searcher.history.reward(facts.turn, &best, &earlier, bonus);
            for failed in searcher.tried[tried..].iter().filter(|failed| failed.is_loud() || !best.is_loud())
            {
                searcher.history.reward(facts.turn, failed, &earlier, -bonus);
            }
            if !best.is_loud() {
                self.killers[self.ply] = Some(best.made);
            }
        }
        if excluded.is_some() {
            return;
        }
        let bound = match best {
            _ if value >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if let Some(evaluation) = node.evaluation
            && !is_decided(value)
            && best.is_none_or(|best| !best.is_loud())
            && bound != if value > evaluation { Bound::Upper } else { Bound::Lower }
        {
            searcher.history.correct(&facts, value - evaluation, depth);
        }
        let best = best.map_or(0, |best| tag(best.made));
        let entry = Entry { best, value, evaluation: raw, depth, bound, was_principal: node.was_principal };
        self.shared.hash.put(facts.key, self.ply, entry);
    }
}
