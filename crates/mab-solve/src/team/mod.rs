//! What a search does for the other threads, and for the ledger.

mod shard;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use mab_rules::{Instance, Key, Move};
use mab_team::{Claim, Role};

use crate::search::{Halt, Search};

/// A part of the work, which the leader does and the helpers forestall.
pub type Job<'a, I> = &'a (dyn Fn(&mut Search<I>) -> Result<bool, Halt> + Sync);

/// The moves of one position, at the top of the stack, in the order in which a thread takes them.
pub struct Round {
    moves: Range<usize>,
    next: usize,
    /// The position, if its moves are worth a claim.
    key: Option<Key>,
    /// The moves that are never left for last.
    eldest: usize,
}

impl Round {
    #[inline(always)]
    pub fn new(moves: Range<usize>, key: Option<Key>, eldest: usize) -> Self {
        Self { next: moves.start, moves, key, eldest }
    }

    /// How many have been taken, and how many there are.
    pub fn count(&self) -> (usize, usize) {
        (self.next.min(self.moves.end) - self.moves.start, self.moves.len())
    }
}

impl<'a, I: Instance> Search<'a, I> {
    /// Runs `job` from the diagram, here and on all idle cores. Only this thread's findings and
    /// answer count. The others fill the table.
    pub fn with_helpers(&mut self, job: Job<I>) -> Result<bool, Halt> {
        let (common, trail, nodes) = (self.common, self.trail.clone(), AtomicU64::new(0));
        let help = |_, ended: &AtomicBool| {
            let mut ignore = drop;
            let mut helper = Search::new(common, &mut ignore);
            (helper.leads, helper.stop, helper.trail) = (false, ended, trail.clone());
            let _ = job(&mut helper);
            nodes.fetch_add(helper.nodes, Relaxed);
        };
        let mut answer = Ok(false);
        common.task.team.cores.share(&help, &mut || answer = job(self));
        self.nodes += nodes.into_inner();
        answer
    }

    /// The next move of `round`. One that another thread is busy with is left for last.
    #[inline(always)]
    pub fn take(&mut self, round: &mut Round) -> Option<(Move, Claim<'a>)> {
        loop {
            let (index, made) = (round.next, *self.moves.get(round.next)?);
            round.next += 1;
            let Some((key, claims)) = round.key.zip(self.common.claims) else {
                return Some((made, Claim::NONE));
            };
            let may_wait = index - round.moves.start >= round.eldest && index < round.moves.end;
            match claims.claim(key, made, may_wait) {
                Some(claim) => return Some((made, claim)),
                None => self.moves.push(made),
            }
        }
    }

    /// What the run does at the frontier.
    pub fn role(&self) -> Role {
        self.page.as_ref().map_or(Role::Whole, |page| page.role())
    }

    /// Whether there is play of `length` to show for the question of `key`: from the ledger, or else
    /// from `search`.
    #[inline(always)]
    pub fn on_record(
        &mut self,
        key: Key,
        length: u16,
        search: impl FnOnce(&mut Self) -> Result<bool, Halt>,
        believes_yes: bool,
    ) -> Result<bool, Halt> {
        let mut opening = None;
        if let Some(page) = self.page.as_ref().filter(|_| length > 1) {
            let topic = page.topic(key, length);
            match page.recall(topic) {
                Some(0) => return Ok(false),
                Some(_) if believes_yes => return Ok(true),
                _ => opening = Some(page.open(topic)),
            }
        }
        let answer = search(self)?;
        if let (Some(opening), Some(page)) = (opening, &mut self.page) {
            page.close(opening, answer.into());
        }
        Ok(answer)
    }
}
