//! A shell in a scratch folder, as a reader of one page would have it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::run::{self, Folder, Run};

/// The files that a page may call the reader's own, and the examples that stand in for them.
const STAND_INS: [(&str, &str); 3] =
    [("mine.inp", "leroux-2.inp"), ("my-game.toml", "camel-cylinder.toml"), ("games.pgn", "leroux-1.pgn")];

/// Makes `mab` stop early wherever it takes `--time`, and counts that as success.
const CUT_SHORT: &str = r#"mab() {
    case "$1" in
    solve | construct | perft | endgame | analyse | match | tune)
        case "$*" in *--time*) command mab "$@" ;; *) command mab "$@" --time 0.2 || [ $? = 4 ] ;; esac ;;
    *) command mab "$@" ;;
    esac
}"#;

pub struct Sandbox(Folder);

impl Sandbox {
    pub fn new() -> Self {
        let folder = Folder::with(&[]);
        fs::create_dir(folder.path("examples")).unwrap();
        for file in fs::read_dir(run::examples()).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path("examples").join(file.file_name())).unwrap();
        }
        for (name, example) in STAND_INS {
            fs::copy(run::examples().join(example), folder.path(name)).unwrap();
        }
        Self(folder)
    }

    pub fn write(&self, name: &str, lines: &[String]) {
        fs::write(self.0.path(name), lines.join("\n") + "\n").unwrap();
    }

    /// Runs `script`, whose messages go among its results as on a terminal.
    pub fn run(&self, script: &str, is_cut_short: bool) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_mab")).parent().unwrap().to_path_buf();
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap();
        let script = format!("exec 2>&1\n{}\n{script}", if is_cut_short { CUT_SHORT } else { "" });
        let (mut shell, home) = (Command::new("bash"), self.0.path(""));
        shell.args(["-e", "-o", "pipefail", "-c", &script]).stdin(Stdio::null());
        run::finish(shell.current_dir(&home).env_clear().env("PATH", path).env("HOME", &home))
    }
}
