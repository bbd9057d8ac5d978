//! How long and how well to think.

use std::time::Duration;

/// When a search ends: at the first limit that it meets, or when it is stopped.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The time for this move.
    pub time: Option<Duration>,
    /// The time for the game, of which the search takes its share.
    pub clock: Option<Clock>,
    /// In plies.
    pub depth: Option<u32>,
    /// Positions visited. The first ply is always finished.
    pub nodes: Option<u64>,
    /// How well to play.
    pub level: Level,
    /// How many of the best moves get a line and an exact score.
    pub lines: usize,
    /// With one thread and no limit on time, a search always gives the same answer.
    pub threads: usize,
    /// Picks the errors that the lower levels make.
    pub seed: u64,
}

impl Default for Limits {
    /// One line on one thread, at full strength, without end.
    fn default() -> Self {
        Self {
            time: None,
            clock: None,
            depth: None,
            nodes: None,
            level: Level::BEST,
            lines: 1,
            threads: 1,
            seed: 0,
        }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// What it shows.
    pub left: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves until more time is given, if any is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// Kept back for pipes, and for a machine that is busy with other things.
    const RESERVE: Duration = Duration::from_millis(150);
    /// A long game is played on the increment, with little more than the reserve on the clock, and
    /// one stall would lose it. So some increments are kept back too, up to this much.
    const SAVINGS: Duration = Duration::from_millis(850);

    /// The time to aim at, and the time never to pass.
    pub(crate) fn shares(self) -> (Duration, Duration) {
        let reserve = Self::RESERVE + self.increment.saturating_mul(6).min(Self::SAVINGS);
        let left = self.left.saturating_sub(reserve).max(self.left / 8);
        let moves = self.moves_to_go.map_or(24, |moves| moves.clamp(1, 30) + 1);
        let aim = (left / moves).saturating_add(self.increment / 4 * 3);
        let most = aim.saturating_mul(4).min(left / 2);
        (aim.min(most), most)
    }
}

/// Playing strength, from 1 to 10. Below 10 the search is short and misjudges positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// For levels 1 to 9: the nodes of a search, and the largest error of judgement in centipawns.
const HANDICAPS: [(u64, i32); 9] = [
    (1, 500),
    (150, 320),
    (400, 220),
    (1_000, 150),
    (2_500, 100),
    (6_000, 60),
    (15_000, 35),
    (50_000, 20),
    (200_000, 10),
];

impl Level {
    /// Full strength.
    pub const BEST: Self = Self(HANDICAPS.len() as u8 + 1);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::BEST.0).contains(&number).then_some(Self(number))
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn handicap(self) -> Option<(u64, i32)> {
        HANDICAPS.get(usize::from(self.0) - 1).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_leaves_time_for_a_stall() {
        let mut clock =
            Clock { left: Duration::from_secs(5), increment: Duration::from_millis(50), moves_to_go: None };
        for _ in 0..500 {
            clock.left -= clock.shares().1;
            assert!(clock.left > Duration::from_millis(400), "{:?}", clock.left);
            clock.left += clock.increment;
        }
    }

    #[test]
    fn no_move_may_take_more_than_half_of_the_clock() {
        for left in [0, 1, 40, 200, 5_000, u64::MAX].map(Duration::from_millis) {
            for increment in [Duration::ZERO, Duration::from_secs(60), Duration::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(u32::MAX)] {
                    let (aim, most) = Clock { left, increment, moves_to_go }.shares();
                    assert!(aim <= most && most <= left / 2, "{left:?} {increment:?} {moves_to_go:?}");
                }
            }
        }
    }
}
