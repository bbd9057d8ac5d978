//! A position given on the command line.

use std::path::Path;

use clap::Args;
use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Played, Setup, Variant};
use mab_notation::{fen, game, popeye};

use crate::course::Course;
use crate::failure::Failure;
use crate::output::Output;
use crate::source::Source;
use crate::{imports, variants};

#[derive(Args)]
pub struct GameArgs {
    /// A built-in variant, the path of a variant file, or FILE.ini#GAME [default: chess]
    #[arg(long, value_name = "V")]
    pub variant: Option<String>,
    /// Conditions to add to the variant, such as 'Circe Mirror'; may be repeated
    #[arg(long, value_name = "WORDS")]
    pub condition: Vec<String>,
    /// The position, instead of the variant's start
    #[arg(long, value_name = "F")]
    pub fen: Option<String>,
    /// Moves to play first, such as 'e2e4 e7e5' or '1. e4 e5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// The variant itself, in place of a name that could open a file.
    #[arg(skip)]
    pub given: Option<Variant>,
}

impl GameArgs {
    /// The file that `--variant` names, if it is not a built-in game.
    pub fn file(&self) -> Option<&Path> {
        let name = self.variant.as_deref().filter(|name| variants::built_in(name).is_err())?;
        Some(Path::new(imports::split(name).map_or(name, |(path, _)| path)))
    }

    /// The variant and the position before any moves, whether or not it can be played.
    pub fn read(&self) -> Result<(Variant, Setup), Failure> {
        let mut variant = match (&self.given, &self.variant) {
            (Some(given), _) => given.clone(),
            (None, Some(name)) => variants::load(name)?,
            (None, None) => Variant::chess(),
        };
        let read = |text: &str, whole, variant: &mut Variant| {
            fen::read(text, variant).map_err(|fault| Source::new("--fen", whole).blame(fault))
        };
        if !self.condition.is_empty() {
            // The FEN's shape decides which squares there are, and the conditions which double steps.
            if let Some(text) = &self.fen {
                let placement = text.trim_start().split(char::is_whitespace).next().unwrap_or_default();
                read(&text[..text.len() - text.trim_start().len() + placement.len()], text, &mut variant)?;
            }
            add_conditions(&self.condition, &mut variant)?;
            variant = variants::with_board_of_conditions(variant);
        }
        let setup = match &self.fen {
            Some(text) => read(text, text, &mut variant)?,
            None => variant.start.clone(),
        };
        Ok((variant, setup))
    }

    /// The rules, and the position after the moves.
    pub fn start(&self, plain: bool, output: &Output) -> Result<(Engine, Setup), Failure> {
        let course = self.course(plain, output)?;
        Ok((course.engine.clone(), course.setup().clone()))
    }

    /// The same, with the moves and the positions between them.
    pub fn course(&self, plain: bool, output: &Output) -> Result<Course, Failure> {
        let (variant, start) = self.read()?;
        let mut course = Course::new(Engine::for_game(&variant, &start, shortcuts(plain))?, start.clone());
        if let Some(text) = &self.after {
            let moves =
                play(&Source::new("--after", text), &course.engine, Variant { start, ..variant }, output)?;
            moves.into_iter().for_each(|played| course.play(played));
        }
        Ok(course)
    }
}

/// Adds the conditions of the `--condition` flags.
pub fn add_conditions(flags: &[String], variant: &mut Variant) -> Result<(), Failure> {
    flags.iter().try_for_each(|text| {
        popeye::add_conditions(text, &mab_engine::conditions(), variant)
            .map_err(|fault| Source::new("--condition", text).blame(fault))
    })
}

/// The moves of `source`, from the start of `variant`.
fn play(source: &Source, engine: &Engine, variant: Variant, output: &Output) -> Result<Vec<Played>, Failure> {
    let stray = |what| Fault::invalid(format!("{what} is out of place")).help("give the moves of one game");
    let mut games = game::read(
        &source.text,
        Some(&variant),
        &[],
        |_| Err(stray("a tag")),
        |_, start| if *start == variant.start { Ok(&**engine) } else { Err(stray("a tag")) },
    );
    let Some(game) = games.next() else { return Ok(Vec::new()) };
    let game = game.map_err(|fault| source.blame(fault))?;
    if games.next().is_some() {
        return Err(source.blame(stray("a second game")));
    }
    game.warnings.into_iter().for_each(|warning| output.warn(&source.blame(warning)));
    Ok(game.line.plies.into_iter().map(|ply| ply.played).collect())
}

pub fn shortcuts(plain: bool) -> Shortcuts {
    if plain { Shortcuts::None } else { Shortcuts::default() }
}
