//! The ledgers of a run's twins, and the checkpoint that they are saved to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use mab_engine::{Accounts, Engine, Ledger, Role};
use mab_model::{Fault, Setup};

use super::work::{Findings, Format, Hex, RELEASE, Work};
use crate::failure::{Failure, Status};
use crate::lock::lock;
use crate::output::{Output, Saying};
use crate::save::{Stream, save, unwritable};

const BETWEEN_SAVES: Duration = Duration::from_secs(10);
/// What is found sooner is found again, rather than kept.
const GRAIN: Duration = Duration::from_millis(1);

/// The number of a problem, and that of one of its twins from 0.
type Place = (usize, usize);

pub struct Journal {
    role: Role,
    checkpoint: Option<PathBuf>,
    state: Mutex<State>,
}

struct State {
    work: Work,
    /// The twins that are being solved.
    open: BTreeMap<Place, (Arc<Ledger>, Engine)>,
    /// Whether some twin was stopped before its end.
    has_gaps: bool,
}

impl State {
    /// Brings the work up to date with an open twin.
    fn enter(&mut self, place: Place) -> Option<&mut Findings> {
        let (ledger, engine) = self.open.get(&place)?;
        let (findings, accounts) = (self.work.twins.get_mut(&place.0)?.get_mut(&place.1)?, ledger.accounts());
        // Asked second, so that it covers all the accounts.
        match engine.caveat() {
            Ok(doubt) => {
                findings.doubt = doubt.map(|doubt| doubt.message).or(findings.doubt.take());
                findings.set_accounts(accounts);
            }
            // Moves were left out, and another run has to find that out for itself.
            Err(_) => findings.set_accounts(Accounts::default()),
        }
        Some(findings)
    }
}

/// A checkpoint is read back, and replaced whole.
pub fn check_path(path: &Path) -> Result<(), Fault> {
    let cause = match Stream::at(path) {
        Some(Stream::Stdout) => "is where the results go",
        Some(Stream::Stderr) => "is where the messages go",
        None if path != Path::new("-") && !path.is_dir() => return Ok(()),
        _ => "is not an ordinary file",
    };
    Err(Fault::invalid(format!("{} {cause}", path.display()))
        .help("name a file of its own for the checkpoint"))
}

