use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use mab_engine::Weights;
use mab_model::Fault;
use serde_json::json;

use crate::failure::Status;
use crate::game::GameArgs;
use crate::output::Output;
use crate::output::claim::Claim;
use crate::save::{save, spare};
use crate::watch::{self, Watch};
use crate::{Outcome, args, mind};

/// Each plays with the weights that the one before has fitted.
const ROUNDS: usize = 4;

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    game: GameArgs,
    /// Where to write the weights, after every round
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The games to play
    #[arg(long, value_name = "N", default_value = "2000", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The positions to visit for each move
    #[arg(long, value_name = "N", default_value = "2000", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Begin with these weights [default: those that follow from the rules]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Picks the openings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Stop after this many seconds, and write what the games so far have shown
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
}

pub fn run(tune: &Tune, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let course = tune.game.course(false, output)?;
    let (engine, pool) = (&course.engine, watch::pool(threads)?);
    if let Some(outcome) = engine.outcome(course.setup()) {
        return Err(Fault::invalid(format!("the game has already ended, by {}", outcome.reason))
            .help("give another position")
            .into());
    }
    let first =
        tune.weights.as_deref().map_or_else(|| Ok(Weights::derived(engine.variant())), mind::weights)?;
    let mut tuner = engine.tuner(course.setup().clone(), Some(&first), tune.seed)?;
    spare(&tune.output, tune.game.file())?;
    let _claim = match Claim::new(&tune.output) {
        Ok(claim) => claim,
        Err(error) => return Ok(output.cannot_save(&tune.output, &error)),
    };
    let (watch, all, mut so_far) = (Watch::new(output, tune.time), tune.games as usize, 0);
    let shares = (0..ROUNDS).map(|round| (all + ROUNDS - 1 - round) / ROUNDS).filter(|&games| games > 0);
    for (number, games) in (1..).zip(shares) {
        let round = watch.run(&format!("round {number}"), None, |control| {
            pool.install(|| tuner.round(games, tune.nodes, control))
        })?;
        engine.caveat()?;
        if round.games == 0 {
            return Ok(watch.cut_short(&format!(" in round {number}, which wrote nothing")));
        }
        so_far += round.games;
        let mark =
            if so_far < all { format!("# incomplete: {so_far} of {all} games\n") } else { String::new() };
        if let Err(error) = save(&tune.output, format!("{mark}{}", tuner.weights()).as_bytes()) {
            return Ok(output.cannot_save(&tune.output, &error));
        }
        let (played, positions, [before, after]) = (round.games, round.positions, round.errors);
        output.either(
            &json!({ "type": "round", "round": number, "games": played, "positions": positions, "error_before": before, "error": after }),
            &format!("round {number}: {played} games, {positions} positions in all, error {before:.4} -> {after:.4}"),
        );
        output.flush();
        if played < games {
            return Ok(watch.cut_short("; the weights rest on the games that were finished"));
        }
    }
    let (values, text) = super::contest::piece_values(engine, &engine.player(Some(&tuner.weights()), 0)?);
    output.either(&json!({ "type": "values", "values": values }), &text);
    Ok(Status::Done)
}
