use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use mab_engine::{Control, Limits, Line, Score, Thought};
use mab_model::{Fault, Side};
use mab_notation::game::{self, Game, Style};
use serde_json::{Value, json};

use crate::course::{Course, verdict};
use crate::failure::Status;
use crate::game::records::Record;
use crate::game::{GameArgs, heed_caveat};
use crate::mind::{LimitArgs, Mind, MindArgs};
use crate::output::Output;
use crate::watch::Watch;
use crate::{Outcome, args};

/// The share of the point that a move must throw away to be marked, its mark, and the mark's number in PGN.
const MARKS: [(f64, &str, u8); 3] = [(0.3, "??", 4), (0.16, "?", 2), (0.08, "?!", 6)];
/// The plies of a better line that are shown.
const VARIATION: usize = 8;

#[derive(Args)]
pub struct Analyse {
    /// Games in which to mark the mistakes [default: analyse one position]
    #[arg(conflicts_with_all = ["fen", "after", "lines"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value = "1", value_parser = args::count)]
    lines: NonZeroUsize,
    #[command(flatten)]
    mind: MindArgs,
}

pub fn run(analyse: &Analyse, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let Some(file) = &analyse.file else { return position(analyse, threads, output) };
    let games = Record::read(file, &analyse.game, output)?;
    let (watch, limits) = (Watch::new(output, None), analyse.limits.limits(1, threads));
    for (number, record) in (1..).zip(games) {
        let (course, mut game) = (record.course()?, record.game);
        let mut mind = Mind::new(&course.engine, &analyse.mind)?;
        let judged = watch.run(&format!("game {number}"), None, |control| {
            judge(course.clone(), &mut mind, limits, control, &mut game)
        })?;
        heed_caveat(&course.engine, output)?;
        let Some(plies) = judged else { return Ok(watch.cut_short(&format!(" in game {number}"))) };
        match output.is_json {
            true => output.object(&json!({ "type": "analysis", "game": number, "plies": plies })),
            false => output.text(&game::write(&game, Style::San)),
        }
    }
    Ok(Status::Done)
}

fn position(analyse: &Analyse, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let course = analyse.game.course(false, output)?;
    if let Some(outcome) = course.engine.outcome(course.setup()) {
        let result = game::GameResult::from(outcome).to_string();
        output.either(
            &json!({ "type": "over", "result": result, "reason": outcome.reason }),
            &format!("the game is over: {}", verdict(outcome)),
        );
        return Ok(Status::Done);
    }
    let mut mind = Mind::new(&course.engine, &analyse.mind)?;
    let (watch, limits) = (
        Watch::new(output, None),
        Limits { lines: analyse.lines.get(), ..analyse.limits.limits(5, threads) },
    );
    if !output.is_json {
        output.line("depth   score       nodes  seconds  line");
    }
    let mut report = |thought: &Thought| {
        (1..).zip(&thought.lines).for_each(|(rank, line)| show(&course, thought, rank, line, output))
    };
    let thought =
        watch.run("analysis", None, |control| mind.think(course.question(limits, control), &mut report))?;
    heed_caveat(&course.engine, output)?;
    if let Some(Line { score, moves }) = thought.lines.first() {
        let (score, text) = (for_white(*score, course.setup().turn), course.spell(&moves[..1]));
        let object = json!({ "type": "best", "move": moves[0].coordinates(course.engine.variant()), "score": score_json(score) });
        output.either(&object, &format!("best: {text} {score}"));
    }
    Ok(if watch.stop_reason().is_some() { watch.cut_short("") } else { Status::Done })
}

fn show(course: &Course, thought: &Thought, rank: usize, line: &Line, output: &Output) {
    let (Thought { depth, nodes, .. }, seconds) = (thought, thought.time.as_secs_f64());
    let (score, text) = (for_white(line.score, course.setup().turn), course.spell(&line.moves));
    let moves: Value = line.moves.iter().map(|played| played.coordinates(course.engine.variant())).collect();
    output.either(
        &json!({
            "type": "variation", "depth": depth, "rank": rank, "score": score_json(score), "moves": moves, "text": text,
            "nodes": nodes, "seconds": seconds,
        }),
        &match rank {
            1 => format!("{depth:>5} {score:>7} {nodes:>11} {seconds:>8.2}  {text}"),
            _ => format!("{score:>13} {:>20}  {text}", ""),
        },
    );
}

/// Adds scores, marks and better lines to `game`, and returns them for each ply, unless it is
/// stopped. It goes backwards, so that each search knows what the game went on to show.
fn judge(
    mut course: Course,
    mind: &mut Mind,
    limits: Limits,
    control: &Control,
    game: &mut Game,
) -> Result<Option<Vec<Value>>, Fault> {
    let mut search = |course: &Course| -> Result<_, Fault> {
        let line = mind.think(course.question(limits, control), &mut |_| {})?.lines.into_iter().next();
        Ok(line.map(|line| Line { score: for_white(line.score, course.setup().turn), ..line }))
    };
    let mut after = match course.score().outcome() {
        Some(outcome) => outcome.winner.map_or(Score::Centipawns(0), |side| for_white(Score::Win(0), side)),
        None => search(&course)?.map_or(Score::Centipawns(0), |line| line.score),
    };
    let (length, mut plies) = (course.moves().len(), Vec::new());
    for (index, ply) in game.line.plies.iter_mut().enumerate().rev() {
        course.truncate(index);
        control.set_done((length - index) as f64 / (length + 1) as f64);
        let Some(best) = search(&course)?.filter(|_| !control.is_stopped()) else { return Ok(None) };
        let (variant, turn) = (course.engine.variant(), course.setup().turn);
        let loss = for_white(best.score, turn).expectation() - for_white(after, turn).expectation();
        let mark = MARKS.iter().find(|mark| loss >= mark.0 && best.moves[0] != ply.played);
        if after.moves_to_end() != Some(0) {
            ply.comment = format!("{} {after}", ply.comment).trim().into();
        }
        if let Some(&(.., nag)) = mark {
            let mut better = course.sequel(&best.moves[..best.moves.len().min(VARIATION)]).line;
            better.plies[0].comment = best.score.to_string();
            ply.nags.retain(|old| !(1..=6).contains(old));
            ply.nags.insert(0, nag);
            ply.variations.push(better);
        }
        plies.push(json!({
            "move": ply.played.coordinates(variant), "score": score_json(after), "mark": mark.map(|mark| mark.1),
            "best": best.moves[0].coordinates(variant), "best_score": score_json(best.score),
        }));
        after = best.score;
    }
    plies.reverse();
    Ok(Some(plies))
}

/// Turns a score for `side` into one for White, or back.
pub fn for_white(score: Score, side: Side) -> Score {
    if side == Side::White { score } else { -score }
}

/// A score for White.
fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(lead) => json!({ "centipawns": lead }),
        Score::Win(plies) => json!({ "winner": "white", "plies": plies }),
        Score::Loss(plies) => json!({ "winner": "black", "plies": plies }),
    }
}
