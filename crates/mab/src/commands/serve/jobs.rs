//! The routes that take time. Each runs a command of the command line, with a page as its output.

use clap::{Args, FromArgMatches};
use mab_model::Fault;
use serde::Deserialize;

use super::findings::PageReport;
use super::request::{self, Game, Text};
use super::tables::Tables;
use super::{Allowance, thoughts};
use crate::Outcome;
use crate::commands::construct::{self, Construct};
use crate::commands::endgame::{self, Endgame};
use crate::commands::list::{self, List};
use crate::failure::Status;
use crate::output::Output;
use crate::solving::{self, Limits};
use crate::watch::Watch;

pub type Job = fn(&[u8], Allowance, &Tables, &Output) -> Outcome;

pub fn named(name: &str) -> Option<Job> {
    Some(match name {
        "construct" => construct,
        "endgame" => endgame,
        "list" => list,
        "solve" => solve,
        "think" => thoughts::think,
        _ => return None,
    })
}

/// A command's arguments: the limits of a job, and `flags`. Each flag is one word with its value,
/// so that no value can pass for another flag.
fn arguments<T: Args + FromArgMatches>(allowance: Allowance, flags: &[String]) -> Result<T, Fault> {
    let limits =
        [format!("--time={}", allowance.time.as_secs_f64()), format!("--memory={}", allowance.memory)];
    let command = T::augment_args(clap::Command::new("job").no_binary_name(true));
    let matches = command.try_get_matches_from(limits.iter().chain(flags));
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| crate::args::cause(&error))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Task {
    problem: Text,
}

fn solve(body: &[u8], allowance: Allowance, _: &Tables, output: &Output) -> Outcome {
    let Task { problem: text } = request::read(body)?;
    let (source, number) = (&text.source()?, text.number());
    let (problem, _) = &request::choose(source, number).0?;
    let (limits, watch): (&Limits, _) =
        (&arguments(allowance, &[])?, &Watch::new(output, Some(allowance.time)));
    let job = solving::Job {
        problem,
        number,
        source,
        means: &solving::Means::new(limits, allowance.threads),
        watch,
        output,
    };
    let status = job.solve(&mut PageReport { problem, output })?;
    Ok(if status == Status::CutShort { watch.cut_short("") } else { status })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Order {
    #[serde(default)]
    game: Game,
    goal: String,
    plies: Option<u16>,
    #[serde(default)]
    shortest: bool,
    #[serde(default)]
    sound: bool,
    limit: Option<u32>,
}

fn construct(body: &[u8], allowance: Allowance, _: &Tables, output: &Output) -> Outcome {
    let Order { game, goal, plies, shortest, sound, limit } = request::read(body)?;
    let flags = [
        Some(format!("--goal={goal}")),
        plies.map(|plies| format!("--plies={plies}")),
        shortest.then(|| "--shortest".into()),
        sound.then(|| "--sound".into()),
        limit.map(|limit| format!("--limit={limit}")),
    ];
    let mut command: Construct = arguments(allowance, &Vec::from_iter(flags.into_iter().flatten()))?;
    command.game = game.arguments(&[])?;
    construct::run(&command, allowance.threads, output)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Probe {
    #[serde(default)]
    game: Game,
    #[serde(default)]
    moves: Vec<String>,
}

fn endgame(body: &[u8], allowance: Allowance, _: &Tables, output: &Output) -> Outcome {
    let Probe { game, moves } = request::read(body)?;
    // The flag asks for a position rather than a material.
    let mut command: Endgame = arguments(allowance, &["--fen=".into()])?;
    command.game = game.arguments(&moves)?;
    endgame::run(&command, allowance.threads, output)
}

/// All that `mab list` shows, and then the file of each built-in variant.
fn list(_: &[u8], _: Allowance, _: &Tables, output: &Output) -> Outcome {
    list::run(&List::default(), output)?;
    mab_notation::variant::built_in_names().try_for_each(|name| list::print_file(name, output))?;
    Ok(Status::Done)
}
