//! Scores, as the search counts them and as people read them.

use std::fmt;
use std::ops::Neg;

/// A win on the board. One that is `n` plies away counts `n` less.
pub(crate) const MATE: i32 = 32_000;
/// This much or more is a win that has been seen.
pub(crate) const WON: i32 = 30_000;
pub(crate) const INFINITY: i32 = MATE + 1;

pub(crate) fn is_decided(value: i32) -> bool {
    value.abs() >= WON
}

/// How a position stands for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// The search has seen a win in this many plies. It prunes, so this is no proof.
    Win(u32),
    /// It has seen a loss in this many plies.
    Loss(u32),
}

impl Score {
    /// A lead of this many centipawns multiplies the odds of winning by e.
    pub(crate) const SCALE: f64 = 180.0;

    pub(crate) fn of(value: i32) -> Self {
        match value {
            WON.. => Self::Win((MATE - value) as u32),
            _ if value <= -WON => Self::Loss((MATE + value) as u32),
            _ => Self::Centipawns(value),
        }
    }

    /// The moves to the end of the game, below zero in a loss.
    pub fn moves_to_end(self) -> Option<i32> {
        match self {
            Self::Centipawns(_) => None,
            Self::Win(plies) => Some(plies.div_ceil(2) as i32),
            Self::Loss(plies) => Some(-(plies.div_ceil(2) as i32)),
        }
    }

    /// The share of the point to expect, from 0 to 1.
    pub fn expectation(self) -> f64 {
        match self {
            Self::Centipawns(lead) => 1.0 / (1.0 + (-f64::from(lead) / Self::SCALE).exp()),
            Self::Win(_) => 1.0,
            Self::Loss(_) => 0.0,
        }
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Centipawns(lead) => Self::Centipawns(-lead),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
        }
    }
}

impl fmt::Display for Score {
    /// `+0.35`, `#3` or `#-3`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Self::Win(plies) => format!("#{}", plies.div_ceil(2)),
            Self::Loss(plies) => format!("#-{}", plies.div_ceil(2)),
        })
    }
}
