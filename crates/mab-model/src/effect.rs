use crate::{Kind, Square, Unit, Variant};

/// Something that a condition did as part of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Effect {
    /// The bystander on `square` went over to the other side, and is now `unit`.
    ChangedSide { square: Square, unit: Unit },
    /// The unit on `square` became royal, or ceased to be.
    ChangedRoyalty { square: Square, royal: bool },
    /// The unit on `square` changed in some other way, and is now `unit`.
    Changed { square: Square, was: Unit, unit: Unit, change: Change },
    /// `unit` came on to the board.
    Added { square: Square, unit: Unit },
    /// `unit` left the board.
    Removed { square: Square, unit: Unit },
    /// `unit` left the board to make room for what comes next.
    Ousted { square: Square, unit: Unit },
    /// `unit` was carried from one square to another.
    Carried { from: Square, to: Square, unit: Unit },
    /// Two units changed places. Each is given with the square that it left.
    Exchanged { first: (Square, Unit), second: (Square, Unit) },
    /// The mover went on to `to`.
    WentOn { to: Square, capture: Option<(Square, Unit)> },
    /// `square` became a hole.
    Closed { square: Square },
    /// Something that only its condition understands. `sign` is its notation, which follows that
    /// of the last effect at once unless it begins with a space. `words` say it for people.
    Note { sign: String, words: String },
}

impl Effect {
    /// The units that it names.
    pub fn units_mut(&mut self) -> Vec<&mut Unit> {
        match self {
            Effect::ChangedSide { unit, .. }
            | Effect::Added { unit, .. }
            | Effect::Removed { unit, .. }
            | Effect::Ousted { unit, .. }
            | Effect::Carried { unit, .. }
            | Effect::WentOn { capture: Some((_, unit)), .. } => vec![unit],
            Effect::Changed { was, unit, .. } => vec![was, unit],
            Effect::Exchanged { first, second } => vec![&mut first.1, &mut second.1],
            _ => Vec::new(),
        }
    }
}

/// How a unit was [changed](Effect::Changed). Notation writes each in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The promotion that [`Played::promotion`](crate::Played::promotion) names, where it does not
    /// come first.
    OwnPromotion,
    /// A unit that arrived took another kind, as in any other promotion.
    Piece,
    /// A unit that arrived rose or fell in rank.
    Rank,
    /// The unit that was just [carried](Effect::Carried) took another kind on its way.
    Passage,
    /// A bystander took another kind.
    Bystander,
    /// A pawn that had waited on its last rank was promoted.
    Belated,
    /// The same, before the move. `square` is where it stood then.
    Beforehand,
    /// A unit that arrived changed sides.
    Side,
    /// It became neutral, or ceased to be.
    Phase,
    /// A unit that arrived changed sides, where notation shows nothing.
    Treason,
    /// A unit that arrived became neutral or ceased to be, for what it did there.
    Allegiance,
    /// A royal bystander took the kind or the attributes of another unit.
    Likeness,
    /// It gained an attribute.
    Attributes,
}

/// What a player decided after naming the destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A square: to be reborn on, or to go on to.
    Square(Square),
    /// A piece to promote to.
    Kind(Kind),
    /// An option that a condition offers, in one lower-case word of several letters.
    Word(&'static str),
}

impl Choice {
    /// As a coordinate move gives it: `e6`, `q`.
    pub fn name(self, variant: &Variant) -> String {
        match self {
            Choice::Square(square) => variant.geometry.name(square),
            Choice::Kind(kind) => variant.piece(kind).letter.to_ascii_lowercase().to_string(),
            Choice::Word(word) => word.into(),
        }
    }
}
