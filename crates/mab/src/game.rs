//! A position given on the command line.

use std::path::Path;

use clap::Args;
use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Setup, Variant};
use mab_notation::{fen, game};

use crate::failure::Failure;
use crate::output::Output;
use crate::source::Source;
use crate::variants;

#[derive(Args)]
pub struct GameArgs {
    /// A built-in variant, or the path of a variant file [default: chess]
    #[arg(long, value_name = "V")]
    pub variant: Option<String>,
    /// The position, instead of the variant's start
    #[arg(long, value_name = "F")]
    pub fen: Option<String>,
    /// Moves to play first, such as 'e2e4 e7e5' or 'e4 e5'
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
}

impl GameArgs {
    /// The variant and the position before any moves, whether or not it can be played.
    pub fn read(&self) -> Result<(Variant, Setup), Failure> {
        let mut variant = match &self.variant {
            Some(name) => variants::load(name, Path::new(""))?,
            None => Variant::chess(),
        };
        let setup = match &self.fen {
            Some(text) => {
                fen::read(text, &mut variant).map_err(|fault| Source::new("--fen", text).blame(fault))?
            }
            None => variant.start.clone(),
        };
        Ok((variant, setup))
    }

    /// The rules, and the position after the moves.
    pub fn start(&self, plain: bool, output: &Output) -> Result<(Engine, Setup), Failure> {
        let (variant, mut setup) = self.read()?;
        let engine = Engine::for_game(&variant, &setup, shortcuts(plain))?;
        let source = Source::new("--after", self.after.as_deref().unwrap_or_default());
        let mut end = 0;
        for word in source.text.split_whitespace() {
            let start = end + source.text[end..].find(word).unwrap_or(0);
            end = start + word.len();
            let blame = |fault: Fault| source.blame(fault.within(start..end));
            let (played, warnings) = game::read_move(word, &*engine, &setup).map_err(blame)?;
            warnings.into_iter().for_each(|warning| output.warn(&blame(warning)));
            setup = engine.after(&setup, &played);
        }
        Ok((engine, setup))
    }
}

pub fn shortcuts(plain: bool) -> Shortcuts {
    if plain { Shortcuts::None } else { Shortcuts::default() }
}