impl Journal {
    /// For `work`, or as much of it as `checkpoint` has not done.
    pub fn new(mut work: Work, checkpoint: Option<&Path>) -> Result<Self, Failure> {
        // An empty file has nothing to lose, and is what `mktemp` makes.
        if let Some(path) = checkpoint.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
            let saved = Work::read(path, Format::Checkpoint)?;
            let is_alike = (saved.shard, saved.json) == (work.shard, work.json);
            let flags = (!is_alike).then_some("another --shard or --json");
            if let Some(difference) = work.input.difference(&saved.input).or(flags) {
                let fault = Fault::invalid(format!(
                    "{} is the checkpoint of a run with {difference}",
                    path.display()
                ));
                return Err(fault.help("repeat that run's command, or name another file").into());
            }
            // Another release may share out a battle differently. Its facts hold, but not its share.
            let has_same_share = saved.shard.is_none() || saved.release == work.release;
            work.finished = if has_same_share { saved.finished } else { BTreeMap::new() };
            work.twins = saved.twins;
        }
        let role = work.shard.map_or(Role::Whole, |shard| shard.role());
        Ok(Self { role, checkpoint: checkpoint.map(Path::to_path_buf), ..Self::merging(work) })
    }

    /// For the joined work of all shards.
    pub fn merging(work: Work) -> Self {
        let state = State { work, open: BTreeMap::new(), has_gaps: false };
        Self { role: Role::Merge, checkpoint: None, state: state.into() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn is_shard(&self) -> bool {
        matches!(self.role, Role::Shard { .. })
    }

    /// The ledger for a twin that is about to be solved.
    pub fn open(&self, place: Place, engine: &Engine, setup: &Setup) -> Arc<Ledger> {
        let (fingerprint, state) = (Hex(engine.fingerprint(setup).0), &mut *self.state());
        let twins = state.work.twins.entry(place.0).or_default();
        let saved = twins.remove(&place.1).filter(|findings| findings.fingerprint == fingerprint);
        // Another release may hash attributes and what conditions remember differently. A fact is
        // then only missed, but a lead that was missed would lose the solutions below it.
        let is_stateless = engine.variant().conditions.is_empty()
            && setup.units.values().all(|unit| unit.attributes.is_empty());
        let has_leads = saved.is_some() && (is_stateless || state.work.release == RELEASE);
        let role = if self.role == Role::Merge && !has_leads { Role::Whole } else { self.role };
        let findings = twins.entry(place.1).or_insert(saved.unwrap_or_else(|| Findings::new(fingerprint)));
        let ledger = Arc::new(Ledger::new(role, GRAIN, findings.accounts()));
        state.open.insert(place, (Arc::clone(&ledger), engine.clone()));
        ledger
    }

    /// Says that the search of a twin has ended, or was stopped. Returns what any run of it had to assume.
    pub fn close(&self, place: Place, has_ended: bool) -> Option<String> {
        let mut state = self.state();
        let doubt = state.enter(place).and_then(|findings| {
            // They would only help a search that goes on.
            if has_ended {
                findings.spares.clear();
            }
            findings.doubt.clone()
        });
        state.open.remove(&place);
        doubt
    }

    /// Says that a search was stopped, or never begun.
    pub fn note_gap(&self) {
        self.state().has_gaps = true;
    }

    /// What an earlier sitting said of a problem, if it finished it.
    pub fn finished(&self, number: usize) -> Option<(Vec<Saying>, Status)> {
        self.state().work.finished.get(&number).cloned()
    }

    pub fn finish(&self, number: usize, mut sayings: Vec<Saying>, status: Status) {
        let state = &mut *self.state();
        if self.checkpoint.is_none() || status >= Status::CutShort || (self.is_shard() && state.has_gaps) {
            return;
        }
        if self.is_shard() {
            sayings.retain(|saying| matches!(saying, Saying::Message(_)));
        } else {
            state.work.twins.remove(&number);
        }
        state.work.finished.insert(number, (sayings, status));
    }

    /// Runs `job`, and saves the checkpoint before, during and after it.
    pub fn keep(&self, output: &Output, job: impl FnOnce() -> Status) -> Status {
        let Some(path) = &self.checkpoint else { return job() };
        let write = || {
            save(path, self.snapshot().write(Format::Checkpoint).as_bytes())
                .map_err(|error| unwritable(path, &error))
        };
        if let Err(failure) = write() {
            return output.cannot_write(&failure);
        }
        let (running, wait) = mpsc::channel::<()>();
        let status = std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut has_warned = false;
                while wait.recv_timeout(BETWEEN_SAVES) == Err(RecvTimeoutError::Timeout) {
                    // The search goes on: the last checkpoint is whole, and the next may succeed.
                    let failure = write().err();
                    failure.iter().filter(|_| !has_warned).for_each(|failure| output.warn(failure));
                    has_warned = failure.is_some();
                }
            });
            let _dropped_at_the_end = running;
            job()
        });
        write().map_or_else(|failure| output.cannot_write(&failure), |()| status)
    }

    fn snapshot(&self) -> Work {
        let mut state = self.state();
        for place in Vec::from_iter(state.open.keys().copied()) {
            state.enter(place);
        }
        state.work.clone()
    }

    /// The shard as it is printed, and whether it is complete. `has_ended` says if every problem was begun.
    pub fn shard(&self, has_ended: bool) -> (String, bool) {
        let complete = has_ended && !self.state().has_gaps;
        (Work { complete, finished: BTreeMap::new(), ..self.snapshot() }.write(Format::Shard), complete)
    }
}
