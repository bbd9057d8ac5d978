//! Parts of the board that pieces must keep to, or may double-step from.

use mab_model::{Castling, DoubleStep};

use crate::prelude::*;

const CONFINEMENT_ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Codes,
    ..ConditionEntry::new(Keyword::new(
        "Confinement",
        "Units move, capture and check only on the squares of their code; castling is free. A code is a list of \
         squares, after a piece's FEN letter if it binds that piece only, and after w or b before that if it \
         binds one side only: wKd1e1f1.",
    ))
};

pub const CONFINEMENT: Definition = Definition {
    objection: |terms, variant| {
        let code = terms.codes.iter().find(|code| Pen::read(code, variant).is_none())?;
        Some(format!("cannot read {code:?} as a side, a piece and squares of the board, as in wKd1e1f1"))
    },
    ..Definition::of(CONFINEMENT_ENTRY, |terms| Box::new(Confinement(terms.codes.clone())))
        .example("pieces white Kc1 Ra2 black Kh8 stipulation zb2 1 condition Confinement wRa1a2a3")
};

const FOR_WHITE: Keyword = Keyword::new("ForWhite", "White's squares.");
const FOR_BLACK: Keyword = Keyword::new("ForBlack", "Black's squares.");

const DOUBLE_STEP_ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[FOR_WHITE, FOR_BLACK],
    details: &[(FOR_WHITE.name(), Arguments::Squares), (FOR_BLACK.name(), Arguments::Squares)],
    ..ConditionEntry::new(Keyword::new(
        "DoubleStepSquares",
        "A pawn may advance two ranks without capturing from its side's squares, and from no others.",
    ))
};

pub const DOUBLE_STEP_SQUARES: Definition = Definition::of(DOUBLE_STEP_ENTRY, |terms| {
    let squares =
        |side: Side| terms.after([FOR_WHITE, FOR_BLACK][side as usize]).map(|it| it.squares.clone());
    Box::new(DoubleStepSquares(BySide::from_fn(|side| squares(side).unwrap_or_default())))
})
.example("pieces white Kh1 Pb3 black Kh8 stipulation zb5 1 condition DoubleStepSquares ForWhite b3");

/// What one code says.
struct Pen {
    side: Option<Side>,
    kind: Option<Kind>,
    squares: Vec<Square>,
}

impl Pen {
    fn read(code: &str, variant: &Variant) -> Option<Self> {
        let (owner, list) = code.split_at(code.find(|sign: char| sign.is_ascii_digit())?.checked_sub(1)?);
        let (side, letter) = match *owner.as_bytes() {
            [] => (None, None),
            [letter] => (None, Some(letter)),
            [b'w', letter] => (Some(Side::White), Some(letter)),
            [b'b', letter] => (Some(Side::Black), Some(letter)),
            _ => return None,
        };
        let kind = letter.map_or(Some(None), |letter| variant.kind_of(letter.into()).map(Some))?;
        let ranks = list.split(|sign: char| sign.is_ascii_alphabetic()).skip(1);
        let names = list.chars().filter(char::is_ascii_alphabetic).zip(ranks);
        let squares = names.map(|(file, rank)| variant.geometry.parse(&format!("{file}{rank}")));
        Some(Self { side, kind, squares: squares.collect::<Option<_>>()? })
    }
}

struct Confinement(Vec<String>);

impl Condition for Confinement {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT
    }
}

impl<I: Instance> Install<I> for Confinement {
    fn install(&self, hooks: &mut Hooks<I>) {
        let mut regions = BySide::from_fn(|_| vec![I::Set::ALL; hooks.variant.pieces.len()]);
        for pen in self.0.iter().filter_map(|code| Pen::read(code, &hooks.variant)) {
            for side in Side::BOTH.into_iter().filter(|&side| pen.side.is_none_or(|it| it == side)) {
                for kind in hooks.variant.kinds().filter(|&kind| pen.kind.is_none_or(|it| it == kind)) {
                    regions[side][kind.index()] &= pen.squares.iter().copied().collect();
                }
            }
        }
        hooks.limits.push(Box::new(Regions::<I>(regions)));
    }
}

/// By side and kind.
struct Regions<I: Instance>(BySide<Vec<I::Set>>);

impl<I: Instance> Limit<I> for Regions<I> {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, _: Sight<I>, gait: &Gait<I::Set>, _: Purpose, targets: I::Set) -> I::Set {
        targets & self.0[gait.side][gait.kind.index()]
    }

    fn permits_castling(&self, _: Sight<I>, _: &Gait<I::Set>, _: Castling) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it is confined to other squares"
    }
}

#[derive(Clone)]
struct DoubleStepSquares(BySide<Vec<Square>>);

impl Condition for DoubleStepSquares {
    fn set_up(&self, variant: &mut Variant) {
        variant.pawns.double_step = DoubleStep::Between(1, variant.geometry.ranks());
    }

    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_LIMIT | Guarantees::ATTACK_IS_CHECK
    }
}

impl<I: Instance> Install<I> for DoubleStepSquares {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.limits.push(Box::new(self.clone()));
    }
}

impl<I: Instance> Limit<I> for DoubleStepSquares {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        let is_bound = purpose == Purpose::Move && sight.rules.army().is_pawn(gait.kind);
        if !is_bound || self.0[gait.side].contains(&gait.origin) {
            return targets;
        }
        let rank = |square| sight.rules.variant().geometry.rank_for(gait.side, square);
        targets.into_iter().filter(|&to| rank(to) != rank(gait.origin) + 2).collect()
    }

    fn reason(&self) -> &'static str {
        "a pawn has no double step from there"
    }
}
