//! A move with its effects, in Popeye's long notation.

use mab_model::{Effect, Played, Side};

use super::write::{Notation, translate};

impl Notation<'_> {
    /// `Ra6-c4[c3=b]`, without a sign of check or of a goal.
    pub(super) fn bare_move(&self, played: &Played) -> String {
        let name = |square| self.variant.geometry.name(square);
        let mut text = match played.castling {
            Some(castling) => if castling.short { "0-0" } else { "0-0-0" }.to_string(),
            None => {
                let piece = self.variant.piece(played.unit.kind);
                let symbol = if piece.pawn && piece.letter == 'P' {
                    ""
                } else {
                    &self.symbols[played.unit.kind.index()]
                };
                let sign = if played.capture.is_some() { '*' } else { '-' };
                format!("{symbol}{}{sign}{}", name(played.from), name(played.to))
            }
        };
        if played.is_en_passant() {
            text += " ep.";
        }
        if let Some(kind) = played.promotion {
            text += &format!("={}", self.symbols[kind.index()]);
        }
        for effect in &played.effects {
            if let Effect::ChangedSide { square, unit } = *effect {
                let colour = if unit.side == Side::White { ["w", "w", "b"] } else { ["b", "s", "n"] };
                text += &format!("[{}={}]", name(square), translate(self.language, colour));
            }
        }
        text
    }
}
