//! The file of a match's games. It grows by whole games.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::output::claim::Claim;
use crate::save::{Stream, save};

pub struct Pgn {
    path: PathBuf,
    sink: Sink,
    _claim: Claim,
}

enum Sink {
    /// An old file stays until there is a game to put in its place.
    Untouched,
    Begun,
    Stream(Box<dyn Write + Send>),
}

impl Pgn {
    pub fn new(path: &Path) -> io::Result<Self> {
        let stream = Stream::at(path).map(|stream| stream.open(path)).transpose()?;
        Ok(Self {
            path: path.into(),
            sink: stream.map_or(Sink::Untouched, Sink::Stream),
            _claim: Claim::new(path)?,
        })
    }

    pub fn add(&mut self, game: &str) -> io::Result<()> {
        match &mut self.sink {
            Sink::Untouched => save(&self.path, game.as_bytes()).map(|()| self.sink = Sink::Begun),
            Sink::Begun => append(&self.path, game),
            Sink::Stream(stream) => stream.write_all(game.as_bytes()).and_then(|()| stream.flush()),
        }
    }
}

/// Takes back the part that was written, if the rest cannot be: it would pass for a shorter game.
fn append(path: &Path, game: &str) -> io::Result<()> {
    // Windows does not let a file be cut that was opened for appending.
    let mut file = File::options().write(true).open(path)?;
    let length = file.seek(SeekFrom::End(0))?;
    file.write_all(game.as_bytes()).or_else(|error| file.set_len(length).and(Err(error)))
}
