//! Help play of one length: move by move, or pictures first?
//!
//! Nothing tells beforehand which is quicker, so the search and the painter take turns, each turn
//! twice as long as the last. The table and the finished pictures are kept from turn to turn.

use std::sync::atomic::AtomicU64;

use mab_model::Share;
use mab_rules::{Instance, Position};
use mab_team::{Role, Team};

use crate::help::{Course, Purpose};
use crate::node::{Close, Help};
use crate::picture::{Progress, Scene, Studio};
use crate::search::{Halt, Search};

/// The effort of the search's first turn.
const FIRST_TURN: u64 = 1 << 12;
/// The painter gets a stroke for so much effort, which is about half the time.
const EFFORT_PER_STROKE: u64 = 6;
/// He gets so many times more once he has won a length.
const FAVOUR: u64 = 16;
/// With no more memory than this the search is slow, and loses most of each turn. So the painter
/// begins sooner, and is always favoured.
const CRAMPED: usize = 1 << 20;
const FIRST_CRAMPED_TURN: u64 = 1 << 4;
/// Play that follows other play is searched many times over, and is worth pictures only if long.
const PLIES_TO_PAINT: u16 = 7;
/// Where the memory is small, pictures may take more than their share, up to this.
const LEAST_MEMORY: usize = 4 << 20;

/// One length of help play, and what it is searched for.
#[derive(Clone, Copy)]
pub struct Length<'a> {
    pub help: &'a Help,
    pub close: &'a Close,
    pub free: u16,
    /// Whether every shorter length was searched in vain. No position on the way then has a shorter
    /// solution either, which the table may note. That mends the gaps that lost entries leave.
    pub is_shortest: bool,
    pub purpose: Purpose,
    /// Its share of the progress bar, if it is the main play and starts from the diagram.
    pub share: Option<Share>,
}

impl<I: Instance> Search<'_, I> {
    /// Whether there are solutions of `length`. `painting` says how the last painting for a shorter
    /// length ended.
    pub fn search_length(
        &mut self,
        length: Length,
        position: &Position<I>,
        painting: &mut Option<Progress>,
    ) -> Result<bool, Halt> {
        let (Length { help, close, free, is_shortest, purpose, share }, task) = (length, self.task);
        let is_main = share.is_some();
        let is_shard = is_main && matches!(self.role(), Role::Shard { .. });
        let frontier = if is_main { self.frontier(help, free) } else { 0 };
        if is_shard && frontier == 0 {
            return Ok(false);
        }
        let shown = AtomicU64::new(0);
        let walk = |search: &mut Self, studio: Option<&Studio<I>>, effort: u64| {
            let job = |search: &mut Search<I>| {
                let is_helper = is_main && !search.leads;
                let purpose = if is_helper || is_shard { Purpose::Survey } else { purpose };
                let mut course = Course::new(help, close, purpose, &shown);
                (course.route, course.is_main, course.frontier) =
                    (studio.map(Studio::route), is_main, frontier);
                // A shard has searched only its part.
                course.is_shortest = is_shortest && !is_shard;
                course.deadline = search.effort().saturating_add(if is_helper { u64::MAX } else { effort });
                search.explore(&mut course, position, None, free, share.unwrap_or(Share::WHOLE))
            };
            let (moves, steps) = (search.moves.len(), search.trail.len());
            let answer = if is_main { search.with_helpers(&job) } else { job(search) };
            search.moves.truncate(moves);
            search.trail.truncate(steps);
            answer
        };
        let left = self.moves_left(help, close, position, free);
        let may_paint = *painting != Some(Progress::TooMany) && (is_main || free >= PLIES_TO_PAINT);
        let Some((hunt, left)) = self.common.script.hunt.zip(left).filter(|_| may_paint) else {
            return walk(self, None, u64::MAX);
        };
        let is_cramped = task.memory <= CRAMPED;
        let mut effort = if is_cramped { FIRST_CRAMPED_TURN } else { FIRST_TURN };
        match walk(self, None, effort) {
            Err(Halt::Overrun) => {}
            answer => return answer,
        }
        let Some(scene) = Scene::new(self.rules, position, hunt, left) else {
            return walk(self, None, u64::MAX);
        };
        let cores = if is_main { task.team.cores } else { Team::alone().cores };
        let (threads, painters) = (cores.count(), task.team.cores.count() / cores.count());
        let mut studio =
            Studio::new(&scene, task.aside().max(LEAST_MEMORY.min(task.memory)) / painters, threads);
        let favour = if *painting == Some(Progress::Finished) || is_cramped { FAVOUR } else { 1 };
        loop {
            let strokes = (effort / EFFORT_PER_STROKE).saturating_mul(favour * threads as u64);
            let progress = studio.paint(strokes, cores, self.stop);
            *painting = Some(progress);
            effort = effort.saturating_mul(2);
            match progress {
                Progress::Finished => return walk(self, Some(&studio), u64::MAX),
                Progress::TooMany => return walk(self, None, u64::MAX),
                Progress::Unfinished => match walk(self, None, effort) {
                    Err(Halt::Overrun) => {}
                    answer => return answer,
                },
            }
        }
    }
}
