//! Games to and from PGN.

use std::collections::BTreeMap;

use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Side};
use mab_notation::fen;
use mab_notation::game::{self, Game, GameResult, Score, Style};
use serde::Deserialize;
use serde_json::{Value, json};

use super::questions::Answer;
use super::request::{self, Line};
use super::tables::{Replay, Tables};
use crate::failure::Failure;
use crate::source::Source;
use crate::{json, variants};

const MAX_GAMES: usize = 100;

/// The score of `replay` after its first `skipped` plies.
pub fn keep(replay: &Replay, skipped: usize) -> Result<Score<'_>, Fault> {
    let mut score = Score::new(&**replay.engine(), replay.setup(skipped).clone());
    for ply in &replay.plies[skipped..] {
        score.play(ply.played.as_ref().ok_or_else(|| Fault::invalid("a game has no passes"))?)?;
    }
    Ok(score)
}

#[derive(Deserialize)]
struct Tagged {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    tags: BTreeMap<String, String>,
}

pub fn write(body: &[u8], tables: &Tables) -> Result<Answer, Failure> {
    let Tagged { line, tags } = request::read(body)?;
    if line.problem.is_some() {
        return Err(Fault::invalid("PGN is for games").help("give a game, not a problem").into());
    }
    let replay = tables.replay(&line)?;
    let mut game = keep(&replay, 0)?.into_game();
    let results = [GameResult::Win(Side::White), GameResult::Win(Side::Black), GameResult::Draw];
    let stated = results.into_iter().find(|result| tags.get("Result") == Some(&result.to_string()));
    game.result = stated.filter(|_| game.reason.is_none()).unwrap_or(game.result);
    let conditions = line.game.into_iter().flat_map(|game| game.conditions);
    game.tags = tags.into_iter().chain(conditions.map(|words| ("Condition".into(), words))).collect();
    Ok(Answer::File("text/plain; charset=utf-8", game::write(&game, Style::San).into_bytes()))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pgn {
    text: String,
    design: Option<String>,
}

pub fn read(body: &[u8], _: &Tables) -> Result<Answer, Failure> {
    let Pgn { text, design } = request::read(body)?;
    let (design, conditions) =
        (design.as_deref().map(variants::design).transpose()?, mab_engine::conditions());
    let games = game::read(
        &text,
        design.as_ref(),
        &conditions,
        |name| variants::built_in(name.unwrap_or("chess")),
        |variant, setup| Engine::for_game(variant, setup, Shortcuts::default()),
    );
    let games: Result<Vec<_>, _> = games.take(MAX_GAMES + 1).collect();
    let games = games.map_err(|fault| Source::new("PGN", &text).blame(fault))?;
    if !(1..=MAX_GAMES).contains(&games.len()) {
        let fault = Fault::invalid(format!("the text must have from 1 to {MAX_GAMES} games"));
        return Err(fault.help("write one such as: 1. e4 e5").into());
    }
    Ok(Answer::Json(json!({ "type": "games", "games": games.iter().map(describe).collect::<Value>() })))
}

fn describe(game: &Game) -> Value {
    let (conditions, tags): (Vec<_>, Vec<_>) =
        game.tags.iter().cloned().partition(|(name, _)| name.eq_ignore_ascii_case("Condition"));
    let conditions =
        conditions.into_iter().map(|(_, words)| words).filter(|it| !matches!(it.trim(), "" | "?"));
    json!({
        "variant": game.variant.name,
        "conditions": conditions.collect::<Value>(),
        "fen": fen::write(&game.start, &game.variant),
        "moves": game.moves().map(|played| played.coordinates(&game.variant)).collect::<Value>(),
        "tags": tags.into_iter().collect::<Value>(),
        "result": game.result.to_string(),
        "warnings": json::warnings(&game.warnings),
    })
}
