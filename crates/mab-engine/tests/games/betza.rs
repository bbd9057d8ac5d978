//! The games and openings of Ralph Betza's "Tingles, Bumps, and Punches", as he typed them.

use mab_notation::fen;
use serde_json::Value;

use crate::common::{Board, built_in, coordinates, only, place, read_as};

const LINES: &str = include_str!("../data/betza-lines.jsonl");

#[test]
fn every_line_replays_with_only_its_false_checks() {
    assert_eq!(LINES.lines().count(), 18);
    for line in LINES.lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let text = line["text"].as_str().unwrap();
        let game = only(read_as(text, Some(&built_in(line["variant"].as_str().unwrap())))).unwrap();
        assert_eq!(coordinates(&game), line["moves"], "{text}");
        assert_eq!(fen::write(&game.end, &game.variant).split(' ').next(), line["board"].as_str(), "{text}");
        for warning in &game.warnings {
            assert!(
                warning.message.contains(&format!("{} gives no check", place(text, warning))),
                "{warning}"
            );
        }
        let warned: Vec<_> = game.warnings.iter().map(|it| place(text, it).replace(['-', '+'], "")).collect();
        assert_eq!(Value::from(warned), line["false_checks"], "{text}");
    }
}

#[test]
fn his_lines_can_share_a_file() {
    let lines: Vec<Value> = LINES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let lines: Vec<_> = lines.iter().filter(|line| line["variant"] == "torus-punch").collect();
    let text: Vec<_> = lines.iter().map(|line| line["text"].as_str().unwrap()).collect();
    let games = read_as(&text.join("\n"), Some(&built_in("torus-punch")));
    assert_eq!(games.len(), lines.len());
    for (game, line) in games.into_iter().zip(lines) {
        assert_eq!(coordinates(&game.unwrap()), line["moves"]);
    }
}

#[test]
fn any_spelling_of_a_walk_names_the_piece() {
    let fen = "4k3/8/8/8/8/8/8/G2ZK3 w";
    let board = Board::new("punch", fen);
    for name in ["G", "FtR", "FtR ", "t[FR]", "[F?R]", "FyafsF"] {
        assert_eq!(board.san(&format!("{name}a1-b5")), "Gb5");
        let text = format!("[FEN \"{fen}\"]\n\n{name}a1-b5");
        assert_eq!(coordinates(&only(read_as(&text, Some(&built_in("punch")))).unwrap()), "a1b5");
    }
    assert_eq!(board.san("QNd4"), "Zd4");
    assert_eq!(board.san("WFe1-f1"), "Kf1");
    board.refuses("WtBa1-b5", "the gryphon on a1 is no aanca");
    board.refuses("Qd1-d4", "\"Q\" names no piece of punch");
    let promoting = Board::new("punch", "8/P7/8/7k/8/8/8/4K3 w");
    assert_eq!(promoting.san("a7-a8=RNB"), "a8=Z");
}
