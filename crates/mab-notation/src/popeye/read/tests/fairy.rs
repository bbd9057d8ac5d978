use mab_model::{Attributes, FaultKind, Side};

use super::{KINGS, conditions, one, problem};
use crate::popeye::Twin;

fn conditions_of_twins(text: &str) -> Vec<String> {
    problem(&format!("{KINGS} stip #2 {text}")).twins.iter().map(conditions).collect()
}

fn on(twin: &Twin, square: &str) -> (Side, String, Attributes) {
    let unit = twin.setup.unit(twin.variant.geometry.parse(square).unwrap()).unwrap();
    (unit.side, twin.variant.piece(unit.kind).name.clone(), unit.attributes)
}

#[test]
fn conditions_take_modifiers_aliases_and_arguments() {
    for (text, expected) in [
        ("circe mir", "Circe Mirror"),
        ("mirrorcirce circe cham", "Circe Mirror Chameleon"),
        ("circe pwc", "Circe PWC"),
        ("torus pwc", "Torus, Circe PWC"),
        ("mirrorcirce einstein", "Circe Mirror, EinsteinChess"),
        ("magics C3d4 cond magics d4a1", "MagicSquares c3 d4 a1"),
        ("imit c3 imit d4e5", "Imitator d4 e5"),
        ("bgl", "BGL - -"),
        ("bgl 12.5 circe", "BGL 12.5, Circe"),
        ("bgl - .75", "BGL - 0.75"),
    ] {
        assert_eq!(conditions_of_twins(&format!("cond {text}")), [expected], "{text}");
    }
}

#[test]
fn conditions_are_read_and_announced_in_german() {
    let text =
        "anfang steine weiss Ke1 schwarz Ke8 ford #2 bed spiegelcirce zwilling bed circe platzw magischef c3";
    let problem = problem(text);
    assert_eq!(conditions(&problem.twins[0]), "Circe Mirror");
    assert_eq!(problem.twins[1].changes, "Circe Platzwechsel\n   MagischeFelder c3");
}

#[test]
fn no_part_of_a_condition_is_skipped_or_mistaken() {
    for (text, kind, saying) in [
        ("circe einstein", FaultKind::Unsupported, "Circe Einstein"),
        ("anticirce pwc", FaultKind::Unsupported, "AntiCirce PWC"),
        ("circe chameleon R B", FaultKind::Unsupported, "sequence of pieces"),
        ("sat 1 2", FaultKind::Unsupported, "SAT with a number"),
        ("magics c3 type2", FaultKind::Unsupported, "MagicSquares Type2"),
        ("magics circe", FaultKind::Invalid, "list of squares"),
        ("imit c9", FaultKind::Invalid, "not a square"),
        ("bgl 1.234", FaultKind::Invalid, "not a length"),
    ] {
        let fault = one(&format!("{KINGS} stip #2 cond {text}")).expect_err(text);
        assert!(fault.kind == kind && fault.message.contains(saying), "{text}: {fault}");
    }
}

#[test]
fn occupants_turn_with_the_position_and_twins_start_afresh() {
    let twins = conditions_of_twins("cond imit a2 magics a3 twin rotate 90 twin cond circe twin move e1 e2");
    let diagram = "Imitator a2, MagicSquares a3";
    assert_eq!(twins, [diagram, "Imitator g1, MagicSquares a3", "Circe", diagram]);
}

#[test]
fn pawns_promote_to_the_fairy_pieces_of_their_twin() {
    let text = format!("{KINGS} white Ga1 BPa2 stip #2 twin remove a1 twin subst G N twin add black LIh8");
    let problem = problem(&text);
    let fairy = |twin: &Twin| -> String {
        twin.variant.pawns.promotions[4..].iter().map(|kind| problem.symbols[kind.index()].as_str()).collect()
    };
    assert_eq!(problem.twins.iter().map(fairy).collect::<Vec<_>>(), ["G", "", "N", "GLI"]);
}

#[test]
fn attributes_stay_with_their_units() {
    let text = "pieces white royal cham Ga1 Sb1 neutral half Rh8 black royal Ke8 forsyth 8/8/8/=.ro7/8/8/8/8
        stip #2 twin polish twin move h8 h7";
    let problem = problem(text);
    let [diagram, polish, moved] = &problem.twins[..] else { panic!("three twins") };
    let half_neutral = (Side::White, "rook".into(), Attributes::NEUTRAL | Attributes::HALF_NEUTRAL);
    assert_eq!(on(diagram, "b1"), (Side::White, "knight".into(), Attributes::CHAMELEON));
    assert_eq!(on(diagram, "e8"), (Side::Black, "king".into(), Attributes::empty()));
    assert_eq!(on(diagram, "a5"), (Side::White, "rose".into(), Attributes::NEUTRAL));
    assert_eq!(
        on(polish, "a1"),
        (Side::Black, "grasshopper".into(), Attributes::ROYAL | Attributes::CHAMELEON)
    );
    assert_eq!(on(polish, "h8"), half_neutral);
    assert_eq!(diagram.setup.unmoved.len(), 2);
    assert_eq!(moved.changes, "nhnRh8-->h7");
}

#[test]
fn a_neutral_pawn_may_have_double_stepped_for_black() {
    let problem = problem(&format!("{KINGS} neutral Pa5 stip #2 option enpassant a7a6a5"));
    assert_eq!(problem.twins[0].setup.turn, Side::White);
    assert!(problem.twins[0].setup.en_passant.is_some());
}

#[test]
fn beside_a_fen_the_nightrider_gets_a_warning() {
    let problem = problem("fen 4k3/8/8/8/8/8/8/4K3\npieces white Nb1 stip #2");
    assert_eq!(on(&problem.diagram, "b1").1, "nightrider");
    assert!(problem.warnings[0].to_string().contains("the knight is S"));
}

#[test]
fn holes_are_part_of_the_board() {
    let twins = conditions_of_twins("cond hole a2 sat twin rotate 90 twin cond hole b2 twin cond circe");
    assert_eq!(twins, ["Hole a2, SAT", "Hole g1, SAT", "Hole a2 b2", "Hole a2, Circe"]);
}
