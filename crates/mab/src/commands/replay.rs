use std::path::PathBuf;

use clap::Args;
use mab_model::Fault;
use mab_notation::fen;
use mab_notation::game::{self, Game, Style};
use serde_json::{Value, json};

use crate::course::length_in_words;
use crate::failure::Status;
use crate::game::records::Records;
use crate::output::Output;
use crate::watch::Watch;
use crate::{Outcome, json};

#[derive(Args)]
pub struct Replay {
    /// PGN, or bare moves [default: standard input]
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// A built-in variant, the path of a variant file, or FILE.ini#GAME [default: the Variant tag, or chess]
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// Conditions to add to every game, such as 'Circe Mirror'; may be repeated
    #[arg(long, value_name = "WORDS")]
    condition: Vec<String>,
    /// Write the games again as PGN
    #[arg(long)]
    pgn: bool,
    /// With --pgn, write moves in long notation
    #[arg(long, requires = "pgn")]
    long: bool,
}

pub fn run(replay: &Replay, output: &Output) -> Outcome {
    if replay.pgn && output.is_json {
        return Err(Fault::invalid("--pgn and --json are different outputs").help("give one of them").into());
    }
    let records = Records::open(&replay.file, replay.variant.as_deref(), &replay.condition)?;
    let (watch, mut status) = (Watch::new(output, None), None);
    for (number, game) in (1..).zip(records.games(|_, _, _| {})) {
        if watch.stop_reason().is_some() {
            return Ok(watch.cut_short(&format!(" before game {number}")));
        }
        status = status.max(Some(match game {
            Ok(game) => {
                records.warn(&game, output);
                show(replay, number, &game, output);
                Status::Done
            }
            Err(failure) => output.refuse_one("game", number, &failure),
        }));
    }
    status.ok_or_else(|| records.no_game())
}

fn show(replay: &Replay, number: usize, game: &Game, output: &Output) {
    if replay.pgn {
        return output.text(&game::write(game, if replay.long { Style::Long } else { Style::San }));
    }
    let (position, length) = (fen::write(&game.end, &game.variant), length_in_words(game.line.plies.len()));
    let object = json!({
        "type": "game",
        "game": number,
        "variant": game.variant.name,
        "moves": game.moves().map(|played| played.coordinates(&game.variant)).collect::<Value>(),
        "fen": position,
        "result": game.result.to_string(),
        "reason": game.reason,
        "warnings": json::warnings(&game.warnings),
    });
    let reason = game.reason.map(|reason| format!(" by {reason}")).unwrap_or_default();
    output.either(&object, &format!("game {number}: {length}, {}{reason}\n  {position}", game.result));
}
