//! Castling: fixed, shuffled and across the edge.

use mab_model::{Castling, Setup, Side, Square, Variant};

use super::board::Board;
use super::{Move, Reference};

/// Every castling of a game that begins with `start`.
pub fn ways(variant: &Variant, board: &Board, start: &Setup) -> Vec<Castling> {
    let non_royal = variant.conditions.iter().any(|used| used.name == "NonRoyalKings");
    let Some(rule) = variant.castling.as_ref().filter(|_| !non_royal) else { return Vec::new() };
    let [files, ranks, _] = board.size;
    let mut ways = Vec::new();
    for side in Side::BOTH {
        let rank = if side == Side::White { rule.rank.into() } else { ranks - 1 - i32::from(rule.rank) };
        let at = |file: i32| board.square([file, rank, rule.level.into()]);
        let at_home = |file, kind| {
            at(file).is_some_and(|at| start.unmoved.contains(&at) && start.holds(at, side, kind))
        };
        let mut homes = [rule.long.partner_from, rule.king_from, rule.short.partner_from].map(i32::from);
        if rule.shuffled {
            let Some(king) = (0..files).find(|&file| at_home(file, rule.king)) else { continue };
            let left = (0..king).find(|&file| at_home(file, rule.partner));
            let right = (king + 1..files).find(|&file| at_home(file, rule.partner));
            homes = [left.unwrap_or(0), king, right.unwrap_or(files - 1)];
        }
        let [left, king, right] = homes;
        for (short, across_edge) in [(true, false), (false, false), (true, true), (false, true)] {
            let wing = if short { rule.short } else { rule.long };
            let partner = if short == across_edge { left } else { right };
            let squares = [king, wing.king_to.into(), partner, wing.partner_to.into()].map(at);
            if let [Some(king_from), Some(king_to), Some(partner_from), Some(partner_to)] = squares
                && (!across_edge || rule.across_edge && board.wraps[0])
            {
                ways.push(Castling {
                    side,
                    short,
                    across_edge,
                    king_from,
                    king_to,
                    partner_from,
                    partner_to,
                });
            }
        }
    }
    ways
}

impl Reference {
    /// The castlings that only the position they lead to can still forbid.
    pub(super) fn castling_moves(&self, setup: &Setup) -> Vec<Move> {
        let possible =
            self.castlings.iter().filter(|way| way.side == setup.turn && self.may_castle(setup, way));
        possible.map(|&way| Move { castling: Some(way), ..Move::quiet(way.king_from, way.king_to) }).collect()
    }

    /// The castlings whose royal king and partner are at home and unmoved, with no hole in their way.
    pub fn rights(&self, setup: &Setup) -> Vec<Castling> {
        self.castlings
            .iter()
            .copied()
            .filter(|way| self.has_right(setup, way) && !self.crossed(way).contains(&None))
            .collect()
    }

    fn has_right(&self, setup: &Setup, way: &Castling) -> bool {
        let rule = self.variant.castling.as_ref().unwrap();
        let at_home = |square, kind| setup.unmoved.contains(&square) && setup.holds(square, way.side, kind);
        at_home(way.king_from, rule.king)
            && at_home(way.partner_from, rule.partner)
            && self.is_royal(setup, way.king_from)
    }

    /// The cells along a rank, both ends included. The end lies `laps` whole boards to the right.
    fn span(&self, from: Square, to: Square, laps: i32) -> impl Iterator<Item = Option<Square>> {
        let [start, rank, level] = self.board.cell(from);
        let end = self.board.cell(to)[0] + laps * self.board.size[0];
        (start.min(end)..=start.max(end)).map(move |file| self.board.square([file, rank, level]))
    }

    fn crossed(&self, way: &Castling) -> Vec<Option<Square>> {
        let laps = i32::from(way.across_edge) * if way.short { -1 } else { 1 };
        self.span(way.king_from, way.king_to, 0)
            .chain(self.span(way.partner_from, way.partner_to, laps))
            .collect()
    }

    fn may_castle(&self, setup: &Setup, way: &Castling) -> bool {
        if !self.has_right(setup, way) {
            return false;
        }
        let free = |at: Square| setup.unit(at).is_none() || at == way.king_from || at == way.partner_from;
        let safe = |at: Square| {
            let mut trial = Setup { en_passant: None, ..setup.clone() };
            let king = trial.units.remove(&way.king_from).unwrap();
            trial.units.insert(at, king);
            !self.is_threatened(&trial, at)
        };
        self.crossed(way).into_iter().all(|at| at.is_some_and(free))
            && safe(way.king_from)
            && self.span(way.king_from, way.king_to, 0).flatten().filter(|&at| at != way.king_to).all(safe)
    }

    /// Marks the units that `before` did not have on their home squares, and that may now castle.
    /// An heir to the throne may not.
    pub(super) fn renew_rights(&self, before: &Setup, after: &mut Setup, infected: &[Square], moved: Square) {
        let Some(rule) = &self.variant.castling else { return };
        for way in &self.castlings {
            let holds = |setup: &Setup, at, kind| setup.holds(at, way.side, kind);
            let is_king =
                |setup: &Setup| holds(setup, way.king_from, rule.king) && self.is_royal(setup, way.king_from);
            if infected.contains(&way.partner_from) && holds(after, way.partner_from, rule.partner) {
                after.unmoved.insert(way.partner_from);
            }
            if is_king(after) && !is_king(before) && moved != way.king_from && !self.has("RexInclusive") {
                after.unmoved.remove(&way.king_from);
            }
        }
    }
}
