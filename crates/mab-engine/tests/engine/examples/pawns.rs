use super::{game, under};
use crate::random::resized;

#[test]
fn the_double_step_stops_at_the_midline() {
    let table = [(5, 0), (6, 1), (7, 1), (8, 2), (9, 2), (10, 3), (11, 3), (12, 4), (13, 4)];
    for (height, last_start) in table {
        let board = resized(4, height, 1);
        for rank in 1..height - 1 {
            let expected = if rank <= last_start { 2 } else { 1 };
            let (white, black) = (format!("a{rank}"), format!("b{}", height + 1 - rank));
            let units = format!("Kd1 kd{height} P{white} p{black}");
            let steps = |state, from| {
                game(&board, &units, state)
                    .moves()
                    .iter()
                    .filter(|text| text.starts_with(from) && text[1..].contains(from))
                    .count()
            };
            assert_eq!((steps("w", 'a'), steps("b", 'b')), (expected, expected), "rank {rank} of {height}");
        }
    }
}

#[test]
fn a_double_step_needs_both_squares() {
    game(&under(""), "Kh1 kh8 Pa2 na3 Pc2 nc4", "w").allows("c2c3").forbids("a2a3 a2a4 c2c4");
}

#[test]
fn a_pawn_on_its_first_rank_is_like_any_other() {
    game(&under(""), "Kh1 kh8 Pb1 na2", "w").allows("b1b2 b1b3 b1a2").forbids("b1b4");
    assert!(game(&under(""), "Kh1 ka2 Pb1", "b").is_check());
    assert_eq!(game(&under(""), "Kh1 kh8 Pb1 pc3", "w").play("b1b3 c3b2").at("b2 b3"), "p-");
}

#[test]
fn every_double_step_can_be_taken_on_the_next_move_only() {
    let twice = game(&resized(4, 12, 1), "Kd1 kd12 Pa2 pb6", "w").play("a2a4 d12c12 a4a6");
    assert_eq!(twice.play("b6a5").at("a5 a6"), "p-");
    twice.play("c12d12 d1c1").forbids("b6a5");
}

#[test]
fn a_pawn_promotes_on_the_last_rank() {
    game(&resized(4, 10, 1), "Kd1 kd5 Pa9 Pb7", "w").allows("a9a10q a9a10n b7b8").forbids("a9a10 b7b8q");
}

#[test]
fn a_pawn_set_on_the_last_rank_neither_moves_nor_checks() {
    let rules = under("HorizontalCylinder");
    assert_eq!(game(&rules, "Kh4 kb1 Pa8", "w").count_from("a8"), 0);
    assert!(!game(&rules, "Kh4 kb1 Pa8", "b").is_check());
}

#[test]
fn a_royal_pawn_may_not_be_left_to_be_taken_in_passing() {
    let mut rules = under("");
    rules.pieces[0].royal = true;
    rules.pieces[5].royal = false;
    game(&rules, "Pe2 pd4", "w").forbids("e2e3 e2e4");
    game(&rules, "Pe2 pc4", "w").allows("e2e3 e2e4");
}
