use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use mab_diagram::Diagram;
use mab_engine::{Control, Level, Limits, Line};
use mab_model::{Fault, Played, Side};
use mab_notation::game::{self, GameResult, Style};

use super::analyse::for_white;
use crate::Outcome;
use crate::course::{Course, tag_conditions, verdict};
use crate::failure::{Failure, Status};
use crate::game::GameArgs;
use crate::game::records::Record;
use crate::mind::{self, LimitArgs, Mind, MindArgs};
use crate::output::{Output, printable};
use crate::protocol::{read_line, split};
use crate::save::{save, unwritable};
use crate::source::Source;

const HELP: &str = "\
Type a move, such as Nf3 or g1f3, or one of these:
  hint        the move that Mab would play
  moves       your legal moves
  undo        take back your last move
  go          change sides: Mab plays this move
  level N     from 1 to 10
  board       show the position
  save FILE   write the game as PGN; mab play FILE goes on with it
  resign
  quit";

#[derive(Args)]
pub struct Play {
    /// A saved game to go on with
    #[arg(conflicts_with_all = ["fen", "after"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// Your side [default: the side to move]
    #[arg(long, value_enum)]
    side: Option<Colour>,
    /// How well Mab plays, from 1 to 10
    #[arg(long, value_name = "N", default_value = "5", value_parser = mind::level)]
    level: Level,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    mind: MindArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    White,
    Black,
}

struct Sitting<'a> {
    args: &'a GameArgs,
    output: &'a Output,
    course: Course,
    mind: Mind,
    limits: Limits,
    human: Side,
    has_resigned: bool,
    /// Whether the last `save` failed.
    is_unsaved: bool,
    /// The tags of the saved game that this goes on with.
    tags: Vec<(String, String)>,
}

pub fn run(play: &Play, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    if output.is_json {
        return Err(Fault::invalid("mab play has no JSON").help("a program can play through UCI").into());
    }
    let (course, tags) = match &play.file {
        Some(file) => match <[_; 1]>::try_from(Record::read(file, &play.game, output)?) {
            Ok([record]) => (record.course()?, record.game.tags),
            Err(_) => {
                return Err(Fault::invalid(format!("{} has several games", file.display()))
                    .help("keep one")
                    .into());
            }
        },
        None => (play.game.course(false, output)?, Vec::new()),
    };
    let mut sitting = Sitting {
        args: &play.game,
        output,
        mind: Mind::new(&course.engine, &play.mind)?,
        limits: Limits { level: play.level, seed: fastrand::u64(..), ..play.limits.limits(1, threads) },
        human: play.side.map_or(course.setup().turn, |side| Side::BOTH[side as usize]),
        has_resigned: false,
        is_unsaved: false,
        course,
        tags,
    };
    let name = printable(&sitting.course.engine.variant().name).into_owned();
    output.line(&format!(
        "{name}, level {}. You are {}. Type help for the commands.",
        play.level.number(),
        sitting.human
    ));
    sitting.reply()?;
    while !output.is_broken() {
        if std::io::stdin().is_terminal() {
            output.text("> ");
        }
        output.flush();
        let Some(line) = read_line(&mut std::io::stdin().lock())?.filter(|line| line != "quit") else {
            break;
        };
        if let Err(failure) = sitting.obey(&line) {
            // A slip at the board is no reason to end the game.
            output.refuse(&failure);
        }
    }
    Ok(if sitting.is_unsaved { Status::CannotWrite } else { Status::Done })
}

