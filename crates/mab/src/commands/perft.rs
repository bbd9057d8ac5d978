use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use crate::failure::Status;
use crate::game::{GameArgs, heed_caveat};
use crate::output::Output;
use crate::watch::{self, Watch};
use crate::{Outcome, args};

#[derive(Args)]
pub struct Perft {
    /// The length, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=999))]
    depth: u32,
    #[command(flatten)]
    game: GameArgs,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// Stop after this many seconds
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Turn every shortcut off, as a cross-check
    #[arg(long)]
    plain: bool,
}

pub fn run(perft: &Perft, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let (engine, setup) = perft.game.start(perft.plain, output)?;
    let moves = if perft.depth == 0 { Vec::new() } else { engine.moves(&setup) };
    let pool = watch::pool(threads)?;
    let (watch, started) = (Watch::new(output, perft.time), Instant::now());
    let counts: Vec<Option<u64>> = watch.run(&format!("perft {}", perft.depth), None, |control| {
        let finished = AtomicUsize::new(0);
        let count = |played| {
            let nodes = engine.perft(&engine.after(&setup, played), perft.depth - 1, control.flag());
            control.set_done((finished.fetch_add(1, Ordering::Relaxed) + 1) as f64 / moves.len() as f64);
            nodes
        };
        pool.install(|| moves.par_iter().with_max_len(1).map(count).collect())
    });
    heed_caveat(&engine, output)?;
    let counted = moves
        .iter()
        .zip(&counts)
        .filter_map(|(played, &nodes)| Some((played.coordinates(engine.variant()), nodes?)));
    let mut counted: Vec<_> = counted.collect();
    counted.sort();
    for (name, nodes) in counted.iter().filter(|_| perft.divide) {
        output.either(&json!({ "type": "divide", "move": name, "nodes": nodes }), &format!("{name} {nodes}"));
    }
    let nodes = counted.iter().map(|(_, nodes)| nodes).sum::<u64>() + u64::from(perft.depth == 0);
    let complete = counted.len() == moves.len();
    let seconds = started.elapsed().as_secs_f64();
    let object = json!({ "type": "perft", "depth": perft.depth, "nodes": nodes, "complete": complete, "seconds": seconds });
    if complete {
        output.either(&object, &nodes.to_string());
        return Ok(Status::Done);
    }
    // Not a bare number, which a script would take for the answer.
    output.either(
        &object,
        &format!("incomplete: {nodes} nodes after {} of {} first moves", counted.len(), moves.len()),
    );
    Ok(watch.cut_short(""))
}
