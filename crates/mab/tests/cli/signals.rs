//! Ctrl-C and SIGTERM.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::run::{Folder, MATE_IN_ONE, command};

#[test]
fn a_signal_keeps_what_was_found_and_marks_it_partial() {
    let input = format!("{MATE_IN_ONE}NextProblem\nInitialGameArray stipulation #20");
    let folder = Folder::with(&[("long.inp", &input)]);
    for signal in ["INT", "TERM"] {
        let mut solve = command(&["solve"]);
        solve.arg(folder.path("long.inp")).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = solve.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        // Lines come while the search goes on.
        assert!(lines.any(|line| line == "   1.Ra1-a8 # !"));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let last = lines.last().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(last.starts_with("Partial solution"), "{last}");
        assert_eq!(output.status.code(), Some(4));
        assert_eq!(output.stderr, b"incomplete: interrupted\n");
    }
}
