use super::{game, under};
use crate::support::built_in;

#[test]
fn mate_wins_and_stalemate_draws() {
    let game = game(&under(""), "Kb6 Qc1 ka8", "w");
    assert_eq!(game.play("c1c8").result(), "White: mate");
    assert_eq!(game.play("c1c7").result(), "draw: stalemate");
}

#[test]
fn racing_kings_forbids_check() {
    game(&built_in("racing-kings"), "Kh1 Rb1 ka4", "w").allows("b1b3").forbids("b1a1 b1b4");
}

#[test]
fn the_first_king_on_the_last_rank_wins() {
    let rules = built_in("racing-kings");
    assert_eq!(game(&rules, "Kh7 ka6", "w").play("h7h8").result(), "White: race");
    assert_eq!(game(&rules, "Kh7 ka7", "b").play("a7a8").result(), "Black: race");
    assert_eq!(game(&rules, "Kh7 Rd8 ka7", "w").play("h7h8").result(), "White: race");
}

#[test]
fn black_gets_one_more_move_if_he_could_follow() {
    let arrived = game(&built_in("racing-kings"), "Kh7 ka7", "w").play("h7h8");
    assert_eq!(arrived.play("a7b8").result(), "draw: race");
    assert_eq!(arrived.play("a7a6").result(), "White: race");
    assert!(arrived.play("a7a6").moves().is_empty());
}

#[test]
fn baring_the_king_wins_at_once() {
    let result = |name| game(&built_in(name), "Ke1 Rc3 kc6 nc5", "w").play("c3c5").result();
    assert_eq!(result("torus-peace-bump"), "White: bare king");
    assert_eq!(result("peace-bump"), "");
    assert_eq!(game(&built_in("torus-punch"), "Ke1 Gb2 kc6 nc3", "w").play("b2c3").result(), "");
}
