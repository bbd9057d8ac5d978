//! Starts Mab and looks at what it did.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Its only solution is 1.Ra1-a8.
pub const MATE_IN_ONE: &str = "pieces white Kg6 Ra1 black Kh8\nstipulation #1\noption NoBoard\n";

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mab"));
    command.args(arguments).stdin(Stdio::null());
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("an exit status"), stdout, stderr }
}

pub fn mab(arguments: &[&str]) -> Run {
    finish(&mut command(arguments))
}

pub fn feed(arguments: &[&str], input: &str) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    finish(command(arguments).stdin(file))
}

pub fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")
}

pub fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A working folder of its own.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn mab(&self, arguments: &[&str]) -> Run {
        finish(command(arguments).current_dir(&self.0))
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// It ran to the end without a message.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.stderr, "");
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no {part:?} in\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in\n{}", self.stderr);
        self
    }

    /// Its JSON, without the times and the solver's node count, which may change.
    pub fn objects(&self) -> Vec<Value> {
        let mut objects = objects(&self.stdout);
        for object in objects.iter_mut().map(|object| object.as_object_mut().unwrap()) {
            assert!(object.remove("seconds").is_none_or(|seconds| seconds.is_f64()));
            if object["type"] == "end" {
                assert!(object.remove("nodes").unwrap().is_u64());
            }
        }
        objects
    }

    /// The text of one problem, after the banner or the diagram and before the time.
    pub fn solution(&self) -> &str {
        let below = self.stdout.rsplit("---+\n").next().unwrap();
        let (_, solution) = below.split_once("\n\n").unwrap();
        let (solution, _) = solution.rsplit_once(" = ").unwrap();
        solution.rsplit_once(' ').unwrap().0
    }
}
