//! Help and series play: some free moves, then one of the ways to close.

mod method;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mab_model::{Reply, Share};
use mab_rules::{Instance, Key, Move, Position};
use mab_team::Role;

use crate::bound::Moves;
use crate::goal::Moment;
use crate::node::{Close, Help, Turn, moves_in};
use crate::picture::Route;
use crate::search::{Halt, Search};
use crate::spoiler;
use crate::team::Round;
use method::Length;

/// A rough ratio between the work of one length and that of a move less, for the estimate.
const GROWTH_PER_MOVE: f64 = 4.0;
/// The first plies, whose moves the estimate counts.
const PLIES_IN_ESTIMATE: usize = 3;
/// With fewer free plies, a position is done before another thread could join in.
const PLIES_TO_SHARE: u16 = 5;

/// What a search of help play is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To learn if there is a solution.
    Test,
    /// To learn where there are solutions, for a later search that shows them.
    Survey,
    /// To show all solutions.
    Show,
}

/// The search of one length.
pub struct Course<'a, I: Instance> {
    help: &'a Help,
    close: &'a Close,
    purpose: Purpose,
    /// Whether it starts from the diagram.
    pub is_main: bool,
    /// See [`Length::is_shortest`].
    pub is_shortest: bool,
    /// With pictures, it needs no other bound.
    pub route: Option<Route<'a, I>>,
    /// While the search is above the frontier, the free plies there. Otherwise 0.
    pub frontier: u16,
    /// The effort at which it overruns.
    pub deadline: u64,
    /// The closes that it has met, and those that it or an earlier turn has shown.
    closes: u64,
    shown: &'a AtomicU64,
}

impl<'a, I: Instance> Course<'a, I> {
    pub fn new(help: &'a Help, close: &'a Close, purpose: Purpose, shown: &'a AtomicU64) -> Self {
        Self {
            help,
            close,
            purpose,
            is_main: false,
            is_shortest: false,
            route: None,
            frontier: 0,
            deadline: u64::MAX,
            closes: 0,
            shown,
        }
    }
}

