//! Help and series play: some free moves, then one of the ways to close.

use mab_model::{Reply, Share};
use mab_rules::{Instance, Position};

use crate::goal::Moment;
use crate::node::{Close, Help, Turn, moves_in};
use crate::search::{Halt, Search};

/// A rough ratio between the work of one length and that of a move less, for the estimate.
const GROWTH_PER_MOVE: f64 = 4.0;
/// The first plies, whose moves the estimate counts.
const PLIES_IN_ESTIMATE: usize = 3;

/// What a search of help play is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To learn if there is a solution.
    Test,
    /// To show all solutions.
    Show,
    /// The same, as the bulk of the work, which the progress bar follows.
    Solve,
}

/// What stays the same throughout the search of one length.
struct Course<'a> {
    help: &'a Help,
    close: &'a Close,
    purpose: Purpose,
}

impl Help {
    /// The turn of the move that led to `position`.
    #[inline(always)]
    pub fn turn_before<I: Instance>(&self, position: &Position<I>) -> &Turn {
        &self.turns[usize::from(position.turn() == self.first)]
    }

    /// The numbers of free plies that a solution may have, each with its close, shortest first.
    fn lengths(&self, set_play: bool) -> Vec<(u16, &Close)> {
        let mut lengths = Vec::new();
        // Set play of a series is what could follow it at once.
        let is_series = set_play && self.reply != Reply::Always;
        let (least, most) = if is_series { (1, 1) } else { (self.least.saturating_sub(1), self.plies) };
        for plies in least..=most {
            let is_too_short = !is_series && plies + (self.plies - plies) % 2 < self.least;
            for close in
                self.closes.iter().filter(|close| usize::from(plies % 2) != close.turn && !is_too_short)
            {
                let free = plies.checked_sub(u16::from(set_play) + u16::from(close.makes_last_move));
                lengths.extend(free.map(|free| (free, close)));
            }
        }
        lengths
    }
}

impl<I: Instance> Search<'_, I> {
    /// Whether `help` has a solution. If its second side is to move, that is its set play.
    pub fn search_help(&mut self, help: &Help, now: Moment<I>, purpose: Purpose) -> Result<bool, Halt> {
        let (position, turn) = (now.position, help.turn_before(now.position));
        if !self.meets(&turn.demand, now)? || self.can_reach(&turn.obligation, position) {
            return Ok(false);
        }
        let must_end = self.leads_to(&turn.forced, now)?;
        let lengths = help.lengths(position.turn() != help.first);
        let longest = lengths.last().map_or(0, |&(free, _)| free);
        let growth = if help.reply == Reply::Always { GROWTH_PER_MOVE } else { GROWTH_PER_MOVE.sqrt() };
        let (mut done, mut solved) = (0.0, false);
        for (free, close) in lengths {
            let course = Course { help, close, purpose };
            let done_after = growth.powi(i32::from(free) - i32::from(longest)).min(1.0);
            solved |= match free {
                _ if must_end && (free > 0 || close.makes_last_move) => false,
                0 => self.holds(&close.node, now)? && self.close(&course, now)?,
                _ => self.explore(&course, position, free, self.progress.between(done, done_after))?,
            };
            if solved && purpose == Purpose::Test {
                break;
            }
            done = done_after;
        }
        Ok(solved)
    }

    /// Whether there are solutions with exactly `free` more free plies.
    fn explore(
        &mut self,
        course: &Course,
        position: &Position<I>,
        free: u16,
        share: Share,
    ) -> Result<bool, Halt> {
        let Course { help, close, purpose } = *course;
        let left = close.tail.map(|tail| tail + moves_in(free, help.reply, position.turn() == self.quarry));
        if self.is_hopeless(position, left) {
            return Ok(false);
        }
        let key = self.rules.key(position, u64::from(close.id) << 16);
        // An unbroken run of lengths in which there is no solution.
        let barren = self.table.get(key);
        if barren.is_some_and(|[least, most]| (least..=most).contains(&free))
            || self.can_reach(&help.turn_before(position).obligation, position)
        {
            return Ok(false);
        }
        let moves = self.generate_hopeful(position, left.is_some())?;
        // Solutions then come in the same order with shortcuts and without.
        self.moves[moves.clone()].sort_unstable();
        let is_first = position.turn() == help.first;
        let (turn, other) = (&help.turns[usize::from(!is_first)], &help.turns[usize::from(is_first)]);
        let may_pass = is_first && help.reply != Reply::Always && free > 1;
        let is_free = turn.aim.is_none() && turn.demand.is_none() && turn.forced.is_none();
        let mut solved = false;
        for index in moves.clone() {
            let made = self.moves[index];
            let mut after = self.play(position, made);
            let (mut free, mut last) = (free - 1, Some((position, made)));
            if !is_free && self.stops(course, turn, Moment { position: &after, last }, free)? {
                continue;
            }
            if may_pass {
                if !self.rules.in_check(&after, after.turn()) {
                    if self.rules.ending(&after).is_some() || self.can_reach(&turn.obligation, &after) {
                        continue;
                    }
                    after.pass();
                    (free, last) = (free - 1, None);
                    if !self.meets(&other.demand, Moment::at(&after))? {
                        continue;
                    }
                } else if help.reply == Reply::Never {
                    continue;
                }
            }
            let now = Moment { position: &after, last };
            if free == 0
                && (!self.holds(&close.node, now)?
                    || self.can_reach(&help.turn_before(&after).obligation, &after))
            {
                continue;
            }
            let mut share = share;
            if purpose == Purpose::Solve && self.trail.len() < PLIES_IN_ESTIMATE {
                share = share.part(index - moves.start, moves.len());
                self.task.control.set_done(share.start);
            }
            self.trail.push(position, made);
            solved |=
                if free == 0 { self.close(course, now)? } else { self.explore(course, &after, free, share)? };
            self.trail.pop();
            if solved && purpose == Purpose::Test {
                break;
            }
        }
        self.moves.truncate(moves.start);
        if !solved {
            let run = match barren {
                Some([least, most]) if most + 2 == free => [least, free],
                Some([least, most]) if least == free + 2 => [free, most],
                _ => [free, free],
            };
            self.table.set(key, run);
        }
        Ok(solved)
    }

    /// Whether the last move ends play too soon, or fails the demand.
    #[inline(never)]
    fn stops(&mut self, course: &Course, turn: &Turn, now: Moment<I>, free: u16) -> Result<bool, Halt> {
        let goes_on = free > 0 || course.close.makes_last_move;
        Ok(self.is_reached(&turn.aim, now)
            || !self.meets(&turn.demand, now)?
            || (goes_on && self.leads_to(&turn.forced, now)?))
    }

    /// Takes note of a close that holds.
    #[cold]
    fn close(&mut self, course: &Course, now: Moment<I>) -> Result<bool, Halt> {
        if course.purpose != Purpose::Test {
            self.show_end(&course.close.node, now)?;
        }
        Ok(true)
    }
}
