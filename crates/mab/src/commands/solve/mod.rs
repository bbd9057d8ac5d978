mod batch;
mod job;
mod journal;
mod json;
mod shards;
mod text;
mod work;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use mab_model::Variant;
use mab_notation::popeye::{self, Context, Problem, Twin};

use crate::claim::Claim;
use crate::failure::{Failure, Status};
use crate::output::Output;
use crate::source::Source;
use crate::variants::{Named, with_board_of_conditions};
use crate::watch::Watch;
use crate::{Outcome, args};
use batch::Batch;
use journal::Journal;
use shards::Shard;
use work::{Input, Work};

pub use job::{Job, Listener, Means, Report};
pub use text::{TextReport, diagram, marks, rule_names};

const LISTED: u64 = 10_000;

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
pub struct Limits {
    /// Stop the whole run after this many seconds, and print what was found
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// The most memory for the search
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    memory: usize,
    /// The most solutions of a proof game to print; the rest are counted
    #[arg(long, value_name = "N", default_value_t = LISTED)]
    list: u64,
    /// Turn every shortcut off, as a cross-check
    #[arg(long)]
    plain: bool,
}

impl Limits {
    /// As the command line has them, but for these two.
    pub fn new(time: Option<Duration>, memory: usize) -> Self {
        Self { time, memory, list: LISTED, plain: false }
    }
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

/// Visits each problem of `source` with the variant of its diagram, as its conditions leave it.
/// A problem comes whole or not at all: a twin whose rules have no meaning refuses it.
pub fn each_problem(source: &Source, mut visit: impl FnMut(Result<(Problem, Variant), Failure>)) {
    let variants = Named::by(source);
    let variant = |name: &str| variants.load(name);
    let conditions = mab_engine::conditions();
    let resolve = |twin: &Twin| {
        let (variant, setup) = job::start(twin);
        mab_engine::resolve(variant, setup).map_err(|fault| fault.at(twin.span.clone()))
    };
    let context = Context { conditions: &conditions, variant: &variant, with_board_of_conditions };
    for problem in popeye::read(&source.text, &context) {
        let checked = problem.and_then(|problem| {
            problem.twins.iter().try_for_each(|twin| resolve(twin).map(drop))?;
            // A zero position is only shown, so it need not be playable.
            let Twin { variant, setup, .. } = &problem.diagram;
            let shown = mab_engine::resolve(variant, setup).unwrap_or_else(|_| variant.clone());
            Ok((problem, shown))
        });
        visit(checked.map_err(|fault| variants.blame(fault)));
    }
}
