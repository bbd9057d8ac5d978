//! Keeps two runs from writing one file, and finds out early that a file cannot be written.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::save::{Stream, replaceable};

/// The right to write a file, until this is dropped or the run is killed.
///
/// Each save replaces the file itself, so the lock is on an empty neighbour.
pub struct Claim(Option<(PathBuf, Handle)>);

impl Claim {
    pub fn new(path: &Path) -> io::Result<Self> {
        if Stream::at(path).is_some() {
            return Ok(Self(None));
        }
        let path = replaceable(path)?;
        let name = [OsStr::new("."), path.file_name().unwrap_or_default(), OsStr::new(".mab-lock")];
        let path = path.with_file_name(OsString::from_iter(name));
        loop {
            let made = File::options().write(true).create(true).truncate(false).open(&path);
            let file = match made.or_else(|error| File::open(&path).map_err(|_| error)) {
                // The file's own name leaves no room for the lock's.
                Err(error) if error.kind() == ErrorKind::InvalidFilename => return Ok(Self(None)),
                file => file?,
            };
            // Any other error is from a file system without locks, which is no reason to refuse.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::new(ErrorKind::WouldBlock, "another run is using it"));
            }
            // The last holder may have deleted it since we opened it.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Self(Some((path, held)))),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.0 {
            // One that stays does no harm.
            let _ = fs::remove_file(path);
        }
    }
}
