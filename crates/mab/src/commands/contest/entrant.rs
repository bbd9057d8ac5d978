//! The players of a match: how the command line gives them, and Mab as one of them.

use std::time::Duration;

use mab_engine::{Clock, Control, Level, Limits, Score};
use mab_model::{Fault, Played};

use super::Match;
use super::foreign::Foreign;
use crate::args;
use crate::course::Course;
use crate::failure::Failure;
use crate::mind::{self, Mind, MindArgs};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    const USUAL: Self = Self { base: Duration::from_secs(5), increment: Duration::from_millis(50) };
    const LONGEST: Duration = Duration::from_secs(1_000_000);

    pub fn parse(text: &str) -> Result<Self, String> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match [base, increment].map(args::seconds) {
            [Ok(base), Ok(increment)] if !base.is_zero() && base.max(increment) <= Self::LONGEST => {
                Ok(Self { base, increment })
            }
            _ => Err("give the seconds for the game and for each move, such as 5+0.05".into()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Mab,
    Uci,
    Xboard,
}

#[derive(Clone, PartialEq)]
pub struct Entrant {
    pub kind: Kind,
    pub name: Option<String>,
    pub clock: Option<TimeControl>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    level: Level,
    pub mind: MindArgs,
    /// The engine's name for the game.
    pub variant: Option<String>,
    pub options: Vec<(String, String)>,
    /// The program and its arguments. No shell sees them.
    pub command: Vec<String>,
    /// The settings, as they were given.
    settings: Vec<String>,
}

/// How a player forfeits a game.
#[derive(Debug)]
pub enum Lapse {
    Crash,
    Silence,
    IllegalMove(String),
    /// It calls a legal move or position wrong, or the game ended while it is not.
    Dispute(String),
    /// It calls the game drawn, which is a dispute unless the position is dead.
    DrawClaim(String),
    Resignation,
}

/// All that a player is told when it is to move.
pub struct Turn<'a> {
    pub course: &'a Course,
    /// Its own, and its opponent's.
    pub clocks: [Option<Clock>; 2],
    /// How long to wait for its move.
    pub patience: Duration,
    pub seed: u64,
    pub control: &'a Control,
}

pub struct Reply {
    pub played: Played,
    /// Its own score, and its depth.
    pub opinion: Option<(Score, u32)>,
}

/// A player at one board.
pub trait Contestant {
    fn name(&self) -> String;

    /// Gets ready for a game that goes on from the end of `course`.
    fn begin(&mut self, course: &Course, control: &Control) -> Result<(), Lapse>;

    fn reply(&mut self, turn: &Turn) -> Result<Reply, Lapse>;
}

