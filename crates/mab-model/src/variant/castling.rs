//! How a variant castles, and how such a move is named.

use crate::{Axis, Coordinates, Kind, Setup, Side, Square, Variant};

/// The files of castling on one wing, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wing {
    /// Where the partner starts.
    pub partner_from: u8,
    /// Where the king ends.
    pub king_to: u8,
    /// Where the partner ends.
    pub partner_to: u8,
}

/// How a variant castles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CastlingRule {
    /// The piece that castles.
    pub king: Kind,
    /// The piece it castles with.
    pub partner: Kind,
    /// The level, counted from zero.
    pub level: u8,
    /// The rank, counted from zero at each side's own baseline.
    pub rank: u8,
    /// The file where the king starts, counted from zero.
    pub king_from: u8,
    /// Towards the last file: `0-0`.
    pub short: Wing,
    /// Towards the first file: `0-0-0`.
    pub long: Wing,
    /// King and partners start wherever the position has them unmoved, as in Chess960.
    pub shuffled: bool,
    /// Where files wrap, each castling may also use the other wing's partner, across the edge.
    pub across_edge: bool,
    /// A king who is reborn or changes sides on his home square counts as unmoved, as a partner
    /// always does, and one who was not always royal does not. Otherwise the right is that of the
    /// king who has never left home.
    pub king_renews: bool,
}

/// One castling move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Castling {
    pub side: Side,
    /// `0-0` rather than `0-0-0`.
    pub short: bool,
    /// The partner comes across the side edge.
    pub across_edge: bool,
    pub king_from: Square,
    pub king_to: Square,
    pub partner_from: Square,
    pub partner_to: Square,
}

impl Variant {
    /// The cell on `side`'s castling rank and this file.
    pub fn castling_square(&self, side: Side, file: u8) -> Option<Square> {
        let &CastlingRule { rank, level, .. } = self.castling.as_ref()?;
        let rank = if side == Side::White { rank } else { (self.geometry.ranks() - 1).checked_sub(rank)? };
        self.geometry.square(Coordinates { file, rank, level })
    }

    /// The castlings that can occur in a game from `setup`, whether or not it has the right.
    pub fn castlings(&self, setup: &Setup) -> Vec<Castling> {
        let Some(rule) = &self.castling else { return Vec::new() };
        let mut castlings = Vec::new();
        for side in Side::BOTH {
            let at = |file| self.castling_square(side, file);
            let unmoved = |kind, file| {
                at(file)
                    .is_some_and(|square| setup.unmoved.contains(&square) && setup.holds(square, side, kind))
            };
            let (mut king, mut long, mut short) =
                (rule.king_from, rule.long.partner_from, rule.short.partner_from);
            if rule.shuffled {
                let files = self.geometry.files();
                let Some(file) = (0..files).find(|&file| unmoved(rule.king, file)) else { continue };
                king = file;
                long = (0..king).find(|&file| unmoved(rule.partner, file)).unwrap_or(0);
                short = (king..files).rfind(|&file| unmoved(rule.partner, file)).unwrap_or(files - 1);
            }
            let mut ways = vec![(true, short, false), (false, long, false)];
            if rule.across_edge && self.geometry.wraps(Axis::Files) {
                ways.extend([(true, long, true), (false, short, true)]);
            }
            castlings.extend(ways.into_iter().filter(|way| way.1 != king).filter_map(
                |(short, partner, across_edge)| {
                    let wing = if short { rule.short } else { rule.long };
                    Some(Castling {
                        side,
                        short,
                        across_edge,
                        king_from: at(king)?,
                        king_to: at(wing.king_to)?,
                        partner_from: at(partner)?,
                        partner_to: at(wing.partner_to)?,
                    })
                },
            ));
        }
        castlings
    }

    /// The square that names `castling` after the king's origin. Where his destination would not
    /// tell it from a king's move, as in Chess960, it is the partner's square. A partner who comes
    /// across the edge could castle on either wing, so there it is the corner that he passes.
    pub fn castling_target(&self, castling: Castling) -> Square {
        if !self.names_castling_by_partner() {
            return castling.king_to;
        }
        let rule = self.castling.as_ref().filter(|_| castling.across_edge);
        let wing = rule.map(|rule| if castling.short { rule.short } else { rule.long });
        let corner = wing.and_then(|wing| self.castling_square(castling.side, wing.partner_from));
        corner.unwrap_or(castling.partner_from)
    }

    fn names_castling_by_partner(&self) -> bool {
        self.castling.as_ref().is_some_and(|rule| {
            let stride = [rule.short, rule.long].map(|wing| wing.king_to.abs_diff(rule.king_from));
            let sidesteps = self.piece(rule.king).walk.routes.iter().any(|route| {
                let mut legs = route.legs();
                legs.next().is_some_and(|leg| leg.step.rank == 0 && leg.step.file.abs() > 1)
                    || legs.next().is_some()
                    || !route.script.is_empty()
            });
            rule.shuffled || sidesteps || stride.iter().any(|&files| files < 2)
        })
    }
}
