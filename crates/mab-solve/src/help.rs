//! Help and series play: some free moves, then a last move that reaches the goal.

use mab_model::{Finding, Line, Play, Share, Side, Stipulation};
use mab_rules::{Instance, Move, Position};

use crate::bound::Moves;

use crate::goal::{self, Moment};
use crate::search::{Halt, Search};

/// A rough ratio between the work of one length and that of the one before, for the estimate.
const GROWTH_PER_PLY: f64 = 4.0;
/// The first plies, whose moves the estimate counts.
const PLIES_IN_ESTIMATE: usize = 3;

/// The line being searched.
struct Trail<I: Instance> {
    numbered: Side,
    skips_first_move: bool,
    steps: Vec<(Position<I>, Move)>,
}

impl<I: Instance> Search<'_, I> {
    /// Shows every solution, the short ones first.
    pub fn show_lines(&mut self, position: &Position<I>, set_play: bool) -> Result<(), Halt> {
        if !set_play && self.show_obligations(position, 1) {
            return Ok(());
        }
        let shifted = self.task.stipulation.half;
        let numbered = if shifted == set_play { position.turn() } else { !position.turn() };
        let mut trail = Trail { numbered, skips_first_move: shifted && set_play, steps: Vec::new() };
        let lengths = self.lengths(set_play);
        let longest = lengths.last().copied().unwrap_or(0);
        let done_after = |free: u16| GROWTH_PER_PLY.powi(i32::from(free) - i32::from(longest));
        let mut done = 0.0;
        for free in lengths {
            let share = if set_play { self.progress.between(0.0, 0.0) } else { self.progress };
            self.explore(position, free, &mut trail, share.between(done, done_after(free)))?;
            done = done_after(free);
        }
        Ok(())
    }

    /// The numbers of free plies that a solution may have.
    fn lengths(&self, set_play: bool) -> Vec<u16> {
        let Stipulation { play, moves, half, .. } = self.task.stipulation;
        match play {
            Play::Series if set_play => Vec::new(),
            Play::Series => (0..moves).collect(),
            _ if play.is_help() => {
                let Some(free) = (2 * moves + u16::from(half)).checked_sub(1 + u16::from(set_play)) else {
                    return Vec::new();
                };
                (free % 2..=free).step_by(2).collect()
            }
            _ if set_play => vec![0],
            _ => (1..=moves).collect(),
        }
    }

    /// Shows the solutions that have exactly `free` more free plies, and says if there are any.
    fn explore(
        &mut self,
        position: &Position<I>,
        free: u16,
        trail: &mut Trail<I>,
        share: Share,
    ) -> Result<bool, Halt> {
        if free == 0 {
            return self.finish(position, trail);
        }
        let play = self.task.stipulation.play;
        let stride = if play.is_help() { 2 } else { 1 };
        let left = match play {
            Play::Series => Moves { hunter: free + 1, quarry: 0 },
            _ if play.is_help() => Moves { hunter: free / 2 + 1, quarry: free.div_ceil(2) },
            _ => Moves { hunter: 1, quarry: free },
        };
        if self.is_hopeless(position, left) {
            return Ok(false);
        }
        let key = self.rules.key(position, 0);
        // An unbroken run of lengths in which there is no solution.
        let barren = self.table.get(key);
        if barren.is_some_and(|[least, most]| (least..=most).contains(&free))
            || (play == Play::SeriesReflex && goal::can_reach(self.rules, self.goal, position))
        {
            return Ok(false);
        }
        let moves = self.generate_hopeful(position)?;
        // Solutions then come in the same order with shortcuts and without.
        self.moves[moves.clone()].sort_unstable();
        let moves_again = play == Play::Series || (!play.is_help() && free > 1);
        let mut solved = false;
        for index in moves.clone() {
            let made = self.moves[index];
            let mut after = self.play(position, made);
            if self.ends_early(Moment::after(position, made, &after), free)? {
                continue;
            }
            if moves_again {
                if self.ends_series(&after) {
                    continue;
                }
                after.pass();
            }
            if free == 1 && !self.can_finish(&after)? {
                continue;
            }
            let mut share = share;
            if trail.steps.len() < PLIES_IN_ESTIMATE {
                share = share.part(index - moves.start, moves.len());
                self.task.control.set_done(share.start);
            }
            trail.steps.push((*position, made));
            solved |= self.explore(&after, free - 1, trail, share)?;
            trail.steps.pop();
        }
        self.moves.truncate(moves.start);
        if !solved {
            let run = match barren {
                Some([least, most]) if most + stride == free => [least, free],
                Some([least, most]) if least == free + stride => [free, most],
                _ => [free, free],
            };
            self.table.set(key, run);
        }
        Ok(solved)
    }

    /// Whether play stops because the goal is reached too soon, or can no longer be avoided.
    #[inline(always)]
    fn ends_early(&mut self, now: Moment<I>, free: u16) -> Result<bool, Halt> {
        Ok(match self.task.stipulation.play {
            _ if self.goal.ends_game() => false,
            Play::Series => goal::is_reached(self.rules, self.goal, now),
            Play::Help => free.is_multiple_of(2) && goal::is_reached(self.rules, self.goal, now),
            Play::SeriesSelf => free > 1 && self.is_lost(now.position, 0)?,
            Play::HelpSelf => free > 1 && free % 2 == 1 && self.is_lost(now.position, 0)?,
            _ => false,
        })
    }

    /// Whether the other side must be given the move.
    #[inline(always)]
    fn ends_series(&self, after: &Position<I>) -> bool {
        self.rules.in_check(after, after.turn())
            || self.rules.ending(after).is_some()
            || (self.task.stipulation.play == Play::SeriesReflex
                && goal::can_reach(self.rules, self.goal, after))
    }

    #[inline(always)]
    fn can_finish(&mut self, position: &Position<I>) -> Result<bool, Halt> {
        match self.task.stipulation.play {
            Play::HelpSelf | Play::SeriesSelf => self.is_lost(position, 0),
            _ => Ok(goal::can_reach(self.rules, self.goal, position)),
        }
    }

    /// Shows the trail with each last move, and says if there is one.
    #[cold]
    fn finish(&mut self, position: &Position<I>, trail: &Trail<I>) -> Result<bool, Halt> {
        if !self.can_finish(position)? {
            return Ok(false);
        }
        for last in self.reaching_moves(position) {
            let steps =
                trail.steps.iter().map(|(position, made)| (position, *made)).chain([(position, last)]);
            let moves = steps.map(|(position, made)| self.rules.record(position, made)).collect();
            (self.report)(Finding::Line(Line {
                numbered: trail.numbered,
                skips_first_move: trail.skips_first_move,
                moves,
            }));
            self.count_solution()?;
        }
        Ok(true)
    }
}
