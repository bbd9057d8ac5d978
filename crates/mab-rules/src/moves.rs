use mab_model::{Kind, Square};

/// What a player means to do. Its effects are not part of it.
///
/// From the low bits: destination (9), origin (9), promotion plus one (5), en passant (1), the
/// castling's or manoeuvre's number plus one (4), and the choices that its effects leave to the player (36).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u64);

const FROM: u32 = 9;
const PROMOTION: u32 = 18;
const EN_PASSANT: u32 = 23;
const CASTLING: u32 = 24;
const CHOICES: u32 = 28;
/// Manoeuvres are numbered after the castlings, of which a side has up to four.
const CASTLINGS: usize = 8;
const SQUARE_MASK: u64 = (1 << FROM) - 1;
const KIND_MASK: u64 = (1 << (EN_PASSANT - PROMOTION)) - 1;

impl Move {
    /// A plain move or capture.
    #[inline(always)]
    pub fn new(from: Square, to: Square) -> Self {
        Self((from.index() as u64) << FROM | to.index() as u64)
    }

    #[inline(always)]
    pub(crate) fn promoting(self, kind: Kind) -> Self {
        Self(self.0 | (u64::from(kind.0) + 1) << PROMOTION)
    }

    #[inline(always)]
    pub(crate) fn in_passing(self) -> Self {
        Self(self.0 | 1 << EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) fn castling_by(self, index: usize) -> Self {
        Self(self.0 | (index as u64 + 1) << CASTLING)
    }

    pub(crate) fn manoeuvring_by(self, index: usize) -> Self {
        assert!(CASTLINGS + index < 15, "a move has room for seven kinds of manoeuvre");
        self.castling_by(CASTLINGS + index)
    }

    /// The origin. In castling, the king's.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::new((self.0 >> FROM & SQUARE_MASK) as usize)
    }

    /// The destination. In castling, the king's.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::new((self.0 & SQUARE_MASK) as usize)
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        ((self.0 >> PROMOTION & KIND_MASK) as u8).checked_sub(1).map(Kind)
    }

    /// Whether it takes a pawn in passing.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.0 >> EN_PASSANT & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn castling(self) -> Option<usize> {
        ((self.0 >> CASTLING & 15) as usize).checked_sub(1).filter(|&index| index < CASTLINGS)
    }

    #[inline(always)]
    pub(crate) fn manoeuvre(self) -> Option<usize> {
        ((self.0 >> CASTLING & 15) as usize).checked_sub(CASTLINGS + 1)
    }

    /// Whether it is a castling or a manoeuvre, neither of which captures.
    #[inline(always)]
    pub fn is_walkless(self) -> bool {
        self.0 >> CASTLING & 15 != 0
    }

    /// Whether it castles.
    #[inline(always)]
    pub fn is_castling(self) -> bool {
        self.castling().is_some()
    }

    /// The choices as one number, in which each has the base of its number of options.
    #[inline(always)]
    pub(crate) fn choices(self) -> u64 {
        self.0 >> CHOICES
    }

    /// The same move with other choices, if there is room for them.
    #[inline(always)]
    pub(crate) fn choosing(self, choices: u64) -> Option<Self> {
        (choices >> (64 - CHOICES) == 0).then_some(Self(self.0 & ((1 << CHOICES) - 1) | choices << CHOICES))
    }

    /// Whether it is no promotion, en passant, castling or manoeuvre, and takes each first choice.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 >> PROMOTION == 0
    }
}
