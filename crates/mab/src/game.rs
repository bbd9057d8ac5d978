//! A position given on the command line.

use clap::Args;
use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Setup, Variant};
use mab_notation::{fen, game, popeye};

use crate::failure::Failure;
use crate::output::Output;
use crate::source::Source;
use crate::variants;

#[derive(Args)]
pub struct GameArgs {
    /// A built-in variant, or the path of a variant file [default: chess]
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
        let (variant, setup) = self.read()?;
        let engine = Engine::for_game(&variant, &setup, shortcuts(plain))?;
        let Some(moves) = &self.after else { return Ok((engine, setup)) };
        let end = play(&Source::new("--after", moves), &engine, Variant { start: setup, ..variant }, output)?;
        Ok((engine, end))
    }
}

/// Adds the conditions of the `--condition` flags.
pub fn add_conditions(flags: &[String], variant: &mut Variant) -> Result<(), Failure> {
    flags.iter().try_for_each(|text| {
        popeye::add_conditions(text, &mab_engine::conditions(), variant)
            .map_err(|fault| Source::new("--condition", text).blame(fault))
    })
}

/// The position after the moves of `source`, from the start of `variant`.
fn play(source: &Source, engine: &Engine, variant: Variant, output: &Output) -> Result<Setup, Failure> {
    let stray = |what| Fault::invalid(format!("{what} is out of place")).help("give the moves of one game");
    let mut games = game::read(
        &source.text,
        Some(&variant),
        &[],
        |_| Err(stray("a tag")),
        |_, start| if *start == variant.start { Ok(&**engine) } else { Err(stray("a tag")) },
    );
    let Some(game) = games.next() else { return Ok(variant.start.clone()) };
    let game = game.map_err(|fault| source.blame(fault))?;
    if games.next().is_some() {
        return Err(source.blame(stray("a second game")));
    }
    game.warnings.into_iter().for_each(|warning| output.warn(&source.blame(warning)));
    Ok(game.end)
}

pub fn shortcuts(plain: bool) -> Shortcuts {
    if plain { Shortcuts::None } else { Shortcuts::default() }
}
