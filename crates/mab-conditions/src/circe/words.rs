//! The modifiers that the whole family shares.

use crate::prelude::*;

pub const REX_INCLUSIVE: Keyword = rex_inclusive("It applies to royal units too.");
pub const REX_EXCLUSIVE: Keyword = Keyword::new("RexExclusive", "It does not apply to royal units.");
pub const APRIL: Keyword = Keyword::new("April", "It applies only to the pieces that follow this word.");

pub const MIRROR: Keyword = Keyword::new(
    "Mirror",
    "The rebirth square is that of the other side's unit. A move that is copied is copied backwards.",
);
pub const COUSCOUS: Keyword =
    Keyword::new("Couscous", "The rebirth square is that of the other party to the capture.");

pub const FILE: Keyword = Keyword::new("File", "The rebirth square is on the usual rank, and the same file.");
pub const RANK: Keyword = Keyword::new(
    "Rank",
    "The rebirth square is on the same rank, and on the unit's file in the game array. Of two files, it is the one \
     that keeps the colour.",
);
pub const DIAGRAM: Keyword =
    Keyword::new("Diagram", "The rebirth square is where the unit stands in the diagram.");
pub const SYMMETRY: Keyword =
    Keyword::new("Symmetry", "The rebirth square lies opposite, through the centre of the board.");
pub const VERTICAL_SYMMETRY: Keyword =
    Keyword::new("VerticalSymmetry", "The rebirth square is on the same rank, and the opposite file.");
pub const HORIZONTAL_SYMMETRY: Keyword =
    Keyword::new("HorizontalSymmetry", "The rebirth square is on the same file, and the opposite rank.");
pub const ANTIPODES: Keyword =
    Keyword::new("Antipodes", "The rebirth square is half the board away, in both files and ranks.");
pub const CAPTURE_SQUARE: Keyword =
    Keyword::new("CaptureSquare", "The rebirth square is that of the capture.");
pub const PWC: Keyword = Keyword::new("PWC", "The rebirth square is the one that the mover left.");
pub const EQUIPOLLENTS: Keyword = Keyword::new(
    "Equipollents",
    "A copy of the move leads from the square of the capture to the rebirth square.",
);
pub const PARRAIN: Keyword = Keyword::new(
    "Parrain",
    "The rebirth comes with the next move, and a copy of that move leads to the rebirth square. A capturer that awaits \
     its rebirth can neither move nor check; a unit that takes it is reborn in its place.",
);
pub const CONTRA_PARRAIN: Keyword = Keyword::new("ContraParrain", "Parrain and Mirror together.");
pub const TAKE_AND_MAKE: Keyword = Keyword::new(
    "Take&Make",
    "The capturer chooses a rebirth square that the unit could move to, for the victim's side, from the square of the \
     capture. If there is none, the capture is illegal.",
);
pub const SUPER: Keyword =
    Keyword::new("Super", "The mover chooses any rebirth square. Under Relaxed he may choose none.");
pub const CAGE: Keyword = Keyword::new(
    "Cage",
    "The capturer chooses a rebirth square from which the unit has no move but captures, if there is one. Pawns may \
     move from the first rank.",
);

pub const DIAMETRAL: Keyword =
    Keyword::new("Diametral", "The rebirth square is reflected in the centre of the board.");
pub const VERTICAL_MIRROR: Keyword =
    Keyword::new("VerticalMirror", "The rebirth square is reflected to the opposite file.");
pub const FRISCHAUF: Keyword = Keyword::new(
    "Frischauf",
    "A promoted unit, or one with the attribute Frischauf, is reborn on the promotion square of the file.",
);

pub const LAST_MOVE: Keyword = Keyword::new(
    "LastMove",
    "The rebirth comes with the next move. Where a victim copies that move, pawns may move from the first rank.",
);
pub const WAIT_CAPTURE: Keyword = Keyword::new("WaitCapture", "The rebirth comes with the next capture.");

