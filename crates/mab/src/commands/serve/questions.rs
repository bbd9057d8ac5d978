//! The routes that answer at once, and those of them that are about one position.

use clap::ValueEnum;
use mab_board::{Hop, Paths, Purpose};
use mab_model::{Coordinates, Fault, Geometry, Outcome, Side, Square};
use mab_notation::{fen, game};
use serde::Deserialize;
use serde_json::{Value, json};

use super::picture::Picture;
use super::request::{self, Line};
use super::tables::{self, Replay, Tables};
use super::{problems, scores};
use crate::commands::diagram::{self, Format};
use crate::failure::Failure;
use crate::json;
use crate::solving;

pub enum Answer {
    Json(Value),
    /// With its media type.
    File(&'static str, Vec<u8>),
}

pub type Question = fn(&[u8], &Tables) -> Result<Answer, Failure>;

pub fn named(name: &str) -> Option<Question> {
    Some(match name {
        "diagram" => draw,
        "explain" => explain,
        "pgn" => scores::write,
        "position" => position,
        "problem" => problems::revise,
        "reach" => reach,
        "replay" => scores::read,
        _ => return None,
    })
}

fn picture(replay: &Replay) -> Picture<'_> {
    Picture { variant: replay.engine().variant(), symbols: replay.symbols() }
}

fn square(name: &str, board: &Geometry) -> Result<Square, Fault> {
    board.parse(name).ok_or_else(|| Fault::invalid(format!("{name:?} is not a square of this board")))
}

fn position(body: &[u8], tables: &Tables) -> Result<Answer, Failure> {
    let replay = tables.replay(&request::read(body)?)?;
    let (engine, setup, picture) = (replay.engine(), replay.end(), picture(&replay));
    let moves = engine.moves(setup);
    let plies = replay.plies.iter().enumerate().map(|(index, ply)| {
        let (before, played) = (replay.setup(index), ply.played.as_ref());
        json!({
            "move": played.map_or(tables::PASS.into(), |played| played.coordinates(picture.variant)),
            "text": ply.san,
            "side": json::side(before.turn),
            "number": before.move_number,
        })
    });
    let last = replay.last().zip(replay.plies.last()).map(|((before, played), ply)| {
        picture.explanation(before, &engine.explain_played(before, played), &ply.san)
    });
    let outcome = outcome(&replay).map(
        |outcome| json!({ "result": game::GameResult::from(outcome).to_string(), "reason": outcome.reason }),
    );
    let [white, black] = Side::BOTH.map(|side| picture.squares(engine.barred(setup, side)));
    Ok(Answer::Json(json!({
        "type": "position",
        "board": picture.board(setup),
        "units": picture.units(setup),
        "turn": json::side(setup.turn),
        "fen": fen::write(setup, picture.variant),
        "plies": plies.collect::<Value>(),
        "last": last,
        "checks": engine.checks(setup).iter().map(|path| picture.path(setup, path)).collect::<Value>(),
        "barred": { "white": white, "black": black },
        "moves": moves.iter().map(|it| picture.played(it, &it.coordinates(picture.variant))).collect::<Value>(),
        "outcome": outcome,
        "warnings": json::warnings(&Vec::from_iter(engine.caveat().unwrap_or_else(Some))),
    })))
}

/// A game may also be drawn by repetition, so it is scored from where these units first stood so.
fn outcome(replay: &Replay) -> Option<Outcome> {
    let (engine, end) = (replay.engine(), replay.end());
    if replay.problem.is_some() {
        return engine.outcome(end);
    }
    let first = (0..=replay.plies.len()).find(|&plies| replay.setup(plies).units == end.units)?;
    scores::keep(replay, first).ok()?.outcome()
}

#[derive(Deserialize)]
struct Doubt {
    #[serde(flatten)]
    line: Line,
    r#move: Option<String>,
    from: Option<String>,
    to: Option<String>,
}

