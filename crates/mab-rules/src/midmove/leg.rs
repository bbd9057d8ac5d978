use mab_board::{Geometry, SquareSet, Step};
use mab_model::{Attributes, Castling, Kind, Side, Square, Unit};

use crate::{Instance, Move, Position, Rules};

/// What the mover did by itself.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// The mover, as it set out. In castling, the king.
    pub unit: Unit,
    /// Its origin.
    pub from: Square,
    /// Its destination. Effects may have carried it further.
    pub to: Square,
    /// What it took.
    pub capture: Option<Capture>,
    /// Whether it took in passing.
    pub in_passing: bool,
    /// Which castling it was.
    pub castling: Option<Castling>,
}

/// A unit that was taken. If neutral, it is given as the enemy's.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Capture {
    pub square: Square,
    pub unit: Unit,
    pub royal: bool,
}

impl Capture {
    /// The low bits of what [`pack`](Self::pack) gives, which are all but the attributes.
    pub const BARE_BITS: u32 = 15;

    /// As a number for a [slot](crate::Slot), which is never zero. It leaves out `royal`.
    pub fn pack(self) -> u64 {
        let Unit { side, kind, attributes } = self.unit;
        self.square.index() as u64
            | (u64::from(kind.0) + 1) << 9
            | (side as u64) << 14
            | u64::from(attributes.bits()) << Self::BARE_BITS
    }

    /// What [`pack`](Self::pack) made `number` of, or nothing for zero.
    pub fn unpack(number: u64) -> Option<Self> {
        let kind = Kind(((number >> 9 & 31) as u8).checked_sub(1)?);
        let (side, attributes) = (
            Side::BOTH[number as usize >> 14 & 1],
            Attributes::from_bits_retain((number >> Self::BARE_BITS) as u32),
        );
        Some(Self {
            square: Square::new(number as usize & 511),
            unit: Unit { side, kind, attributes },
            royal: false,
        })
    }
}

impl Leg {
    /// Its direction and length. In castling, the sum of both units'.
    pub fn vector(&self, board: &Geometry) -> Step {
        let own = board.vector(self.from, self.to);
        let Some(partner) = self.castling.map(|it| board.vector(it.partner_from, it.partner_to)) else {
            return own;
        };
        Step {
            file: own.file + partner.file,
            rank: own.rank + partner.rank,
            level: own.level + partner.level,
        }
    }

    /// What `made` is about to do in `position`.
    #[inline(always)]
    pub(crate) fn of<I: Instance>(rules: &Rules<I>, position: &Position<I>, made: Move) -> Self {
        let (side, square) = (position.turn, rules.victim_square(position, made));
        let captures = !made.is_walkless() && square != made.from() && position.occupied().contains(square);
        Self {
            unit: position.unit_of(side, made.from()),
            from: made.from(),
            to: made.to(),
            capture: captures.then(|| Capture {
                square,
                unit: position
                    .unit_of(if position.only(side).contains(square) { side } else { !side }, square),
                royal: position.royals().contains(square),
            }),
            in_passing: made.is_en_passant(),
            castling: rules.castling_of(made),
        }
    }
}
