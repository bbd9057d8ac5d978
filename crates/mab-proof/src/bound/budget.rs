//! What the counts of units leave for the rest of the game.

use mab_board::{BySide, SquareSet};
use mab_model::Side;
use mab_rules::{Instance, Position, Upshot};

use super::Bound;

/// What a game can run out of. Each is an index into [`Amounts`].
pub mod resource {
    use mab_model::Side;

    pub const fn moves(side: Side) -> usize {
        side as usize
    }

    pub const fn captures(side: Side) -> usize {
        2 + side as usize
    }

    /// The times that a unit of `side` is reborn or infected.
    pub const fn changes(side: Side) -> usize {
        4 + side as usize
    }

    pub const ALL_CAPTURES: usize = 6;
    pub const COUNT: usize = 7;
}

pub type Amounts = [i32; resource::COUNT];

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most that can be spent.
    pub amounts: Amounts,
    /// The fewest captures that each side has yet to make.
    pub owed: BySide<i32>,
    pub may_castle: BySide<bool>,
}

/// Which sorts of move can still occur: a bit for each side's castling, captures and changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Regime(pub u8);

impl Regime {
    pub const COUNT: usize = 64;

    pub fn may_castle(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    /// Whether none of the resources with a bit in `usage` has run out, moves aside.
    pub fn affords(self, usage: u8) -> bool {
        usage & !self.0 & 0b11_1100 == 0
    }
}

impl Budget {
    #[inline(always)]
    pub fn regime(&self) -> Regime {
        let left = (2..6).fold(0, |bits, index| bits | u8::from(self.amounts[index] > 0) << index);
        Regime(left | u8::from(self.may_castle[Side::White]) | u8::from(self.may_castle[Side::Black]) << 1)
    }
}

impl<I: Instance> Bound<'_, I> {
    /// Nothing if the counts cannot be reached in at most so many `moves`.
    #[inline]
    pub(super) fn budget(&self, position: &Position<I>, moves: BySide<i32>) -> Option<Budget> {
        let units = BySide::from_fn(|side| position.side(side).len() as i32);
        // The least and the most by which each side's number must fall.
        let least = BySide::from_fn(|side| units[side] - self.aim.most[side]);
        let most = BySide::from_fn(|side| units[side] - self.aim.fewest[side]);
        let sum = |pair: BySide<i32>| pair[Side::White] + pair[Side::Black];
        let mut owed = BySide::from_fn(|side| least[!side].max(0));
        let mut captures = BySide::from_fn(|side| most[!side].min(moves[side]));
        let (mut changes, mut total) = (BySide::<i32>::default(), sum(most));
        match *self.upshot {
            Upshot::VictimReborn { .. } => {
                if most[Side::White].min(most[Side::Black]) < 0 {
                    return None;
                }
                (captures, total) = (moves, sum(moves));
                changes = BySide::from_fn(|side| moves[!side] - owed[!side]);
            }
            // Each capture costs one side a unit, and that may be either side.
            Upshot::CapturerDefects => {
                if most[Side::White].min(most[Side::Black]) < 0 {
                    return None;
                }
                owed = BySide::from_fn(|side| (sum(owed) - moves[!side]).max(0));
                captures = BySide::from_fn(|side| total.min(moves[side]));
            }
            Upshot::Contagion { susceptible, .. } if susceptible[Side::White] && susceptible[Side::Black] => {
                owed = BySide::from_fn(|side| (sum(least) - moves[!side]).max(0));
                captures = BySide::from_fn(|side| total.min(moves[side]));
                changes = BySide::from_fn(|side| moves[!side] * self.most_neighbours);
            }
            // The carriers' number changes by the infections, less the captures of the other side.
            Upshot::Contagion { susceptible, .. } => {
                let prey = if susceptible[Side::White] { Side::White } else { Side::Black };
                let carrier = !prey;
                let due = (self.infected - self.aim.placed(position)).len() as i32;
                let by_carrier = moves[carrier].min(most[prey] - due);
                owed[prey] = (least[carrier] + due).max(sum(least) - by_carrier).max(0);
                captures[prey] = total.min(moves[prey]);
                owed[carrier] = (sum(least) - captures[prey]).max(0);
                captures[carrier] = by_carrier.min(total - owed[prey]);
                changes[prey] = (most[prey] - owed[carrier]).min(captures[prey] - least[carrier]);
                let needed = (owed[prey] - most[carrier]).max(least[prey] - captures[carrier]).max(due);
                if needed > changes[prey].min(moves[carrier] * self.most_neighbours) {
                    return None;
                }
            }
            _ => {}
        }
        if Side::BOTH.into_iter().any(|side| owed[side] > captures[side]) {
            return None;
        }
        let may_castle = BySide::from_fn(|side| {
            self.rights_return || self.rules.castling_rights(position, side).next().is_some()
        });
        let [white, black] = Side::BOTH;
        let amounts = [
            moves[white],
            moves[black],
            captures[white],
            captures[black],
            changes[white],
            changes[black],
            total,
        ];
        Some(Budget { amounts, owed, may_castle })
    }
}
