//! Problems from their text to their solutions, for the command line, the workbench and the library.

pub mod batch;
mod job;
pub mod journal;
mod json;
pub mod shards;
mod text;
pub mod work;

use std::time::Duration;

use clap::Args;
use mab_model::Variant;
use mab_notation::popeye::{self, Context, Problem, Twin};

use crate::args;
use crate::failure::Failure;
use crate::source::Source;
use crate::variants::{Named, with_board_of_conditions};

pub use job::{Job, Listener, Means, Report};
pub use text::{TextReport, diagram, marks, rule_names};

const LISTED: u64 = 10_000;

#[derive(Args)]
pub struct Limits {
    /// Stop the whole run after this many seconds, and print what was found
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// The most memory for the search
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    pub memory: usize,
    /// The most solutions of a proof game to print; the rest are counted
    #[arg(long, value_name = "N", default_value_t = LISTED)]
    pub list: u64,
    /// Turn every shortcut off, as a cross-check
    #[arg(long)]
    pub plain: bool,
}

impl Limits {
    /// As the command line has them, but for these two.
    pub fn new(time: Option<Duration>, memory: usize) -> Self {
        Self { time, memory, list: LISTED, plain: false }
    }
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
