use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroU16;
use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::commands::{
    diagram::Diagram, list::List, moves::Moves, perft::Perft, replay::Replay, solve::Solve,
};

/// One engine for chess under any rules.
#[derive(Parser)]
#[command(name = "mab", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object per line
    #[arg(long, global = true)]
    pub json: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroU16>,
}

const EXIT_STATUS: &str =
    "Exit status: 0 ran to the end, 1 could not write, 2 bad input, 3 not supported, 4 cut short.";

#[derive(Subcommand)]
pub enum Command {
    /// Solve problems written in Popeye's input language
    Solve(Solve),
    /// Count the move sequences of a given length
    Perft(Perft),
    /// List the legal moves of a position, or explain one
    Moves(Moves),
    /// Check games, move by move, and give their results
    Replay(Replay),
    /// Draw a position or a problem as text, SVG, PNG or LaTeX
    Diagram(Diagram),
    /// Show the variants, pieces and conditions, with their definitions
    List(List),
    /// Run a fixed set of searches and print their node count
    Bench,
}

/// Reads the command line. Piped input without a command is a problem to solve.
pub fn parse() -> Arguments {
    let mut words: Vec<OsString> = std::env::args_os().collect();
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
    Arguments::parse_from(words)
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
