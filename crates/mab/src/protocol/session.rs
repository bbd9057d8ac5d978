//! What both protocols keep: the options, the rules, the game and the player.

use mab_engine::{Engine, Level, Limits, Shortcuts};
use mab_model::{Fault, Setup, Variant};
use mab_notation::{fen, variant};

use crate::course::Course;
use crate::failure::Failure;
use crate::mind::{Mind, MindArgs};
use crate::{imports, variants};

pub const NAME: &str = concat!("Mab ", env!("CARGO_PKG_VERSION"));
pub const MOST_THREADS: usize = 512;
pub const MOST_MEGABYTES: usize = 1 << 17;
pub const MOST_LINES: usize = 500;

/// The options that name a file or a folder.
pub const PATHS: [&str; 3] = ["VariantPath", "WeightsPath", "EndgamePath"];

/// A variant by its name. A `variants.ini` may have some that Mab cannot play.
type Offer = (String, Result<Variant, Fault>);

pub struct Session {
    /// What the options say about every search.
    pub limits: Limits,
    args: MindArgs,
    /// The variants of `VariantPath`, or why they could not be read.
    files: Result<Vec<Offer>, Fault>,
    /// The name of the variant, and the FEN if there is one.
    wanted: (String, Option<String>),
    /// The last that was compiled, with its player once that is needed.
    compiled: Option<(Variant, Course, Option<Mind>)>,
    /// Why there is no game, until the next position.
    refusal: Option<Fault>,
}

impl Session {
    pub fn new() -> Self {
        Self {
            limits: Limits { seed: fastrand::u64(..), ..Limits::default() },
            args: MindArgs::default(),
            files: Ok(Vec::new()),
            wanted: ("chess".into(), None),
            compiled: None,
            refusal: None,
        }
    }

    /// Sets an option that both protocols have.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let number = |most: usize| {
            let fault = || {
                Fault::invalid(format!("{name} cannot be {value:?}"))
                    .help(format!("give a number from 1 to {most}"))
            };
            value.parse().ok().filter(|number| (1..=most).contains(number)).ok_or_else(fault)
        };
        let path = Some(value).filter(|value| !["", "<empty>"].contains(value));
        // To the file readers, this name is stdin, which is the GUI's.
        let path = path.map(|path| if path == "-" { "./-" } else { path });
        let before = self.args.clone();
        match name.to_ascii_lowercase().as_str() {
            "threads" => self.limits.threads = number(MOST_THREADS)?.min(crate::watch::thread_count(None)),
            "multipv" => self.limits.lines = number(MOST_LINES)?,
            "level" => {
                self.limits.level =
                    Level::new(number(Level::BEST.number().into())? as u8).unwrap_or(Level::BEST)
            }
            "hash" => self.args.memory = number(MOST_MEGABYTES)?.saturating_mul(1 << 20),
            "weightspath" => self.args.weights = path.map(Into::into),
            "endgamepath" => self.args.tables = path.map(Into::into),
            "variantpath" => {
                let paths = path.into_iter().flat_map(std::env::split_paths);
                let files: Result<Vec<_>, _> = paths.map(|path| offers(&path.to_string_lossy())).collect();
                self.files = files.map(|files| files.concat()).map_err(|failure| failure.to_fault());
                self.files.as_ref().map_err(Fault::clone)?;
            }
            _ => return Err(Fault::invalid(format!("there is no option {name:?}"))),
        }
        if let Some((.., mind)) = self.compiled.as_mut().filter(|_| self.args != before) {
            *mind = None;
        }
        Ok(())
    }

    /// The variants of `VariantPath` that Mab can play.
    pub fn files(&self) -> impl Iterator<Item = &Variant> {
        self.files.iter().flatten().filter_map(|(_, variant)| variant.as_ref().ok())
    }

    /// The variant with this name, with or without its hyphens. A file's comes before a built-in one.
    pub fn variant(&self, name: &str) -> Result<Variant, Fault> {
        let name = match name {
            "normal" => "chess",
            "fischerandom" => "chess960",
            name => name,
        };
        let is_meant = |other: &str| squeeze(other) == squeeze(name);
        let files = self.files.as_ref().map_err(Fault::clone)?;
        match files.iter().filter(|(other, _)| is_meant(other)).min_by_key(|(other, _)| other != name) {
            Some((_, variant)) => variant.clone(),
            None => {
                let name = variant::built_in_names().find(|other| is_meant(other)).unwrap_or(name);
                variant::built_in(name, &mab_engine::conditions()).map(variants::with_board_of_conditions)
            }
        }
    }

    /// Starts a game, unless it is the one under way. The rules are compiled only if they differ.
    pub fn set_up(&mut self, name: &str, fen: Option<&str>) -> Result<&mut Course, Fault> {
        self.wanted = (name.into(), fen.map(Into::into));
        self.refusal = self.compile().err();
        self.course()
    }

    fn compile(&mut self) -> Result<(), Fault> {
        let mut variant = self.variant(&self.wanted.0)?;
        let start: Setup = match &self.wanted.1 {
            Some(text) => fen::read(text, &mut variant)?,
            None => variant.start.clone(),
        };
        if self.compiled.as_ref().is_none_or(|(old, course, _)| *old != variant || *course.start() != start) {
            let engine = Engine::for_game(&variant, &start, Shortcuts::default())?;
            self.compiled = Some((variant, Course::new(engine, start), None));
        }
        Ok(())
    }

    /// Keeps Mab from playing on in a position that the GUI did not mean.
    pub fn refuse(&mut self, fault: Fault) -> Fault {
        self.refusal.insert(fault).clone()
    }

    pub fn course(&mut self) -> Result<&mut Course, Fault> {
        match (&self.refusal, &mut self.compiled) {
            (None, Some((_, course, _))) => Ok(course),
            (refusal, _) => Err(refusal.clone().unwrap_or_else(|| Fault::invalid("there is no position"))),
        }
    }

    /// The game and its player.
    pub fn ready(&mut self) -> Result<(&Course, &mut Mind), Fault> {
        self.course()?;
        let (_, course, mind) = self.compiled.as_mut().expect("a game has been compiled");
        let ready = mind.take().map_or_else(|| Mind::new(&course.engine, &self.args), Ok);
        Ok((course, mind.insert(ready.map_err(|failure| failure.to_fault())?)))
    }

    /// Makes the player forget the last game.
    pub fn forget(&mut self) {
        self.limits.seed = fastrand::u64(..);
        if let Some((_, _, Some(mind))) = &mut self.compiled {
            mind.player.forget();
        }
    }
}

/// What one path of `VariantPath` holds.
fn offers(path: &str) -> Result<Vec<Offer>, Failure> {
    if let Some((path, None)) = imports::split(path) {
        let offer = |(name, import): imports::Attempt| {
            let variant = import.map(|import| variants::with_board_of_conditions(import.variant));
            (name, variant.map_err(|failure| failure.to_fault()))
        };
        return Ok(imports::all(path)?.into_iter().map(offer).collect());
    }
    let variant = variants::load(path)?;
    Ok(vec![(variant.name.clone(), Ok(variant))])
}

/// A variant's name as other programs write it: `racingkings`.
pub fn squeeze(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}
