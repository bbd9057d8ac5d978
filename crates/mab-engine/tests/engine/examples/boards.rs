use super::{Game, game, start, under};
use crate::random::resized;
use crate::support::{built_in, conditions};

#[test]
fn a_move_backwards_over_the_baseline_cannot_capture_or_check() {
    let rules = built_in("peace-bump");
    let blocked = game(&rules, "Kh3 Ra2 Pa3 kh6 na6", "w");
    blocked.allows("a2a8 a2a7").forbids("a2a6");
    assert!(blocked.why("a2", "a6").contains("peace bump"));
    assert!(!game(&rules, "Kh3 Ra2 Pa3 ka6", "b").is_check());
    assert!(game(&under("HorizontalCylinder"), "Kh3 Ra2 Pa3 ka6", "b").is_check());
}

#[test]
fn a_move_forwards_over_the_bump_or_over_a_side_edge_can_capture() {
    game(&built_in("peace-bump"), "Kh3 Ra6 Pa5 kh7 na2", "w").allows("a6a2");
    game(&built_in("torus-peace-bump"), "Ke1 Rb4 Pc4 ke6 ng4", "w").allows("b4g4");
}

#[test]
fn two_paths_are_one_move_which_captures_if_either_may() {
    let game = game(&built_in("peace-bump"), "Kh3 Ra2 kh6 na6", "w");
    assert_eq!(game.moves().iter().filter(|text| *text == "a2a6").count(), 1);
    assert_eq!(game.path("a2", "a6"), "a2-a3-a4-a5-a6");
    assert_eq!(self::game(&built_in("cylinder"), "Kh1 Ra4 kh8", "w").count_from("a4"), 14);
}

#[test]
fn pawns_capture_across_the_side_edge() {
    let rules = built_in("cylinder");
    game(&rules, "Ke1 Pa4 ke8 nh5", "w").allows("a4h5");
    assert_eq!(game(&rules, "Ke1 Pa5 ke8 ph7", "b").play("h7h5 a5h6").at("h5 h6"), "-P");
}

#[test]
fn null_moves_are_a_switch() {
    game(&under("VerticalCylinder"), "Kh1 Ra4 kh8", "w").forbids("a4a4");
    let rules = under("VerticalCylinder, NullMoves");
    assert_eq!(game(&rules, "Kh1 Ra4 kh8", "w").path("a4", "a4").len(), "a4-b4-c4-d4-e4-f4-g4-h4-a4".len());
    game(&rules, "Kh1 Ra4 Pd4 kh8", "w").forbids("a4a4");
    game(&rules, "Ke1 Ra4 ke8 re5", "w").allows("a4e4").forbids("a4a4");
}

#[test]
fn castling_across_the_edge_is_a_switch() {
    game(&under("VerticalCylinder"), "Ke1 Ra1 ke8", "w Q").allows("e1c1").forbids("e1g1");
    let rules = under("VerticalCylinder, CastlingAcrossEdge");
    assert_eq!(game(&rules, "Ke1 Ra1 Nb1 ke8", "w Q").play("e1g1").at("a1 f1 g1"), "-RK");
    assert_eq!(game(&rules, "Ke1 Rh1 ke8", "w K").play("e1c1").at("h1 d1 c1"), "-RK");
    game(&rules, "Ke1 Ra1 Nh1 ke8", "w Q").forbids("e1g1");
}

#[test]
fn both_castlings_with_one_rook_have_their_own_names() {
    let mut rules = resized(6, 8, 1);
    rules.conditions = conditions("VerticalCylinder, CastlingAcrossEdge");
    let game = game(&rules, "Kd1 Rf1 kb8", "w K");
    assert_eq!((game.play("d1f1").at("d1 e1"), game.play("d1a1").at("c1 d1")), ("RK".into(), "KR".into()));
}

#[test]
fn the_punch_army_castles_with_the_gryphon_and_promotes_to_its_own_pieces() {
    let game = game(&built_in("punch"), "Ke1 Gh1 Pa7 kd5", "w K");
    assert_eq!(game.play("e1g1").at("f1 g1"), "GK");
    assert_eq!(game.allows("a7a8z a7a8g a7a8a a7a8n").count_from("a7"), 4);
}