fn explain(body: &[u8], tables: &Tables) -> Result<Answer, Failure> {
    let Doubt { line, r#move, from, to } = request::read(body)?;
    let replay = tables.replay(&line)?;
    let (engine, setup) = (replay.engine(), replay.end());
    let explanation = match (r#move, from, to) {
        (Some(name), None, None) => match tables::find(&name, engine, setup) {
            Ok(played) => engine.explain_played(setup, &played),
            Err(_) => game::explain_move(&name, &**engine, setup)?,
        },
        (None, Some(from), Some(to)) => {
            let board = &engine.variant().geometry;
            engine.explain(setup, square(&from, board)?, square(&to, board)?, None)
        }
        _ => return Err(Fault::invalid("no one move is named").help("give move, or from and to").into()),
    };
    let san = explanation.played.as_ref().map(|played| game::san(&**engine, setup, played));
    Ok(Answer::Json(picture(&replay).explanation(setup, &explanation, &san.unwrap_or_default())))
}

#[derive(Deserialize)]
struct Origin {
    #[serde(flatten)]
    line: Line,
    square: Option<String>,
}

/// Where each white piece's own walk takes it on an empty board.
fn reach(body: &[u8], tables: &Tables) -> Result<Answer, Failure> {
    let Origin { line, square: name } = request::read(body)?;
    let replay = tables.replay(&line)?;
    let (picture, variant) = (picture(&replay), replay.engine().variant());
    let board = &variant.geometry;
    let [file, rank, level] = [board.files(), board.ranks(), board.levels()].map(|size| (size - 1) / 2);
    let asked = name.map(|name| square(&name, board)).transpose()?;
    let mut choices =
        asked.into_iter().chain(board.square(Coordinates { file, rank, level })).chain(board.squares());
    let origin =
        choices.find(|&it| !board.is_hole(it)).ok_or_else(|| Fault::invalid("the board is all holes"))?;
    let pieces = variant.kinds().map(|kind| {
        let ends = |purpose, hops: bool| {
            let paths =
                Paths::of_origins(board, &variant.walk(kind), Side::White, purpose, |it| it == origin);
            let paths = paths.from(origin).filter(|path| (path.hop != Hop::Never) == hops);
            let cells = paths.flat_map(|path| {
                path.cells.iter().skip(path.hop.seeks_hurdle().into()).filter(|cell| cell.stops)
            });
            picture.squares(cells.map(|cell| cell.square).collect::<std::collections::BTreeSet<_>>())
        };
        json!({
            "symbol": picture.symbol(kind),
            "moves": ends(Purpose::Move, false),
            "captures": ends(Purpose::Capture, false),
            "hops": ends(Purpose::Move, true),
            "hop_captures": ends(Purpose::Capture, true),
        })
    });
    Ok(Answer::Json(
        json!({ "type": "reach", "square": board.name(origin), "pieces": pieces.collect::<Value>() }),
    ))
}

#[derive(Deserialize)]
struct Drawing {
    #[serde(flatten)]
    line: Line,
    format: String,
    solution: Option<String>,
    #[serde(default)]
    shift: (i32, i32),
}

fn draw(body: &[u8], tables: &Tables) -> Result<Answer, Failure> {
    let Drawing { line, format, solution, shift } = request::read(body)?;
    let format = Format::from_str(&format, false).map_err(|_| {
        Fault::invalid(format!("unknown format {format:?}")).help("give svg, png, text or latex")
    })?;
    let replay = tables.replay(&line)?;
    let (engine, symbols) = (replay.engine(), replay.symbols());
    let mut picture = match &replay.problem {
        Some((problem, shown)) if line.moves.is_empty() && line.twin.is_none() => {
            mab_diagram::Diagram { twins: diagram::twin_lines(problem), ..solving::diagram(problem, shown) }
        }
        _ => mab_diagram::Diagram { symbols, ..diagram::position(engine.variant(), replay.end()) },
    };
    (picture.solution, picture.shift) = (solution, shift);
    let media = match format {
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        Format::Text | Format::Latex => "text/plain; charset=utf-8",
    };
    Ok(Answer::File(media, format.write(&picture)?))
}
