//! Texts that the user gave, with a name to show in messages.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use encoding_rs::{UTF_8, WINDOWS_1252};
use mab_model::{Fault, Variant};

use crate::failure::Failure;

/// Far more than any collection of problems or games, and it stops an endless pipe.
const MAX_BYTES: u64 = 1 << 30;

pub struct Source {
    pub name: String,
    pub text: String,
    pub scope: Scope,
    /// The variant files that it has led to, each under the names that lead there, a line each.
    pub variants: Mutex<BTreeMap<String, String>>,
    line_starts: OnceLock<Vec<usize>>,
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
            line_starts: OnceLock::new(),
        }
    }

    /// Text from a request, which may name `design` but no file.
    pub fn sealed(name: &str, text: &str, design: Option<Variant>) -> Self {
        Self { scope: Scope::Sealed(design.map(Box::new)), ..Self::new(name, text) }
    }

    /// Reads a file, or standard input for `-`: UTF-8, UTF-16 with its mark, or else Windows-1252.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        if is_stdin && std::io::stdin().is_terminal() {
            let _ =
                writeln!(std::io::stderr(), "reading what you type; end with Ctrl-D on a line of its own");
        }
        let mut bytes = Vec::new();
        let read = if is_stdin {
            std::io::stdin().take(MAX_BYTES).read_to_end(&mut bytes)
        } else {
            std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        };
        let length = read
            .map_err(|error| Fault::invalid(format!("cannot read {name}: {error}")).help("check the path"))?;
        if length as u64 == MAX_BYTES {
            return Err(Fault::invalid(format!("{name} is 1 GiB or more")).help("split it").into());
        }
        let encoding = if std::str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let folder = path.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(Self { scope: Scope::Folder(folder), ..Self::new(&name, &encoding.decode(&bytes).0) })
    }

    /// The number of the line that holds byte `offset`, and where that line starts.
    pub fn line_of(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(index, _)| index + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }

    /// Gives a fault in this text its place.
    pub fn blame(&self, fault: Fault) -> Failure {
        Failure::new(fault, self)
    }
}
