//! Writing one move.

use mab_model::{Choice, Played, Referee, Setup};

use super::typed::Origin;

/// A legal move in standard algebraic notation: `Nbd7`, `exd6`, `e8=Q+`, `Nb-4d7` with levels, and
/// `Nxd5,e6` with a choice.
pub fn san(referee: &dyn Referee, setup: &Setup, played: &Played) -> String {
    Turn { referee, setup, legal: &referee.moves(setup) }.san(played)
}

/// A legal move in long notation: `Ng1-f3`, `e5xd6`, `e7-e8=Q+`.
pub fn long(referee: &dyn Referee, setup: &Setup, played: &Played) -> String {
    spell(referee, setup, played, &referee.variant().geometry.name(played.from), "-")
}

/// A position with its legal moves, which cost too much to list for every question.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub referee: &'a dyn Referee,
    pub setup: &'a Setup,
    pub legal: &'a [Played],
}

impl Turn<'_> {
    pub fn san(self, played: &Played) -> String {
        let Origin { level, file, rank } = self.origin(played);
        let number = |index: Option<u8>| index.map_or(String::new(), |index| (index + 1).to_string());
        let mut origin = number(level);
        origin.extend(file.map(|file| char::from(b'a' + file)));
        origin += &number(rank);
        // The dash keeps the origin apart from the destination's level.
        let needs_dash = self.referee.variant().geometry.levels() > 1 && !origin.is_empty();
        spell(self.referee, self.setup, played, &origin, if needs_dash { "-" } else { "" })
    }

    /// The least of its origin that tells `played` from the other moves.
    fn origin(self, played: &Played) -> Origin {
        let variant = self.referee.variant();
        let is_pawn = |played: &Played| variant.piece(played.unit.kind).pawn;
        let is_rival = |other: &&Played| {
            (other.target, other.promotion, other.castling) == (played.target, played.promotion, None)
                && other.from != played.from
                && other.capture.is_some() == played.capture.is_some()
                && (other.unit.kind == played.unit.kind || is_pawn(other) && is_pawn(played))
        };
        let at = variant.geometry.coordinates(played.from);
        let (level, file, rank) = (Some(at.level), Some(at.file), Some(at.rank));
        let needs_file = is_pawn(played) && played.capture.is_some();
        [(None, None, None), (None, file, None), (None, None, rank), (level, file, None), (None, file, rank)]
            .into_iter()
            .filter(|&(level, ..)| level.is_none() || variant.geometry.levels() > 1)
            .map(|(level, file, rank)| Origin { level, file, rank })
            // A pawn's move never starts with a rank, which would pass for a move number.
            .filter(|origin| {
                origin.file.is_some() || !(needs_file || is_pawn(played) && origin.rank.is_some())
            })
            .find(|origin| {
                !self.legal.iter().filter(is_rival).any(|it| origin.fits(it.from, &variant.geometry))
            })
            .unwrap_or(Origin { level, file, rank })
    }
}

fn spell(referee: &dyn Referee, setup: &Setup, played: &Played, origin: &str, dash: &str) -> String {
    let variant = referee.variant();
    let mut text = String::new();
    if let Some(castling) = played.castling {
        text += if castling.short { "O-O" } else { "O-O-O" };
    } else {
        let piece = variant.piece(played.unit.kind);
        text.extend((!piece.pawn).then_some(piece.letter));
        text += origin;
        text += if played.capture.is_some() { "x" } else { dash };
        text += &variant.geometry.name(played.target);
        if let Some(kind) = played.promotion {
            text.extend(['=', variant.piece(kind).letter]);
        }
    }
    for &choice in &played.choices {
        let name = choice.name(variant);
        text.push(',');
        text += &if matches!(choice, Choice::Kind(_)) { name.to_uppercase() } else { name };
    }
    if played.check {
        let outcome = referee.outcome(&referee.after(setup, played));
        text.push(if outcome.is_some_and(|outcome| outcome.reason == "mate") { '#' } else { '+' });
    }
    text
}
