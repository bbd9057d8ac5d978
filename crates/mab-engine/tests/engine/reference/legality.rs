//! Check, the legal moves, and the end of the game.

use mab_model::{Goal, Setup, Side, Square, Verdict};

use super::{Move, Reference};

impl Reference {
    /// Whether the other side threatens to capture the unit on `target`.
    pub(super) fn is_threatened(&self, setup: &Setup, target: Square) -> bool {
        let side = setup.units[&target].side;
        setup.units.iter().filter(|(_, unit)| unit.side != side).any(|(&from, _)| {
            let mut threatens = false;
            self.walk(setup, from, &mut |tried, _| {
                threatens |= tried.capture == Some(target)
                    && (self.has("OrthodoxChecks") || self.obeys_distancing(setup, &tried));
            });
            threatens
        })
    }

    pub fn in_check(&self, setup: &Setup, side: Side) -> bool {
        self.royals(setup, side).into_iter().any(|king| self.is_threatened(setup, king))
    }

    pub fn moves(&self, setup: &Setup) -> Vec<Move> {
        if self.decided(setup).is_some() { Vec::new() } else { self.legal_moves(setup) }
    }

    fn legal_moves(&self, setup: &Setup) -> Vec<Move> {
        let legal = |tried: &Move| self.may_arise(self.play(setup, tried).0, &mut Vec::new());
        self.candidates(setup).into_iter().filter(legal).collect()
    }

    /// Whether a move may lead to `after`. `checks` are those whose parries are being looked into.
    fn may_arise(&self, after: Setup, checks: &mut Vec<Setup>) -> bool {
        if self.in_check(&after, !after.turn) {
            return false;
        }
        if !(self.has("NoChecks") || self.has("RexMultiplex")) || !self.in_check(&after, after.turn) {
            return true;
        }
        if self.has("NoChecks") {
            return false;
        }
        let after = Setup { quiet_plies: 0, move_number: 1, ..after };
        // A lone king is either saved or mated. Cross-checks that go on for ever count as parried.
        if self.royals(&after, after.turn).len() == 1 || checks.contains(&after) {
            return true;
        }
        checks.push(after.clone());
        let replies = self.candidates(&after);
        let parried = replies.iter().any(|reply| self.may_arise(self.play(&after, reply).0, checks));
        checks.pop();
        parried || self.holds_every_king(&after)
    }

    /// Whether each king of the side to move is in check, and no move frees only some of them.
    fn holds_every_king(&self, setup: &Setup) -> bool {
        let kings = self.royals(setup, setup.turn);
        let frees_some = |reply: &Move| {
            let after = self.play(setup, reply).0;
            let mut moved = kings.iter().map(|&king| if king == reply.from { reply.to } else { king });
            self.in_check(&after, setup.turn) && moved.any(|king| !self.is_threatened(&after, king))
        };
        kings.iter().all(|&king| self.is_threatened(setup, king))
            && !self.candidates(setup).iter().any(frees_some)
    }

    /// The winner, or nobody, of a game that a condition has ended.
    pub fn decided(&self, setup: &Setup) -> Option<Option<Side>> {
        let bare = |side| setup.count(side) <= 1 && self.royals(setup, side).len() == setup.count(side);
        if self.has("BareKing") && (bare(Side::White) || bare(Side::Black)) {
            return Some(Side::BOTH.into_iter().find(|&side| !bare(side)));
        }
        let arrived = |setup: &Setup, side| {
            self.royals(setup, side)
                .iter()
                .any(|&king| self.board.rank(Side::White, king) == self.board.size[1])
        };
        let follows = |reply: &Move| {
            self.is_royal(setup, reply.from) && arrived(&self.play(setup, reply).0, Side::Black)
        };
        match Side::BOTH.map(|side| self.has("KingRace") && arrived(setup, side)) {
            [false, false] => None,
            [true, true] => Some(None),
            [false, true] => Some(Some(Side::Black)),
            [true, false] if setup.turn == Side::Black && self.legal_moves(setup).iter().any(follows) => None,
            [true, false] => Some(Some(Side::White)),
        }
    }

    /// Whether the side to move is mated or stalemated.
    pub fn goal(&self, setup: &Setup) -> Option<Goal> {
        let goal = if self.in_check(setup, setup.turn) { Goal::Mate } else { Goal::Stalemate };
        (self.legal_moves(setup).is_empty() && (goal == Goal::Mate || self.decided(setup).is_none()))
            .then_some(goal)
    }

    /// The winner, or nobody, if there are no [`moves`](Self::moves).
    pub fn winner(&self, setup: &Setup) -> Option<Side> {
        let side = setup.turn;
        let kingless = self.has("NonRoyalKings") || self.kings(setup, side).is_empty();
        if self.goal(setup) == Some(Goal::Mate) {
            return Some(!side);
        }
        self.decided(setup).unwrap_or(match self.variant.ending.stalemate {
            _ if kingless => Some(!side),
            Verdict::Loss => Some(!side),
            Verdict::Draw => None,
            Verdict::Win => Some(side),
        })
    }
}
