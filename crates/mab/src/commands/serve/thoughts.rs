//! The playing search: a move for Mab's side of a game, or the lines of an analysis.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use mab_engine::{Level, Limits, Question, Thought};
use mab_model::{Fault, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Allowance;
use super::request::{self, Game, Line};
use super::tables::{Replay, Tables};
use crate::Outcome;
use crate::commands::construct;
use crate::failure::Status;
use crate::output::Output;
use crate::watch::Watch;

/// Each request has a hash table of its own, and a larger one would take time to clear.
const MEMORY: usize = 32 << 20;
const MAX_LINES: usize = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    game: Option<Game>,
    #[serde(default)]
    moves: Vec<String>,
    seconds: f64,
    level: Option<u8>,
    lines: Option<usize>,
}

pub fn think(body: &[u8], allowance: Allowance, tables: &Tables, output: &Output) -> Outcome {
    let Request { game, moves, seconds, level, lines } = request::read(body)?;
    let time = Duration::try_from_secs_f64(seconds).map_err(|_| {
        Fault::invalid(format!("{seconds} is no number of seconds")).help("give one such as 2")
    })?;
    let level = level.map_or(Some(Level::BEST), Level::new).ok_or_else(|| {
        Fault::invalid("there is no such level").help(format!("give 1 to {}", Level::BEST.number()))
    })?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let limits = Limits {
        time: Some(time),
        level,
        lines: lines.unwrap_or(1).clamp(1, MAX_LINES),
        threads: allowance.threads.map_or(cores, |threads| threads.get().min(cores)),
        // Or a level would make the same errors in every game.
        seed: RandomState::new().hash_one(()),
        ..Limits::default()
    };
    let replay = tables.replay(&Line { game, moves, ..Line::default() })?;
    let played: Vec<_> = replay.plies.iter().filter_map(|ply| ply.played.clone()).collect();
    let mut player = replay.engine().player(None, MEMORY.min(allowance.memory))?;
    let thought = Watch::new(output, Some(allowance.time)).run("", None, |control| {
        let question = Question::new(replay.setup(0), &played, limits, control);
        player.think(question, &mut |thought| output.object(&describe(thought, &replay, false)))
    })?;
    output.object(&describe(&thought, &replay, true));
    Ok(Status::Done)
}

/// Scores are White's.
fn describe(thought: &Thought, replay: &Replay, is_final: bool) -> Value {
    let (engine, setup) = (replay.engine(), replay.end());
    let lines = thought.lines.iter().map(|line| {
        let score = if setup.turn == Side::White { line.score } else { -line.score };
        json!({
            "score": score.to_string(),
            "expectation": score.expectation(),
            "moves": line.moves.iter().map(|played| played.coordinates(engine.variant())).collect::<Value>(),
            "text": construct::numbered(engine, setup, &line.moves).0,
        })
    });
    json!({
        "type": "thought",
        "final": is_final,
        "depth": thought.depth,
        "nodes": thought.nodes,
        "lines": lines.collect::<Value>(),
    })
}
