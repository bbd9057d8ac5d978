//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;

use mab_model::Fault;
use same_file::Handle;

use crate::failure::Failure;

/// How the name of a draft begins and ends.
const DRAFT: [&str; 2] = [".mab-", ".draft"];
/// A draft that nobody has written to for so long is from a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);
/// The most links to follow from one name.
const LINKS: usize = 40;

/// What a path leads to that can be written, but must not be replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
    /// Or a pipe.
    Device,
}

impl Stream {
    pub fn at(path: &Path) -> Option<Self> {
        // Windows knows NUL, CON and its pipes by their names alone.
        if let Some(Component::Prefix(prefix)) = std::path::absolute(path).ok()?.components().next()
            && matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        {
            return Some(Self::Device);
        }
        let found = fs::metadata(path).ok()?;
        if !found.is_file() {
            return (!found.is_dir()).then_some(Self::Device);
        }
        let file = Handle::from_path(path).ok()?;
        let ours = [(Self::Stdout, Handle::stdout()), (Self::Stderr, Handle::stderr())];
        ours.into_iter().find_map(|(stream, handle)| (handle.ok()? == file).then_some(stream))
    }

    pub fn open(self, path: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self {
            Self::Stdout => Box::new(io::stdout()),
            Self::Stderr => Box::new(io::stderr()),
            Self::Device => Box::new(File::options().write(true).open(path)?),
        })
    }
}

/// Writes a neighbour of `path` and renames it, so that a failure leaves the old file as it was.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(stream) = Stream::at(path) {
        let mut stream = stream.open(path)?;
        return stream.write_all(bytes).and_then(|()| stream.flush());
    }
    let path = replaceable(path)?;
    let folder = path.parent().unwrap_or(&path);
    sweep(folder);
    let create = |name: &Path| File::create_new(name);
    let (mut file, mut draft) =
        tempfile::Builder::new().prefix(DRAFT[0]).suffix(DRAFT[1]).make_in(folder, create)?.into_parts();
    if let Ok(old) = fs::metadata(&path) {
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    patiently(|| fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// The file that a save to `path` would replace or make, if it may.
pub fn replaceable(path: &Path) -> io::Result<PathBuf> {
    // Renaming would get round a file's write protection.
    match patiently(|| File::options().write(true).open(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // A link stays a link, even to a file that is not there yet.
    let mut path = std::path::absolute(path)?;
    for _ in 0..LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// Windows keeps us from a file that another program has open, as a virus scanner does for a moment.
fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const HELD: [i32; 2] = [5, 32]; // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION
    for milliseconds in [1, 10, 50, 200, 750] {
        match attempt() {
            Err(error) if cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(milliseconds));
            }
            result => return result,
        }
    }
    attempt()
}

/// Deletes the drafts that killed runs have left. They are hidden, and may be as large as a table.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT[0]) && name.ends_with(DRAFT[1]);
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age() > Some(ABANDONED) {
            // It may be another user's.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Refuses a `target` that is one of the files that the command reads.
pub fn spare<'a>(target: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Fault> {
    // To compare a pipe is to open it.
    let is_target = |input: &&Path| {
        input.is_file() && target.is_file() && same_file::is_same_file(input, target).unwrap_or(false)
    };
    inputs.into_iter().find(is_target).map_or(Ok(()), |input| {
        Err(Fault::invalid(format!("the output would replace its own input, {}", input.display()))
            .help("give the output another name"))
    })
}

/// Says why `path` could not be written, and what to try.
pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let help = match error.kind() {
        ErrorKind::WouldBlock => "wait for that run to end, or name another file",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "make room there, or name another place",
        ErrorKind::FileTooLarge => "raise the limit on the size of a file, or name another place",
        _ => "check the path, and that you may write to the file and its folder",
    };
    Fault::invalid(format!("cannot write {}: {error}", path.display())).help(help).into()
}
