//! `diagram`. The pictures themselves are tested where they are drawn.

use std::fs;

use crate::run::{Folder, MATE_IN_ONE, feed, mab};

#[test]
fn the_ending_of_the_file_picks_the_format() {
    let folder = Folder::with(&[("a.inp", MATE_IN_ONE)]);
    for (name, mark) in
        [("a.txt", "1.Ra1-a8 # !"), ("a.svg", "<svg"), ("a.png", "PNG"), ("a.tex", r"\putsol")]
    {
        assert_eq!(
            folder.mab(&["diagram", "a.inp", "--solution", "--path", "Ra8", "-o", name]).ok().stdout,
            ""
        );
        assert!(String::from_utf8_lossy(&fs::read(folder.path(name)).unwrap()).contains(mark), "{name}");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 5, "no draft is left");
    folder.mab(&["diagram", "-o", "a.gif"]).exits(2).says("--format");
}

#[test]
fn a_path_is_traced_on_a_shifted_torus() {
    let run = mab(&["diagram", "--variant", "torus-punch", "--path", "g1e5", "--shift", "4,-4"]).ok();
    run.prints("+---e---f---g---h---a---b---c---d---+\n").prints("\n3   .   *   .").prints("g1-f3-e5");
    mab(&["diagram", "--shift", "1,0"]).exits(2).says("do not wrap");
    mab(&["diagram", "--path", "a1h7"]).exits(2).says("no path to h7");
}

#[test]
fn one_problem_of_several_must_be_chosen() {
    let two = format!("{MATE_IN_ONE}NextProblem\nauthor Second\n{MATE_IN_ONE}");
    feed(&["diagram", "-"], &two).exits(2).says("from 1 to 2");
    feed(&["diagram", "-", "--problem", "3"], &two).exits(2).says("no problem 3");
    feed(&["diagram", "-", "--problem", "2"], &two).ok().prints("Second");
}

#[test]
fn a_solution_that_is_cut_short_is_marked() {
    let run = feed(&["diagram", "-", "--solution", "--time", "0"], MATE_IN_ONE).exits(4);
    run.prints("Partial solution").says("out of time");
}

#[test]
fn a_failure_leaves_the_files_as_they_were() {
    let folder = Folder::with(&[("a.txt", MATE_IN_ONE)]);
    folder.mab(&["diagram", "a.txt", "-o", "./a.txt"]).exits(2).says("its own input");
    folder.mab(&["diagram", "--shift", "1,0", "-o", "a.txt"]).exits(2);
    folder.mab(&["diagram", "-o", "absent/a.svg"]).exits(1).says("cannot write absent/a.svg");
    assert_eq!(fs::read_to_string(folder.path("a.txt")).unwrap(), MATE_IN_ONE);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_keeps_the_old_picture() {
    let folder = Folder::with(&[("a.svg", "old")]);
    let mut shell = std::process::Command::new("sh");
    let script = r#"ulimit -f 1; exec "$0" diagram -o a.svg"#;
    shell.args(["-c", script, env!("CARGO_BIN_EXE_mab")]).current_dir(folder.path(""));
    crate::run::finish(&mut shell).exits(1).says("cannot write a.svg");
    assert_eq!(fs::read_to_string(folder.path("a.svg")).unwrap(), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}
