//! How games end.

use mab_notation::game::{Score, read_move};

use crate::common::{Board, game, place};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[track_caller]
fn ends(text: &str, result: &str, reason: Option<&str>) {
    let game = game(text);
    assert_eq!((game.result.to_string().as_str(), game.reason, game.warnings), (result, reason, vec![]));
}

#[test]
fn the_board_decides() {
    ends("f3 e5 g4 Qh4 *", "0-1", Some("mate"));
    ends("[FEN \"7k/8/8/5Q2/8/8/8/K7 w\"] Qf7", "1/2-1/2", Some("stalemate"));
    ends("[Variant \"torus-peace-bump\"] [FEN \"8/8/4k3/8/8/2n5/1P6/6K1 w\"] bxc3", "1-0", Some("bare king"));
    let race = "[Variant \"Racing Kings\"] [FEN \"8/k6K/8/8/8/8/8/8 w\"] Kh8";
    ends(race, "*", None);
    ends(&format!("{race} Ka8"), "1/2-1/2", Some("race"));
    ends(&format!("{race} Ka6"), "1-0", Some("race"));
    ends("[Variant \"Racing Kings\"] [FEN \"8/7K/k7/8/8/8/8/8 w\"] Kh8# 1-0", "1-0", Some("race"));
}

#[test]
fn a_claim_counts_in_the_final_position_only() {
    ends(SHUFFLE, "*", None);
    ends(&SHUFFLE.repeat(2), "1/2-1/2", Some("repetition"));
    ends(&(SHUFFLE.repeat(3) + "e4"), "*", None);
    let late = "[FEN \"7k/8/6K1/8/8/8/P7/1R6 w - - 99 80\"]";
    ends(late, "*", None);
    ends(&format!("{late} Rb2"), "1/2-1/2", Some("fifty moves"));
    ends(&format!("{late} Rb2 Kg8 a3"), "*", None);
    ends(&format!("{late} Rb8#"), "1-0", Some("mate"));
}

#[test]
fn only_rights_that_can_be_used_make_a_position_new() {
    let walk = "Kd8 Kd1 Ke8 Ke1 ".repeat(2);
    ends(&format!("[FEN \"4k3/8/8/8/4P3/8/8/4K3 b - e3\"] {walk}"), "1/2-1/2", Some("repetition"));
    ends(&format!("[FEN \"4k3/8/8/8/3pP3/8/8/4K3 b - e3\"] {walk}"), "*", None);
    ends(&format!("[FEN \"4k3/8/8/8/8/8/8/4K2R b K\"] {walk}"), "*", None);
}

#[test]
fn the_score_decides_what_the_board_does_not() {
    ends("e4 0-1", "0-1", None);
    ends("[Result \"1/2-1/2\"] e4 *", "1/2-1/2", None);
    for (text, result, at) in [("f3 e5 g4 Qh4# 1-0", "0-1", "1-0"), ("[Result \"1-0\"] e4 0-1", "0-1", "0-1")]
    {
        let game = game(text);
        let [warning] = &game.warnings[..] else { panic!("{:?}", game.warnings) };
        assert_eq!((game.result.to_string().as_str(), place(text, warning)), (result, at));
    }
}

#[test]
fn a_score_takes_only_legal_moves() {
    let Board { engine, setup } = Board::new("chess", "");
    let (e4, _) = read_move("e4", &*engine, &setup).unwrap();
    let mut score = Score::new(&*engine, setup);
    score.play(&e4).unwrap();
    assert!(score.play(&e4).unwrap_err().message.contains("no unit on e2"));
    assert_eq!(score.into_game().moves().count(), 1);
}
