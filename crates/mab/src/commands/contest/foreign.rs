//! Another engine as a player, through UCI or XBoard's protocol.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use mab_engine::{Control, Score};
use mab_model::{Fault, Played, Side};
use mab_notation::fen;

use super::entrant::{Contestant, Entrant, Kind, Lapse, Reply, Turn};
use super::pipe::Pipe;
use crate::course::Course;
use crate::protocol::{split, squeeze, xboard};

/// How long an engine may take to start, or to get ready for a game.
const WARM_UP: Duration = Duration::from_secs(30);

pub struct Foreign {
    entrant: Entrant,
    pipe: Pipe,
    /// XBoard's features, or UCI's options, by their names in small letters.
    features: HashMap<String, String>,
    /// Its name for the game.
    variant: String,
    /// The plies that an XBoard engine knows of.
    known: usize,
}

impl Foreign {
    pub fn start(entrant: &Entrant, course: &Course) -> Result<Self, Fault> {
        let program = &entrant.command[0];
        let pipe = Pipe::open(program, &entrant.command[1..]).map_err(|error| {
            Fault::invalid(format!("cannot start {program}: {error}")).help("check the path")
        })?;
        let mut engine = Self {
            entrant: entrant.clone(),
            pipe,
            features: HashMap::new(),
            variant: String::new(),
            known: 0,
        };
        let greeted = if entrant.kind == Kind::Uci { engine.greet_uci() } else { engine.greet_xboard() };
        greeted.map_err(|_| {
            Fault::invalid(format!("{program} does not answer")).help("check whether it speaks uci or xboard")
        })?;
        engine.variant = engine.name_for(course)?;
        if entrant.kind == Kind::Xboard && needs_fen(course) && !engine.has("setboard") {
            return Err(Fault::unsupported(format!("{program} cannot be given a position"))
                .help("play from the game array"));
        }
        for (name, value) in &entrant.options {
            if entrant.kind == Kind::Uci && !engine.features.contains_key(&name.to_lowercase()) {
                return Err(Fault::invalid(format!("{program} has no option {name}"))
                    .help("send it uci to see its options"));
            }
            engine.pipe.say(&match entrant.kind {
                Kind::Uci => format!("setoption name {name} value {value}"),
                _ => format!("option {name}={value}"),
            });
        }
        if entrant.kind == Kind::Uci {
            let is_shuffled = course.engine.variant().castling.as_ref().is_some_and(|rule| rule.shuffled);
            if is_shuffled {
                engine.pipe.say("setoption name UCI_Chess960 value true");
            }
            if engine.features.contains_key("uci_variant") {
                engine.pipe.say(&format!("setoption name UCI_Variant value {}", engine.variant));
            }
        }
        Ok(engine)
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn greet_uci(&mut self) -> Result<(), Lapse> {
        self.pipe.say("uci");
        self.pipe.listen(WARM_UP, &Control::default(), |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.features.insert("myname".into(), name.into());
            } else if let Some((name, rest)) =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
            {
                self.features.insert(name.to_lowercase(), rest.into());
            }
            (line == "uciok").then_some(())
        })
    }

    fn greet_xboard(&mut self) -> Result<(), Lapse> {
        self.pipe.say("xboard\nprotover 2");
        self.pipe.listen(WARM_UP, &Control::default(), |line| {
            let mut rest = line.strip_prefix("feature ")?;
            while let Some((name, tail)) = rest.trim_start().split_once('=') {
                let value;
                (value, rest) =
                    tail.strip_prefix('"').map_or(Some(split(tail)), |quoted| quoted.split_once('"'))?;
                self.pipe.say(&format!("{} {name}", if name == "san" { "rejected" } else { "accepted" }));
                self.features.insert(name.into(), value.into());
            }
            self.features.get("done").filter(|done| *done == "1").map(drop)
        })
    }

    /// The name among those that the engine offers, so that it never plays another game.
    fn name_for(&self, course: &Course) -> Result<String, Fault> {
        if let Some(name) = &self.entrant.variant {
            return Ok(name.clone());
        }
        let ours = course.engine.variant().name.as_str();
        let (wanted, offered): (_, Vec<_>) = match self.entrant.kind {
            Kind::Uci => {
                let is_chess = ours == "chess960" && self.features.contains_key("uci_chess960");
                let offered = self
                    .features
                    .get("uci_variant")
                    .map_or(vec!["chess"], |list| list.split(" var ").skip(1).collect());
                (if is_chess { "chess" } else { ours }, offered)
            }
            _ => (
                xboard::name(ours),
                self.features.get("variants").map_or("normal", String::as_str).split(',').collect(),
            ),
        };
        offered
            .into_iter()
            .find(|name| squeeze(name) == squeeze(wanted))
            .map(|name| name.trim().into())
            .ok_or_else(|| {
                Fault::unsupported(format!("{} does not offer {ours}", self.name()))
                    .help("if it has another name for the game, give variant=NAME")
            })
    }

    fn tell_moves(&mut self, course: &Course) {
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        for played in &course.moves()[self.known..] {
            self.pipe.say(&format!("{prefix}{}", xboard::write_move(played, course.engine.variant())));
        }
        self.known = course.moves().len();
    }

    fn begin_xboard(&mut self, course: &Course, control: &Control) -> Result<(), Lapse> {
        if self.has("memory") {
            self.pipe.say(&format!("memory {}", self.entrant.mind.memory >> 20));
        }
        if self.has("smp") {
            self.pipe.say("cores 1");
        }
        self.pipe.say("new");
        if self.variant != "normal" {
            self.pipe.say(&format!("variant {}", self.variant));
        }
        self.pipe.say("force\neasy\npost");
        let (base, increment) = self
            .entrant
            .clock
            .map_or((3600, 0.0), |clock| (clock.base.as_secs().max(1), clock.increment.as_secs_f64()));
        self.pipe.say(&format!("level 0 {}:{:02} {increment}", base / 60, base % 60));
        self.entrant.depth.iter().for_each(|depth| self.pipe.say(&format!("sd {depth}")));
        if needs_fen(course) {
            let variant = course.engine.variant();
            self.pipe.say(&format!(
                "setboard {}",
                xboard::to_gui_fen(&fen::write(course.start(), variant), variant)
            ));
        }
        self.known = 0;
        if self.has("ping") {
            self.pipe.say("ping 1");
            self.pipe.listen(WARM_UP, control, |line| (line == "pong 1").then_some(()))?;
        }
        Ok(())
    }

    fn reply_xboard(
        &mut self,
        &Turn { course, clocks, patience, control, .. }: &Turn,
    ) -> Result<Reply, Lapse> {
        self.tell_moves(course);
        for (command, clock) in ["time", "otim"].iter().zip(clocks) {
            clock.iter().for_each(|clock| {
                self.pipe.say(&format!("{command} {}", (clock.left.as_millis() / 10).max(1)))
            });
        }
        self.pipe.say("go");
        let mut opinion = None;
        let text = self.pipe.listen(patience, control, |line| {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", text] => Some(Ok(text.to_string())),
                ["resign", ..] => Some(Err(Lapse::Resignation)),
                ["1-0" | "0-1", ..] if line.contains("resign") => Some(Err(Lapse::Resignation)),
                ["1/2-1/2", ..] => Some(Err(Lapse::DrawClaim(line.into()))),
                ["Illegal" | "1-0" | "0-1", ..] => Some(Err(Lapse::Dispute(line.into()))),
                [depth, score, _, _, ..] => {
                    opinion = score.parse().ok().map(xboard_score).zip(depth.parse().ok()).or(opinion);
                    None
                }
                _ => None,
            }
        })??;
        self.pipe.say("force");
        self.known += 1;
        Ok(Reply { played: legal(xboard::read_move(&text, course), text)?, opinion })
    }

    fn reply_uci(&self, &Turn { course, clocks, patience, control, .. }: &Turn) -> Result<Reply, Lapse> {
        let variant = course.engine.variant();
        let start = if needs_fen(course) {
            format!("fen {}", fen::write(course.start(), variant))
        } else {
            "startpos".into()
        };
        let moves: String =
            course.moves().iter().flat_map(|played| [" ".into(), played.coordinates(variant)]).collect();
        let mut order = format!("position {start} moves{moves}\ngo");
        let sides = if course.setup().turn == Side::White { ['w', 'b'] } else { ['b', 'w'] };
        for (side, clock) in sides.iter().zip(clocks).filter(|_| clocks[0].is_some()) {
            clock.iter().for_each(|clock| {
                _ = write!(
                    order,
                    " {side}time {} {side}inc {}",
                    clock.left.as_millis().max(1),
                    clock.increment.as_millis()
                )
            });
        }
        self.entrant.nodes.iter().for_each(|nodes| _ = write!(order, " nodes {nodes}"));
        self.entrant.depth.iter().for_each(|depth| _ = write!(order, " depth {depth}"));
        self.pipe.say(&order);
        let mut opinion = None;
        let text = self.pipe.listen(patience, control, |line| match split(line) {
            ("bestmove", rest) => Some(split(rest).0.to_string()),
            ("info", rest) => {
                opinion = uci_opinion(rest).or(opinion);
                None
            }
            _ => None,
        })?;
        Ok(Reply { played: legal(course.read_move(&text), text)?, opinion })
    }
}

