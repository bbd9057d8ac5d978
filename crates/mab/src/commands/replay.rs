use std::path::PathBuf;

use clap::Args;
use mab_engine::{Engine, Shortcuts};
use mab_model::Fault;
use mab_notation::game::{self, Game, Style};
use mab_notation::{fen, variant};
use serde_json::{Value, json};

use crate::course::tag_conditions;
use crate::failure::Status;
use crate::game::add_conditions;
use crate::output::Output;
use crate::source::Source;
use crate::watch::Watch;
use crate::{Outcome, json, variants};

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
    let chosen = replay.variant.as_deref().map(variants::load).transpose()?;
    let (source, conditions) = (Source::read(&replay.file)?, mab_engine::conditions());
    let games = game::read(
        &source.text,
        chosen.as_ref(),
        &conditions,
        |name| variant::built_in(name.unwrap_or("chess"), &conditions),
        |variant, setup| {
            let mut variant = variant.clone();
            add_conditions(&replay.condition, &mut variant).map_err(|failure| failure.to_fault())?;
            Engine::for_game(&variant, setup, Shortcuts::default())
        },
    );
    let (watch, mut status) = (Watch::new(output, None), None);
    for (number, game) in (1..).zip(games) {
        if watch.stop_reason().is_some() {
            return Ok(watch.cut_short(&format!(" before game {number}")));
        }
        status = status.max(Some(match game {
            Ok(mut game) => {
                tag_conditions(&replay.condition, &mut game);
                game.warnings.iter().for_each(|warning| output.warn(&source.blame(warning.clone())));
                show(replay, number, &game, output);
                Status::Done
            }
            Err(fault) => output.refuse_one("game", number, &source.blame(fault)),
        }));
    }
    status.ok_or_else(|| {
        Fault::invalid(format!("there is no game in {}", source.name))
            .help("write one such as: 1. e4 e5")
            .into()
    })
}

fn show(replay: &Replay, number: usize, game: &Game, output: &Output) {
    if replay.pgn {
        return output.text(&game::write(game, if replay.long { Style::Long } else { Style::San }));
    }
    let (position, plies) = (fen::write(&game.end, &game.variant), game.line.plies.len());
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
    let length = if plies == 1 { "1 ply".into() } else { format!("{plies} plies") };
    output.either(&object, &format!("game {number}: {length}, {}{reason}\n  {position}", game.result));
}
