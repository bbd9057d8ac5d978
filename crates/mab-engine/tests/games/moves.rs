//! Single moves.

use mab_notation::{betza, game};

use crate::common::{Board, built_in};

const BUSY: &str = "r3k2r/1P6/8/3pP3/8/2n5/1P1B4/R3K2R w KQkq d6";

#[test]
fn one_move_has_many_spellings() {
    let board = Board::new("chess", BUSY);
    for (san, spellings) in [
        ("exd6", "e5xd6|e5d6|ed6|exd6 e.p.|exd6ep|e5*d6|e5:d6|e5×d6|Pexd6|exd6e.p.!?"),
        ("bxc3", "b2c3|b2xc3??"),
        ("Bxc3", "d2c3|Bc3|Bd2xc3|Bdxc3|B2xc3|FFd2xc3"),
        ("bxa8=Q+", "b7a8q|bxa8Q|bxa8=q|b7xa8=Q+!|bxa8/Q|bxa8=Q!+"),
        ("b8=N", "b8N|b7–b8=N|\u{a0}b7b8n "),
        ("O-O", "0-0|O–O?|e1g1|e1h1|Ke1-g1"),
    ] {
        spellings.split('|').chain([san]).for_each(|text| assert_eq!(board.san(text), san, "{text}"));
    }
}

#[test]
fn long_notation_names_both_squares() {
    let board = Board::new("chess", BUSY);
    for text in ["e5xd6", "Bd2-e3", "b7xa8=Q+", "b2-b4", "O-O"] {
        assert_eq!(game::long(&*board.engine, &board.setup, &board.read(text).unwrap().0), text);
    }
}

#[test]
fn san_gives_as_little_of_the_origin_as_will_do() {
    let queens = Board::new("chess", "8/8/1k6/8/4Q2Q/8/8/K6Q w");
    for (text, san) in [("e4e1", "Qee1"), ("h1e1", "Q1e1"), ("h4e1", "Qh4e1"), ("h4h8", "Qh8")] {
        assert_eq!(queens.san(text), san);
    }
    queens.refuses("Qe1", "Qe1 is ambiguous; write Q1e1 or Qee1 or Qh4e1");
    assert_eq!(Board::new("chess", "4r2k/8/8/8/8/8/4N3/1N2K3 w").san("b1c3"), "Nc3");
    assert_eq!(Board::new("berolina", "").san("d2e3"), "de3");
    let wide = Board::new("chess", "15k/16/R15/16/16/16/16/16/16/16/16/R1K13 w");
    assert_eq!(wide.san("a10a9"), "R10a9");
    assert_eq!(wide.san("Ro10"), "Ro10");
}

#[test]
fn levels_tell_moves_apart() {
    let board = Board::new("chess", "4/4/4/R3|3k/4/4/2K1|4/4/4/R3 w");
    assert_eq!(board.san("1a1-2a1"), "R1a-2a1");
    assert_eq!(board.san("3a12a1"), "R3a-2a1");
    assert_eq!(board.san("R1a1-1b1"), "R1b1");
    board.refuses("R2a1", "ambiguous");
    board.refuses("Ra2", "no place on this board");
}

#[test]
fn digits_after_a_name_may_be_its_range() {
    let mut variant = built_in("chess");
    let rook = variant.kind_of('R').unwrap().index();
    variant.pieces[rook].walk = betza::parse("R4").unwrap();
    let board = Board::of(variant, "7k/8/8/8/8/8/8/R3K3 w");
    for text in ["R4a1-a3", "R4 a1-a3", "W4a3", "R1a3"] {
        assert_eq!(board.san(text), "Ra3");
    }
    board.refuses("R4a3", "White has no rook there");
}

#[test]
fn chess960_tells_castling_from_a_kings_step() {
    let board = Board::new("chess960", "4k3/8/8/8/8/8/8/R4K1R w KQ");
    for (text, san) in [("f1h1", "O-O"), ("f1g1", "Kg1"), ("f1a1", "O-O-O"), ("f1c1", "O-O-O")] {
        assert_eq!(board.san(text), san);
    }
}

#[test]
fn an_illegal_move_says_why() {
    let start = Board::new("chess", "");
    start.refuses("Bc4", "Bc4 is illegal: f1-e2-d3-c4 is blocked by the white pawn on e2");
    start.refuses("e5", "the white pawn on e2 has no path to e5");
    start.refuses("Ne4", "knight on b1 has no path to e4; the white knight on g1 has no path");
    start.refuses("Pe5", "no pawn can go to e5");
    start.refuses("exd3", "only to capture");
    start.refuses("Bg1-f3", "the knight on g1 is no bishop");
    start.refuses("e7e5", "it is White's move");
    start.refuses("Ne3-e4", "there is no unit on e3");
    start.refuses("O-O", "castling is blocked");
    start.refuses("e4=Q", "no promotion");
    let busy = Board::new("chess", BUSY);
    busy.refuses("b8", "must promote");
    busy.refuses("d6", "did you mean exd6?");
    busy.refuses("Kg1", "did you mean O-O?");
    busy.refuses("O-O-O", "through a check");
    busy.refuses("Qd4", "White has no queen");
    Board::new("chess", "4k3/8/8/8/8/8/8/4K2R w").refuses("O-O", "White has no right to castle short");
    Board::new("chess", "4r2k/8/8/8/8/8/4N3/4K3 w").refuses("Nc3", "leaves a check");
    Board::new("gardner", "").refuses("O-O", "no castling");
}

#[test]
fn nonsense_is_refused() {
    let start = Board::new("chess", "");
    for text in ["", "--", "N", "e", "e4=", "+", "é", "e2e4e5=", &"N".repeat(100_000)] {
        assert!(start.read(text).is_err(), "{text}");
    }
    start.refuses("e9", "\"e9\" is no place on this board");
    start.refuses("nf3", "pieces take capital letters");
    start.refuses("Sf3", "its pieces are P pawn, N knight");
    start.refuses("e4!!!", "no annotation mark");
    start.refuses("e4[c3=x]", "no effect");
    start.refuses("\u{1b}[2J", "\\u{1b}");
}

#[test]
fn untrue_signs_are_warnings() {
    let board = Board::new("chess", BUSY);
    board.warns("e5-e6+", "gives no check");
    board.warns("e6#", "is not mate, or even check");
    board.warns("Rxa8#", "is check, but not mate");
    board.warns("Bxe3", "captures nothing");
    board.warns("Bd2-c3", "is a capture");
    board.warns("bxc3 e.p.", "is no en passant capture");
    board.warns("e6[d5=w]", "gives no unit on d5 to White");
    assert_eq!(board.san("Rxa8"), "Rxa8+");
}
