use clap::Args;
use mab_model::{Explanation, Played, Referee, Setup};
use mab_notation::game;
use serde_json::{Value, json};

use crate::failure::Status;
use crate::game::GameArgs;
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
}

pub fn run(moves: &Moves, output: &Output) -> Outcome {
    let (engine, setup) = moves.game.start(false, output)?;
    // Only by finding the moves do the rules meet their limits.
    engine.moves(&setup);
    engine.caveat()?.into_iter().for_each(|warning| output.warn(&warning.into()));
    match &moves.explain {
        Some(text) => {
            let explanation = game::explain_move(text, &*engine, &setup);
            let explanation = explanation.map_err(|fault| Source::new("--explain", text).blame(fault))?;
            explain(text.trim(), &explanation, &*engine, &setup, output);
        }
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
