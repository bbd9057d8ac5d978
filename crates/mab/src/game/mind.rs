//! A player with its weights and tables, as every command that plays sets it up.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clap::Args;
use mab_endgame::Shelf;
use mab_engine::{Engine, Level, Limits, Player, Question, Tables, Thought, Weights};
use mab_model::Fault;

use crate::args;
use crate::failure::Failure;
use crate::source::Source;
use crate::watch::thread_count;

#[derive(Args, Clone, PartialEq)]
pub struct MindArgs {
    /// Weights from mab tune [default: Mab's own for these rules]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Use the endgame tables that mab endgame has left in this folder
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// The size of the hash table
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = args::bytes)]
    pub memory: usize,
}

impl Default for MindArgs {
    /// With the small table that engines are given unless a GUI or a match asks for more.
    fn default() -> Self {
        Self { weights: None, tables: None, memory: 16 << 20 }
    }
}

#[derive(Args)]
pub struct LimitArgs {
    /// The seconds for each search [default: 1, or 5 to analyse a position]
    #[arg(long, value_name = "S", value_parser = args::seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// The plies to look ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// The positions to visit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitArgs {
    /// A search that has no other limit takes the `usual` seconds.
    pub fn limits(&self, usual: u64, threads: Option<NonZeroUsize>) -> Limits {
        let usual = Some(Duration::from_secs(usual)).filter(|_| self.depth.is_none() && self.nodes.is_none());
        let threads = thread_count(threads);
        Limits {
            time: self.time.or(usual),
            depth: self.depth,
            nodes: self.nodes,
            threads,
            ..Limits::default()
        }
    }
}

pub fn level(text: &str) -> Result<Level, String> {
    text.parse()
        .ok()
        .and_then(Level::new)
        .ok_or_else(|| format!("give a level from 1 to {}", Level::BEST.number()))
}

pub fn weights(path: &Path) -> Result<Weights, Failure> {
    let source = Source::read_rules(path)?;
    Weights::read(&source.text).map_err(|fault| source.blame(fault))
}

pub struct Mind {
    pub player: Player,
    tables: Option<Box<dyn Tables + Send>>,
}

impl Mind {
    pub fn new(engine: &Engine, args: &MindArgs) -> Result<Self, Failure> {
        let weights = args.weights.as_deref().map(weights).transpose()?;
        let tables = |folder: &PathBuf| engine.tables(Box::new(Stock(folder.clone())), most_men(folder)?);
        Ok(Self {
            player: engine.player(weights.as_ref(), args.memory)?,
            tables: args.tables.as_ref().map(tables).transpose()?,
        })
    }

    pub fn think(&mut self, question: Question, report: &mut dyn FnMut(&Thought)) -> Result<Thought, Fault> {
        let tables = self.tables.as_deref().map(|tables| tables as &dyn Tables);
        self.player.think(Question { tables, ..question }, report)
    }
}

/// The most men of any table in `folder`. A file's name begins with its material.
fn most_men(folder: &Path) -> Result<usize, Fault> {
    let fault = |why: String| {
        Fault::invalid(format!("{} {why}", folder.display()))
            .help("build tables there with mab endgame --dir")
    };
    let files = fs::read_dir(folder).map_err(|error| fault(format!("cannot be read: {error}")))?;
    let men = |name: String| name.strip_suffix(".mabt")?.find('-')?.checked_sub("v".len());
    let most = files.filter_map(|file| men(file.ok()?.file_name().into_string().ok()?)).max();
    most.ok_or_else(|| fault("holds no endgame table".into()))
}

/// A folder of tables that is only read.
struct Stock(PathBuf);

impl Shelf for Stock {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => {
                self.reject(name, &format!("cannot be read: {error}"));
                Ok(None)
            }
            Ok(bytes) => Ok(Some(bytes)),
        }
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn reject(&self, name: &str, flaw: &str) {
        use io::Write;
        // There is nowhere left to report a failure.
        let _ = writeln!(
            io::stderr(),
            "warning: {} {flaw}, so Mab plays without it",
            self.0.join(name).display()
        );
    }
}
