//! A file of games, read under the rules that the command line gives.

use std::cell::RefCell;
use std::path::Path;

use mab_engine::{Engine, Shortcuts};
use mab_model::{ConditionEntry, Fault, Setup, Variant};
use mab_notation::game::{self, Game};
use mab_notation::variant;

use super::{GameArgs, add_conditions};
use crate::course::{Course, tag_conditions};
use crate::failure::Failure;
use crate::output::Output;
use crate::source::Source;
use crate::variants;

pub struct Records<'a> {
    source: Source,
    chosen: Option<Variant>,
    known: Vec<ConditionEntry>,
    /// The words of each `--condition`.
    added: &'a [String],
}

impl<'a> Records<'a> {
    pub fn open(path: &Path, variant: Option<&str>, added: &'a [String]) -> Result<Self, Failure> {
        let chosen = variant.map(variants::load).transpose()?;
        Ok(Self { source: Source::read(path)?, chosen, known: mab_engine::conditions(), added })
    }

    /// Each game in turn. `compiled` hears of the rules for a start, before the first game that has them.
    pub fn games(&self, compiled: impl Fn(&Engine, &Setup)) -> impl Iterator<Item = Result<Game, Failure>> {
        let games = game::read(
            &self.source.text,
            self.chosen.as_ref(),
            &self.known,
            |name| variant::built_in(name.unwrap_or("chess"), &self.known),
            move |variant, start| {
                let mut variant = variant.clone();
                add_conditions(self.added, &mut variant).map_err(|failure| failure.to_fault())?;
                Engine::for_game(&variant, start, Shortcuts::default()).inspect(|it| compiled(it, start))
            },
        );
        games.map(|game| {
            let mut game = game.map_err(|fault| self.source.blame(fault))?;
            tag_conditions(self.added, &mut game);
            Ok(game)
        })
    }

    /// Shows what is doubtful in one of the [`games`](Self::games).
    pub fn warn(&self, game: &Game, output: &Output) {
        game.warnings.iter().for_each(|warning| output.warn(&self.source.blame(warning.clone())));
    }

    /// The error for a file that has none.
    pub fn no_game(&self) -> Failure {
        Fault::invalid(format!("there is no game in {}", self.source.name))
            .help("write one such as: 1. e4 e5")
            .into()
    }
}

impl Course {
    /// Every game of a file, each with its record. There is at least one.
    pub fn read(path: &Path, args: &GameArgs, output: &Output) -> Result<Vec<(Self, Game)>, Failure> {
        let records = Records::open(path, args.variant.as_deref(), &args.condition)?;
        let (starts, mut courses) = (RefCell::new(Vec::new()), Vec::new());
        for game in
            records.games(|engine, start| starts.borrow_mut().push(Self::new(engine.clone(), start.clone())))
        {
            let game = game?;
            records.warn(&game, output);
            let is_its =
                |course: &&Self| *course.start() == game.start && *course.engine.variant() == game.variant;
            let mut course =
                starts.borrow().iter().rfind(is_its).expect("a game has been given its rules").clone();
            game.moves().for_each(|played| course.play(played.clone()));
            courses.push((course, game));
        }
        if courses.is_empty() { Err(records.no_game()) } else { Ok(courses) }
    }
}
