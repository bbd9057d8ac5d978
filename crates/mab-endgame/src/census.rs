//! What a table says as a whole.

use mab_board::SquareSet;
use mab_model::{BySide, Finish, Setup, Side, Unit};
use mab_rules::{Army, Instance, Rules};
use rayon::prelude::*;

use crate::Value;
use crate::forward::Forward;
use crate::layout::{Layout, Place};
use crate::table::Table;

/// The legal positions with one side to move. No symmetry is folded, and like units are not told
/// apart. Pawns count on their first rank only if the array has one there, and never where they promote.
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
    let uncounted: Vec<_> = layout.material.0.iter().map(|&unit| uncounted(rules, unit)).collect();
    let has_pawns = uncounted.iter().any(|set| !set.is_empty());
    let count = |(start, length): (Place, usize)| {
        let (mut tally, weight) = (Tally::default(), layout.orbits[start.block / 2].len() as u64);
        for place in start.batch(length) {
            let value = table.get(place);
            if value == Value::NO_POSITION
                || (has_pawns
                    && layout.squares(place).iter().zip(&uncounted).any(|(&at, set)| set.contains(at)))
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
                            .is_some_and(|(position, _)| rules.is_reached(&position, Finish::Mate))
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

/// The squares on which `unit` is in the table, but not in the census.
fn uncounted<I: Instance>(rules: &Rules<I>, unit: Unit) -> I::Set {
    if !rules.army().is_pawn(unit.kind) {
        return I::Set::EMPTY;
    }
    let variant = rules.variant();
    let baseline = |side| -> I::Set {
        variant.geometry.squares().filter(|&square| variant.geometry.rank_for(side, square) == 1).collect()
    };
    let mut array = variant.start.units.iter();
    let starts_there =
        array.any(|(&at, unit)| rules.army().is_pawn(unit.kind) && baseline(unit.side).contains(at));
    rules.promotion_zone(unit.side) | if starts_there { I::Set::EMPTY } else { baseline(unit.side) }
}
