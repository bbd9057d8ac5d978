//! The Chess Engine Communication Protocol, which XBoard and WinBoard speak.

use std::time::Duration;

use mab_engine::{Clock, Engine, Level, Limits, Score, Shortcuts, Thought};
use mab_model::{Fault, Side, Variant};
use mab_notation::variant;

use super::session::{MOST_LINES, NAME, PATHS, Session};
use super::{Reaction, Voice, Wire, split, xboard};
use crate::course::{Course, verdict};

/// Commands that need no answer and change nothing.
const IGNORED: [&str; 18] = [
    "", "xboard", "accepted", "rejected", "random", "hard", "easy", "computer", "name", "rating", "ics",
    "otim", "draw", "put", "hover", "?", ".", "bk",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Force,
    Playing(Side),
    Analysing,
}

struct Cecp<'a> {
    voice: Voice<'a>,
    session: Session,
    variant: String,
    mode: Mode,
    posts: bool,
    clock: Clock,
    /// The moves of each period of the clock, or zero.
    period: u32,
    time_per_move: Option<Duration>,
    depth: Option<u32>,
}

pub(super) fn run(wire: &mut Wire, voice: Voice) {
    let clock = Clock { left: Duration::from_secs(300), ..Clock::default() };
    let (session, variant, mode) = (Session::new(), "normal".into(), Mode::Playing(Side::Black));
    let mut cecp = Cecp {
        voice,
        session,
        variant,
        mode,
        posts: false,
        clock,
        period: 40,
        time_per_move: None,
        depth: None,
    };
    cecp.set_up(None).unwrap_or_else(|fault| cecp.complain("xboard", &fault));
    while let Some(line) = wire.next() {
        let (command, rest) = split(&line);
        let done = match command {
            "quit" => return,
            _ if IGNORED.contains(&command) => Ok(false),
            _ => cecp.obey(command, rest),
        };
        let may_move = done.unwrap_or_else(|fault| {
            cecp.complain(&line, &fault);
            false
        });
        if (may_move || cecp.mode == Mode::Analysing)
            && let Err(fault) = cecp.think(wire)
        {
            cecp.mode = Mode::Force;
            cecp.complain(&line, &fault);
        }
    }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, Fault> {
    text.parse().map_err(|_| Fault::invalid(format!("{text:?} is not a number that fits")))
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

impl Cecp<'_> {
    fn complain(&self, line: &str, fault: &Fault) {
        self.voice.say(&format!("Error ({}): {line}", fault.message.replace(['(', ')'], "")));
        if ["variant", "setboard", "option", "go", "usermove", "analyze"].contains(&split(line).0) {
            self.voice.say(&format!("tellusererror {fault}"));
        }
    }

    /// Returns whether it may now be Mab's move.
    fn obey(&mut self, command: &str, rest: &str) -> Result<bool, Fault> {
        match command {
            "protover" => self.introduce(),
            "ping" => self.voice.say(&format!("pong {rest}")),
            "new" => {
                (self.variant, self.depth) = ("normal".into(), None);
                self.mode = if self.mode == Mode::Analysing { self.mode } else { Mode::Playing(Side::Black) };
                self.session.forget();
                self.set_up(None)?;
            }
            "variant" => self.choose(rest).map_err(|fault| self.session.refuse(fault))?,
            "setboard" => self.set_up(Some(rest))?,
            "force" | "result" | "exit" => self.mode = Mode::Force,
            "analyze" => self.mode = Mode::Analysing,
            "go" | "playother" => {
                let turn = self.session.course()?.setup().turn;
                self.mode = Mode::Playing(if command == "go" { turn } else { !turn });
                return Ok(true);
            }
            "usermove" => return self.user_move(rest),
            "undo" | "remove" => {
                let course = self.session.course()?;
                course.truncate(course.moves().len().saturating_sub(if command == "undo" { 1 } else { 2 }));
            }
            "lift" => xboard::lift(self.session.course()?, rest).iter().for_each(|line| self.voice.say(line)),
            "hint" => self.hint()?,
            "post" | "nopost" => self.posts = command == "post",
            "level" => self.set_clock(rest)?,
            "st" => self.time_per_move = Some(seconds(number(rest)?)),
            "sd" => self.depth = Some(number(rest)?),
            "time" => self.clock.left = seconds(number::<f64>(rest)? / 100.0),
            "memory" => self.session.set("Hash", rest)?,
            "cores" => self.session.set("Threads", rest)?,
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                self.session.set(name, value)?;
            }
            _ if rest.is_empty() && command.contains(|sign: char| sign.is_ascii_digit() || sign == '-') => {
                return self.user_move(command);
            }
            _ => return Err(Fault::invalid("unknown command")),
        }
        Ok(false)
    }

    fn introduce(&self) {
        self.voice.say("feature done=0");
        let shown = variant::built_in_names()
            .filter(|name| self.session.variant(name).is_ok_and(|variant| admit(&variant).is_ok()));
        let names: Vec<_> = shown.map(xboard::name).chain(["custom"]).collect();
        self.voice.say(&format!("feature myname=\"{NAME}\" variants=\"{}\"", names.join(",")));
        self.voice
            .say("feature ping=1 setboard=1 playother=1 usermove=1 analyze=1 highlight=1 memory=1 smp=1");
        self.voice.say("feature colors=0 draw=0 sigint=0 sigterm=0 nps=0");
        self.voice
            .say(&format!("feature option=\"Level -spin {best} 1 {best}\"", best = Level::BEST.number()));
        self.voice.say(&format!("feature option=\"MultiPV -spin 1 1 {MOST_LINES}\""));
        for (name, control) in PATHS.iter().zip(["file", "file", "path"]) {
            self.voice.say(&format!("feature option=\"{name} -{control} \""));
        }
        self.voice.say("feature done=1");
    }

    /// `custom` is the variant of `VariantPath`. Under a name that XBoard knows, such as `fairy`, it
    /// would not start a second engine on a board of another size.
    fn choose(&mut self, name: &str) -> Result<(), Fault> {
        self.variant = name.into();
        if name == "custom" {
            let fault = || {
                Fault::invalid("custom stands for a variant file").help("name one in the option VariantPath")
            };
            self.variant = self.session.files().next().ok_or_else(fault)?.name.clone();
        }
        self.set_up(None)?;
        let course = self.session.course()?;
        xboard::describe(name, course.engine.variant()).iter().for_each(|line| self.voice.say(line));
        Ok(())
    }

    fn set_up(&mut self, fen: Option<&str>) -> Result<(), Fault> {
        let admitted =
            self.session.variant(&self.variant).and_then(|variant| admit(&variant).map(|()| variant));
        let variant = admitted.map_err(|fault| self.session.refuse(fault))?;
        let fen = fen.map(|fen| xboard::from_gui_fen(fen, &variant));
        self.session.set_up(&self.variant, fen.as_deref())?.truncate(0);
        // Compiling is better done now than on the clock. What is amiss is said when Mab is to move.
        let _ = self.session.ready();
        Ok(())
    }

    /// `level MOVES MINUTES[:SECONDS] INCREMENT`.
    fn set_clock(&mut self, rest: &str) -> Result<(), Fault> {
        let [moves, base, increment] = rest.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Fault::invalid("level takes moves, minutes and an increment"));
        };
        let (minutes, more) = base.split_once(':').unwrap_or((base, "0"));
        let left = seconds(60.0 * number::<f64>(minutes)? + number::<f64>(more)?);
        self.clock = Clock { left, increment: seconds(number(increment)?), moves_to_go: None };
        (self.period, self.time_per_move) = (number(moves)?, None);
        Ok(())
    }

    fn user_move(&mut self, text: &str) -> Result<bool, Fault> {
        let course = self.session.course()?;
        match xboard::read_move(text, course) {
            Ok(played) => course.play(played),
            Err(fault) => {
                self.voice.say(&format!("Illegal move ({}): {text}", fault.message.replace(['(', ')'], "")));
                return Ok(false);
            }
        }
        Ok(self.mode == Mode::Analysing || !self.announce_end()?)
    }

    /// Tells the GUI if the game is over.
    fn announce_end(&mut self) -> Result<bool, Fault> {
        let course = self.session.course()?;
        // While moves are only being entered, a draw that needs a claim is not claimed.
        let outcome = if self.mode == Mode::Force {
            course.engine.outcome(course.setup())
        } else {
            course.score().outcome()
        };
        Ok(outcome.inspect(|&outcome| self.voice.say(&verdict(outcome))).is_some())
    }

    fn hint(&mut self) -> Result<(), Fault> {
        let limits = Limits { time: Some(Duration::from_millis(300)), ..self.session.limits };
        let (course, mind) = self.session.ready()?;
        if let Some(best) = mind.think(course.question(limits, &Default::default()), &mut |_| {})?.best() {
            self.voice.say(&format!("Hint: {}", xboard::write_move(best, course.engine.variant())));
        }
        Ok(())
    }

    fn limits(&mut self) -> Result<Limits, Fault> {
        let played = self.session.course()?.moves().len() as u32 / 2;
        let clock = Clock {
            moves_to_go: played.checked_rem(self.period).map(|done| self.period - done),
            ..self.clock
        };
        let limits = Limits { depth: self.depth, ..self.session.limits };
        Ok(match self.time_per_move {
            _ if self.mode == Mode::Analysing => self.session.limits,
            // Here the time is a limit, not a wish.
            Some(time) => Limits { time: Some(time.mul_f64(0.9)), ..limits },
            None => Limits { clock: Some(clock), ..limits },
        })
    }

    /// Moves or analyses, if the mode says so.
    fn think(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let (voice, is_analysis) = (self.voice, self.mode == Mode::Analysing);
        if !is_analysis
            && (self.mode != Mode::Playing(self.session.course()?.setup().turn) || self.announce_end()?)
        {
            return Ok(());
        }
        let (limits, posts) = (self.limits()?, self.posts || is_analysis);
        let (course, mind) = self.session.ready()?;
        let mut report =
            |thought: &Thought| post(thought, course).filter(|_| posts).for_each(|line| voice.say(&line));
        let react = |line: &str| match split(line) {
            ("lift", square) => {
                xboard::lift(course, square).iter().for_each(|line| voice.say(line));
                Reaction::Done
            }
            ("?", _) if !is_analysis => Reaction::Interrupt,
            (command, _) if IGNORED.contains(&command) => Reaction::Done,
            ("quit" | "new" | "force" | "result" | "setboard" | "undo" | "remove" | "analyze", _) => {
                Reaction::Cancel
            }
            _ if is_analysis => Reaction::Cancel,
            _ => Reaction::Later,
        };
        let thought = wire.during(
            is_analysis,
            |control| mind.think(course.question(limits, control), &mut report),
            react,
        );
        let best = thought.transpose()?.and_then(|thought| thought.best().cloned());
        course.engine.caveat()?;
        if let Some(best) = best.filter(|_| !is_analysis) {
            voice.say(&format!("move {}", xboard::write_move(&best, course.engine.variant())));
            self.session.course()?.play(best);
            self.announce_end()?;
        }
        Ok(())
    }
}

/// The protocol has no way to show a third dimension, or what a move does to other units.
fn admit(variant: &Variant) -> Result<(), Fault> {
    let lack = match variant.geometry.levels() {
        1 if !Engine::new(variant, &variant.start, Shortcuts::None)?.has_effects() => return Ok(()),
        1 => "what its moves do to other units",
        _ => "its levels",
    };
    Err(Fault::unsupported(format!("{} cannot be played here: XBoard could not show {lack}", variant.name))
        .help("use UCI, or mab play"))
}

fn post<'a>(thought: &'a Thought, course: &'a Course) -> impl Iterator<Item = String> + 'a {
    thought.lines.iter().map(move |line| {
        let score = match line.score {
            Score::Centipawns(lead) => lead,
            score => score.moves_to_end().map_or(0, |moves| moves + xboard::MATE * moves.signum()),
        };
        let moves: Vec<_> =
            line.moves.iter().map(|played| xboard::write_move(played, course.engine.variant())).collect();
        format!(
            "{} {score} {} {} {}",
            thought.depth,
            thought.time.as_millis() / 10,
            thought.nodes,
            moves.join(" ")
        )
    })
}
