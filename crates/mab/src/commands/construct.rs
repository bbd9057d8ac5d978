use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use mab_engine::{Census, Engine, Length, Order, Verdict};
use mab_model::{Fault, Played, Setup};
use mab_notation::{fen, target};
use serde_json::{Value, json};

use crate::course::{Course, length_in_words};
use crate::failure::Status;
use crate::game::GameArgs;
use crate::output::Output;
use crate::source::Source;
use crate::watch::{self, Watch};
use crate::{Outcome, args};

#[derive(Args)]
#[command(group(ArgGroup::new("length")))]
pub struct Construct {
    /// What must hold at the end, such as white=16,black<=1,mate,c3=b,e1=-,castling=Kq,board=PLACEMENT
    #[arg(long, value_name = "TERMS")]
    goal: String,
    #[command(flatten)]
    pub game: GameArgs,
    /// The exact length of the games [default: any]
    #[arg(long, value_name = "N", group = "length", value_parser = clap::value_parser!(u16).range(..=999))]
    plies: Option<u16>,
    /// Find the shortest games, and prove that they are
    #[arg(long, group = "length")]
    shortest: bool,
    /// The most games to print [default: 1, or all with --sound]
    #[arg(long, value_name = "K", value_parser = args::count)]
    limit: Option<NonZeroUsize>,
    /// Print every game of that length
    #[arg(long, requires = "length", conflicts_with = "limit")]
    all: bool,
    /// Print only games whose diagram no other game of that length reaches
    #[arg(long, requires = "length")]
    sound: bool,
    /// Stop after this many seconds
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// About the most memory to use
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = args::bytes)]
    memory: usize,
    /// Turn every shortcut off, as a cross-check
    #[arg(long)]
    plain: bool,
}

pub fn run(request: &Construct, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let (engine, start) = request.game.start(request.plain, output)?;
    let blame = |fault| Source::new("--goal", &request.goal).blame(fault);
    let target = target::read(&request.goal, engine.variant()).map_err(blame)?;
    if request.sound && !target.rights.is_empty() {
        return Err(Fault::invalid("a diagram does not show castling rights, so --sound cannot go by them")
            .help("drop the term castling")
            .into());
    }
    let unlimited = if request.shortest { Length::Shortest } else { Length::Any };
    let length = request.plies.map_or(unlimited, Length::Exactly);
    let usual = if request.all || request.sound { u64::MAX } else { 1 };
    let limit = request.limit.map_or(usual, |limit| limit.get() as u64);
    let (pool, watch, started) = (watch::pool(threads)?, Watch::new(output, request.time), Instant::now());
    let mut printed = 0;
    let verdict = watch.run("construct", None, |control| {
        let Construct { sound, memory, .. } = *request;
        let order = Order { start: &start, target: &target, length, limit, sound, memory, control };
        pool.install(|| {
            engine.construct(order, &mut |moves| {
                printed += 1;
                show(&engine, &start, &moves, output);
            })
        })
    });
    let object = json!({
        "type": "verdict",
        "complete": verdict.is_complete,
        "printed": printed,
        "none": verdict.is_impossible,
        "shortest": verdict.is_shortest,
        "games": verdict.census.map(|census| census.games.to_string()),
        "diagrams": verdict.census.map(|census| census.diagrams),
        "sound": verdict.census.map(|census| census.sound),
        "seconds": started.elapsed().as_secs_f64(),
    });
    output.either(&object, &closing_line(verdict, length, printed));
    if !verdict.is_complete && watch.stop_reason().is_none() {
        output.message("incomplete: there are too many positions; --memory allows more");
    }
    Ok(if verdict.is_complete { Status::Done } else { watch.cut_short("") })
}

fn show(engine: &Engine, start: &Setup, moves: &[Played], output: &Output) {
    let (variant, mut course) = (engine.variant(), Course::new(engine.clone(), start.clone()));
    let score = course.spell(moves);
    moves.iter().for_each(|played| course.play(played.clone()));
    let position = fen::write(course.setup(), variant);
    let coordinates: Value = moves.iter().map(|played| played.coordinates(variant)).collect();
    let length = length_in_words(moves.len());
    output.either(
        &json!({ "type": "game", "plies": moves.len(), "moves": coordinates, "text": score, "fen": position }),
        &format!("{score}\n  {length}, {position}"),
    );
}

fn closing_line(verdict: Verdict, length: Length, printed: u64) -> String {
    let mut line = match (printed, length) {
        (_, Length::Exactly(_)) if verdict.is_impossible => {
            return "none: no game of this length exists".into();
        }
        _ if verdict.is_impossible => return "none: no game exists".into(),
        (0, _) if !verdict.is_complete => return "not found: there may be a game".into(),
        _ if verdict.is_shortest => format!("{printed} printed; no game is shorter"),
        (_, Length::Exactly(_)) => format!("{printed} printed"),
        _ => format!("{printed} printed; there may be a shorter game"),
    };
    if let Some(Census { games, diagrams, sound }) = verdict.census {
        let least = if games == u128::MAX { "at least " } else { "" };
        line += &format!("; in all, games: {least}{games}, diagrams: {diagrams}, sound: {sound}");
    }
    if !verdict.is_complete {
        line += "; incomplete";
    }
    line
}
