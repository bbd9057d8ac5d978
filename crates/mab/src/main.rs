//! The command line.

mod args;
mod commands;
mod course;
mod failure;
mod game;
mod imports;
mod json;
mod mind;
mod output;
mod protocol;
mod queue;
mod save;
mod source;
mod variants;
mod watch;

use std::process::ExitCode;

use args::Command;
use failure::{Failure, Status};
use mab_engine::STACK_BYTES;
use output::Output;

fn main() -> ExitCode {
    if std::env::args_os().len() == 1
        && let Some(status) = protocol::run()
    {
        return status.into();
    }
    let arguments = match args::parse() {
        Ok(arguments) => arguments,
        Err(status) => return status.into(),
    };
    let output = Output::new(arguments.json);
    let result = match arguments.command {
        Command::Solve(solve) => commands::solve::run(&solve, arguments.threads, &output),
        Command::Merge(merge) => commands::solve::merge(&merge, arguments.threads, &output),
        Command::Construct(construct) => commands::construct::run(&construct, arguments.threads, &output),
        Command::Perft(perft) => commands::perft::run(&perft, arguments.threads, &output),
        Command::Moves(moves) => commands::moves::run(&moves, &output),
        Command::Replay(replay) => commands::replay::run(&replay, &output),
        Command::Diagram(diagram) => commands::diagram::run(&diagram, arguments.threads, &output),
        Command::Endgame(endgame) => commands::endgame::run(&endgame, arguments.threads, &output),
        Command::Play(play) => commands::play::run(&play, arguments.threads, &output),
        Command::Analyse(analyse) => commands::analyse::run(&analyse, arguments.threads, &output),
        Command::Match(contest) => commands::contest::run(&contest, arguments.threads, &output),
        Command::Tune(tune) => commands::tune::run(&tune, arguments.threads, &output),
        Command::Serve(serve) => commands::serve::run(&serve, arguments.threads, &output),
        Command::Bench => commands::bench::run(&output),
        Command::List(list) => commands::list::run(&list, &output),
    };
    let status = result.unwrap_or_else(|failure| output.refuse(&failure));
    status.max(output.finish()).into()
}

type Outcome = Result<Status, Failure>;
