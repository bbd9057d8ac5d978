//! Endgame tables on disk.

use std::path::PathBuf;
use std::{fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use mab_endgame::Shelf;
use mab_model::Fault;

use crate::output::Output;
use crate::save::save;

pub struct Folder<'a> {
    root: PathBuf,
    output: &'a Output,
}

impl<'a> Folder<'a> {
    /// The `chosen` folder, or one in the user's cache. It is made when it is first written to.
    pub fn new(chosen: Option<PathBuf>, output: &'a Output) -> Result<Self, Fault> {
        let root =
            chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("mab").join("endgames")));
        let root =
            root.ok_or_else(|| Fault::invalid("you have no cache folder").help("give one with --dir"))?;
        Ok(Self { root, output })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }
}

impl Shelf for Folder<'_> {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.root)?;
        save(&self.path(name), bytes)
    }

    fn reject(&self, name: &str, flaw: &str) {
        let fault = Fault::invalid(format!("{} {flaw}, so it is built again", self.path(name).display()));
        self.output.warn(&fault.into());
    }
}
