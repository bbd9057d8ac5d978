//! `mab play`, `mab analyse` and `mab tune`. Every search is limited by nodes or depth.

use serde_json::json;

use crate::run::{Folder, feed, mab};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w";
const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/weights-1.toml");

#[test]
fn a_position_is_analysed_for_white() {
    let run = mab(&["analyse", "--after", "f3 e5 g4", "--depth", "3", "--lines", "2", "--json"]).ok();
    let objects = run.objects();
    assert_eq!(objects.iter().filter(|object| object["rank"] == 2).count(), 3);
    let best = json!({ "type": "best", "move": "d8h4", "score": { "winner": "black", "plies": 1 } });
    assert_eq!(objects.last(), Some(&best));
    mab(&["analyse", "--fen", MATE_IN_ONE, "--nodes", "500"]).ok().prints("best: 1.Ra8# #1");
    mab(&["analyse", "--after", "f3 e5 g4 Qh4"]).ok().prints("the game is over: 0-1 {mate}");
}

#[test]
fn a_blunder_is_marked_and_the_game_can_be_read_again() {
    let game = "1. e4 e5 2. Bc4 {mine} Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
    let arguments = ["analyse", "-", "--depth", "5", "--threads", "1"];
    let found = feed(&[&arguments[..], &["--json"]].concat(), game).ok().objects();
    let plies = found[0]["plies"].as_array().unwrap();
    let blunders: Vec<_> = plies.iter().filter(|ply| ply["mark"] == "??").map(|ply| &ply["move"]).collect();
    assert_eq!(blunders, ["g8f6"]);
    let marked = feed(&arguments, game).ok().prints("{mine ").prints("(3...");
    feed(&["replay"], &marked.stdout).ok().prints("7 plies, 1-0 by mate");
}

#[test]
fn tables_are_consulted() {
    let folder = Folder::with(&[]);
    let position = ["--fen", "4/1k2/4/R2K w", "--json"];
    folder.mab(&[&["endgame", "--dir", "."], &position[..]].concat()).exits(0);
    let score = |more: &[&str]| {
        let run = folder.mab(&[&["analyse", "--depth", "1"], more, &position[..]].concat()).ok();
        run.objects().pop().unwrap()["score"].clone()
    };
    assert!(score(&[])["centipawns"].is_i64());
    assert_eq!(score(&["--tables", "."])["winner"], "white");
    folder.mab(&["analyse", "--tables", "none"]).exits(2).says("mab endgame --dir");
}

#[test]
fn a_game_is_played_taken_back_saved_and_resumed() {
    let folder = Folder::with(&[]);
    let path = folder.path("game.pgn").display().to_string();
    let script = format!("e5\nlevel 11\nundo\nd4\nundo\nlevel 2\nNf3\nsave {path}\nquit\n");
    let run = feed(&["play", "--variant", "pandemic", "--nodes", "200"], &script).exits(0);
    run.prints("You play 1.Nf3\nMab plays 1...").says("from 1 to 10").says("no move to take back");
    let saved = &mab(&["replay", &path, "--json"]).ok().objects()[0];
    assert_eq!((&saved["variant"], &saved["moves"][0]), (&json!("pandemic"), &json!("g1f3")));
    feed(&["play", &path, "--nodes", "200"], "go\n").ok().prints("Mab plays 2.");
}

#[test]
fn a_hint_is_given_and_a_finished_game_takes_no_move() {
    feed(&["play", "--fen", MATE_IN_ONE, "--nodes", "500"], "hint\nRa8\nKh7\n")
        .exits(0)
        .prints("hint: 1.Ra8# (#1)")
        .prints("1-0 {mate}")
        .says("the game is over");
    feed(&["play", "--side", "black", "--depth", "1"], "resign\n").ok().prints("1-0 {Black resigns}");
}

#[test]
fn tuning_repeats_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let tune = |threads| {
        let arguments = ["tune", "--variant", "gardner", "--games", "40", "--nodes", "50", "-o", "w.toml"];
        folder.mab(&[&arguments[..], &["--threads", threads]].concat()).ok().prints("round 4: 10 games");
        std::fs::read_to_string(folder.path("w.toml")).unwrap()
    };
    assert_eq!(tune("1"), tune("2"));
    folder.mab(&["analyse", "--variant", "gardner", "--weights", "w.toml", "--depth", "2"]).ok();
    folder.mab(&["analyse", "--weights", "w.toml"]).exits(2).says("the weights are for \"5x5");
}

#[test]
fn tuning_that_is_cut_short_keeps_the_old_weights() {
    let folder = Folder::with(&[("w.toml", "old")]);
    folder.mab(&["tune", "--time", "0", "-o", "w.toml"]).exits(4).says("incomplete");
    assert_eq!(std::fs::read_to_string(folder.path("w.toml")).unwrap(), "old");
}

#[test]
fn weights_of_format_1_are_read() {
    let player = format!("mab 'weights={WEIGHTS}'");
    let run = mab(&["match", &player, "--games", "1", "--moves", "4", "--nodes", "1", "--json"]).ok();
    let values = &run.objects()[1]["values"];
    assert_eq!((&values["N"], &values["Q"]), (&json!([250, 250]), &json!([800, 1200])));
}

#[test]
fn bad_weights_are_refused_at_their_place() {
    let good = std::fs::read_to_string(WEIGHTS).unwrap();
    for (old, new, status, message) in [
        ("format = 1", "format = 2", 3, "format 1 only"),
        ("N-material", "N-matter", 2, "w.toml:6:1"),
        ("[[200, 300]]", "[[200, nan]]", 2, "give numbers from"),
        ("N-material", "X-material", 2, "no such piece"),
    ] {
        let folder = Folder::with(&[("w.toml", &good.replace(old, new))]);
        folder.mab(&["analyse", "--weights", "w.toml"]).exits(status).says(message);
    }
}
