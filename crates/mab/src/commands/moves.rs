use clap::Args;
use mab_engine::Engine;
use mab_model::{Explanation, Fault, Played, Referee, Setup};
use mab_notation::{fen, game};
use serde_json::{Value, json};

use crate::failure::Status;
use crate::game::{GameArgs, heed_caveat};
use crate::output::{Output, printable};
use crate::source::Source;
use crate::{Outcome, json};

#[derive(Args)]
pub struct Moves {
    #[command(flatten)]
    game: GameArgs,
    /// Say why this move is legal or not, with its path and effects
    #[arg(long, value_name = "MOVE")]
    explain: Option<String>,
    /// List the moves that can have led to the position, each with the position before it
    #[arg(long, conflicts_with = "explain")]
    last: bool,
}

pub fn run(moves: &Moves, output: &Output) -> Outcome {
    let (engine, setup) = moves.game.start(false, output)?;
    // Only by finding the moves do the rules meet their limits.
    engine.moves(&setup);
    heed_caveat(&engine, output)?;
    match &moves.explain {
        Some(text) => {
            let explanation = game::explain_move(text, &*engine, &setup);
            let explanation = explanation.map_err(|fault| Source::new("--explain", text).blame(fault))?;
            explain(text.trim(), &explanation, &*engine, &setup, output);
        }
        None if moves.last => list_last(&engine, &setup, output)?,
        None => list(&*engine, &setup, output),
    }
    Ok(Status::Done)
}

fn describe(played: &Played, referee: &dyn Referee, setup: &Setup) -> Value {
    json::played(played, referee.variant(), &game::san(referee, setup, played))
}

fn list(referee: &dyn Referee, setup: &Setup, output: &Output) {
    let mut moves = referee.moves(setup);
    moves.sort_by_cached_key(|played| played.coordinates(referee.variant()));
    for played in &moves {
        let (name, san) = (played.coordinates(referee.variant()), game::san(referee, setup, played));
        output.either(&json::played(played, referee.variant(), &san), &format!("{name} {san}"));
    }
    if let Some(outcome) = referee.outcome(setup) {
        let result = outcome.winner.map_or("a draw".into(), |side| format!("{side} wins"));
        output.message(&format!("no moves: {}, {result}", outcome.reason));
    }
}

fn list_last(engine: &Engine, setup: &Setup, output: &Output) -> Result<(), Fault> {
    let moves = engine.last_moves(setup).ok_or_else(|| {
        Fault::unsupported("last moves are not supported under these rules")
            .help("they need rules that only forbid moves, or contagion, and no neutral units")
    })?;
    for (before, played) in &moves {
        let (long, position) = (game::long(&**engine, before, played), fen::write(before, engine.variant()));
        let mut object = json::played(played, engine.variant(), &long);
        object["fen"] = position.as_str().into();
        output.either(&object, &format!("{long} in {position}"));
    }
    if moves.is_empty() {
        output.message(&format!("no move by {} can have led to this position", !setup.turn));
    }
    Ok(())
}

fn explain(text: &str, explanation: &Explanation, referee: &dyn Referee, setup: &Setup, output: &Output) {
    let Explanation { played, path, remarks } = explanation;
    let path: Vec<_> = path.iter().map(|&square| referee.variant().geometry.name(square)).collect();
    if output.is_json {
        let details = played.as_ref().map(|played| describe(played, referee, setup));
        let legal = played.is_some();
        return output.object(&json!({
            "type": "explanation",
            "text": text,
            "legal": legal,
            "path": path,
            "remarks": remarks,
            "played": details,
        }));
    }
    output.line(&format!("{} is {}", printable(text), if played.is_some() { "legal" } else { "illegal" }));
    if !path.is_empty() {
        output.line(&format!("  path: {}", path.join("-")));
    }
    remarks.iter().for_each(|remark| output.line(&format!("  {}", printable(remark))));
}
