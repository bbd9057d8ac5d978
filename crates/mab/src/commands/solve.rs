//! `mab solve` and `mab merge`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::failure::Status;
use crate::output::Output;
use crate::output::claim::Claim;
use crate::solving::Limits;
use crate::solving::batch::Batch;
use crate::solving::journal::{self, Journal};
use crate::solving::shards::{self, Shard};
use crate::solving::work::{Input, Work};
use crate::source::Source;
use crate::watch::Watch;
use crate::{Outcome, args};

#[derive(Args)]
pub struct Solve {
    /// Problem files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Keep the progress in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do part I of N, and print it for `mab merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Args)]
pub struct Merge {
    /// What each `mab solve --shard` printed
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Stop after this many seconds, and print what was found
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// The most memory for the search
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    memory: usize,
}

pub fn run(solve: &Solve, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let stdin = [PathBuf::from("-")];
    let paths = if solve.files.is_empty() { &stdin } else { &solve.files[..] };
    let sources: Vec<_> = paths.iter().map(|path| Source::read(path)).collect();
    let (limits, watch) = (&solve.limits, &Watch::new(output, solve.limits.time));
    let batch = Batch { sources: &sources, limits, threads, journal: None, watch, output };
    if solve.shard.is_none() && solve.checkpoint.is_none() {
        return Ok(batch.solve());
    }
    let work = Work::new(Input::new(&sources, limits)?, solve.shard, output.is_json);
    let mut _claim = None;
    if let Some(path) = &solve.checkpoint {
        journal::check_path(path)?;
        match Claim::new(path) {
            Ok(claim) => _claim = Some(claim),
            Err(error) => return Ok(output.cannot_save(path, &error)),
        }
    }
    let journal = &Journal::new(work, solve.checkpoint.as_deref())?;
    let status = journal.keep(output, || Batch { journal: Some(journal), ..batch }.solve());
    if solve.shard.is_none() {
        return Ok(status);
    }
    let (text, is_complete) = journal.shard(status < Status::CutShort);
    output.text(&text);
    if !is_complete {
        output.message("incomplete: this shard has not done all its part, and cannot be merged");
    }
    Ok(if is_complete { status } else { status.max(Status::CutShort) })
}

pub fn merge(merge: &Merge, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let work = shards::join(&merge.files)?;
    let Input { list, plain, .. } = work.input;
    let (sources, limits) =
        (&work.input.sources(), &Limits { time: merge.time, memory: merge.memory, list, plain });
    let (watch, journal) = (&Watch::new(output, merge.time), Some(&Journal::merging(work)));
    Ok(Batch { sources, limits, threads, journal, watch, output }.solve())
}
