//! Texts that the user gave, with a name to show in messages.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use encoding_rs::WINDOWS_1252;
use mab_model::{Fault, Variant};

use crate::failure::Failure;
use crate::output::place::{Marks, Place};

/// Far more than any collection of problems or games, and it stops an endless pipe.
const LARGEST: Size = Size { bytes: 1 << 30, words: "1 GiB", help: "split it" };
/// Rules are read whole into a tree, which takes many times their size.
const LARGEST_RULES: Size = Size { bytes: 4 << 20, words: "4 MiB", help: "check that it is the right file" };

/// A size that a text must stay below.
struct Size {
    bytes: u64,
    words: &'static str,
    help: &'static str,
}

pub struct Source {
    pub name: String,
    pub text: String,
    pub scope: Scope,
    /// The variant files that it has led to, each under the names that lead there, a line each.
    pub variants: Mutex<BTreeMap<String, String>>,
    marks: OnceLock<Marks>,
}

/// Which variants a text may name, beside those that are built in.
pub enum Scope {
    /// Files, by paths that start from this folder.
    Folder(PathBuf),
    /// This one at most, and no file: the text came in a request.
    Sealed(Option<Box<Variant>>),
    /// Those that it has led to already: the text came in a shard.
    Packed,
}

impl Source {
    /// Text from the command line or the program itself.
    pub fn new(name: &str, text: &str) -> Self {
        let scope = Scope::Folder(PathBuf::new());
        Self {
            name: name.into(),
            text: text.into(),
            scope,
            variants: Mutex::default(),
            marks: OnceLock::new(),
        }
    }

    /// Text from a request, which may name `design` but no file.
    pub fn sealed(name: &str, text: &str, design: Option<Variant>) -> Self {
        Self { scope: Scope::Sealed(design.map(Box::new)), ..Self::new(name, text) }
    }

    /// Reads a file, or standard input for `-`: UTF-8, UTF-16 with its mark, or else Windows-1252.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::read_below(path, &LARGEST)
    }

    /// As [`read`](Self::read), for a file of rules or weights.
    pub fn read_rules(path: &Path) -> Result<Self, Failure> {
        Self::read_below(path, &LARGEST_RULES)
    }

    fn read_below(path: &Path, size: &Size) -> Result<Self, Failure> {
        let name = if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() };
        let bytes = bytes_below(path, size.bytes).map_err(|error| {
            let help = if error.kind() == io::ErrorKind::OutOfMemory { size.help } else { "check the path" };
            Fault::invalid(format!("cannot read {name}: {error}")).help(help)
        })?;
        let bytes = bytes
            .ok_or_else(|| Fault::invalid(format!("{name} is {} or more", size.words)).help(size.help))?;
        // The decoder obeys a mark of UTF-16.
        let mut text =
            String::from_utf8(bytes).unwrap_or_else(|other| WINDOWS_1252.decode(other.as_bytes()).0.into());
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        let folder = path.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { text, scope: Scope::Folder(folder), ..Self::new(&name, "") })
    }

    /// Where the bytes of `span` are, unless they lie outside the text.
    pub fn place(&self, span: &Range<usize>) -> Option<Place> {
        self.marks.get_or_init(|| Marks::new(&self.text)).place(&self.name, &self.text, span)
    }

    /// Gives a fault in this text its place.
    pub fn blame(&self, fault: Fault) -> Failure {
        Failure::new(fault, self)
    }
}

/// All of a file, or of standard input for `-`, if that is fewer than `limit` bytes.
fn bytes_below(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            let _ = writeln!(io::stderr(), "reading what you type; end with {key} on a line of its own");
        }
        io::stdin().take(limit).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length >= limit {
            return Ok(None);
        }
        bytes.try_reserve_exact(length as usize)?;
        file.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(((bytes.len() as u64) < limit).then_some(bytes))
}
