//! The playing search: a move for Mab's side of a game, or the lines of an analysis.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use mab_engine::{Level, Limits, Thought};
use mab_model::Fault;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Allowance;
use super::request::{self, Game, Line};
use super::tables::Tables;
use crate::Outcome;
use crate::commands::analyse::for_white;
use crate::course::Course;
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
    let limits = Limits {
        time: Some(time),
        level,
        lines: lines.unwrap_or(1).clamp(1, MAX_LINES),
        threads: crate::watch::thread_count(allowance.threads),
        // Or a level would make the same errors in every game.
        seed: RandomState::new().hash_one(()),
        ..Limits::default()
    };
    let replay = tables.replay(&Line { game, moves, ..Line::default() })?;
    let mut course = Course::new(replay.engine().clone(), replay.setup(0).clone());
    replay.plies.iter().filter_map(|ply| ply.played.clone()).for_each(|played| course.play(played));
    let mut player = course.engine.player(None, MEMORY.min(allowance.memory))?;
    let thought = Watch::new(output, Some(allowance.time)).run("", None, |control| {
        let report = &mut |thought: &Thought| output.object(&describe(thought, &course, false));
        player.think(course.question(limits, control), report)
    })?;
    output.object(&describe(&thought, &course, true));
    Ok(Status::Done)
}

/// Scores are White's.
fn describe(thought: &Thought, course: &Course, is_final: bool) -> Value {
    let lines = thought.lines.iter().map(|line| {
        let score = for_white(line.score, course.setup().turn);
        json!({
            "score": score.to_string(),
            "expectation": score.expectation(),
            "moves": line.moves.iter().map(|played| played.coordinates(course.engine.variant())).collect::<Value>(),
            "text": course.spell(&line.moves),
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
