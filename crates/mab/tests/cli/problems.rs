//! The exact text of solutions.

use crate::run::{Folder, MATE_IN_ONE, command, examples, feed, finish};

/// The name, input and solution of each problem.
fn cases() -> Vec<[&'static str; 3]> {
    let cases = include_str!("../data/problems.txt").split("\n== ").skip(1).map(|case| {
        let (name, case) = case.split_once('\n').unwrap();
        let (input, expected) = case.split_once("\n--\n").unwrap();
        [name, input, expected.trim_end()]
    });
    let cases: Vec<_> = cases.collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn every_kind_of_play_and_option_gives_its_text() {
    for [name, input, expected] in cases() {
        assert_eq!(feed(&["solve"], input).ok().solution(), expected, "{name}");
    }
}

#[test]
fn no_flag_changes_the_lines() {
    let sorted = |text: &str| {
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    // Which solution is the first depends on the order of the moves.
    for [name, input, expected] in cases().into_iter().filter(|[name, ..]| *name != "MaxSolutions") {
        for flag in ["--plain", "--memory=0", "--threads=3"] {
            assert_eq!(
                sorted(feed(&["solve", flag], input).ok().solution()),
                sorted(expected),
                "{name} {flag}"
            );
        }
    }
}

#[test]
fn each_of_lerouxs_problems_has_one_mate() {
    for (name, key) in [("leroux-2.inp", "1.Qh1-h7"), ("leroux-3.inp", "1.Qc1-a1")] {
        let run = finish(command(&["solve", name]).current_dir(examples())).ok().prints("Alexandre Leroux");
        assert_eq!(run.solution(), format!("   {key} # !\n\nsolution finished."));
    }
}

#[test]
fn every_example_has_a_solution() {
    let files = examples().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let problems: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "inp")).collect();
    assert!(problems.len() >= 2);
    for path in problems {
        let objects = finish(command(&["solve", "--json"]).arg(&path)).ok().objects();
        assert!(objects.iter().any(|object| object["type"] == "solution"), "{}", path.display());
    }
}

#[test]
fn infection_follows_the_move() {
    let input = "fen 1nbq1knr/1ppp1ppp/1r6/p7/3P4/2B5/PPP1PPPP/RN1QKBNR b KQ
        stipulation #1 option HalfDuplex condition Pandemic";
    feed(&["solve"], input).ok().prints("\n   1.Rb6-b4[c3=b] # !\n");
}

#[test]
fn a_problem_may_define_a_piece() {
    let input = "define G FtR gryphon\npieces white Kc1 Gh3 black Ka1\nstipulation #1";
    feed(&["solve"], input).ok().prints("1.Gh3-b4 # !");
}

#[test]
fn a_twins_conditions_decide_which_double_step_was_possible() {
    let solve = |right: &str, conditions: &str| {
        let position = "fen 8/8/4b3/8/8/Ppk5/1b6/1K6 b -";
        feed(&["solve"], &format!("{position} {right}\nstipulation #1 option HalfDuplex {conditions}"))
    };
    for right in ["a2", "-\noption EnPassant a1a2a3"] {
        solve(right, "condition MidlinePawns").ok().prints("1.b3*a2 ep. # !");
        solve(right, "condition SiameseKings").exits(2);
    }
    let twins = solve("a2", "condition MidlinePawns twin condition SiameseKings").ok();
    assert_eq!(twins.solution().matches(" ep.").count(), 1);
}

#[test]
fn a_double_step_may_have_crossed_the_edge_that_a_condition_joins() {
    for right in ["a3", "-\noption EnPassant h2a3b4"] {
        let flat = format!("define P mfFcfW pawn\nfen 4k3/8/8/8/pP6/8/8/4K3 b - {right}\nstipulation h#1");
        feed(&["solve"], &flat).exits(2);
        feed(&["solve"], &format!("{flat} condition VerticalCylinder")).ok();
    }
}

#[test]
fn a_royal_pawn_may_promote_next_to_the_enemy_king() {
    let input = "define X mfWcfF royal pawn\npieces white Xf7 Bb3 black Kh8 Rg1\nstipulation h#1";
    feed(&["solve"], input).ok().prints("1.Rg1-g8 Xf7*g8=Q #");
}

#[test]
fn piped_input_needs_no_command() {
    assert_eq!(feed(&[], MATE_IN_ONE).ok().solution(), "   1.Ra1-a8 # !\n\nsolution finished.");
}

#[test]
fn olive_gets_a_banner_the_solution_and_a_footer_while_stdin_stays_open() {
    let folder = Folder::with(&[("a.inp", MATE_IN_ONE)]);
    for size in ["1024M", "65536"] {
        let (reader, _open) = std::io::pipe().unwrap();
        let run = finish(command(&["-maxmem", size]).arg(folder.path("a.inp")).stdin(reader)).ok();
        let lines: Vec<_> = run.stdout.lines().collect();
        assert_eq!(lines[..4], [concat!("Mab ", env!("CARGO_PKG_VERSION")), "", "   1.Ra1-a8 # !", ""]);
        assert!(matches!(lines[4..], [last] if last.starts_with("solution finished. Time = ")));
    }
}

#[test]
fn mate_without_royal_pieces_is_pointed_out() {
    let problem = "pieces white Kg6 Ra1 black Kh8 stipulation #1 condition NonRoyalKings";
    feed(&["solve"], problem).exits(0).says("no piece is royal");
}
