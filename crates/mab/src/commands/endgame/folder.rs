//! Endgame tables on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use mab_endgame::Shelf;
use mab_model::Fault;

use crate::lock::lock;
use crate::output::Output;
use crate::save::save;

pub struct Folder<'a> {
    root: PathBuf,
    /// Who names a folder wants the files. The cache only saves time, so a run can do without it.
    is_cache: bool,
    /// The files that the cache would not take.
    unsaved: Mutex<HashMap<String, Vec<u8>>>,
    output: &'a Output,
}

impl<'a> Folder<'a> {
    /// The `chosen` folder, or one in the user's cache. It is made when it is first written to.
    pub fn new(chosen: Option<PathBuf>, output: &'a Output) -> Result<Self, Fault> {
        let is_cache = chosen.is_none();
        let root =
            chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("mab").join("endgames")));
        let root =
            root.ok_or_else(|| Fault::invalid("you have no cache folder").help("give one with --dir"))?;
        Ok(Self { root, is_cache, unsaved: Mutex::default(), output })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Whether every table that was built is on disk.
    pub fn has_kept_all(&self) -> bool {
        lock(&self.unsaved).is_empty()
    }

    pub fn cannot_keep(&self, name: &str, error: &io::Error) -> Fault {
        Fault::invalid(format!("cannot keep {}: {error}", self.path(name).display()))
            .help("give a folder with room that you may write to, with --dir")
    }
}

impl Shelf for Folder<'_> {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if let Some(bytes) = lock(&self.unsaved).get(name) {
            return Ok(Some(bytes.clone()));
        }
        match fs::read(self.path(name)) {
            Err(error) if self.is_cache || error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match fs::create_dir_all(&self.root).and_then(|()| save(&self.path(name), bytes)) {
            Err(error) if self.is_cache => {
                if self.has_kept_all() {
                    self.output.warn(&self.cannot_keep(name, &error).into());
                }
                lock(&self.unsaved).insert(name.into(), bytes.into());
                Ok(())
            }
            result => result,
        }
    }

    fn reject(&self, name: &str, flaw: &str) {
        let fault = Fault::invalid(format!("{} {flaw}, so it is built again", self.path(name).display()));
        self.output.warn(&fault.into());
    }
}
