//! The Universal Chess Interface, with Fairy-Stockfish's options for variants.

use std::time::{Duration, Instant};

use mab_engine::{Clock, Control, Level, Limits, Question, Score, Thought};
use mab_model::{Fault, Played, Side};
use mab_notation::variant;

use super::session::{MOST_LINES, MOST_MEGABYTES, MOST_THREADS, NAME, PATHS, Session, squeeze};
use super::{Reaction, Voice, Wire, split};
use crate::course::Course;

/// The names that Fairy-Stockfish has for built-in games, where they are not Mab's.
const ALIASES: [&str; 3] = ["fischerandom", "losalamos", "racingkings"];
/// The plies beyond a mate's length that `go mate` searches, as a search is reduced in places.
const MATE_SLACK: u32 = 8;
/// The deepest `go perft`.
const MOST_PLIES: u32 = 99;

struct Uci<'a> {
    voice: Voice<'a>,
    session: Session,
    variant: String,
    is_chess960: bool,
    /// Whether there has been no position since the rules last changed.
    is_fresh: bool,
}

pub(super) fn run(wire: &mut Wire, voice: Voice) {
    let mut uci =
        Uci { voice, session: Session::new(), variant: "chess".into(), is_chess960: false, is_fresh: true };
    while let Some(line) = wire.next() {
        let (command, rest) = split(&line);
        let is_perft = split(rest).0 == "perft";
        let done = match command {
            "quit" => return,
            "go" if is_perft => uci.perft(split(rest).1, wire),
            "go" => uci.go(rest, wire),
            _ => uci.obey(command, rest),
        };
        if let Err(fault) = done {
            uci.complain(&fault);
            if command == "go" && !is_perft {
                voice.say("bestmove (none)");
            }
        }
    }
}

