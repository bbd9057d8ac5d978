//! Every game of one length, depth first, with a table of how many lead on from each position.
//!
//! One thread lists the games, always in the same order. The others walk the same tree in other
//! orders, and only fill the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use mab_board::SquareSet;
use mab_model::{Control, Played, Share};
use mab_rules::{Guarantees, Instance, Move, Position, Rules};
use mab_team::{Page, Role, Team};

use crate::aim::Aim;
use crate::bound::{Bound, Scratch};
use crate::rhythm::Rhythm;
use crate::table::Table;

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
    pub table: &'a Table<'a>,
    /// The bytes that the threads share out for their own use.
    pub scratch: usize,
    pub control: &'a Control,
    pub team: Team<'a>,
    /// Tells its facts in the ledger from those of other phases.
    pub part: usize,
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
        let page = || self.team.ledger.map(|ledger| ledger.page(self.part));
        let role = page().map_or(Role::Whole, |page| page.role());
        let frontier = if role == Role::Whole { 0 } else { plies - plies.div_ceil(3).min(MOST_PLIES_ABOVE) };
        let walk = |number, ended: &AtomicBool, listener: Option<&mut dyn Listener>| {
            let mut walker = Walker {
                search: self,
                number,
                listener: listener.filter(|_| !matches!(role, Role::Shard { .. })),
                scratch: Scratch::new(self.scratch / self.team.cores.count(), [self.control.flag(), ended]),
                page: page(),
                frontier,
                lists: Vec::new(),
                trail: Vec::new(),
                nodes: 0,
            };
            walker.scratch.order = number;
            let moves = self.rhythm.moves(start.turn(), plies);
            let is_open = self.bound.is_none_or(|bound| bound.admits(start, moves, &mut walker.scratch));
            let result = if is_open { walker.count(start, plies, share).map(drop) } else { Ok(()) };
            self.nodes.fetch_add(walker.nodes, Relaxed);
            result
        };
        let mut result = Ok(());
        self.team.cores.share(&|number, ended| _ = walk(number, ended, None), &mut || {
            result = walk(0, self.control.flag(), Some(listener));
        });
        result
    }
}

struct Walker<'a, 'b, I: Instance> {
    search: &'a Search<'a, I>,
    number: usize,
    listener: Option<&'a mut (dyn Listener + 'b)>,
    scratch: Scratch<'a, I>,
    page: Option<Page<'a>>,
    /// The plies that are left where the shards part, or 0. Stored shards depend on it.
    frontier: u16,
    /// Spare lists of moves.
    lists: Vec<Vec<Move>>,
    trail: Vec<(Position<I>, Move)>,
    nodes: u64,
}

/// Progress is shown for so many plies.
const WATCHED: usize = 6;
/// The most plies above the frontier. Deeper, the shards would repeat too much.
const MOST_PLIES_ABOVE: u16 = 8;

impl<I: Instance> Walker<'_, '_, I> {
    /// The number of games of `plies` from `position`, which the bound has admitted.
    fn count(&mut self, position: &Position<I>, plies: u16, share: Share) -> Result<u128, Halt> {
        let Search { rules, table, .. } = *self.search;
        // Above the frontier, a shard counts only its own games.
        let is_shard = self.page.as_ref().is_some_and(|page| page.role() != Role::Merge);
        let part = if is_shard && plies > self.frontier { self.frontier } else { 0 };
        let key = rules.key(position, u64::from(part) << 16 | u64::from(plies));
        let topic = self.page.as_ref().map(|page| (page, page.topic(key, 0)));
        if plies == self.frontier && topic.is_some_and(|(page, topic)| !page.is_due(topic)) {
            return Ok(0);
        }
        let known = table.get(key).or_else(|| topic.and_then(|(page, topic)| page.recall(topic)));
        let opening = topic.map(|(page, topic)| page.open(topic));
        let count = match (known, &mut self.listener) {
            (Some(0), _) => return Ok(0),
            (Some(count), None) => count,
            (Some(count), Some(listener)) if !listener.wants_more() => {
                listener.unlisted(count).map(|()| count)?
            }
            _ => self.expand(position, plies, share).inspect(|&count| table.put(key, plies, count))?,
        };
        if let Some((page, opening)) = self.page.as_mut().zip(opening) {
            if plies == self.frontier && count > 0 {
                page.note_lead(page.topic(key, 0));
            }
            page.close(opening, count);
        }
        Ok(count)
    }

    fn expand(&mut self, position: &Position<I>, plies: u16, share: Share) -> Result<u128, Halt> {
        if self.scratch.is_stopped() {
            return Err(Halt::Stopped);
        }
        let Search { rules, aim, bound, rhythm, control, ends_at_target, .. } = *self.search;
        let mut list = self.lists.pop().unwrap_or_default();
        // Where legality is dear, it is asked only of the moves that the bound leaves.
        let is_dear = !rules.guarantee(Guarantees::CHECK_NEEDS_ATTACK);
        let is_unchecked = is_dear && bound.is_some() && !rules.has_selections();
        match is_unchecked {
            true if rules.ending(position).is_none() => rules.candidates(position, &mut list),
            _ => rules.moves(position, &mut list),
        }
        let moves = rhythm.moves(position.turn(), plies);
        let is_sifted = bound.is_some_and(|bound| bound.sift(position, moves, &mut list, &mut self.scratch));
        // Games then come in the same order with shortcuts and without.
        list.sort_unstable();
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
                if aim.is_reached(&after) && (!is_unchecked || rules.allows(&after)) {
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
            let is_legal = |after: &Position<I>| !is_unchecked || rules.allows(after);
            if rhythm.goes_on(left) {
                if !is_legal(&after) {
                    continue;
                }
                after.pass();
            }
            let is_cleared = is_sifted && made.is_plain() && !position.occupied().contains(made.to());
            let moves = rhythm.moves(after.turn(), left);
            if !is_cleared && bound.is_some_and(|bound| !bound.admits(&after, moves, &mut self.scratch)) {
                continue;
            }
            if !rhythm.goes_on(left) && !is_legal(&after) {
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
