//! Texts that the user gave, with a name to show in messages.

use std::cell::OnceCell;
use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use mab_model::Fault;

use crate::failure::Failure;

/// Far more than any collection of problems or games, and it stops an endless pipe.
const MAX_BYTES: u64 = 1 << 30;

pub struct Source {
    pub name: String,
    pub text: String,
    /// The folder from which the paths in it start.
    pub folder: PathBuf,
    line_starts: OnceCell<Vec<usize>>,
}

impl Source {
    /// Text from the command line or the program itself.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), folder: PathBuf::new(), line_starts: OnceCell::new() }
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
        Ok(Self { folder, ..Self::new(&name, &encoding.decode(&bytes).0) })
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