impl Uci<'_> {
    fn complain(&self, fault: &Fault) {
        self.voice.say(&format!("info string error: {fault}"));
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<(), Fault> {
        match command {
            "uci" => self.introduce(),
            "isready" => {
                // Compiling is better done now than on the clock.
                let ready = self.settle().and_then(|()| self.session.ready().map(drop));
                ready.unwrap_or_else(|fault| self.complain(&fault));
                self.voice.say("readyok");
            }
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.session.forget(),
            "position" => self.position(rest).map_err(|fault| self.session.refuse(fault))?,
            "" | "stop" | "ponderhit" | "debug" | "register" => {}
            _ => return Err(Fault::invalid(format!("there is no command {command:?}"))),
        }
        Ok(())
    }

    fn introduce(&self) {
        let best = usize::from(Level::BEST.number());
        self.voice.say(&format!("id name {NAME}"));
        self.voice.say("id author the Mab developers");
        for (name, usual, most) in [
            ("Threads", 1, MOST_THREADS),
            ("Hash", 16, MOST_MEGABYTES),
            ("MultiPV", 1, MOST_LINES),
            ("Level", best, best),
        ] {
            self.voice.say(&format!("option name {name} type spin default {usual} min 1 max {most}"));
        }
        self.voice.say("option name UCI_Chess960 type check default false");
        self.list_variants();
        PATHS
            .iter()
            .for_each(|name| self.voice.say(&format!("option name {name} type string default <empty>")));
        self.voice.say("uciok");
    }

    fn list_variants(&self) {
        let mut names: Vec<_> = variant::built_in_names().chain(ALIASES).map(String::from).collect();
        names.extend(self.session.files().map(|variant| variant.name.replace(' ', "-")));
        names.sort();
        names.dedup();
        self.voice
            .say(&format!("option name UCI_Variant type combo default chess var {}", names.join(" var ")));
    }

    fn set_option(&mut self, rest: &str) -> Result<(), Fault> {
        let ("name", rest) = split(rest) else {
            return Err(
                Fault::invalid("setoption lacks a name").help("write: setoption name NAME value VALUE")
            );
        };
        let (name, value) =
            rest.split_once(" value").map_or((rest, ""), |(name, value)| (name.trim(), value.trim()));
        match name.to_ascii_lowercase().as_str() {
            "uci_variant" => {
                (self.variant, self.is_fresh) = (value.into(), true);
                self.session.variant(value)?;
            }
            "uci_chess960" => (self.is_chess960, self.is_fresh) = (value.eq_ignore_ascii_case("true"), true),
            "variantpath" => {
                self.is_fresh = true;
                self.session.set(name, value)?;
                self.list_variants();
            }
            _ => self.session.set(name, value)?,
        }
        Ok(())
    }

    /// Sets up the start if no position has been given.
    fn settle(&mut self) -> Result<(), Fault> {
        if self.is_fresh { self.position("startpos") } else { Ok(()) }
    }

    fn position(&mut self, rest: &str) -> Result<(), Fault> {
        self.is_fresh = false;
        let words: Vec<_> = rest.split_whitespace().collect();
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let fen = match start {
            ["startpos"] => None,
            ["fen", fields @ ..] => Some(fields.join(" ")),
            _ => {
                return Err(
                    Fault::invalid("the position has no start").help("write startpos, or fen and a FEN")
                );
            }
        };
        let name =
            if self.is_chess960 && squeeze(&self.variant) == "chess" { "chess960" } else { &self.variant };
        let (course, moves) =
            (self.session.set_up(name, fen.as_deref())?, moves.get(1..).unwrap_or_default());
        // A GUI sends the whole game for every move.
        let is_known =
            |(played, text): &(&Played, &&str)| played.coordinates(course.engine.variant()) == **text;
        let known = course.moves().iter().zip(moves).take_while(is_known).count();
        course.truncate(known);
        for text in &moves[known..] {
            course.play(course.read_move(text)?);
        }
        Ok(())
    }

    /// Counts the sequences after each move, in Stockfish's layout.
    fn perft(&mut self, depth: &str, wire: &mut Wire) -> Result<(), Fault> {
        let depth = depth.parse().ok().filter(|depth| (1..=MOST_PLIES).contains(depth));
        let depth =
            depth.ok_or_else(|| Fault::invalid(format!("perft needs a depth from 1 to {MOST_PLIES}")))?;
        self.settle()?;
        let (voice, course) = (self.voice, &*self.session.course()?);
        let (engine, setup) = (&course.engine, course.setup());
        let count = |control: &Control| {
            let (mut lines, mut total) = (Vec::new(), 0);
            for played in engine.moves(setup) {
                let nodes = match depth {
                    1 => Some(1),
                    _ => engine.perft(&engine.after(setup, &played), depth - 1, control.flag()),
                };
                let nodes = nodes.ok_or_else(|| Fault::invalid("perft was stopped"))?;
                lines.push(format!("{}: {nodes}", played.coordinates(engine.variant())));
                total += nodes;
            }
            engine.caveat()?;
            lines.extend([String::new(), format!("Nodes searched: {total}")]);
            Ok(lines)
        };
        let react = |line: &str| match split(line).0 {
            "stop" | "quit" => Reaction::Interrupt,
            _ => Reaction::Later,
        };
        wire.during(false, count, react).transpose()?.iter().flatten().for_each(|line| voice.say(line));
        Ok(())
    }

    fn go(&mut self, rest: &str, wire: &mut Wire) -> Result<(), Fault> {
        let received = Instant::now();
        self.settle()?;
        let (voice, limits) = (self.voice, self.session.limits);
        let (course, mind) = self.session.ready()?;
        let Order { mut limits, among, is_endless } = Order::read(rest, limits, course)?;
        // A new position needs a new player, and the clock has run while its hash table was made.
        limits.clock.iter_mut().for_each(|clock| clock.left = clock.left.saturating_sub(received.elapsed()));
        let mut report = |thought: &Thought| info(thought, course).for_each(|line| voice.say(&line));
        let search = |control: &_| {
            mind.think(Question { among: &among, ..course.question(limits, control) }, &mut report)
        };
        let react = |line: &str| match split(line).0 {
            // In a script, what follows the next `go` is meant for that.
            "go" if !is_endless => Reaction::Queue,
            "stop" | "quit" | "ponderhit" => Reaction::Interrupt,
            "isready" => {
                voice.say("readyok");
                Reaction::Done
            }
            _ => Reaction::Later,
        };
        let thought = wire.during(is_endless, search, react).transpose()?.unwrap_or_default();
        course.engine.caveat()?;
        let best =
            thought.best().map_or("(none)".into(), |played| played.coordinates(course.engine.variant()));
        voice.say(&format!("bestmove {best}"));
        Ok(())
    }
}

