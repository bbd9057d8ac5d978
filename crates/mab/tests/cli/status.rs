//! Exit statuses, and the messages that go with them.

use crate::run::{Folder, MATE_IN_ONE, command, feed, finish, mab};

#[test]
fn a_flag_of_popeye_is_named_with_what_to_try() {
    mab(&["-maxmem", "1G", "-maxtime", "60", "a.inp"]).exits(2).says("-maxtime is a flag").says("--time");
    mab(&["solve", "-maxmem", "1G"]).exits(2).says("-maxmem is a flag").says("--memory");
}

#[test]
fn a_misspelt_word_is_shown_in_its_line() {
    let run = feed(&["solve"], &format!("{MATE_IN_ONE}condition Pandemik")).exits(2);
    let expected = r#"error: unknown condition "Pandemik"
 --> <stdin>:4:11
  |
4 | condition Pandemik
  |           ^^^^^^^^
  |
  = help: did you mean "Pandemic"?
"#;
    assert_eq!(run.stderr, expected);
    assert_eq!(run.stdout.lines().count(), 1, "only the banner");
}

#[test]
fn what_mab_lacks_is_named_and_nothing_is_solved() {
    let run = feed(&["solve"], &format!("{MATE_IN_ONE}condition AddPieces")).exits(3).says("AddPieces");
    assert!(!run.stdout.contains("solution"));
}

#[test]
fn a_bad_problem_or_file_does_not_lose_the_others() {
    let three =
        format!("{MATE_IN_ONE}NextProblem\n{MATE_IN_ONE}condition AddPieces\nNextProblem\n{MATE_IN_ONE}");
    let folder = Folder::with(&[("three.inp", &three), ("one.inp", MATE_IN_ONE), ("empty.inp", "")]);
    let run = folder.mab(&["solve", "three.inp", "absent.inp", "empty.inp", "one.inp"]).exits(2);
    let run =
        run.says("three.inp:8:11").says("cannot read absent.inp").says("empty.inp: there is no problem");
    assert_eq!(run.stdout.matches("1.Ra1-a8 # !").count(), 3);
}

#[test]
fn a_king_that_can_be_taken_is_bad_input() {
    feed(&["solve"], "pieces white Ka1 Rh5 black Ke5 stipulation #1")
        .exits(2)
        .says("Black is already in check");
}

#[test]
fn a_bad_command_line_is_bad_input() {
    mab(&["slove"]).exits(2).says("solve");
    mab(&["solve", "--threads", "0"]).exits(2).says("1 or more");
    mab(&["solve", "--time", "-1"]).exits(2).says("number of seconds");
    mab(&["solve", "--memory", "much"]).exits(2).says("512M");
    Folder::with(&[("a.inp", MATE_IN_ONE)]).mab(&["a.inp"]).exits(2).says("mab solve a.inp");
}

#[test]
fn a_run_out_of_time_is_marked() {
    let run = feed(&["solve", "--time", "0"], &format!("{MATE_IN_ONE}NextProblem\n{MATE_IN_ONE}")).exits(4);
    assert_eq!(run.says("incomplete: out of time; problems not begun: 1").solution(), "Partial solution");
    feed(&["solve", "--time", "0.05"], "InitialGameArray stipulation h#20")
        .exits(4)
        .prints("Partial solution");
    assert!(mab(&["perft", "20", "--time", "0.05"]).exits(4).stdout.starts_with("incomplete: "));
}

#[test]
fn a_limit_of_the_problems_own_is_no_failure() {
    feed(&["solve"], "InitialGameArray stipulation #20 option MaxTime 1").ok().prints("Partial solution");
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let folder = Folder::with(&[("long.inp", "InitialGameArray stipulation #20")]);
    let (_, writer) = std::io::pipe().unwrap();
    let run = finish(command(&["solve"]).arg(folder.path("long.inp")).stdout(writer));
    assert_eq!(run.exits(4).stderr, "");
}
