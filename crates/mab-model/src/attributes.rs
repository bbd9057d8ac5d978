//! What sets a unit apart from others of its kind.

use crate::{Keyword, Square};

bitflags::bitflags! {
    /// They travel with a unit. [`ATTRIBUTES`] says what those mean that problems can name.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attributes: u32 {
        /// Either side may move it or take it.
        const NEUTRAL = 1;
        /// See [`ATTRIBUTES`].
        const ROYAL = 1 << 1;
        /// See [`ATTRIBUTES`].
        const KAMIKAZE = 1 << 2;
        /// See [`ATTRIBUTES`].
        const PARALYSING = 1 << 3;
        /// See [`ATTRIBUTES`].
        const CHAMELEON = 1 << 4;
        /// See [`ATTRIBUTES`].
        const JIGGER = 1 << 5;
        /// See [`ATTRIBUTES`].
        const FICKLE = 1 << 6;
        /// See [`ATTRIBUTES`].
        const FUNCTIONARY = 1 << 7;
        /// See [`ATTRIBUTES`].
        const HALF_NEUTRAL = 1 << 8;
        /// See [`ATTRIBUTES`].
        const HURDLE_COLOUR_CHANGING = 1 << 9;
        /// See [`ATTRIBUTES`].
        const PROTEAN = 1 << 10;
        /// See [`ATTRIBUTES`].
        const MAGIC = 1 << 11;
        /// See [`ATTRIBUTES`].
        const UNCAPTURABLE = 1 << 12;
        /// See [`ATTRIBUTES`].
        const PATROL = 1 << 13;
        /// See [`ATTRIBUTES`].
        const PROMOTED = 1 << 14;
        /// See [`ATTRIBUTES`].
        const BUL = 1 << 15;
        /// See [`ATTRIBUTES`].
        const DOB = 1 << 16;
        /// See [`ATTRIBUTES`].
        const ANDA = 1 << 17;
        /// See [`ATTRIBUTES`].
        const ANDA_INVERSE = 1 << 18;
        /// See [`ATTRIBUTES`].
        const FIRST_BOARD = 1 << 19;
        /// See [`ATTRIBUTES`].
        const SECOND_BOARD = 1 << 20;
        /// It has done what a condition allows it only once.
        const SPENT = 1 << 21;
        /// The field that holds its [`origin`](Self::origin).
        const ORIGIN = !0 << ORIGIN_SHIFT;
    }
}

const ORIGIN_SHIFT: u32 = 22;

impl Attributes {
    /// Those that say on which of two boards a unit stands.
    pub const BOARDS: Self = Self::FIRST_BOARD.union(Self::SECOND_BOARD);

    /// Its square in the diagram, where the rules or the goal keep track of that.
    pub fn origin(self) -> Option<Square> {
        (self.bits() >> ORIGIN_SHIFT).checked_sub(1).map(|index| Square::new(index as usize))
    }

    /// The same with another [`origin`](Self::origin).
    #[must_use]
    pub fn with_origin(self, square: Square) -> Self {
        (self - Self::ORIGIN) | Self::from_bits_retain((square.index() as u32 + 1) << ORIGIN_SHIFT)
    }

    /// The piece that a unit with these can turn into, although no unit is one yet.
    pub fn implied_piece(self) -> Option<&'static str> {
        self.contains(Self::PROTEAN).then_some("reverse pawn")
    }

    /// Those that problems can name, in the order in which they are written.
    pub fn named(self) -> impl Iterator<Item = &'static Attribute> {
        ATTRIBUTES.iter().filter(move |it| self.contains(it.flag))
    }
}

/// An attribute that problems can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// A single one.
    pub flag: Attributes,
    /// Its letter in a FEN.
    pub letter: char,
    /// Its name and meaning.
    pub keyword: Keyword,
}

impl Attribute {
    /// The one with this English name.
    pub fn called(name: &str) -> Option<&'static Self> {
        ATTRIBUTES.iter().find(|it| it.keyword.name() == name)
    }
}

const fn named(
    flag: Attributes,
    letter: char,
    spellings: [&'static str; 3],
    definition: &'static str,
) -> Attribute {
    Attribute { flag, letter, keyword: Keyword { spellings, definition } }
}

/// In the order in which they are written.
#[rustfmt::skip]
pub const ATTRIBUTES: &[Attribute] = &[
    named(Attributes::ROYAL, 'r', ["Royal", "Koeniglich", "Royale"],
        "Must be kept out of check, in place of a king."),
    named(Attributes::KAMIKAZE, 'k', ["Kamikaze", "Kamikaze", "Kamikaze"],
        "Leaves the board when it captures."),
    named(Attributes::PARALYSING, 'p', ["Paralysing", "Paralysierend", "Paralysante"],
        "Cannot capture or check, and paralyses the enemies that it observes."),
    named(Attributes::CHAMELEON, 'c', ["Chameleon", "Chamaeleon", "Cameleon"],
        "Changes after each move: knight, bishop, rook, queen, knight."),
    named(Attributes::JIGGER, 'j', ["Jigger", "Jigger", "Jigger"],
        "Must end its move next to a unit."),
    named(Attributes::FICKLE, 'v', ["Volage", "Volage", "Volage"],
        "Changes sides the first time that it changes square colour."),
    named(Attributes::FUNCTIONARY, 'f', ["Functionary", "Beamtet", "Fonctionnaire"],
        "Moves, captures and checks only while an enemy observes it."),
    named(Attributes::HALF_NEUTRAL, 'h', ["HalfNeutral", "HalbNeutral", "DemiNeutre"],
        "Takes the side that moves it when neutral, and turns neutral with its next move."),
    named(Attributes::HURDLE_COLOUR_CHANGING, 'x', ["HurdleColourChanging", "SprungbockFarbeWechselnd", "CouleurEchangeantSautoir"],
        "Changes the side of the unit that it hops over."),
    named(Attributes::PROTEAN, 't', ["Protean", "Proteisch", "Protee"],
        "Takes the walk of the unit that it captures."),
    named(Attributes::MAGIC, 'm', ["Magic", "Magisch", "Magique"],
        "Changes the side of each unit that it comes to observe."),
    named(Attributes::UNCAPTURABLE, 'u', ["Uncapturable", "Unschlagbar", "Imprenable"],
        "Cannot be taken."),
    named(Attributes::PATROL, 'l', ["Patrol", "Patrouille", "Patrouille"],
        "Captures and checks only while a unit of its own side observes it."),
    named(Attributes::PROMOTED, 'q', ["Frischauf", "Frischauf", "Frischauf"],
        "Counts as promoted, where that decides its rebirth square."),
    named(Attributes::BUL, 'b', ["Bul", "Bul", "Bul"],
        "When it hops, its hurdle must make a hop of the same walk."),
    named(Attributes::DOB, 'd', ["Dob", "Dob", "Dob"],
        "When it hops, its hurdle must make a move of its own."),
    named(Attributes::ANDA, 'n', ["Anda", "Anda", "Anda"],
        "Turns neutral when it gives check, and back when it does so again."),
    named(Attributes::ANDA_INVERSE, 'i', ["AndaInverse", "AndaInvers", "AndaInverse"],
        "Turns neutral when it moves without check, and back when it does so again."),
    named(Attributes::FIRST_BOARD, 'y', ["AliceA", "AliceA", "AliceA"],
        "Stands on the first of two boards."),
    named(Attributes::SECOND_BOARD, 'z', ["AliceB", "AliceB", "AliceB"],
        "Stands on the second of two boards."),
];
