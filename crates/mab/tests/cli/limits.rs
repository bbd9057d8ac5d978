//! Input past the limits of `docs/limits.md` is refused in plain words.

use crate::run::{Folder, MATE_IN_ONE, feed};

#[test]
fn a_file_is_refused_by_its_size() {
    let folder = Folder::with(&[]);
    let file = std::fs::File::create(folder.path("big.ini")).unwrap();
    file.set_len(4 << 20).unwrap();
    for arguments in [["moves", "--variant"], ["list", "variants"], ["analyse", "--weights"]] {
        folder.mab(&[&arguments[..], &["big.ini"]].concat()).exits(2).says("big.ini is 4 MiB or more");
    }
    // Elsewhere the empty file may take its whole size on the disk.
    if cfg!(unix) {
        file.set_len(1 << 30).unwrap();
        folder.mab(&["solve", "big.ini"]).exits(2).says("big.ini is 1 GiB or more");
    }
}

#[test]
fn a_problem_that_is_too_long_ends_the_reading_and_loses_none_before_it() {
    let long = format!("remark {}\n{MATE_IN_ONE}", "é".repeat(1 << 19));
    let run = feed(&["solve"], &[MATE_IN_ONE, &long, MATE_IN_ONE].join("NextProblem\n"));
    let run = run.exits(2).says("longer than 1 MiB, so Mab reads no further").says("<stdin>:5:1");
    assert_eq!(run.stdout.matches("1.Ra1-a8 #").count(), 1);
}

#[test]
fn the_limit_on_a_problem_is_none_on_its_file() {
    let long = format!("remark {}\n{MATE_IN_ONE}", "x".repeat(700_000));
    let text = [&long[..]; 3].join("NextProblem\n") + &" ".repeat(1 << 20);
    assert_eq!(feed(&["solve", "--json"], &text).ok().stdout.matches("\"type\":\"end\"").count(), 3);
}

#[test]
fn twins_and_units_are_counted() {
    let twins = format!("{MATE_IN_ONE}{}", "twin rotate 90\n".repeat(10_001));
    let units = format!("{MATE_IN_ONE}pieces white S{}\n", "b1".repeat(514));
    feed(&["solve"], &[&twins, &units, MATE_IN_ONE].join("NextProblem\n"))
        .exits(2)
        .says("more than 10000 twins")
        .says("more than 512 units are put on top of others")
        .prints("1.Ra1-a8 #");
}

#[test]
fn a_game_that_is_too_long_ends_the_reading_and_loses_none_before_it() {
    for filling in ["(", "{}"] {
        let text = format!("1. e4 *\n\n1. d4 {} *\n\n1. c4 *", filling.repeat(1_000_000));
        let run = feed(&["replay"], &text).exits(2).says("more than 1000000 words").prints("game 1: 1 ply");
        assert!(!run.stdout.contains("game 3"));
    }
}

#[test]
fn a_fen_and_a_list_of_conditions_are_refused_by_their_length() {
    let tag = |name: &str, value: String| format!("[{name} \"{value}\"]\n1. e4 *\n\n");
    let text =
        tag("FEN", "8/".repeat(40_000)) + &tag("Condition", format!("Hole {}", "c4".repeat(5000))) + "1. d4";
    feed(&["replay"], &text)
        .exits(2)
        .says("the FEN is longer than 64 KiB")
        .says("this list of conditions is longer than 8 KiB")
        .prints("game 3: 1 ply");
}

#[test]
fn the_games_of_a_variants_ini_are_counted() {
    let folder = Folder::with(&[("many.ini", &"[game:chess]\n".repeat(10_001))]);
    folder.mab(&["list", "variants", "many.ini"]).exits(2).says("more than 10000 games");
}

#[test]
fn a_line_without_an_end_in_sight_ends_a_session_with_an_error() {
    let line = "x".repeat(1 << 22);
    for (arguments, start, answer) in
        [(&[][..], "uci\n", "uciok"), (&[], "xboard\nping 1\n", "pong 1"), (&["play"], "", "You are")]
    {
        feed(arguments, &format!("{start}{line}")).exits(2).says("a line is 4 MiB or more").prints(answer);
    }
}

#[test]
fn a_fault_far_along_a_line_has_its_column() {
    let run = feed(&["replay"], &format!("1. e4 {{{}}} e9", "é".repeat(100_000)));
    assert!(run.exits(2).says("<stdin>:1:100010").says("e9").stderr.len() < 1000);
}
