use mab_model::{DoubleStep, Side};

use super::{KINGS, problem, units};
use crate::popeye::Twin;

fn unmoved(twin: &Twin) -> String {
    twin.setup.unmoved.iter().map(|&square| twin.variant.geometry.name(square)).collect()
}

#[test]
fn pieces_forsyth_and_fen_agree() {
    let texts = [
        "pieces w Ke1 B a1b1 Sh1 b ke8",
        "forsyth 4k3/8/8/8/8/8/8/BB2K2S",
        "forsyth 4-K51+bB2K2S",
        "fen 4k3/8/8/8/8/8/8/BB2K2N w - - 0 1",
        "pieces white Sh1\nfen 4k3/8/8/8/8/8/8/BB2K3 w - - 0 1",
    ];
    for text in texts {
        let problem = problem(&format!("{text}\nstip #2"));
        assert_eq!(units(&problem.diagram), "Ba1 Bb1 Ke1 Nh1 ke8", "{text}");
        assert_eq!(problem.warnings, []);
        assert_eq!(problem.diagram.variant.pawns.double_step, DoubleStep::FromRank(2));
    }
}

#[test]
fn squares_are_those_of_a_board_that_is_named_later() {
    let read = |text, name| units(&problem(&format!("{text} stip #2\nvariant {name}")).diagram);
    assert_eq!(read("pieces white Ra10b1f12", "tall"), "Rb1 Ra10 Rf12");
    assert_eq!(read("forsyth k5/6/6/6/6/6/6/6/6/6/6/5K", "tall"), "Kf1 ka12");
    assert_eq!(read("pieces white K4e1 R1a18h8 black K 4e8", "cube"), "R1a1 K4e1 k4e8 R8h8");
    assert_eq!(read("pieces white R1a1012b1", "tower"), "R1a10 R12b1");
}

#[test]
fn the_game_array_is_the_variants_start() {
    for text in ["variant chess", "InitialGameArray"] {
        let twin = problem(&format!("{text}\nstip h#2")).diagram;
        assert_eq!(twin.setup, twin.variant.start);
    }
}

#[test]
fn units_at_home_are_unmoved_in_each_twin() {
    let problem = problem(
        "pieces white Ke1 Ra1h2a8 black Ke8 Rh8 stip #2 option nocastling a1 twin move h2 h1 twin move e8 d8",
    );
    assert_eq!(problem.twins.iter().map(unmoved).collect::<Vec<_>>(), ["e1e8h8", "e1h1e8h8", "e1h8"]);
}

#[test]
fn a_fens_rights_stay_with_the_units_that_stay() {
    let problem = problem(
        "fen 4k3/8/8/Pp6/8/8/8/R3K2R w K b6 0 1\nstip #2 twin remove h1 twin add black Pb7 twin remove b5",
    );
    assert_eq!(problem.twins.iter().map(unmoved).collect::<Vec<_>>(), ["e1h1", "e1", "e1h1", "e1h1"]);
    let passed: Vec<_> = problem.twins.iter().map(|twin| twin.setup.en_passant.is_some()).collect();
    assert_eq!(passed, [true, true, false, false]);
}

#[test]
fn a_bare_placement_forbids_castling_aloud() {
    let warnings = |fen| problem(&format!("fen {fen}\nstip #2")).warnings.len();
    assert_eq!(["4k3/8/8/8/8/8/8/R3K3", "4k2r/8/8/8/8/8/8/4K3 w"].map(warnings), [1, 1]);
    assert_eq!(["4k3/8/8/8/8/8/8/R3K3 w -", "r2k4/8/8/8/8/8/8/4K3"].map(warnings), [0, 0]);
}

#[test]
fn en_passant_names_the_last_move() {
    let twin = problem(&format!("{KINGS} Pb4 white Pa4 stip h#2 option enpassant a2a3a4")).diagram;
    let step = twin.setup.en_passant.unwrap();
    assert_eq!([step.skipped, step.victim].map(|square| twin.variant.geometry.name(square)), ["a3", "a4"]);
    assert_eq!(twin.setup.turn, Side::Black);
}

#[test]
fn a_king_may_be_missing_where_the_problem_allows_it() {
    for text in ["option nowk", "condition Torus", "\nvariant chess"] {
        assert_eq!(units(&problem(&format!("pieces black Ke8 stip #2 {text}")).diagram), "ke8");
    }
}

#[test]
fn pawns_promote_to_a_defined_piece_where_it_stands() {
    let problem = problem(&format!(
        "{KINGS} Ma1 Xa2\ndefine m NN Nightrider\ndefine X C royal\nstip #2 twin remove a1"
    ));
    assert_eq!(problem.symbols.concat(), "PSBRQKMX");
    assert_eq!(problem.diagram.variant.pieces[6].name, "nightrider");
    let choices: Vec<_> = problem.twins.iter().map(|twin| twin.variant.pawns.promotions.len()).collect();
    assert_eq!(choices, [5, 4]);
}

#[test]
fn a_king_or_pawn_is_not_demoted_in_silence() {
    for (definition, flag) in [("K KN", "royal"), ("P mfFcfW", "pawn")] {
        let warnings =
            |flag| problem(&format!("define {definition} {flag}\n{KINGS} stip #2 cond Torus")).warnings;
        assert_eq!(warnings(flag), []);
        assert!(
            matches!(&warnings("")[..], [only] if only.help.as_ref().is_some_and(|it| it.ends_with(flag)))
        );
    }
}

#[test]
fn a_clash_of_letters_is_resolved_aloud() {
    let clash = problem(&format!("define S C\n{KINGS} Sa1 Na2 stip #2"));
    assert_eq!((clash.symbols.concat().as_str(), clash.warnings.len()), ("PNBRQKS", 1));
    let replaced = problem(&format!("define N NN\n{KINGS} Na2 stip #2"));
    assert_eq!((replaced.symbols.concat().as_str(), replaced.warnings.len()), ("PNBRQK", 1));
}
