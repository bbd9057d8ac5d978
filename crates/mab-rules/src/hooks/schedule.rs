//! What the effects in force mean for every move, worked out once.

use crate::{Hooks, Instance, Phase, Timing, Trial};

const PHASES: usize = Phase::Close as usize + 1;

pub(crate) struct Schedule {
    /// Those of the effects, in their order.
    pub timings: Vec<Timing>,
    /// For each phase, the number of effects that come before it.
    starts: [usize; PHASES + 1],
    /// Whether a move without capture can have no effect.
    pub captures_only: bool,
    /// Whether promotion is a choice in the course of the move, rather than part of its name. It is
    /// where something may happen first, or in its place, and where pawns differ.
    pub promotes_late: bool,
    /// Whether a capturer may go on from its victim's square.
    pub travels: bool,
    pub trial: Trial,
    pub in_transit: bool,
}

impl Schedule {
    pub fn new<I: Instance>(hooks: &Hooks<I>) -> Self {
        let timings: Vec<_> = hooks.effects.iter().map(|hook| hook.timing()).collect();
        let has_odd_pawns = !hooks.variant.has_plain_pawns();
        Self {
            starts: std::array::from_fn(|phase| {
                timings.partition_point(|timing| (timing.phase as usize) < phase)
            }),
            captures_only: !has_odd_pawns && timings.iter().all(|timing| timing.captures_only),
            promotes_late: has_odd_pawns
                || !hooks.promotions.is_empty()
                || timings.iter().any(|timing| timing.phase <= Phase::Landing),
            travels: timings.iter().any(|timing| timing.phase == Phase::Travel),
            trial: timings.iter().map(|timing| timing.trial).max().unwrap_or(Trial::Nothing),
            in_transit: timings.iter().any(|timing| timing.in_transit),
            timings,
        }
    }

    /// The numbers of the effects from phase `first` to phase `last`.
    #[inline(always)]
    pub fn span(&self, first: Phase, last: Phase) -> std::ops::Range<usize> {
        self.starts[first as usize]..self.starts[last as usize + 1]
    }
}