impl Sitting<'_> {
    fn obey(&mut self, line: &str) -> Result<(), Failure> {
        match split(line) {
            ("", _) => {}
            ("help", "") => self.output.line(HELP),
            ("board", "") => self.show()?,
            ("moves", "") => {
                let (engine, setup) = (&self.course.engine, self.course.setup());
                let mut moves: Vec<_> =
                    engine.moves(setup).iter().map(|played| game::san(&**engine, setup, played)).collect();
                moves.sort();
                self.output.line(&moves.join(" "));
            }
            ("hint", "") => {
                let Line { score, moves } = self.think(Level::BEST)?;
                let score = for_white(score, self.course.setup().turn);
                self.output.line(&format!("hint: {} ({score})", self.course.spell(&moves[..1])));
            }
            ("undo", "") => self.undo()?,
            ("go", "") => {
                self.must_be_on()?;
                self.human = !self.human;
                self.reply()?;
            }
            ("resign", "") => {
                self.must_be_on()?;
                self.has_resigned = true;
                self.output.line(&format!("{} {{{} resigns}}", GameResult::Win(!self.human), self.human));
            }
            ("level", number) => {
                self.limits.level =
                    mind::level(number).map_err(|help| Fault::invalid("there is no such level").help(help))?
            }
            ("save", path) => self.save(path)?,
            _ => {
                self.must_be_on()?;
                let played = self
                    .course
                    .read_move(line)
                    .map_err(|fault| Source::new("your move", line).blame(fault))?;
                self.play("You play", played);
                self.reply()?;
            }
        }
        Ok(())
    }

    fn must_be_on(&self) -> Result<(), Fault> {
        if self.has_resigned || self.course.score().outcome().is_some() {
            return Err(Fault::invalid("the game is over").help("type undo, save FILE or quit"));
        }
        Ok(())
    }

    fn think(&mut self, level: Level) -> Result<Line, Fault> {
        self.must_be_on()?;
        let thought = self
            .mind
            .think(self.course.question(Limits { level, ..self.limits }, &Control::default()), &mut |_| {})?;
        self.course.engine.caveat()?;
        thought.lines.into_iter().next().ok_or_else(|| Fault::invalid("there is no move"))
    }

    fn play(&mut self, who: &str, played: Played) {
        self.output.line(&format!("{who} {}", self.course.spell(std::slice::from_ref(&played))));
        self.output.flush();
        self.course.play(played);
    }

    /// Makes Mab's move if it is due, and shows the board.
    fn reply(&mut self) -> Result<(), Fault> {
        if self.course.setup().turn != self.human && self.must_be_on().is_ok() {
            let best = self.think(self.limits.level)?.moves.swap_remove(0);
            self.play("Mab plays", best);
        }
        self.show()
    }

    fn show(&self) -> Result<(), Fault> {
        let (engine, setup) = (&self.course.engine, self.course.setup());
        self.output.text(&Diagram::new(engine.variant(), setup).text()?);
        let check = if engine.in_check(setup, setup.turn) { ", in check" } else { "" };
        self.output
            .line(&self.course.score().outcome().map_or(format!("{} to move{check}", setup.turn), verdict));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Fault> {
        if !std::mem::take(&mut self.has_resigned) {
            let back = if self.course.setup().turn == self.human { 2 } else { 1 };
            let plies = self.course.moves().len().checked_sub(back);
            self.course.truncate(plies.ok_or_else(|| Fault::invalid("you have no move to take back"))?);
        }
        self.show()
    }

    fn save(&mut self, path: &str) -> Result<(), Failure> {
        if path.is_empty() {
            return Err(Fault::invalid("save needs a file").help("type, for example: save game.pgn").into());
        }
        let mut game = self.course.score().into_game();
        game.tags.clone_from(&self.tags);
        if !game.tags.iter().any(|(name, _)| name == "White") {
            let names = [
                (self.human, "You".into()),
                (!self.human, format!("Mab, level {}", self.limits.level.number())),
            ];
            game.tags.extend(names.map(|(side, name)| (side.to_string(), name)));
        }
        tag_conditions(&self.args.condition, &mut game);
        if self.has_resigned {
            game.result = GameResult::Win(!self.human);
        }
        let saved = save(Path::new(path), game::write(&game, Style::San).as_bytes());
        self.is_unsaved = saved.is_err();
        saved.map_err(|error| unwritable(Path::new(path), &error))?;
        self.output.line(&format!("saved {}", printable(path)));
        Ok(())
    }
}
