//! Every game of one length, depth first, with a table of how many lead on from each position.
//!
//! One thread lists the games, always in the same order. The others walk the same tree in other
//! orders, and only fill the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use mab_board::{BySide, SquareSet};
use mab_model::{Control, Played, Share, Side};
use mab_rules::{Instance, Move, Position, Rules};

use crate::aim::Aim;
use crate::bound::{Bound, Scratch};
use crate::table::Table;

/// Who makes which ply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rhythm {
    Alternate,
    /// One side makes them all, and may check only with the last.
    Series,
    /// One side makes all but the last.
    SeriesAndReply,
}

impl Rhythm {
    /// How `plies` are shared, with `turn` to move.
    #[inline(always)]
    pub fn moves(self, turn: Side, plies: u16) -> BySide<i32> {
        let other = match self {
            Rhythm::Alternate => plies / 2,
            Rhythm::Series => 0,
            Rhythm::SeriesAndReply => u16::from(plies > 1),
        };
        BySide::from_fn(|side| i32::from(if side == turn { plies - other } else { other }))
    }

    /// Whether the side that has just moved moves again, with `plies` left.
    fn goes_on(self, plies: u16) -> bool {
        (self == Rhythm::Series && plies > 0) || (self == Rhythm::SeriesAndReply && plies > 1)
    }

    /// Whether the side that has just moved also makes the last of the `plies` that are left.
    fn moves_last(self, plies: u16) -> bool {
        self == Rhythm::Series || (self == Rhythm::Alternate && plies.is_multiple_of(2))
    }
}

/// Why a search ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    Enough,
}

/// Takes the games as they are found.
pub trait Listener: Send {
    /// Whether it wants the next one, or only their number.
    fn wants_more(&self) -> bool;

    fn game(&mut self, moves: Vec<Played>) -> Result<(), Halt>;

    /// Hears of games that are not listed.
    fn unlisted(&mut self, count: u128) -> Result<(), Halt>;
}

/// What all threads share.
pub struct Search<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub aim: &'a Aim<'a, I>,
    pub bound: Option<&'a Bound<'a, I>>,
    pub table: &'a Table,
    /// The bytes that the threads share out for their own use.
    pub scratch: usize,
    pub control: &'a Control,
    pub rhythm: Rhythm,
    /// Whether a game is over once the side that moves last has reached the target.
    pub ends_at_target: bool,
    pub nodes: AtomicU64,
}

impl<I: Instance> Search<'_, I> {
    /// Tells `listener` of all games of `plies` from `start`.
    pub fn run(
        &self,
        start: &Position<I>,
        plies: u16,
        share: Share,
        listener: &mut dyn Listener,
    ) -> Result<(), Halt> {
        let done = &AtomicBool::new(false);
        let walk = |number, listener: Option<&mut dyn Listener>| {
            let scratch =
                Scratch::new(self.scratch / rayon::current_num_threads(), [self.control.flag(), done]);
            let mut walker = Walker {
                search: self,
                number,
                listener,
                scratch,
                lists: Vec::new(),
                trail: Vec::new(),
                nodes: 0,
            };
            let moves = self.rhythm.moves(start.turn(), plies);
            let is_open = self.bound.is_none_or(|bound| bound.admits(start, moves, &mut walker.scratch));
            let result = if is_open { walker.expand(start, plies, share).map(drop) } else { Ok(()) };
            self.nodes.fetch_add(walker.nodes, Relaxed);
            result
        };
        rayon::in_place_scope(|scope| {
            for number in 1..rayon::current_num_threads() {
                scope.spawn(move |_| _ = walk(number, None));
            }
            let result = walk(0, Some(listener));
            done.store(true, Relaxed);
            result
        })
    }
}

struct Walker<'a, 'b, I: Instance> {
    search: &'a Search<'a, I>,
    number: usize,
    listener: Option<&'a mut (dyn Listener + 'b)>,
    scratch: Scratch<'a, I>,
    /// Spare lists of moves.
    lists: Vec<Vec<Move>>,
    trail: Vec<(Position<I>, Move)>,
    nodes: u64,
}

/// Progress is shown for so many plies.
const WATCHED: usize = 6;

impl<I: Instance> Walker<'_, '_, I> {
    /// The number of games of `plies` from `position`, which the bound has admitted.
    fn count(&mut self, position: &Position<I>, plies: u16, share: Share) -> Result<u128, Halt> {
        let Search { rules, table, .. } = *self.search;
        let key = rules.key(position, plies.into());
        match (table.get(key), &mut self.listener) {
            (Some(0), _) => return Ok(0),
            (Some(count), None) => return Ok(count),
            (Some(count), Some(listener)) if !listener.wants_more() => {
                return listener.unlisted(count).map(|()| count);
            }
            _ => {}
        }
        let count = self.expand(position, plies, share)?;
        table.put(key, plies, count);
        Ok(count)
    }

    fn expand(&mut self, position: &Position<I>, plies: u16, share: Share) -> Result<u128, Halt> {
        if self.scratch.is_stopped() {
            return Err(Halt::Stopped);
        }
        let Search { rules, aim, bound, rhythm, control, ends_at_target, .. } = *self.search;
        let mut list = self.lists.pop().unwrap_or_default();
        rules.moves(position, &mut list);
        let moves = rhythm.moves(position.turn(), plies);
        let is_sifted = bound.is_some_and(|bound| bound.sift(position, moves, &mut list, &mut self.scratch));
        if self.number > 0 && !list.is_empty() {
            list.reverse();
            let turn = (self.number - 1) * (7 + self.trail.len()) % list.len();
            list.rotate_left(turn);
        }
        self.nodes += list.len() as u64;
        let (mut total, left) = (0u128, plies - 1);
        let is_watched = self.number == 0 && self.trail.len() < WATCHED;
        for (index, &made) in list.iter().enumerate() {
            let mut after = rules.play(position, made);
            if left == 0 {
                if aim.is_reached(&after) {
                    total += 1;
                    self.conclude(position, made)?;
                }
                continue;
            }
            if ends_at_target && rhythm.moves_last(left) && aim.is_reached(&after) {
                continue;
            }
            if rhythm.goes_on(left)
                && (rules.in_check(&after, after.turn()) || rules.ending(&after).is_some())
            {
                continue;
            }
            if rhythm.goes_on(left) {
                after.pass();
            }
            let is_cleared = is_sifted && made.is_plain() && !position.occupied().contains(made.to());
            let moves = rhythm.moves(after.turn(), left);
            if !is_cleared && bound.is_some_and(|bound| !bound.admits(&after, moves, &mut self.scratch)) {
                continue;
            }
            let share = if is_watched { share.part(index, list.len()) } else { share };
            if is_watched {
                control.set_done(share.start);
            }
            self.trail.push((*position, made));
            total = total.saturating_add(self.count(&after, left, share)?);
            self.trail.pop();
        }
        list.clear();
        self.lists.push(list);
        Ok(total)
    }

    fn conclude(&mut self, position: &Position<I>, made: Move) -> Result<(), Halt> {
        let Some(listener) = &mut self.listener else { return Ok(()) };
        if !listener.wants_more() {
            return listener.unlisted(1);
        }
        let last = (*position, made);
        let steps = self.trail.iter().chain([&last]);
        listener.game(steps.map(|(position, made)| self.search.rules.record(position, *made)).collect())
    }
}
