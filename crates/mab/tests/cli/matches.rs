//! `mab match`. The other engine is Mab behind a pipe, or a script that misbehaves.

use serde_json::{Value, json};

use crate::run::{Folder, Run, mab};

const MAB: &str = env!("CARGO_BIN_EXE_mab");

fn report(run: &Run) -> Value {
    run.objects().pop().unwrap()
}

#[test]
fn each_opening_is_played_from_both_sides_and_written() {
    let folder = Folder::with(&[]);
    let players = ["match", "mab name=Strong nodes=2000", "mab name=Weak level=1", "--variant", "los-alamos"];
    let run =
        folder.mab(&[&players[..], &["--games", "4", "--pgn", "m.pgn", "--threads", "1", "--json"]].concat());
    let report = report(&run.ok());
    assert_eq!(report["players"], json!(["Strong", "Weak"]));
    assert_eq!([&report["first"]["wins"], &report["white"]["wins"]], [4, 2]);
    let games = folder.mab(&["replay", "m.pgn", "--json"]).ok().objects();
    let results: Vec<_> = games.iter().map(|game| &game["result"]).collect();
    assert_eq!(results, ["1-0", "0-1", "1-0", "0-1"]);
    let openings: Vec<_> = games.iter().map(|game| &game["moves"].as_array().unwrap()[..6]).collect();
    assert!(openings[0] == openings[1] && openings[2] == openings[3] && openings[0] != openings[2]);
}

#[test]
fn self_play_reports_on_the_game_and_counts_a_repeated_game_once() {
    mab(&["match", "--fen", "7k/8/6K1/8/8/8/8/R7 w", "--games", "10", "--nodes", "100"])
        .ok()
        .prints("10 games; repeats left out: 9;")
        .prints("White: +1 =0 -0, 100.0% (")
        .prints("draws: 0.0% (")
        .prints("endings: mate 1\n")
        .prints("piece values");
}

#[test]
fn both_protocols_are_spoken_on_ten_ranks() {
    let [uci, xboard] = ["uci", "xboard"].map(|kind| format!("{kind} depth=2 '{MAB}'"));
    let run = mab(&["match", &uci, &xboard, "--variant", "shako", "--games", "2", "--moves", "12", "--json"]);
    assert_eq!(report(&run.ok())["reasons"], json!({ "move limit": 2 }));
}

#[test]
fn openings_come_from_a_file() {
    let folder = Folder::with(&[("o.pgn", "1. f3 e5 2. g4 *"), ("over.pgn", "1. f3 e5 2. g4 Qh4# 0-1")]);
    let play = |file| folder.mab(&["match", "--openings", file, "--games", "2", "--nodes", "100"]);
    play("o.pgn").ok().prints("game 2: Mab (2) - Mab (1) 0-1 by mate, 2 moves");
    play("over.pgn").exits(2).says("opening 1 has already ended");
}

#[cfg(unix)]
#[test]
fn an_engine_that_fails_loses_that_game_and_the_match_goes_on() {
    for (on_go, reason) in [("exit", "crash"), (":", "time"), ("echo bestmove a1a1", "illegal move")] {
        let script = format!(
            "while read -r word rest; do case $word in\n\
             uci) echo uciok;; isready) echo readyok;; go) {on_go};; quit) exit;; esac; done"
        );
        let folder = Folder::with(&[("engine.sh", &script)]);
        let engine = format!("uci clock={} sh engine.sh", if reason == "time" { "0.01" } else { "100" });
        let arguments = ["match", "mab nodes=10", &engine, "--games", "3", "--threads", "1", "--json"];
        let report = report(&folder.mab(&arguments).ok());
        assert_eq!((&report["first"]["wins"], &report["reasons"]), (&json!(3), &json!({ reason: 3 })));
    }
}

#[cfg(unix)]
#[test]
fn a_claim_of_a_draw_stands_only_in_a_dead_position() {
    let script = "while read -r word rest; do case $word in\n\
        protover) echo feature setboard=1 done=1;; go) echo '1/2-1/2 {material}';; quit) exit;; esac; done";
    let folder = Folder::with(&[("engine.sh", script)]);
    for (piece, reason) in [('B', "lack of material"), ('R', "false claim")] {
        let fen = format!("8/8/4k3/8/8/8/8/{piece}3K3 b");
        let players = ["match", "mab nodes=10", "xboard sh engine.sh"];
        let run =
            folder.mab(&[&players[..], &["--fen", &fen, "--opening-plies", "0", "--games", "1"]].concat());
        run.ok().prints(&format!("endings: {reason} 1"));
    }
}

#[test]
fn a_bad_player_is_refused_before_a_file_is_touched() {
    let folder = Folder::with(&[("m.pgn", "old")]);
    for (player, status, message) in [
        ("stockfish", 2, "begin with mab, uci or xboard"),
        ("mab level=0", 2, "from 1 to 10"),
        ("uci ./no-such-engine", 2, "cannot start"),
        (&format!("uci option.Foo=1 '{MAB}'"), 2, "has no option Foo"),
        (&format!("xboard '{MAB}'"), 3, "does not offer pandemic"),
    ] {
        folder.mab(&["match", player, "--variant", "pandemic", "--pgn", "m.pgn"]).exits(status).says(message);
    }
    assert_eq!(std::fs::read_to_string(folder.path("m.pgn")).unwrap(), "old");
}

#[test]
fn a_match_that_is_cut_short_says_so() {
    mab(&["match", "--time", "0"]).exits(4).says("incomplete: out of time");
}