impl Contestant for Foreign {
    fn name(&self) -> String {
        self.features.get("myname").unwrap_or(&self.entrant.command[0]).clone()
    }

    fn begin(&mut self, course: &Course, control: &Control) -> Result<(), Lapse> {
        if self.entrant.kind == Kind::Xboard {
            return self.begin_xboard(course, control);
        }
        self.pipe.say("ucinewgame\nisready");
        self.pipe.listen(WARM_UP, control, |line| (line == "readyok").then_some(()))
    }

    fn reply(&mut self, turn: &Turn) -> Result<Reply, Lapse> {
        if self.entrant.kind == Kind::Xboard { self.reply_xboard(turn) } else { self.reply_uci(turn) }
    }
}

/// A shuffled game has no one array, and a FEN that gave the board its shape is none.
fn needs_fen(course: &Course) -> bool {
    let variant = course.engine.variant();
    *course.start() != variant.start
        || !variant.has_game_array
        || variant.castling.as_ref().is_some_and(|rule| rule.shuffled)
}

fn legal(read: Result<Played, Fault>, text: String) -> Result<Played, Lapse> {
    read.map_err(|_| Lapse::IllegalMove(text))
}

fn mate(moves: i32) -> Score {
    let plies = moves.unsigned_abs().saturating_mul(2);
    if moves > 0 { Score::Win(plies - 1) } else { Score::Loss(plies) }
}

fn xboard_score(score: i32) -> Score {
    if score.unsigned_abs() > xboard::MATE.unsigned_abs() {
        mate(score - xboard::MATE * score.signum())
    } else {
        Score::Centipawns(score)
    }
}

fn uci_opinion(info: &str) -> Option<(Score, u32)> {
    let after = |key| info.split_whitespace().skip_while(|&word| word != key).nth(1)?.parse::<i32>().ok();
    let score = after("cp").map(Score::Centipawns).or(after("mate").map(mate))?;
    Some((score, after("depth")?.unsigned_abs())).filter(|_| after("multipv").is_none_or(|line| line == 1))
}
