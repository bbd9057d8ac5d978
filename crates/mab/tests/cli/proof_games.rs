//! `dia`, `a=>b`, `mab construct` and `mab moves --last`.

use serde_json::Value;

use crate::run::{feed, mab};

const ARRAY: &str = "rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR";

/// The solutions of `input` as coordinate moves, sorted.
fn games(input: &str) -> Vec<String> {
    let objects = feed(&["solve", "--json", "--time", "300"], input).ok().objects();
    let game = |solution: &Value| {
        let moves = solution["moves"].as_array().unwrap().iter();
        moves.map(|played| played["move"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let mut games: Vec<_> = objects.iter().filter(|it| it["type"] == "solution").map(game).collect();
    games.sort();
    games
}

#[test]
fn dia_lists_shorter_games_unless_it_is_exact() {
    let diagram = "forsyth rsbqkbsr/1ppppppp/p7/8/P7/8/1PPPPPPP/RSBQKBSR";
    assert_eq!(games(&format!("{diagram} stipulation dia2")), ["a2a4 a7a6"]);
    assert!(games(&format!("{diagram} stipulation exact-dia2")).is_empty());
    feed(&["solve"], &format!("{diagram} stipulation dia1")).ok().prints("\n  1.a2-a4 a7-a6 dia\n");
}

#[test]
fn a_to_b_starts_with_black_and_a_series_with_white() {
    let problem = |task, end| games(&format!("pieces white Ka1 black Kh8 stipulation {task} pieces {end}"));
    assert_eq!(problem("a=>b1", "white Ka2 black Kh7"), ["h8h7 a1a2"]);
    assert_eq!(problem("a=>b1 option WhiteToPlay", "white Ka2 black Kh7"), ["a1a2 h8h7"]);
    assert_eq!(problem("ser-a=>b2", "white Kc3 black Kh8"), ["a1b2 b2c3"]);
    assert_eq!(problem("ser-ha=>b2", "white Ka2 black Kf6"), ["h8g7 g7f6 a1a2"]);
    feed(&["solve"], "pieces white Ka1 black Kh8 stipulation a=>b1").exits(2).says("two positions");
}

#[test]
fn jacobis_input() {
    let unknown = "stipulation dia 1.5\nforsyth xxxxxxxx/xxx1xxxx/8/3X4/8/8/XXXX1XXX/XXXXXXXX";
    assert_eq!(games(unknown), ["e2e4 d7d5 e4d5"]);
    feed(&["solve"], unknown).ok().prints("X");
    assert_eq!(games("forsyth 7k/8/8/8/8/8/8/K7 stip dia 1.0 forsyth 8/7k/8/8/8/8/K7/8"), ["a1a2 h8h7"]);
    // The eight fool's mates.
    assert_eq!(games("play help 2.0\ntest #").len(), 8);
    feed(&["solve"], "play help 2.0\ntest #\nplay help 1.0").exits(3).says("chain");
}

#[test]
fn too_many_solutions_are_counted() {
    // Each side has four ways to take a knight out and back.
    let run = feed(&["solve", "--list", "2"], &format!("forsyth {ARRAY} stipulation dia2")).ok();
    assert_eq!(run.prints("16 solutions in all, 2 listed").solution().matches(" dia").count(), 2);
}

/// Replays the first game, and gives its length and the closing object.
fn construct(variant: &str, flags: &[&str]) -> (usize, Value) {
    let arguments = [&["construct", "--json", "--time", "300", "--variant", variant], flags].concat();
    let objects = mab(&arguments).ok().objects();
    let moves: Vec<_> =
        objects[0]["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    let replayed = feed(&["replay", "--json", "--variant", variant], &moves.join(" ")).ok().objects();
    assert_eq!(replayed[0]["fen"], objects[0]["fen"]);
    (moves.len(), objects.last().unwrap().clone())
}

#[test]
fn lerouxs_tasks_are_constructed() {
    assert_eq!(construct("pandemic-non-royal", &["--plies", "12", "--goal", "white=0,black=32"]).0, 12);
    let (plies, end) = construct("pandemic", &["--shortest", "--goal", "white=16,black=1"]);
    assert_eq!((plies, &end["shortest"]), (31, &true.into()));
}

#[test]
fn construct_says_only_what_it_has_proved() {
    let (plies, end) = construct("chess", &["--goal", "mate", "--shortest", "--all"]);
    assert_eq!(
        (plies, &end["printed"], &end["diagrams"], &end["sound"]),
        (4, &8.into(), &4.into(), &0.into())
    );
    let goal = |terms: &str, flags: &[&str]| mab(&[&["construct", "--goal", terms], flags].concat());
    goal("mate", &["--plies", "3"]).ok().prints("none: no game of this length");
    goal("a2=P,b2=P,a3=P,c2=P,d2=P,e2=P,f2=P", &[]).ok().prints("none: no game exists");
    goal("e1=-,castling=K", &["--time", "0"]).exits(4).prints("not found");
    goal("white=3,mat", &[]).exits(2).says("unknown term \"mat\"");
    goal("c3=z", &[]).exits(2).says("not a piece");
    goal("c3=b,c3=-", &[]).exits(2).says("disagree about c3");
}

#[test]
fn last_moves() {
    let last = |fen, flags: &[&str]| mab(&[&["moves", "--last", "--fen", fen], flags].concat());
    // The king came from a7, and took one of four pieces or nothing.
    let run = last("k1K5/8/8/8/8/8/8/8 w - -", &[]).ok();
    assert!(run.stdout.lines().all(|line| line.starts_with("Ka7")), "{}", run.stdout);
    assert_eq!(run.stdout.lines().count(), 5);
    last("k1K5/8/8/8/8/8/8/8 w - -", &["--condition", "Circe"]).exits(3).says("last moves");
}
