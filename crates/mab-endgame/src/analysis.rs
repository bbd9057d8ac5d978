use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mab_model::{Control, Referee, Setup, Share};
use mab_rules::{Footprint, Instance, Rules};
use rayon::prelude::*;

use crate::forward::Forward;
use crate::layout::{Layout, Place};
use crate::table::Table;
use crate::{Census, Halt, Value, census, retro};

/// One table's part of the work, with the tables that its moves can lead to.
pub struct Job<'a> {
    pub(crate) layout: &'a std::sync::Arc<Layout>,
    pub(crate) tables: &'a [&'a Table],
    pub(crate) control: &'a Control,
    /// Its part of the progress bar.
    pub(crate) share: Share,
}

/// The work on tables that needs compiled rules. Only a [`Library`](crate::Library) calls it.
pub trait Analysis: Referee + Sync {
    /// What the conditions can do to squares and material, if all of them say.
    fn footprint(&self) -> Option<&Footprint>;

    /// Builds the table.
    fn build(&self, job: Job) -> Result<Table, Halt>;

    /// A position whose entry is not what its moves make it, if there is one. The job's tables
    /// include `table` itself.
    fn find_error(&self, job: Job, table: &Table) -> Result<Option<Setup>, Halt>;

    /// Counts the wins, draws, losses and mates.
    fn census(&self, table: &Table) -> Census;
}

impl<I: Instance> Analysis for Rules<I> {
    fn footprint(&self) -> Option<&Footprint> {
        Rules::footprint(self)
    }

    fn build(&self, job: Job) -> Result<Table, Halt> {
        retro::build(&Forward::new(self, job.layout, job.tables), &job)
    }

    /// This plays every move and retracts none, so it shares no reasoning with the build.
    fn find_error(
        &self,
        Job { layout, tables, control, share }: Job,
        table: &Table,
    ) -> Result<Option<Setup>, Halt> {
        let (forward, batches, done) =
            (Forward::new(self, layout, tables), layout.batches(), AtomicUsize::new(0));
        let is_wrong = |place: Place, moves: &mut Vec<_>| {
            let Some((position, _)) = forward.position(place) else {
                return table.get(place) != Value::NO_POSITION;
            };
            moves.clear();
            self.moves(&position, moves);
            let mut best = None;
            for &made in moves.iter() {
                match forward.value(&self.play(&position, made)) {
                    Value::NO_POSITION => return true,
                    value => best = Some(value.before().or_better(best)),
                }
            }
            best.unwrap_or_else(|| forward.final_value(&position)) != table.get(place)
        };
        let error =
            batches.par_iter().filter(|_| !control.is_stopped()).find_map_first(|&(start, length)| {
                control.set_done(share.part(done.fetch_add(1, Relaxed), batches.len()).start);
                let mut moves = Vec::new();
                start.batch(length).find(|&place| is_wrong(place, &mut moves))
            });
        if control.is_stopped() {
            return Err(Halt::Stopped);
        }
        Ok(error.map(|place| layout.material.setup(layout.squares(place), Layout::turn(place.block))))
    }

    fn census(&self, table: &Table) -> Census {
        census::take(&Forward::new(self, &table.layout, &[]), table)
    }
}
