use mab_engine::{Engine, Shortcuts};
use mab_model::FaultKind;

use super::{game, under};

#[test]
fn non_royal_kings_know_neither_check_nor_castling() {
    let game = game(&under("NonRoyalKings"), "Ke1 Rh1 Pa7 ke8 re4", "w K");
    assert!(!game.is_check());
    game.allows("a7a8k e1e2").forbids("e1g1");
    game.play("h1h2").allows("e4e1 e4e5");
}

#[test]
fn a_non_royal_king_is_infected_and_keeps_his_distance() {
    let rules = under("Pandemic, NonRoyalKings");
    game(&rules, "Kd3 ke5", "w").allows("d3c4").forbids("d3d4");
    let end = game(&rules, "Kd3 ke5", "b").play("e5d4");
    assert_eq!(end.at("d3"), "k");
    assert!(end.result().starts_with("Black"));
}

#[test]
fn without_royal_kings_a_side_that_cannot_move_has_lost() {
    assert!(game(&under("NonRoyalKings"), "Pa4 pa5 kh8", "w").result().starts_with("Black"));
}

#[test]
fn rex_inclusive_needs_a_rule_for_several_kings() {
    let variant = under("Pandemic RexInclusive");
    let fault = Engine::new(&variant, &variant.start, Shortcuts::default()).err().unwrap();
    assert_eq!(fault.kind, FaultKind::Invalid);
    for name in ["SiameseKings", "RexMultiplex", "RoyalDynasty"] {
        assert!(fault.to_string().contains(name), "{fault}");
    }
}

#[test]
fn rex_inclusive_binds_the_white_king() {
    let rules = under("Pandemic RexInclusive, SiameseKings");
    let threatened = game(&rules, "Kd4 Pa2 kh8 nf6", "w");
    assert!(!threatened.is_check());
    threatened.allows("d4c4").forbids("d4e5");
    let kingless = threatened.play("a2a3 f6d5");
    assert_eq!((kingless.at("d4"), kingless.result()), ("k".into(), String::new()));
    assert!(game(&rules, "Kd4 kh8 nf6", "b").play("f6d5").result().starts_with("Black"));
}

#[test]
fn the_castling_king_keeps_his_distance_on_his_destination_only() {
    let rules = under("Pandemic Symmetric RexInclusive, SiameseKings");
    game(&rules, "Ke1 Rh1 Pf2 ke8 ne2", "w K").allows("e1g1").forbids("e1f1");
    game(&rules, "Ke1 Rh1 ke8 rh2", "w K").allows("e1f1").forbids("e1g1");
}

#[test]
fn a_king_infected_on_the_home_square_cannot_castle() {
    let rules = under("Pandemic RexInclusive, SiameseKings");
    game(&rules, "Ke8 Rh8 Pa2 ka6 rd1 ng5", "b").play("d1d7 a2a3 g5h7 a3a4").allows("h8f8").forbids("e8g8");
}

#[test]
fn a_fork_mates_siamese_kings() {
    let rules = under("SiameseKings");
    assert_eq!(game(&rules, "Kh1 Nd5 ka8 ke8", "w").play("d5c7").result(), "White: mate");
    assert_eq!(game(&rules, "Kh1 Nd5 ka8 ke8 rc2", "w").play("d5c7").moves(), ["c2c7"]);
    assert_eq!(game(&rules, "Kh1 Rd1 ka8 pa7 pb7 kh5", "w").play("d1d8").result(), "White: mate");
    game(&rules, "Kh1 Pa7 kh8", "w").allows("a7a8q").forbids("a7a8k");
}

#[test]
fn rex_multiplex_mates_all_kings_at_once() {
    let rules = under("RexMultiplex");
    assert_eq!(game(&rules, "Kh1 Rd1 ka8 kh8 pa7 pb7 pg7 ph7", "w").play("d1d8").result(), "White: mate");
    game(&rules, "Kh1 Rd1 ka8 kh8 pa7 pb7 pg7", "w").forbids("d1d8");
    game(&rules, "Kh1 Rd1 ka8 pa7 pb7 kh5", "w").forbids("d1d8");
    game(&rules, "Kh1 Pa7 kh8", "w").allows("a7a8k");
}

#[test]
fn rex_multiplex_allows_a_check_that_can_be_parried_entirely() {
    let rules = under("RexMultiplex");
    game(&rules, "Kh1 Nd5 ka8 ke8", "w").forbids("d5c7");
    assert_eq!(game(&rules, "Kh1 Nd5 ka8 ke8 rc2", "w").play("d5c7").moves(), ["c2c7"]);
    game(&rules, "Kh1 Rd1 ka8 kh5", "w").allows("d1d8");
}

#[test]
fn under_rex_multiplex_a_parry_must_itself_be_legal() {
    // Nxc7 would fork the kings on b5 and d5.
    let rules = under("RexMultiplex");
    game(&rules, "Kh1 Kd5 Ne6 ka8 ke8 na6", "w").allows("e6c7");
    game(&rules, "Kb5 Kd5 Ne6 ka8 ke8 na6", "w").forbids("e6c7");
}

#[test]
fn the_last_of_a_dynasty_is_royal() {
    let game = game(&under("RoyalDynasty"), "Kh1 Ra1 Re1 Pb7 ka5 ke5", "w");
    assert!(!game.allows("b7b8k").play("h1g1").is_check());
    assert!(game.play("a1a5").is_check());
}

#[test]
fn an_heir_castles_only_under_rex_inclusive_and_if_he_never_moved() {
    let units = "Ke1 Ka4 Rh1 ke8 ra8";
    let stroll = "e1e2 e8d8 e2e1 a8a4";
    let plain = game(&under("RoyalDynasty"), units, "w K");
    plain.forbids("e1g1").play(stroll).forbids("e1g1");
    game(&under("RoyalDynasty"), units, "b K").play("a8a4").forbids("e1g1");
    let inclusive = under("Pandemic RexInclusive, RoyalDynasty");
    game(&inclusive, units, "w K").play(stroll).forbids("e1g1");
    game(&inclusive, units, "b K").play("a8a4").allows("e1g1");
}

#[test]
fn a_king_crowned_by_a_capture_escapes_its_contagion() {
    let rules = under("Pandemic, RoyalDynasty");
    assert_eq!(game(&rules, "Kd4 Ke5 kh8 rd8", "b").play("d8d4").at("e5"), "K");
    assert_eq!(game(&rules, "Kd4 Kf5 kh8 rg8", "b").play("g8g6").at("d4 f5"), "Kk");
}