/// The words of a player, quoted as in a shell. In a Windows path, a backslash escapes nothing.
fn split(text: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so that can stand in.
    let words = shlex::split(&if is_windows { text.replace('\\', "\0") } else { text.into() })?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl Entrant {
    pub fn read(text: &str, args: &Match) -> Result<Self, Fault> {
        let fault =
            |what: String, help: &str| Fault::invalid(format!("the player {text:?} {what}")).help(help);
        let words =
            split(text, cfg!(windows)).ok_or_else(|| fault("has an open quote".into(), "close it"))?;
        let kind = match words.first().map(String::as_str) {
            Some("mab") => Kind::Mab,
            Some("uci") => Kind::Uci,
            Some("xboard") => Kind::Xboard,
            _ => {
                return Err(fault(
                    "is of no known kind".into(),
                    "begin with mab, uci or xboard, as in 'uci stockfish'",
                ));
            }
        };
        let (settings, command) =
            words[1..].split_at(words[1..].iter().take_while(|word| word.contains('=')).count());
        let mut entrant = Self {
            kind,
            name: None,
            clock: args.clock,
            nodes: args.nodes,
            depth: None,
            level: Level::BEST,
            mind: MindArgs::default(),
            variant: None,
            options: Vec::new(),
            command: command.to_vec(),
            settings: settings.to_vec(),
        };
        for (key, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
            entrant.set(key, value).map_err(|help| fault(format!("cannot have {key}={value}"), &help))?;
        }
        if entrant.nodes.is_none() && entrant.depth.is_none() {
            entrant.clock.get_or_insert(TimeControl::USUAL);
        }
        match kind {
            Kind::Mab if !command.is_empty() => {
                Err(fault(format!("has a stray word, {}", command[0]), "write a setting as level=5"))
            }
            Kind::Uci | Kind::Xboard if command.is_empty() => {
                Err(fault("has no command".into(), "end it with the engine's program"))
            }
            Kind::Xboard if entrant.nodes.is_some() => Err(fault(
                "cannot be limited by nodes".into(),
                "give --clock, and nodes= to the other player",
            )),
            Kind::Uci | Kind::Xboard if !args.game.condition.is_empty() && entrant.variant.is_none() => {
                Err(fault(
                    "cannot be told of a --condition".into(),
                    "give its own name for these rules as variant=NAME",
                ))
            }
            _ => Ok(entrant),
        }
    }

    /// Fails with what to try.
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let is_mab = self.kind == Kind::Mab;
        match key {
            _ if value.contains(char::is_control) || key.contains(char::is_control) => {
                return Err("leave out the control characters".into());
            }
            "name" => self.name = Some(value.into()),
            "clock" => self.clock = Some(TimeControl::parse(value)?),
            "nodes" => self.nodes = Some(args::count(value)?.get() as u64),
            "depth" => self.depth = Some(args::count(value)?.get().min(100) as u32),
            "level" if is_mab => self.level = mind::level(value)?,
            "weights" if is_mab => self.mind.weights = Some(value.into()),
            "tables" if is_mab => self.mind.tables = Some(value.into()),
            "memory" if is_mab => self.mind.memory = args::bytes(value)?,
            "variant" if !is_mab => self.variant = Some(value.into()),
            _ => match key.strip_prefix("option.").filter(|_| !is_mab) {
                Some(name) => self.options.push((name.into(), value.into())),
                None => return Err("mab match --help lists the settings".into()),
            },
        }
        Ok(())
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// Starts the player, for games under the rules of `course`.
    pub fn seat(&self, course: &Course) -> Result<Box<dyn Contestant>, Failure> {
        Ok(match self.kind {
            Kind::Mab => Box::new(Native {
                mind: Mind::new(&course.engine, &self.mind)?,
                start: course.start().clone(),
                entrant: self.clone(),
            }),
            _ => Box::new(Foreign::start(self, course)?),
        })
    }
}

struct Native {
    entrant: Entrant,
    mind: Mind,
    /// The position that the player's rules were compiled for.
    start: mab_model::Setup,
}

impl Contestant for Native {
    fn name(&self) -> String {
        ["Mab".into()].iter().chain(&self.entrant.settings).cloned().collect::<Vec<String>>().join(" ")
    }

    fn begin(&mut self, course: &Course, _: &Control) -> Result<(), Lapse> {
        if self.start != *course.start() {
            self.mind = Mind::new(&course.engine, &self.entrant.mind)
                .map_err(|failure| Lapse::Dispute(failure.fault.message))?;
            self.start = course.start().clone();
        }
        self.mind.player.forget();
        Ok(())
    }

    fn reply(&mut self, turn: &Turn) -> Result<Reply, Lapse> {
        let Entrant { nodes, depth, level, .. } = self.entrant;
        let limits =
            Limits { clock: turn.clocks[0], nodes, depth, level, seed: turn.seed, ..Limits::default() };
        let thought = self
            .mind
            .think(turn.course.question(limits, turn.control), &mut |_| {})
            .map_err(|fault| Lapse::Dispute(fault.message))?;
        let played = thought.best().ok_or(Lapse::Resignation)?.clone();
        Ok(Reply { played, opinion: Some((thought.lines[0].score, thought.depth)) })
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#"uci option.Dir=\\host\tb\ "C:\My Engines\new.exe" 'a\b'"#, true).unwrap();
        assert_eq!(words, ["uci", r"option.Dir=\\host\tb\", r"C:\My Engines\new.exe", r"a\b"]);
        assert_eq!(split(r"uci my\ engine", false).unwrap(), ["uci", "my engine"]);
    }
}
