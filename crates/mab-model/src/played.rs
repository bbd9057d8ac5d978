use crate::{Castling, Choice, Effect, Kind, Square, Unit, Variant};

/// A legal move and all that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The unit that moved, as it set out. In castling, the king.
    pub unit: Unit,
    /// Its origin.
    pub from: Square,
    /// The square that it was reborn on before it set out, if any.
    pub via: Option<Square>,
    /// Its destination.
    pub to: Square,
    /// The square that names the move: `to`, unless the way on from there was a choice.
    pub target: Square,
    /// The unit taken, and its square, which need not be `to`.
    pub capture: Option<(Square, Unit)>,
    /// Whether it took a pawn in passing.
    pub in_passing: bool,
    /// What a pawn became.
    pub promotion: Option<Kind>,
    /// Which castling it was.
    pub castling: Option<Castling>,
    /// Which new kind of move it was. If two units moved, the first effect tells of them.
    pub manner: Option<Manner>,
    /// What tells it from other moves with the same squares and promotion.
    pub choices: Vec<Choice>,
    /// What conditions did, in order.
    pub effects: Vec<Effect>,
    /// Whether the other side is now in check.
    pub check: bool,
}

/// A kind of move that only some conditions have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The mover and an enemy change places.
    Swap,
    /// The king castles by changing places with a unit.
    CastlingSwap,
    /// The king castles away from home.
    Castling,
    /// The king or his partner is reborn at home, and they castle. A note stands between the two.
    RebornCastling,
    /// The players change sides.
    ChangeOfSides,
    /// Nothing moves.
    Pass,
}

impl Manner {
    /// The first of such a move's choices, which tells it from a walk between the same squares.
    pub fn word(self) -> &'static str {
        match self {
            Self::Swap => "swap",
            Self::CastlingSwap | Self::Castling | Self::RebornCastling => "castle",
            Self::ChangeOfSides => "roles",
            Self::Pass => "pass",
        }
    }
}

impl Played {
    /// Whether it took a pawn in passing.
    pub fn is_en_passant(&self) -> bool {
        self.in_passing
    }

    /// The square that names the move after its origin: see [`Variant::castling_target`].
    pub fn named_target(&self, variant: &Variant) -> Square {
        self.castling.map_or(self.target, |castling| variant.castling_target(castling))
    }

    /// The coordinate move: `e2e4`, `e7e8q`, `e1g1`, or `4e2-4e4` in three dimensions. Each
    /// choice follows after a comma: `c3d5,e6`.
    pub fn coordinates(&self, variant: &Variant) -> String {
        let board = &variant.geometry;
        let dash = if board.levels() > 1 { "-" } else { "" };
        let mut text = format!("{}{dash}{}", board.name(self.from), board.name(self.named_target(variant)));
        text.extend(self.promotion.map(|kind| variant.piece(kind).letter.to_ascii_lowercase()));
        text.extend(self.choices.iter().map(|choice| format!(",{}", choice.name(variant))));
        text
    }
}