/// The move before a position, with the position that it was made in.
type Step<'a, I> = Option<(&'a Position<I>, Move)>;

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
    /// With a `share` of the progress bar, it is the main play and starts from the diagram.
    pub fn search_help(
        &mut self,
        help: &Help,
        now: Moment<I>,
        purpose: Purpose,
        share: Option<Share>,
    ) -> Result<bool, Halt> {
        let (position, turn) = (now.position, help.turn_before(now.position));
        if !self.meets(&turn.demand, now)? || self.can_reach(&turn.obligation, position) {
            return Ok(false);
        }
        let must_end = self.leads_to(&turn.forced, now)?;
        let lengths = help.lengths(position.turn() != help.first);
        let longest = lengths.last().map_or(0, |&(free, _)| free);
        let growth = if help.reply == Reply::Always { GROWTH_PER_MOVE } else { GROWTH_PER_MOVE.sqrt() };
        let (mut done, mut solved, mut painting) = (0.0, false, None);
        for &(free, close) in &lengths {
            let done_after = growth.powi(i32::from(free) - i32::from(longest)).min(1.0);
            let share = share.map(|share| share.between(done, done_after));
            solved |= match free {
                _ if must_end && (free > 0 || close.makes_last_move) => false,
                0 => {
                    self.holds(&close.node, now)?
                        && self.close(&mut Course::new(help, close, purpose, &0.into()), now)?
                }
                _ => {
                    let first = lengths.iter().find(|(_, other)| other.id == close.id);
                    let is_shortest = !solved && first.is_some_and(|&(free, _)| free <= 2);
                    let length = Length { help, close, free, is_shortest, purpose, share };
                    self.search_length(length, position, &mut painting)?
                }
            };
            if solved && purpose == Purpose::Test {
                break;
            }
            if solved && share.is_some() && self.task.options.stop_on_short && free < longest {
                return Err(Halt::SolutionLimit);
            }
            done = done_after;
        }
        Ok(solved)
    }

    /// The most moves from `position` to the goal, if the bound applies.
    #[inline(always)]
    pub fn moves_left(&self, help: &Help, close: &Close, position: &Position<I>, free: u16) -> Option<Moves> {
        close.tail.map(|tail| tail + moves_in(free, help.reply, position.turn() == self.quarry))
    }

    /// Whether there are solutions with exactly `free` more free plies.
    pub fn explore(
        &mut self,
        course: &mut Course<I>,
        position: &Position<I>,
        step: Step<I>,
        free: u16,
        share: Share,
    ) -> Result<bool, Halt> {
        if free <= course.frontier {
            return self.cross_frontier(course, position, step, free, share);
        }
        let Course { help, close, .. } = *course;
        let left = self.moves_left(help, close, position, free).filter(|_| course.route.is_none());
        if self.is_hopeless(position, left) {
            return Ok(false);
        }
        // Above the frontier, a shard learns only about its own part of the play.
        let part = if course.frontier > 0 && self.role() != Role::Merge { course.frontier } else { 0 };
        let key = self.rules.key(position, u64::from(close.id) << 16 | u64::from(part));
        // An unbroken run of lengths in which there is no solution.
        let barren = self.table.get(key);
        if barren.is_some_and(|[least, most]| (least..=most).contains(&free))
            || self.can_reach(&help.turn_before(position).obligation, position)
        {
            return Ok(false);
        }
        if self.effort() > course.deadline {
            return Err(Halt::Overrun);
        }
        if let (Some(route), Some((before, made))) = (&mut course.route, step)
            && !route.enter(before, made)
        {
            return Ok(false);
        }
        let expand = |search: &mut Self| search.expand(course, position, key, left.is_some(), free, share);
        let solved = self.on_record(key, free, expand, false)?;
        if let (Some(route), Some(_)) = (&mut course.route, step) {
            route.leave();
        }
        if !solved {
            let [least, most] = match barren {
                Some([least, most]) if most + 2 == free => [least, free],
                Some([least, most]) if least == free + 2 => [free, most],
                _ => [free, free],
            };
            self.table.set(key, [if course.is_shortest { 0 } else { least }, most]);
        }
        Ok(solved)
    }

    #[cold]
    fn cross_frontier(
        &mut self,
        course: &mut Course<I>,
        position: &Position<I>,
        step: Step<I>,
        free: u16,
        share: Share,
    ) -> Result<bool, Halt> {
        let key = self.rules.key(position, u64::from(course.close.id) << 16);
        if !self.is_due(key, free) {
            return Ok(false);
        }
        let (frontier, purpose) = (std::mem::take(&mut course.frontier), course.purpose);
        // With a limit, there may be far too many solutions to survey.
        if purpose == Purpose::Survey && self.task.options.max_solutions.is_some() {
            course.purpose = Purpose::Test;
        }
        let solved = self.explore(course, position, step, free, share)?;
        (course.frontier, course.purpose) = (frontier, purpose);
        if solved {
            self.note_lead(key, free);
        }
        Ok(solved)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        course: &mut Course<I>,
        position: &Position<I>,
        key: Key,
        is_bounded: bool,
        free: u16,
        share: Share,
    ) -> Result<bool, Halt> {
        let Course { help, close, purpose, is_main, .. } = *course;
        let start = self.generate_hopeful(position, is_bounded)?.start;
        if free == 1 && self.has_spoilers && close.node.is_forced_mate() {
            spoiler::sift(self.rules, position, &mut self.moves, start);
        }
        if let Some(route) = &mut course.route {
            route.sift(position, &mut self.moves, start);
        }
        let is_near_root = is_main && self.trail.len() < PLIES_IN_ESTIMATE;
        if purpose == Purpose::Show || free >= PLIES_TO_SHARE || is_near_root {
            // Solutions then come in the same order with shortcuts and without.
            self.moves[start..].sort_unstable();
            if !self.leads {
                self.moves[start..].reverse();
            }
        }
        let shared = Some(key).filter(|_| free >= PLIES_TO_SHARE || is_near_root);
        let mut round = Round::new(
            start..self.moves.len(),
            shared,
            if purpose == Purpose::Show { usize::MAX } else { 0 },
        );
        let is_first = position.turn() == help.first;
        let (turn, other) = (&help.turns[usize::from(!is_first)], &help.turns[usize::from(is_first)]);
        let may_pass = is_first && help.reply != Reply::Always && free > 1;
        let is_free = turn.aim.is_none() && turn.demand.is_none() && turn.forced.is_none();
        let mut solved = false;
        while let Some((made, _claim)) = self.take(&mut round) {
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
            if is_near_root && self.leads {
                let (taken, all) = round.count();
                share = share.part(taken - 1, all);
                self.task.control.set_done(share.start);
            }
            self.trail.push(position, made);
            solved |= match free {
                0 => self.close(course, now)?,
                _ => self.explore(course, &after, Some((position, made)), free, share)?,
            };
            self.trail.pop();
            if solved && purpose == Purpose::Test {
                break;
            }
        }
        self.moves.truncate(start);
        Ok(solved)
    }

    /// Whether the last move ends play too soon, or fails the demand.
    #[inline(never)]
    fn stops(&mut self, course: &Course<I>, turn: &Turn, now: Moment<I>, free: u16) -> Result<bool, Halt> {
        let goes_on = free > 0 || course.close.makes_last_move;
        Ok(self.is_reached(&turn.aim, now)
            || !self.meets(&turn.demand, now)?
            || (goes_on && self.leads_to(&turn.forced, now)?))
    }

    /// Takes note of a close that holds.
    #[cold]
    fn close(&mut self, course: &mut Course<I>, now: Moment<I>) -> Result<bool, Halt> {
        course.closes += 1;
        if course.purpose == Purpose::Show && course.shown.fetch_max(course.closes, Relaxed) < course.closes {
            self.show_end(&course.close.node, now)?;
        }
        Ok(true)
    }
}