pub const STRICT: Keyword = Keyword::new("Strict", "A move is illegal if its rebirth square is not free.");
pub const RELAXED: Keyword = Keyword::new("Relaxed", "A unit vanishes if its rebirth square is not free.");
pub const ASSASSIN: Keyword = Keyword::new(
    "Assassin",
    "The reborn unit removes whatever stands on its square. A king who could be removed so is in check.",
);
pub const VOLCANIC: Keyword = Keyword::new(
    "Volcanic",
    "A unit is reborn beneath whatever stands on its square, and comes up when that is vacated.",
);
pub const PARACHUTE: Keyword = Keyword::new(
    "Parachute",
    "A unit is reborn on top of whatever stands on its square, which comes up when that is vacated.",
);

pub const CLONE: Keyword = Keyword::new(
    "Clone",
    "A victim is reborn with the kind of the mover, and a capturer with that of its victim, unless that one is royal.",
);
pub const CHAMELEON: Keyword = Keyword::new(
    "Chameleon",
    "A knight is reborn as a bishop, a bishop as a rook, a rook as a queen, a queen as a knight. Pieces after this word \
     give another sequence.",
);
pub const EINSTEIN: Keyword = Keyword::new(
    "Einstein",
    "A victim is reborn a step lower in the order pawn, knight, bishop, rook, queen, and a capturer a step higher.",
);
pub const REVERSAL_EINSTEIN: Keyword = Keyword::new("ReversalEinstein", "As Einstein, the other way round.");
pub const TURNCOATS: Keyword =
    Keyword::new("Turncoats", "The reborn unit changes sides, unless it is royal or neutral.");

pub const CALVET: Keyword =
    Keyword::new("Calvet", "A unit may capture on its own rebirth square. This is the default.");
pub const CHEYLAN: Keyword = Keyword::new("Cheylan", "A unit may not capture on its own rebirth square.");

/// The modifiers that need nothing but a unit and its square, and then these.
macro_rules! modifiers {
    ($($word:ident),*) => {{
        use super::words::*;
        &[
            REX_INCLUSIVE, REX_EXCLUSIVE, APRIL, MIRROR, FILE, RANK, DIAGRAM, SYMMETRY, VERTICAL_SYMMETRY,
            HORIZONTAL_SYMMETRY, ANTIPODES, DIAMETRAL, VERTICAL_MIRROR, FRISCHAUF, STRICT, $($word),*
        ]
    }};
}
pub(super) use modifiers;

/// The modifiers that pieces follow.
pub const DETAILS: &[(&str, Arguments)] = &[("April", Arguments::Pieces), ("Chameleon", Arguments::Pieces)];

/// Of each group, one at most may be given.
#[rustfmt::skip]
pub const ALTERNATIVES: &[&[Keyword]] = &[
    &[REX_INCLUSIVE, REX_EXCLUSIVE],
    &[
        FILE, RANK, DIAGRAM, SYMMETRY, VERTICAL_SYMMETRY, HORIZONTAL_SYMMETRY, ANTIPODES, CAPTURE_SQUARE,
        EQUIPOLLENTS, PARRAIN, CONTRA_PARRAIN, PWC, TAKE_AND_MAKE, SUPER, CAGE,
    ],
    &[DIAMETRAL, VERTICAL_MIRROR, FRISCHAUF, RANK, TAKE_AND_MAKE, SUPER, CAGE],
    &[MIRROR, RANK],
    &[PARRAIN, CONTRA_PARRAIN, WAIT_CAPTURE, COUSCOUS],
    &[LAST_MOVE, WAIT_CAPTURE, COUSCOUS],
    &[STRICT, RELAXED, ASSASSIN, VOLCANIC, PARACHUTE],
    &[CLONE, CHAMELEON, EINSTEIN, REVERSAL_EINSTEIN],
    &[CALVET, CHEYLAN],
    &[CAGE, REX_INCLUSIVE],
    &[CAGE, ASSASSIN],
    &[CAGE, TURNCOATS],
];
