//! What the tables say, for people and for programs. `docs/endgames.md` describes the objects.

use indicatif::HumanCount;
use mab_diagram::Diagram;
use mab_endgame::{Halt, Library, Material, Tally, Value};
use mab_model::{Played, Referee, Setup, Side};
use mab_notation::{fen, game};
use serde_json::{Map, json};

use crate::json;
use crate::output::{Output, printable};

pub struct Report<'a> {
    pub referee: &'a dyn Referee,
    pub name: &'a str,
    /// How many tables were checked, if that was asked for.
    pub verified: Option<usize>,
    pub output: &'a Output,
}

/// Best play from a position to the end.
struct Ending {
    moves: Vec<Played>,
    text: String,
    /// How the game ends, unless it is a draw.
    reason: Option<&'static str>,
}

type Fields = Map<String, serde_json::Value>;

pub fn incomplete(name: &str, output: &Output) {
    let object = json!({ "type": "endgame", "material": name, "complete": false });
    output.either(&object, &format!("incomplete: {} is not finished", printable(name)));
}

/// The moves that the winner makes in so many plies.
fn moves_in(plies: u16) -> u16 {
    plies.div_ceil(2)
}

impl Report<'_> {
    pub fn summary(&self, library: &mut Library, material: &Material) -> Result<(), Halt> {
        let (census, variant) = (library.census(material)?, self.referee.variant());
        let mut text = format!("{} in {}\n\n", printable(self.name), printable(&variant.name));
        text += &format!(
            "{:8}{:>15}{:>23}{:>23}{:>23}\n",
            "to move", "positions", "White wins", "draws", "Black wins"
        );
        let (mut fields, mut details) = (Vec::new(), String::new());
        for side in Side::BOTH {
            let (tally, mates) = (&census[side], census[!side].mated);
            let (white, black) =
                if side == Side::White { (tally.wins, tally.losses) } else { (tally.losses, tally.wins) };
            let [white, draws, black] =
                [white, tally.draws, black].map(|count| share(count, tally.positions()));
            text += &format!(
                "{:8}{:>15}{white:>23}{draws:>23}{black:>23}\n",
                side.to_string(),
                HumanCount(tally.positions()).to_string()
            );
            let ending = tally.longest.as_ref().map(|(_, setup)| self.ending(library, setup)).transpose()?;
            details += &self.describe(side, tally, mates, ending.as_ref())?;
            fields.push(self.fields(tally, mates, ending.as_ref()));
        }
        let mut object = self.heading("endgame");
        object.insert("black".into(), fields.pop().into());
        object.extend(fields.into_iter().flatten());
        self.finish(object, text + &details);
        Ok(())
    }

    pub fn probe(&self, library: &mut Library, setup: &Setup) -> Result<(), Halt> {
        let (variant, value) = (self.referee.variant(), library.value(setup)?);
        let ending = self.ending(library, setup)?;
        let mut text = format!("{} to move: {}\n", setup.turn, verdict(value));
        if !ending.moves.is_empty() {
            text += &format!("{}\n", ending.text);
        }
        text += "\n";
        let mut moves = Vec::new();
        for (played, value) in library.moves(setup)? {
            let san = game::san(self.referee, setup, &played);
            text += &format!("{:10}{san:10}{}\n", played.coordinates(variant), verdict(value));
            let mut object = json::played(&played, variant, &san);
            (object["result"], object["plies"]) = (result(value).into(), value.plies().into());
            moves.push(object);
        }
        let mut object = self.heading("probe");
        object.extend(fields(json!({
            "fen": fen::write(setup, variant),
            "result": result(value),
            "plies": value.plies(),
            "line": self.coordinates(&ending),
            "moves": moves,
        })));
        self.finish(object, text);
        Ok(())
    }

    fn heading(&self, kind: &str) -> Fields {
        let variant = &self.referee.variant().name;
        fields(
            json!({ "type": kind, "material": self.name, "variant": variant, "complete": true, "verified": self.verified }),
        )
    }

    fn finish(&self, object: Fields, mut text: String) {
        if let Some(tables) = self.verified {
            text += &format!("\nEvery position agrees with its successors. Tables checked: {tables}.");
        }
        self.output.either(&object.into(), text.trim_end());
    }

    /// What there is to say of one side's wins, when it is to move.
    fn fields(&self, tally: &Tally, mates: u64, ending: Option<&Ending>) -> Fields {
        fields(json!({
            "positions": tally.positions(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "longest_mate": tally.longest.as_ref().map_or(0, |&(plies, _)| moves_in(plies)),
            "longest_fen": tally.longest.as_ref().map(|(_, setup)| fen::write(setup, self.referee.variant())),
            "longest_line": ending.map(|ending| self.coordinates(ending)).unwrap_or_default(),
            "mates": mates,
        }))
    }

    fn describe(
        &self,
        side: Side,
        tally: &Tally,
        mates: u64,
        ending: Option<&Ending>,
    ) -> Result<String, Halt> {
        let mates = match mates {
            0 => format!("\n{side} has no mating position with this material"),
            1 => format!("\n{side} has 1 mating position"),
            _ => format!("\n{side} has {} mating positions", HumanCount(mates)),
        };
        let (Some((plies, setup)), Some(ending)) = (&tally.longest, ending) else {
            return Ok(format!("{mates}. On the move, he can never force a win.\n"));
        };
        let (variant, reason) = (self.referee.variant(), ending.reason.unwrap_or("mate"));
        let stipulation = format!("#{}", moves_in(*plies));
        let diagram = Diagram {
            stipulation: if reason == "mate" { stipulation } else { String::new() },
            ..Diagram::new(variant, setup)
        };
        let longest = match plies {
            0 => format!("Where he wins, the game is already over, by {reason}:"),
            1 | 2 => format!("His longest win takes 1 move, and ends by {reason}:"),
            _ => format!("His longest win takes {} moves, and ends by {reason}:", moves_in(*plies)),
        };
        Ok(format!(
            "{mates}. {longest}\n\n{}\n{}\n{}\n",
            diagram.text()?,
            fen::write(setup, variant),
            ending.text
        ))
    }

    fn ending(&self, library: &mut Library, setup: &Setup) -> Result<Ending, Halt> {
        const PLIES_PER_LINE: usize = 12;
        let (moves, mut setup, mut text) = (library.line(setup)?, setup.clone(), String::new());
        for (index, played) in moves.iter().enumerate() {
            if index > 0 {
                text += if index % PLIES_PER_LINE == 0 { "\n" } else { " " };
            }
            match setup.turn {
                Side::White => text += &format!("{}.", setup.move_number),
                Side::Black if index % PLIES_PER_LINE == 0 => text += &format!("{}...", setup.move_number),
                Side::Black => {}
            }
            text += &game::san(self.referee, &setup, played);
            setup = self.referee.after(&setup, played);
        }
        Ok(Ending { moves, text, reason: self.referee.outcome(&setup).map(|outcome| outcome.reason) })
    }

    fn coordinates(&self, ending: &Ending) -> Vec<String> {
        ending.moves.iter().map(|played| played.coordinates(self.referee.variant())).collect()
    }
}

fn fields(object: serde_json::Value) -> Fields {
    if let serde_json::Value::Object(fields) = object { fields } else { Fields::new() }
}

/// A count with its percentage, which is 0 or 100 only when that is exact.
fn share(count: u64, total: u64) -> String {
    let percent = 100.0 * count as f64 / total.max(1) as f64;
    let percent = if count == 0 || count == total { percent } else { percent.clamp(0.1, 99.9) };
    format!("{} {percent:5.1}%", HumanCount(count))
}

fn result(value: Value) -> &'static str {
    match value.plies() {
        None => "draw",
        Some(_) if value.is_win() => "win",
        Some(_) => "loss",
    }
}

fn verdict(value: Value) -> String {
    match value.plies() {
        None => "draw".into(),
        Some(plies) => format!("{} in {}", result(value), moves_in(plies)),
    }
}
