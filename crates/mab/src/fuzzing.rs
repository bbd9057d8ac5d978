//! The ways in for the targets in `fuzz/`. No other build has this module.

use std::num::NonZeroUsize;
use std::time::Duration;

use annotate_snippets::Level;
use clap::{Args, FromArgMatches};
use mab_model::{Fault, Variant};

use crate::commands::{serve, solve};
use crate::failure::Failure;
use crate::output::Output;
use crate::solving;
use crate::source::Source;
use crate::watch::Watch;
use crate::{protocol, variants};

const TIME: Duration = Duration::from_millis(20);
const MEMORY: usize = 1 << 20;
const THREADS: Option<NonZeroUsize> = Some(NonZeroUsize::MIN);

fn render(failure: &Failure) {
    failure.render(Level::ERROR, false);
}

/// Shows a fault of `text` as the command line would.
pub fn blame(text: &str, fault: Fault) {
    render(&Source::new("input", text).blame(fault));
}

/// The variant file `text`, if it is one. It can name no other file.
pub fn design(text: &str) -> Option<Variant> {
    variants::design(text).inspect_err(render).ok()
}

/// Reads and draws each problem of `text`, and if `solves`, works on them for a moment.
pub fn problems(text: &str, solves: bool) {
    let (source, output) = (&Source::sealed("input", text, None), &Output::silent());
    let limits = solving::Limits::new(Some(TIME), MEMORY);
    let (means, watch) = (&solving::Means::new(&limits, THREADS), &Watch::new(output, Some(TIME)));
    solving::each_problem(source, |read| {
        let done = read.and_then(|(problem, shown)| {
            let problem = &problem;
            problem.warnings.iter().for_each(|warning| render(&source.blame(warning.clone())));
            crate::commands::diagram::Format::Text.write(&solving::diagram(problem, &shown))?;
            if solves {
                let report = &mut solving::TextReport { problem, is_for_print: false, write: &mut |_| {} };
                solving::Job { problem, number: 1, source, means, watch, output }.solve(report)?;
            }
            Ok(())
        });
        done.unwrap_or_else(|failure| render(&failure));
    });
}

fn arguments<T: Args + FromArgMatches>(words: &[&str]) -> T {
    let limits = [format!("--time={}", TIME.as_secs_f64()), format!("--memory={MEMORY}")];
    let words = limits.iter().map(String::as_str).chain(words.iter().copied());
    let command = T::augment_args(clap::Command::new("mab").no_binary_name(true));
    T::from_arg_matches(&command.get_matches_from(words)).expect("the target's own arguments")
}

/// `mab solve` with these arguments, for a moment.
pub fn solve(words: &[&str]) {
    solve::run(&arguments(words), THREADS, &Output::silent()).err().iter().for_each(render);
}

/// `mab merge` with these arguments, for a moment.
pub fn merge(words: &[&str]) {
    solve::merge(&arguments(words), THREADS, &Output::silent()).err().iter().for_each(render);
}

/// Obeys the lines of UCI, or else of CECP.
pub fn converse(is_uci: bool, lines: impl Iterator<Item = String>) {
    protocol::hear(is_uci, lines.collect(), &Output::silent());
}

/// Answers a request to the workbench's server.
pub fn request(route: &str, body: &[u8]) {
    serve::fuzzing::ask(route, body, TIME, MEMORY, &Output::silent());
}
