//! The words on the command line.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};
use mab_model::Fault;

use crate::commands::{
    analyse::Analyse, construct::Construct, contest::Match, diagram::Diagram, endgame::Endgame, list::List,
    manual::Completions, manual::Manual, moves::Moves, perft::Perft, play::Play, replay::Replay,
    serve::Serve, solve::Merge, solve::Solve, tune::Tune,
};
use crate::failure::Status;
use crate::json;
use crate::output::Output;

/// One engine for chess under any rules.
#[derive(Parser)]
#[command(name = "mab", bin_name = "mab", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object per line
    #[arg(long, global = true)]
    pub json: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    pub threads: Option<NonZeroUsize>,
}

const EXIT_STATUS: &str =
    "Exit status: 0 ran to the end, 1 could not write, 2 bad input, 3 not supported, 4 cut short.";

/// Each with what to try.
const POPEYES_FLAGS: [(&str, &str); 6] = [
    ("-maxmem", "try: mab solve --memory SIZE FILE"),
    ("-maxpos", "try: mab solve --memory SIZE FILE"),
    ("-maxtime", "try: mab solve --time SECONDS FILE, or option MaxTime in the problem"),
    ("-maxtrace", "leave it out"),
    ("-notraceptr", "leave it out"),
    ("-regression", "leave it out"),
];

#[derive(Subcommand)]
pub enum Command {
    /// Solve problems written in Popeye's input language
    Solve(Solve),
    /// Join the shards of a run into the output of the whole
    Merge(Merge),
    /// Find games that reach a goal: any, the shortest, or all
    Construct(Construct),
    /// Count the move sequences of a given length
    Perft(Perft),
    /// List the legal moves of a position, or explain one
    Moves(Moves),
    /// Check games, move by move, and give their results
    Replay(Replay),
    /// Draw a position or a problem as text, SVG, PNG or LaTeX
    Diagram(Diagram),
    /// Settle an endgame exactly, or give the value of each move in a position
    Endgame(Endgame),
    /// Play against Mab in the terminal
    Play(Play),
    /// Find the best moves of a position, or mark the mistakes in a game
    #[command(alias = "analyze")]
    Analyse(Analyse),
    /// Play a match between engines, and report on them and on the game
    Match(Match),
    /// Improve Mab's evaluation of a variant by self-play
    Tune(Tune),
    /// Show the variants, pieces and conditions, with their definitions
    List(List),
    /// Open the workbench: compose, solve, play and design in a browser
    Serve(Serve),
    /// Run a fixed set of searches and print their node count
    Bench,
    /// Print the script that lets a shell complete mab's commands
    Completions(Completions),
    /// Write the man pages
    Manual(Manual),
}

/// Reads the command line. If there is nothing to run, says why and gives the status to exit with.
pub fn parse() -> Result<Arguments, Status> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let is_json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let output = Output::new(is_json);
    let words = spell_out(words);
    let parsed = Arguments::try_parse_from(&words).map_err(|error| answer(&error, &words, &output));
    parsed.map_err(|status| status.max(output.finish()))
}

/// Turns the two ways to call Mab without a command into `solve`.
fn spell_out(mut words: Vec<OsString>) -> Vec<OsString> {
    match words.get(1) {
        None if !std::io::stdin().is_terminal() => words.push("solve".into()),
        // As editors call Popeye, for which a bare number is in kilobytes.
        Some(first) if first == "-maxmem" => {
            if let Some(size) =
                words.get_mut(2).filter(|size| size.to_str().is_some_and(|size| size.parse::<u64>().is_ok()))
            {
                size.push("K");
            }
            words.splice(1..2, ["solve".into(), "--memory".into()]);
        }
        _ => {}
    }
    words
}

/// Prints the help, the version, or what is wrong with the words.
fn answer(error: &clap::Error, words: &[OsString], output: &Output) -> Status {
    if let Some(fault) = own_fault(error).or_else(|| popeyes_flag(error, words)) {
        return output.refuse(&fault.into());
    }
    if !error.use_stderr() {
        output.text(&error.render().to_string());
        return Status::Done;
    }
    if output.is_json {
        output.object(&json::error(&cause(error).help("try --help").into(), Status::BadInput));
    }
    // There is nowhere left to report a failure.
    let _ = error.print();
    Status::BadInput
}

/// What is wrong, on one line and without the usage.
pub fn cause(error: &clap::Error) -> Fault {
    let text = error.render().to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Fault::invalid(cause.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The errors about which Mab knows more than the parser does.
fn own_fault(error: &clap::Error) -> Option<Fault> {
    let word = error.get(ContextKind::InvalidSubcommand)?.to_string();
    match error.kind() {
        ErrorKind::InvalidSubcommand if Path::new(&word).is_file() => Some(
            Fault::invalid(format!("{word} is a file, not a command")).help(format!("try: mab solve {word}")),
        ),
        _ => None,
    }
}

/// The parser would take such a flag for a row of letters, and name only the first.
fn popeyes_flag(error: &clap::Error, words: &[OsString]) -> Option<Fault> {
    let is_given = |(flag, _): &&(&str, &str)| words.iter().any(|word| word == flag);
    let (flag, help) =
        POPEYES_FLAGS.iter().find(is_given).filter(|_| error.kind() == ErrorKind::UnknownArgument)?;
    Some(Fault::invalid(format!("{flag} is a flag of Popeye")).help(*help))
}

pub fn count(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().map_err(|_| "give a whole number, 1 or more".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "give a number of seconds, such as 90 or 0.5".into())
}

pub fn bytes(text: &str) -> Result<usize, String> {
    let size = parse_size::Config::new().with_binary().parse_size(text);
    size.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
        .map_err(|_| "give a size such as 512M or 2G".into())
}
