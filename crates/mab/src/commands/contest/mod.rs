//! `mab match`.

mod bout;
mod entrant;
mod foreign;
mod openings;
mod pgn;
mod pipe;
mod report;
mod statistics;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bout::{Bout, Terms};
use clap::Args;
use entrant::{Contestant, Entrant, TimeControl};
use mab_engine::Control;
use mab_notation::fen;
use mab_notation::game::{self, Game, Style};
use pgn::Pgn;
pub use report::piece_values;

use crate::course::tag_conditions;
use crate::failure::{Failure, Status};
use crate::game::GameArgs;
use crate::lock::lock;
use crate::output::Output;
use crate::save::spare;
use crate::watch::Watch;
use crate::{Outcome, args, mind};

const PLAYERS: &str = "\
A player is one argument: its kind, settings, and for another engine its command.
  'mab level=6'
  'mab weights=mine.toml nodes=20000'
  'xboard fairymax'
  'uci option.Hash=16 fairy-stockfish'

Settings for all: name, clock, depth. For mab and uci: nodes. For mab: level, weights, tables, memory.
For uci and xboard: variant (the engine's name for the game), option.NAME.";

#[derive(Args)]
#[command(after_help = PLAYERS)]
pub struct Match {
    /// The player whose score is given
    #[arg(default_value = "mab")]
    first: String,
    /// Its opponent
    #[arg(default_value = "mab")]
    second: String,
    #[command(flatten)]
    game: GameArgs,
    /// The games to play. Each opening is played from both sides
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Seconds for the game, and for each move [default: 5+0.05, unless nodes or depth are limited]
    #[arg(long, value_name = "S+S", value_parser = TimeControl::parse)]
    clock: Option<TimeControl>,
    /// The positions that a player may visit for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The seconds by which a player may overstep its time
    #[arg(long, value_name = "S", default_value = "0.5", value_parser = args::seconds, allow_negative_numbers = true)]
    margin: Duration,
    /// Draw a game after this many moves
    #[arg(long, value_name = "N", default_value = "200", value_parser = args::count)]
    moves: NonZeroUsize,
    /// The plies of each opening, picked by chance among Mab's better moves
    #[arg(long, value_name = "N", default_value = "6")]
    opening_plies: u8,
    /// Take the openings from the games in this file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "after", "opening_plies"])]
    openings: Option<PathBuf>,
    /// Picks the openings, and the errors of the lower levels
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Write the games here, each as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Stop the match after this many seconds, and report on the games that were finished
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
}

/// What the threads of a match share.
struct Hall<'a> {
    args: &'a Match,
    entrants: [Entrant; 2],
    openings: openings::Openings,
    /// Like players would play the same game twice, so they get a new opening for every game.
    games_per_opening: usize,
    next: AtomicUsize,
    records: Mutex<Records>,
    watch: &'a Watch<'a>,
    output: &'a Output,
}

struct Records {
    results: Vec<report::Entry>,
    pgn: Option<Pgn>,
    cannot_write: Option<std::io::Error>,
}