/// What a `go` command asks for.
struct Order {
    limits: Limits,
    among: Vec<Played>,
    is_endless: bool,
}

impl Order {
    const WORDS: [&str; 12] = [
        "searchmoves",
        "ponder",
        "infinite",
        "wtime",
        "btime",
        "winc",
        "binc",
        "movestogo",
        "depth",
        "nodes",
        "mate",
        "movetime",
    ];

    fn read(text: &str, mut limits: Limits, course: &Course) -> Result<Self, Fault> {
        let (mut words, mut among, mut is_endless) = (text.split_whitespace().peekable(), Vec::new(), false);
        let (mut clock, is_white) = (Clock::default(), course.setup().turn == Side::White);
        let mut has_clock = false;
        while let Some(word) = words.next() {
            let mut number = || {
                // A clock that has run out may be given as less than nothing.
                let number = words
                    .next()
                    .and_then(|text| text.parse::<i64>().ok())
                    .map(|number| number.max(0).unsigned_abs());
                number.ok_or_else(|| Fault::invalid(format!("{word} needs a whole number")))
            };
            let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
            match (word, is_white) {
                ("wtime", true) | ("btime", false) => {
                    (clock.left, has_clock) = (Duration::from_millis(number()?), true)
                }
                ("winc", true) | ("binc", false) => clock.increment = Duration::from_millis(number()?),
                ("wtime" | "btime" | "winc" | "binc", _) => drop(number()?),
                ("movestogo", _) => clock.moves_to_go = Some(small(number()?)).filter(|&moves| moves > 0),
                ("movetime", _) => limits.time = Some(Duration::from_millis(number()?)),
                ("depth", _) => limits.depth = Some(small(number()?)),
                ("mate", _) => {
                    limits.depth = Some(small(number()?).saturating_mul(2).saturating_add(MATE_SLACK))
                }
                ("nodes", _) => limits.nodes = Some(number()?),
                ("infinite" | "ponder", _) => is_endless = true,
                ("searchmoves", _) => {
                    while let Some(text) = words.next_if(|word| !Self::WORDS.contains(word)) {
                        among.push(course.read_move(text)?);
                    }
                }
                _ => return Err(Fault::invalid(format!("go has no {word:?}"))),
            }
        }
        limits.clock = has_clock.then_some(clock);
        is_endless |= !has_clock && limits.time.is_none() && limits.depth.is_none() && limits.nodes.is_none();
        Ok(Self { limits, among, is_endless })
    }
}

fn info<'a>(thought: &'a Thought, course: &'a Course) -> impl Iterator<Item = String> + 'a {
    let Thought { depth, longest, nodes, time, lines } = thought;
    let speed = (*nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    (1..).zip(lines).map(move |(number, line)| {
        let score = match line.score {
            Score::Centipawns(lead) => format!("cp {lead}"),
            score => format!("mate {}", score.moves_to_end().unwrap_or(0)),
        };
        let moves: Vec<_> = line.moves.iter().map(|played| played.coordinates(course.engine.variant())).collect();
        format!(
            "info depth {depth} seldepth {longest} multipv {number} score {score} nodes {nodes} nps {speed} time {} pv {}",
            time.as_millis(),
            moves.join(" ")
        )
    })
}
