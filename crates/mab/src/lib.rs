//! One engine for chess under any rules.
//!
//! A [`Solver`] solves problems in Popeye's input language:
//!
//! ```
//! let text = "pieces white Kf7 Qh1 Rc2c4 Bc1d1 Sf1c6 Pc7 black Kf5 Bb1 Sa8
//!             stipulation #1
//!             condition Pandemic";
//! let answer = mab::Solver::new().solve(text).remove(0)?;
//! assert!(answer.is_complete);
//! assert_eq!(answer.solutions.len(), 1);
//! assert_eq!(answer.solutions[0].moves, ["h1h7"]);
//! # Ok::<(), mab::Error>(())
//! ```
//!
//! A [`Game`] referees and plays any variant:
//!
//! ```
//! let mut game = mab::Game::new("pandemic")?;
//! for text in ["d3", "e5", "Kd2", "Bb4+", "Ke3", "Qh4", "Kf3"] {
//!     game.play(text)?;
//! }
//! let best = game.best_move(std::time::Duration::from_millis(100))?.expect("a move");
//! game.play(&best)?;
//! assert_eq!(game.result(), Some("0-1 {mate}".into()));
//! # Ok::<(), mab::Error>(())
//! ```
//!
//! Both print nothing and leave signals alone. They open the variant files that their input names.
//! The crates that this one is made of are internal, and may change in any release.

mod args;
mod commands;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod input;
mod library;
mod lock;
mod output;
mod protocol;
mod signals;
mod solving;
mod watch;

use std::process::ExitCode;

use args::Command;
use failure::{Failure, Status};
use game::{course, mind};
use input::{imports, source, variants};
pub use library::{Answer, Error, Game, Solution, Solver};
use mab_engine::STACK_BYTES;
use output::{Output, failure, json, queue, save};

/// The `mab` program. It is no part of the library.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    signals::survive_size_limit();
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
        Command::Completions(completions) => commands::manual::completions(&completions, &output),
        Command::Manual(manual) => commands::manual::pages(&manual, &output),
        Command::List(list) => commands::list::run(&list, &output),
    };
    let status = result.unwrap_or_else(|failure| output.refuse(&failure));
    status.max(output.finish()).into()
}

type Outcome = Result<Status, Failure>;
