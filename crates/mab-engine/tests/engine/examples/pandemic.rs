use super::{Game, game, start, under};

fn pandemic(units: &str, state: &str) -> Game {
    game(&under("Pandemic"), units, state)
}

#[test]
fn contagion_reaches_the_neighbours_and_no_further() {
    let game = pandemic("Kb1 Nd4 Pe4 Bc3 kh8 rh5", "b");
    assert_eq!(game.play("h5e5").at("d4 e4 c3"), "npB");
    assert!(game.why("h5", "e5").contains("turns the white knight on d4 black"));
}

#[test]
fn the_white_king_is_exempt_and_infects_nobody() {
    assert_eq!(pandemic("Kd4 kh8 nf7", "b").play("f7e5").at("d4"), "K");
    assert_eq!(pandemic("Kd4 kh8 nf6", "w").play("d4e5").at("f6"), "n");
}

#[test]
fn distancing_bars_the_destination_only() {
    let game = pandemic("Kh1 Ra4 kh8 ne5", "w");
    game.allows("a4c4 a4g4").forbids("a4d4 a4e4 a4f4");
    assert!(game.why("a4", "d4").contains("next to the black knight on e5"));
    pandemic("Kh1 Ra7 kh8", "w").allows("a7f7").forbids("a7g7 a7h7");
}

#[test]
fn the_captured_unit_does_not_count_for_distancing() {
    pandemic("Kh1 Ra5 kh8 ne5", "w").allows("a5e5");
    pandemic("Kh1 Ra5 kh8 ne5 pe6", "w").forbids("a5e5");
    pandemic("Ka1 Pe5 kh8 pd5", "w - d6").allows("e5d6").forbids("e5e6");
    pandemic("Ka1 Pe5 kh8 pd5 pc7", "w - d6").forbids("e5d6");
}

#[test]
fn a_neighbour_shields_the_black_king_from_all_but_the_white_king() {
    assert!(pandemic("Ka1 Re1 ke8", "b").is_check());
    assert!(!pandemic("Ka1 Re1 ke8 pd7", "b").is_check());
    pandemic("Kg7 ke8 pe7", "b").allows("e8d8").forbids("e8f8");
    assert!(pandemic("Ke1 Pd2 ka8 re8", "w").is_check());
}

#[test]
fn infection_parries_and_gives_check() {
    let game = pandemic("Ka1 Re1 ke8 rh2", "b");
    assert!(game.forbids("h2g2").play("h2f2").is_check());
    pandemic("Ka1 Re1 Nd7 ke8 rb6", "b").allows("b6c6").forbids("b6a6");
}

#[test]
fn the_castling_rook_ignores_distancing() {
    pandemic("Ke1 Rh1 ke8 nf2", "w K").allows("e1g1").forbids("h1f1");
}

#[test]
fn castling_infects_round_the_king_only() {
    assert_eq!(pandemic("Ka1 Ph7 Ne7 ke8 rh8", "b k").play("e8g8").at("h7 e7"), "pN");
}

#[test]
fn black_castles_neither_out_of_nor_through_check() {
    pandemic("Ka1 Re1 ke8 rh8", "b k").forbids("e8g8");
    pandemic("Ka1 Rf1 ke8 rh8", "b k").forbids("e8g8");
    pandemic("Ka1 Rf1 ke8 rh8 pg7", "b k").allows("e8g8");
    // On his way he infects nobody, so g7 is no shield.
    pandemic("Ka1 Rf1 Rg7 ke8 rh8", "b k").allows("e8d8").forbids("e8g8");
}

#[test]
fn the_rook_shields_the_castled_king_from_all_but_the_white_king() {
    pandemic("Ka1 Rg1 ke8 rh8", "b k").allows("e8g8");
    pandemic("Kb7 ke8 ra8", "b q").allows("e8d8").forbids("e8c8");
}

#[test]
fn an_infected_rook_castles_with_an_unmoved_king() {
    let (units, moves) = ("Kb1 Rh8 ke8 ng8 ra7", "a7g7 b1c1 g8f6 c1b1");
    let ready = pandemic(units, "b e").play(moves);
    ready.allows("e8g8").play("h8h7 b1c1 h7h8 c1b1").forbids("e8g8");
    pandemic(units, "b -").play(moves).forbids("e8g8");
    pandemic("Kb1 Ph7 ke8 pd7 nf5", "w e").play("h7h8r f5g7 b1c1").allows("e8g8");
    game(&under("Pandemic Inverted"), "kb8 rh1 Ke1 Ng1 Ra2", "w E")
        .play("a2g2 b8c8 g1f3 c8b8")
        .allows("e1g1");
}

#[test]
fn the_fen_remembers_a_king_who_has_lost_his_rights_but_not_moved() {
    let text = pandemic("Kb1 Rh8 ke8 ng8 ra8", "b q").play("a8a7 b1c1").fen();
    assert_eq!(text, "4k1nR/r7/8/8/8/8/8/2K5 b e - 2 2");
    Game::read(&under("Pandemic"), &text).play("a7g7 c1b1 g8f6 b1c1").allows("e8g8");
}