pub fn run(args: &Match, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let mut entrants = [Entrant::read(&args.first, args)?, Entrant::read(&args.second, args)?];
    let openings = openings::Openings::new(args, output)?;
    let games_per_opening = if entrants[0] == entrants[1] { 1 } else { 2 };
    // Whatever is wrong with a player is found before the first game, and before a file is replaced.
    for entrant in &mut entrants {
        let name = entrant.seat(openings.base())?.name();
        entrant.name.get_or_insert(name);
    }
    if entrants[0].name == entrants[1].name {
        (1..)
            .zip(&mut entrants)
            .for_each(|(number, entrant)| entrant.name = Some(format!("{} ({number})", entrant.title())));
    }
    if let Some(path) = &args.pgn {
        let weights = entrants.iter().filter_map(|entrant| entrant.mind.weights.as_deref());
        spare(path, weights.chain(args.openings.as_deref()).chain(args.game.file()))?;
    }
    let unwritable = |error| output.cannot_save(&args.pgn.clone().unwrap_or_default(), &error);
    let pgn = match args.pgn.as_deref().map(Pgn::new).transpose() {
        Ok(pgn) => pgn,
        Err(error) => return Ok(unwritable(error)),
    };
    let (watch, records) = (
        &Watch::new(output, args.time),
        Mutex::new(Records { results: Vec::new(), pgn, cannot_write: None }),
    );
    let hall = Hall {
        args,
        entrants,
        openings,
        games_per_opening,
        next: AtomicUsize::new(0),
        records,
        watch,
        output,
    };
    let boards = crate::watch::thread_count(threads).min(args.games as usize);
    let played = watch.run("match", None, |control| {
        std::thread::scope(|scope| {
            let boards: Vec<_> = (0..boards)
                .map(|_| scope.spawn(|| hall.play(control).inspect_err(|_| control.stop())))
                .collect();
            boards
                .into_iter()
                .try_for_each(|board| board.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    let Records { results, cannot_write, .. } =
        hall.records.into_inner().unwrap_or_else(PoisonError::into_inner);
    let base = hall.openings.base();
    let weights = hall.entrants[0].mind.weights.as_deref().map(mind::weights).transpose()?;
    let values = piece_values(&base.engine, &base.engine.player(weights.as_ref(), 0)?);
    report::summary(&results, &hall.entrants, args.games as usize, values, output);
    played?;
    base.engine.caveat()?.into_iter().for_each(|warning| output.warn(&warning.into()));
    Ok(match cannot_write {
        Some(error) => unwritable(error),
        None if results.len() < args.games as usize => watch.cut_short(""),
        None => Status::Done,
    })
}

impl Hall<'_> {
    /// Plays games at one board until none is left.
    fn play(&self, control: &Control) -> Result<(), Failure> {
        let mut seats: [Option<Box<dyn Contestant>>; 2] = [None, None];
        loop {
            let number = self.next.fetch_add(1, Relaxed);
            if number >= self.args.games as usize || control.is_stopped() {
                return Ok(());
            }
            let opening = number / self.games_per_opening;
            let course = self.openings.get(opening, control)?;
            let terms = Terms {
                white: number % 2,
                margin: self.args.margin,
                moves: self.args.moves.get(),
                seed: self.args.seed.wrapping_add(number as u64),
            };
            let bout = Bout { entrants: &self.entrants, seats: &mut seats, terms, control }.play(course);
            // Ctrl-C reaches the other engines too, and their end is then no loss.
            let Some((mut game, reason)) = bout.filter(|_| self.watch.stop_reason().is_none()) else {
                return Ok(());
            };
            game.tags.push(("Round".into(), (number + 1).to_string()));
            tag_conditions(&self.args.game.condition, &mut game);
            let entry = report::Entry {
                opening,
                white: terms.white,
                result: game.result,
                plies: game.line.plies.len(),
                reason,
                fingerprint: fingerprint(&game, number % self.games_per_opening),
            };
            let mut records = lock(&self.records);
            report::game(number + 1, &entry, &self.entrants, self.output);
            records.results.push(entry);
            control.set_done(records.results.len() as f64 / f64::from(self.args.games));
            if let Some(Err(error)) = records.pgn.as_mut().map(|pgn| pgn.add(&game::write(&game, Style::San)))
            {
                (records.pgn, records.cannot_write) = (None, Some(error));
                control.stop();
            }
        }
    }
}

/// The same for two games if one repeats the other, with the players seated alike.
fn fingerprint(game: &Game, seating: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seating, fen::write(&game.start, &game.variant), game.result.to_string()).hash(&mut hasher);
    game.moves().for_each(|played| played.coordinates(&game.variant).hash(&mut hasher));
    hasher.finish()
}
