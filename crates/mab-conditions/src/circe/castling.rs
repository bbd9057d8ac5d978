//! Castling by a king, or a partner, who is first reborn at home.

use mab_model::{Castling, Manner};
use mab_rules::Manoeuvre;

use super::rebirth::Rebirth;
use crate::prelude::*;

pub struct RebornCastling(pub Rebirth);

impl RebornCastling {
    /// The free rebirth square of the unit on `from`, and the position with the unit there.
    fn reborn<I: Instance>(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        from: Square,
    ) -> Option<(Square, Position<I>)> {
        let (unit, royal) = (position.unit_of(position.turn(), from), position.royals().contains(from));
        let home = self.0.home(rules.variant(), unit, from)?;
        (self.0.applies_to(unit.kind, royal) && (home == from || rules.vacant(position).contains(home)))
            .then(|| (home, position.without(from).with(home, unit, royal)))
    }

    /// The castlings that the king on `from` has only by rebirth, each with where the partner stands.
    fn castlings<I: Instance>(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        from: Square,
    ) -> Vec<(Castling, Square)> {
        let (side, mut found) = (position.turn(), Vec::new());
        let Some(rule) = &rules.variant().castling else { return found };
        let partners = position.kind(rule.partner) & position.side(side);
        let Some((home, alone)) = self.reborn(rules, position, from).filter(|_| !partners.is_empty()) else {
            return found;
        };
        let is_usual =
            |castling| home == from && rules.castling_rights(position, side).any(|it| it == castling);
        for castling in rules.castlings_if_unmoved(&alone, I::Set::of(home)) {
            if castling.king_from == home && !is_usual(castling) {
                found.push((castling, castling.partner_from));
            }
        }
        for partner in partners {
            if let Some((corner, both)) = self.reborn(rules, &alone, partner).filter(|it| it.0 != partner) {
                let castlings = rules.castlings_if_unmoved(&both, I::Set::of(home) | I::Set::of(corner));
                let theirs = castlings.filter(|it| (it.king_from, it.partner_from) == (home, corner));
                found.extend(theirs.map(|castling| (castling, partner)));
            }
        }
        found
    }
}

impl<I: Instance> Manoeuvre<I> for RebornCastling {
    fn manner(&self) -> Manner {
        Manner::RebornCastling
    }

    fn offer(&self, rules: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        let Some(rule) = &rules.variant().castling else { return };
        for from in position.kind(rule.king) & position.side(position.turn()) {
            offer(from, self.castlings(rules, position, from).iter().map(|(it, _)| it.king_to).collect());
        }
    }

    fn perform(&self, play: &mut Play<I>) {
        let (from, to) = (play.leg().from, play.leg().to);
        let mut castlings = self.castlings(play.rules, play.before(), from);
        castlings.retain(|(castling, _)| castling.king_to == to);
        let chosen = play.choose_square(castlings.iter().map(|it| it.1).collect(), "he has no partner");
        let Some(&(castling, partner)) = castlings.iter().find(|it| Some(it.1) == chosen) else { return };
        for (square, home) in [(from, castling.king_from), (partner, castling.partner_from)] {
            if square != home {
                play.carry(square, home);
            }
        }
        play.note(|| (if castling.short { "0-0" } else { "0-0-0" }.into(), "castles from there".into()));
        play.castle(castling);
    }

    /// That of the castling alone.
    fn squared_length(&self, rules: &Rules<I>, position: &Position<I>, made: Move) -> u32 {
        let (board, castlings) = (&rules.variant().geometry, self.castlings(rules, position, made.from()));
        let files = |from, to| u32::from(board.vector(from, to).file.unsigned_abs());
        castlings.iter().find(|(it, _)| it.king_to == made.to()).map_or(0, |(it, _)| {
            (files(it.king_from, it.king_to) + files(it.partner_from, it.partner_to)).pow(2)
        })
    }
}