#[test]
fn a_rook_infected_at_home_takes_the_right_with_it() {
    let after = pandemic("Ke1 Ra1 Rh1 ke8 nf4", "b KQ").play("f4g2");
    assert_eq!(after.fen(), "4k3/8/8/8/8/8/6n1/R3K2r w Q - 0 2");
}

#[test]
fn an_infected_pawn_double_steps_from_the_seventh_rank() {
    pandemic("Kh1 Pb7 kh8 rc2", "b").play("c2c6 h1g1").allows("b7b6 b7b5");
}

#[test]
fn orthodox_checks_ignore_distancing_but_moves_do_not() {
    let rules = under("Pandemic OrthodoxChecks");
    assert!(game(&rules, "Ka1 Re1 ke8 pd7", "b").is_check());
    game(&rules, "Kh1 Ra4 kh8 ne5", "w").forbids("a4d4");
}

#[test]
fn without_distancing_leaves_contagion() {
    let rules = under("Pandemic WithoutDistancing");
    game(&rules, "Kh1 Ra4 kh8 ne5", "w").allows("a4d4");
    assert!(game(&rules, "Ka1 Re1 ke8 pd7", "b").is_check());
    assert_eq!(game(&rules, "Ka1 Pe4 Nf2 Nf5 kh8 pd4", "b - e3").play("d4e3").at("f2 f5 e4"), "nN-");
}

#[test]
fn inverted_swaps_the_colours() {
    let rules = under("Pandemic Inverted");
    assert_eq!(game(&rules, "Ka1 Rh5 kb8 nd4", "w").play("h5e5").at("d4"), "N");
    game(&rules, "Kh1 Ne5 kb8 ra4", "b").allows("a4c4").forbids("a4d4");
}

#[test]
fn symmetric_binds_both_sides_but_no_king() {
    let rules = under("Pandemic Symmetric");
    game(&rules, "Kh1 Ne5 kb8 ra4", "b").forbids("a4d4");
    game(&rules, "Kh1 Ra4 kh8 ne5", "w").forbids("a4d4");
    assert_eq!(game(&rules, "Kh1 Bd4 kd6", "b").play("d6d5").at("d4 d5"), "bk");
    assert_eq!(game(&rules, "Kd3 bd5 kh8", "w").play("d3d4").at("d4 d5"), "KB");
}

#[test]
fn modifiers_combine() {
    let rules = under("Pandemic Symmetric WithoutDistancing");
    assert_eq!(game(&rules, "Kh1 Ra4 kh8 ne5 rc8", "w").play("a4d4").at("e5"), "N");
    assert_eq!(game(&rules, "Kh1 Ra4 kh8 ne5 rc8", "w").play("a4d4 c8c3").at("d4 e5"), "rN");
}

#[test]
fn adjacency_follows_the_wraps() {
    let rules = under("Pandemic, Torus");
    assert_eq!(game(&rules, "Kd5 Nh8 kf3 nc2", "b").play("c2a1").at("h8"), "n");
    game(&rules, "Kd4 Ng6 kb6 na1", "w").allows("g6f8").forbids("g6h8");
}

fn mates(game: &Game) -> Vec<String> {
    game.moves().into_iter().filter(|text| game.play(text).result() == "White: mate").collect()
}

#[test]
fn leroux_2_and_3_have_one_mate_each() {
    for (units, key, orthodox) in [
        ("Kf7 Qh1 Rc2 Rc4 Bc1 Bd1 Nf1 Nc6 Pc7 kf5 bb1 na8", "h1h7", 12),
        ("Kd1 Qc1 Qf1 Qa2 Qg3 Qa5 Qg6 Qb7 Qe7 kd4 rh8 pa3", "c1a1", 58),
    ] {
        assert_eq!(mates(&pandemic(units, "w")), [key]);
        assert_eq!(mates(&game(&under(""), units, "w")).len(), orthodox);
    }
}

#[test]
fn leroux_4_allows_all_four_castlings() {
    let units = "Ke1 Ra1 Rh1 Bg5 Pe2 Pf2 Pg3 ke8 ra8 rh8 bh6 pa7 pb7 pc6 pd7 pe6";
    pandemic(units, "w KQkq").allows("e1g1 e1c1");
    pandemic(units, "b KQkq").allows("e8g8 e8c8");
}

#[test]
fn leroux_1_ends_in_mate_by_infection() {
    let end = start("pandemic").play("d2d3 e7e5 c1d2 f8b4 d2b4 e8f8 b4c3 a7a5 c3e5 a8a6 e5c3 a6b6 d3d4 b6b4");
    assert!(end.fen().starts_with("1nbq1knr/1ppp1ppp/8/p7/1r1P4/2b5/PPP1PPPP/RN1QKBNR w"));
    assert_eq!(end.result(), "Black: mate");
}
