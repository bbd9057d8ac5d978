//! A file of games, read under the rules that the command line gives.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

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
    pub fn games(
        &self,
        compiled: impl Fn(Variant, &Engine, &Setup),
    ) -> impl Iterator<Item = Result<Game, Failure>> {
        let games = game::read(
            &self.source.text,
            self.chosen.as_ref(),
            &self.known,
            |name| variant::built_in(name.unwrap_or("chess"), &self.known),
            move |variant, start| {
                let mut variant = variant.clone();
                add_conditions(self.added, &mut variant).map_err(|failure| failure.to_fault())?;
                Engine::for_game(&variant, start, Shortcuts::default())
                    .inspect(|it| compiled(variant, it, start))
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

/// A game that was read. It keeps no compiled rules, which would be far larger than the game.
pub struct Record {
    pub game: Game,
    /// Before its conditions have edited it.
    variant: Arc<Variant>,
}

impl Record {
    /// Every game of a file. There is at least one.
    pub fn read(path: &Path, args: &GameArgs, output: &Output) -> Result<Vec<Self>, Failure> {
        let file = Records::open(path, args.variant.as_deref(), &args.condition)?;
        let (compiled, mut records) = (RefCell::new(Vec::new()), Vec::new());
        let note = |variant: Variant, engine: &Engine, start: &Setup| {
            compiled.borrow_mut().push((start.clone(), engine.variant().clone(), Arc::new(variant)));
        };
        for game in file.games(note) {
            let game = game?;
            file.warn(&game, output);
            let compiled = compiled.borrow();
            let rules =
                compiled.iter().rfind(|(start, edited, _)| *start == game.start && *edited == game.variant);
            let (.., variant) = rules.expect("a game has been given its rules");
            records.push(Self { game, variant: Arc::clone(variant) });
        }
        if records.is_empty() { Err(file.no_game()) } else { Ok(records) }
    }

    /// The game after its last move.
    pub fn course(&self) -> Result<Course, Fault> {
        Ok(self.course_under(Engine::for_game(&self.variant, &self.game.start, Shortcuts::default())?))
    }

    /// The same, with rules that were compiled for this variant and start.
    pub fn course_under(&self, engine: Engine) -> Course {
        let mut course = Course::new(engine, self.game.start.clone());
        self.game.moves().for_each(|played| course.play(played.clone()));
        course
    }
}