#[test]
fn a_bent_path_is_not_reversible() {
    let punch = |units| game(&built_in("punch"), units, "w");
    assert_eq!(punch("Kh1 kh8 Ga1").path("a1", "b5"), "a1-b2-b3-b4-b5");
    assert_eq!(punch("Kh1 kh8 Gb5").path("b5", "a1"), "b5-a4-a3-a2-a1");
    punch("Kh1 kh8 Ga1 gb5 Pa3").allows("a1b5").play("h1g1").forbids("b5a1");
    assert_eq!(punch("Kh1 kh8 Gd4").count_from("d4"), 24);
}

fn torus(units: &str, state: &str) -> Game {
    game(&built_in("torus-punch"), units, state)
}

#[test]
fn betzas_nightrider_paths() {
    assert_eq!(torus("Kh4 kc4 Nc7", "w").path("c7", "e2"), "c7-a8-g1-e2");
    assert_eq!(torus("Kg2 Pe1 kc4 ng8", "b").path("g8", "e1"), "g8-a7-c6-e5-g4-a3-c2-e1");
}

#[test]
fn betzas_gryphon_path() {
    // It may go round either way.
    let path = torus("Ka1 kb7 Ge4", "w").path("e4", "e5");
    assert!(["e4-d5-c5-b5-a5-h5-g5-f5-e5", "e4-f5-g5-h5-a5-b5-c5-d5-e5"].contains(&path.as_str()), "{path}");
    assert_eq!(torus("Ka1 kb7 Ge4 Pf5", "w").forbids("e4e5").path("e4", "g5"), "e4-d5-c5-b5-a5-h5-g5");
}

#[test]
fn betzas_aanca_path() {
    assert_eq!(torus("Kh1 kc5 Ac1 pd7", "w").path("c1", "d7"), "c1-b1-a2-h3-g4-f5-e6-d7");
    assert!(torus("Kh1 kc5 Ac1 pd7 Pg4", "w").why("c1", "d7").contains("blocked by the white pawn on g4"));
}

#[test]
fn incubus_has_its_directions() {
    let rules = built_in("incubus");
    let count = |letter| {
        let routes = rules.walk(rules.kind_of(letter).unwrap()).routes;
        let leaps = routes.iter().filter(|route| route.legs().nth(1).is_none()).count();
        (routes.len() - leaps, leaps)
    };
    let expected = [(0, 26), (0, 26), (26, 24), (24, 0), (24, 0), (32, 0)];
    assert_eq!(['K', 'C', 'Z', 'N', 'G', 'A'].map(count), expected);
}

#[test]
fn incubus_pieces_change_level() {
    let game = game(&built_in("incubus"), "K1a1 k1a5 A4d4 G6g2 P3h3 p5h3", "w");
    assert_eq!(game.count_from("1a1"), 26);
    assert_eq!(game.path("4d4", "6e5"), "4d4-5d4-6e5");
    assert_eq!(game.path("6g2", "8h4"), "6g2-7h3-8h4");
}

#[test]
fn incubus_pawns_advance_on_their_level_and_capture_on_three() {
    let rules = built_in("incubus");
    let crowd = game(&rules, "K1a1 k1a5 P4e2 p3d3 p4d3 p5d3 p3f3 p4f3 p5f3 p5e3", "w");
    assert_eq!(crowd.allows("4e2-4e3 4e2-4e4").forbids("4e2-5e3 4e2-3e3").count_from("4e2"), 8);
    assert_eq!(game(&rules, "K1a1 k1a5 P4e2 p5d4", "w").play("4e2-4e4 5d4-4e3").at("4e4"), "-");
    game(&rules, "K1a1 k1a5 P7e7", "w").allows("7e7-7e8z");
}

#[test]
fn incubus_has_one_king_a_side_who_castles_on_level_4() {
    let array = start("incubus");
    assert_eq!((array.setup.units.len(), array.at("4e1 4e8 3e1 8e8")), (256, "KkCc".into()));
    assert_eq!(game(&built_in("incubus"), "K4e1 G4h1 k1a5", "w K").play("4e1-4g1").at("4f1 4g1"), "GK");
}
