//! What a table says as a whole.

use mab_board::SquareSet;
use mab_model::{BySide, Goal, Setup, Side};
use mab_rules::{Army, Instance};
use rayon::prelude::*;

use crate::Value;
use crate::forward::Forward;
use crate::layout::{Layout, Place};
use crate::table::Table;

/// The legal positions with one side to move. No symmetry is folded, and like units are not told
/// apart. Pawns on their first rank count only where the array has one there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that the side to move wins.
    pub wins: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that the side to move loses.
    pub losses: u64,
    /// Those in which the side to move is mated.
    pub mated: u64,
    /// The plies of the slowest win, and its position.
    pub longest: Option<(u16, Setup)>,
}

/// A tally for each side to move.
pub type Census = BySide<Tally>;

impl Tally {
    /// All of them.
    pub fn positions(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Of two wins that are as slow, this one's stays, so that threads change nothing.
    fn and(self, other: Self) -> Self {
        let plies = |tally: &Self| tally.longest.as_ref().map(|(plies, _)| *plies);
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            mated: self.mated + other.mated,
            longest: if plies(&other) > plies(&self) { other.longest } else { self.longest },
        }
    }
}

pub(crate) fn take<I: Instance>(forward: &Forward<I>, table: &Table) -> Census {
    let (rules, layout) = (forward.rules, forward.layout);
    let (board, units) = (&rules.variant().geometry, &layout.material.0);
    let baselines = BySide::from_fn(|side| {
        board.squares().filter(|&square| board.rank_for(side, square) == 1).collect::<I::Set>()
    });
    let is_backward = |square, unit: &mab_model::Unit| {
        rules.army().is_pawn(unit.kind) && baselines[unit.side].contains(square)
    };
    let skips_backward = units.iter().any(|unit| rules.army().is_pawn(unit.kind))
        && !rules.variant().start.units.iter().any(|(&square, unit)| is_backward(square, unit));
    let count = |(start, length): (Place, usize)| {
        let (mut tally, weight) = (Tally::default(), layout.orbits[start.block / 2].len() as u64);
        for place in (start.offset..start.offset + length).map(|offset| Place { offset, ..start }) {
            let value = table.get(place);
            if value == Value::NO_POSITION
                || (skips_backward
                    && layout
                        .squares(place)
                        .into_iter()
                        .zip(units)
                        .any(|(square, unit)| is_backward(square, unit)))
            {
                continue;
            }
            match value.plies() {
                None => tally.draws += weight,
                Some(plies) if value.is_win() => {
                    tally.wins += weight;
                    if tally.longest.as_ref().is_none_or(|(longest, _)| plies > *longest) {
                        tally.longest = Some((
                            plies,
                            layout.material.setup(layout.squares(place), Layout::turn(place.block)),
                        ));
                    }
                }
                Some(plies) => {
                    tally.losses += weight;
                    if plies == 0
                        && forward
                            .position(place)
                            .is_some_and(|(position, _)| rules.is_reached(&position, Goal::Mate))
                    {
                        tally.mated += weight;
                    }
                }
            }
        }
        tally
    };
    BySide::from_fn(|side: Side| {
        let batches = layout.batches().into_par_iter().filter(|(start, _)| Layout::turn(start.block) == side);
        let mut tally = batches.map(count).reduce(Tally::default, Tally::and);
        for count in [&mut tally.wins, &mut tally.draws, &mut tally.losses, &mut tally.mated] {
            *count /= layout.material.orders();
        }
        tally
    })
}
