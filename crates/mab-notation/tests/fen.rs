//! FEN on any board.

use mab_model::{Axis, EnPassant, Geometry, Kind, Setup, Side, Square, Unit, Variant};
use mab_notation::{betza, fen};

const ARRAY: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn shuffled() -> Variant {
    let mut variant = Variant::chess();
    variant.castling.as_mut().unwrap().shuffled = true;
    variant
}

fn berolina() -> Variant {
    let mut variant = Variant::chess();
    variant.pieces[0].walk = betza::parse("mfFcfW").unwrap();
    variant
}

fn rewritten(text: &str, mut variant: Variant) -> String {
    let setup = fen::read(text, &mut variant).unwrap_or_else(|fault| panic!("{text}: {fault}"));
    fen::write(&setup, &variant)
}

fn unmoved(text: &str, mut variant: Variant) -> String {
    let setup = fen::read(text, &mut variant).unwrap();
    setup.unmoved.iter().map(|&square| variant.geometry.name(square)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(text: &str, variant: &Variant, part: &str, words: &str) {
    let mut after = variant.clone();
    let fault = fen::read(text, &mut after).expect_err(text);
    assert!(fault.message.contains(words) && fault.help.is_some(), "{text}: {fault}");
    assert_eq!(&text[fault.span.unwrap()], part, "{text}");
    assert_eq!(&after, variant);
}

#[test]
fn the_array_is_that_of_chess() {
    let mut chess = Variant::chess();
    assert_eq!(fen::read(ARRAY, &mut chess).unwrap(), chess.start);
    assert_eq!(fen::write(&chess.start, &chess), ARRAY);
    assert_eq!(chess, Variant::chess());
}

#[test]
fn trailing_fields_are_optional() {
    assert_eq!(rewritten(" P2/3/KKp\n", Variant::chess()), "P2/3/KKp w - - 0 1");
    assert_eq!(rewritten("3/3/3  b - - 7 0", Variant::chess()), "3/3/3 b - - 7 1");
}

#[test]
fn another_shape_sets_a_resizable_board() {
    let mut variant = Variant::chess();
    variant.geometry.wrap(Axis::Files);
    let setup = fen::read("12/12/10K1|k*10/12/12", &mut variant).unwrap();
    let board = &variant.geometry;
    assert_eq!((board.files(), board.ranks(), board.levels()), (12, 3, 2));
    assert_eq!(setup.units.keys().map(|&square| board.name(square)).collect::<Vec<_>>(), ["1k1", "2a3"]);
    assert_eq!(board.holes(), [board.parse("2b3").unwrap()]);
    assert!(board.wraps(Axis::Files) && variant.castling.is_none());
    assert_eq!(variant.start, setup);

    let holed = "4k3/8/8/3**3/8/8/8/4K2R w K - 0 1";
    assert_eq!(rewritten(holed, Variant::chess()), holed);
}

#[test]
fn another_shape_does_not_fit_a_fixed_board() {
    let mut fixed = Variant { resizable: false, ..Variant::chess() };
    assert_refused("3/3/3 w", &fixed, "3/3/3", "is 3x3, but the variant's is 8x8");
    assert_refused("8/8/8/8/8/8/8/*7", &fixed, "8/8/8/8/8/8/8/*7", "has a hole");
    fixed.geometry.add_hole(Square::new(1));
    assert_refused("8/8/8/8/8/8/8/8", &fixed, "8/8/8/8/8/8/8/8", "hole on b1");
}

#[test]
fn faults_point_at_their_cause() {
    for (text, part, words) in [
        ("", "", "empty"),
        ("7/8/8/8/8/8/8/8", "7", "rank 8 of the FEN is 7 squares wide"),
        ("3/1S1/3", "S", "letter 'S'"),
        ("3/1é1/3", "é", "letter 'é'"),
        ("3/03/3", "03", "empty squares"),
        ("3/99999999999999999999999/3", "99999999999999999999999", "empty squares"),
        ("3/16K/3", "16K", "more than 16"),
        ("3/3/3/", "", "without squares"),
        ("3/3/3|3/3", "3/3", "2 ranks"),
        ("3/3/3 white", "white", "side to move"),
        ("3/3/3 w K", "K", "no castling"),
        ("3/3/3 w - - -1", "-1", "half-move clock"),
        ("3/3/3 w - - 0 4294967295", "4294967295", "move number"),
        ("3/3/3 w - - 0 1 bm", "bm", "follows the last field"),
        ("2/2/2", "2/2/2", "out of range"),
        ("4k3/8/8/8/8/8/8/4K2R w KQ - 0 1", "KQ", "castling field \"KQ\" contradicts the board"),
        ("4k3/8/8/8/8/8/8/4K2r w K", "K", "no white rook stands on h1"),
        ("3k3r/8/8/8/8/8/8/4K3 w k", "k", "no black king stands on e8"),
        ("4k3/8/8/8/8/8/8/4K1RR w G", "G", "G names no white rook"),
        ("4k3/8/8/8/8/8/8/4K2R w KH", "KH", "repeats"),
        ("4k3/8/8/8/8/8/8/4K2R w K-", "K-", "cannot hold '-'"),
        ("8/8/8/8/4P3/8/8/8 w - e3", "e3", "no square that a black pawn can skip"),
        ("8/8/8/8/4P3/8/8/8 b - e9", "e9", "en passant field"),
        ("8/8/8/8/4P3/8/8/8 b - d3", "d3", "contradicts the board"),
        ("8/8/8/8/4N3/8/8/8 b - e3", "e3", "contradicts the board"),
        ("8/8/8/8/4p3/8/8/8 b - e3", "e3", "contradicts the board"),
        ("8/8/8/8/4P3/4n3/8/8 b - e3", "e3", "contradicts the board"),
        ("8/8/8/8/4P3/8/4P3/8 b - e3", "e3", "contradicts the board"),
    ] {
        assert_refused(text, &Variant::chess(), part, words);
    }
}

#[test]
fn an_unmoved_king_is_remembered_without_a_right() {
    let text = "4k2R/8/8/8/8/8/8/R3K2R w Qe - 0 1";
    assert_eq!(unmoved(text, Variant::chess()), "a1 e1 e8");
    assert_eq!(rewritten(text, Variant::chess()), text);
    assert_eq!(rewritten(&ARRAY.replace("KQkq", "haEAH"), Variant::chess()), ARRAY);
}

#[test]
fn shuffled_castling_names_an_inner_rook_by_its_file() {
    let text = "rk1r3r/8/8/8/8/8/8/RK1R3R w KQd - 0 1";
    assert_eq!(unmoved(text, shuffled()), "a1 b1 h1 b8 d8");
    assert_eq!(rewritten(&text.replace("KQd", "HAd"), shuffled()), text);
    assert_refused(&text.replace("KQd", "DH"), &shuffled(), "DH", "repeats");

    let two_kings = "8/8/8/8/8/8/8/1K1K3R w KD - 0 1";
    assert_eq!(rewritten(two_kings, shuffled()), two_kings);
    assert_refused(&two_kings.replace("KD", "H"), &shuffled(), "H", "which white king");
}

#[test]
fn the_k_file_has_a_letter_of_its_own() {
    let wide = Variant { geometry: Geometry::new(12, 3, 1).unwrap(), ..shuffled() };
    assert_eq!(unmoved("12/12/10KR w X", wide.clone()), "k1");
    assert_eq!(unmoved("12/12/10KR w K", wide), "k1 l1");
}

#[test]
fn en_passant_follows_the_midline_rule() {
    for text in ["8/8/8/8/4P3/8/8/8 b - e3", "8/8/8/8/8/4P3/8/8 b - e2", "3/3/3/3/p2/3/3/3/3/3 w - a7"] {
        assert_eq!(rewritten(text, Variant::chess()), format!("{text} 0 1"));
    }
}

#[test]
fn a_berolina_victim_is_named() {
    assert_eq!(rewritten("8/8/8/8/5P2/8/8/8 b - e3", berolina()), "8/8/8/8/5P2/8/8/8 b - e3f4 0 1");
    assert_eq!(rewritten("8/8/8/8/3P1P2/8/8/8 b - e3d4", berolina()), "8/8/8/8/3P1P2/8/8/8 b - e3d4 0 1");
    assert_refused("8/8/8/8/3P1P2/8/8/8 b - e3", &berolina(), "e3", "more than one pawn");
}

fn random_variant(random: &mut fastrand::Rng) -> Variant {
    let mut variant = if random.bool() { berolina() } else { Variant::chess() };
    let levels = if random.bool() { 1 } else { random.usize(2..=16) };
    let Ok(mut board) = Geometry::new(random.usize(3..=16), random.usize(3..=16), levels) else {
        return random_variant(random);
    };
    board.wrap(Axis::Files);
    for _ in 0..random.usize(..4) {
        board.add_hole(Square::new(random.usize(..board.cells())));
    }
    let rule = variant.castling.as_mut().unwrap();
    rule.shuffled = random.bool();
    rule.level = random.u8(..board.levels());
    rule.king_from = random.u8(1..board.files() - 1);
    rule.short.partner_from = board.files() - 1;
    Variant { geometry: board, resizable: false, ..variant }
}

fn random_setup(variant: &Variant, random: &mut fastrand::Rng) -> Setup {
    let board = &variant.geometry;
    let turn = Side::BOTH[random.usize(..2)];
    let mut setup =
        Setup { turn, quiet_plies: random.u32(..200), move_number: random.u32(1..999), ..Setup::default() };
    for square in board.squares().filter(|&square| !board.is_hole(square)) {
        if random.u8(..4) == 0 {
            setup.units.insert(square, Unit::new(Side::BOTH[random.usize(..2)], Kind(random.u8(..6))));
        }
    }
    add_double_step(&mut setup, variant, random);
    add_rights(&mut setup, variant, random);
    setup
}

fn add_double_step(setup: &mut Setup, variant: &Variant, random: &mut fastrand::Rng) {
    let (board, side) = (&variant.geometry, !setup.turn);
    let paths = mab_board::Paths::new(board, &variant.double_steps(Kind(0)), side, mab_board::Purpose::Move);
    let origins = board.squares().filter(|&origin| board.rank_for(side, origin) > 1);
    let steps: Vec<_> =
        origins.flat_map(|origin| paths.from(origin).map(move |path| (origin, path.cells))).collect();
    if let Some(&(origin, &[skipped, victim])) = random.choice(&steps) {
        setup.units.retain(|&square, _| square != origin && square != skipped.square);
        setup.units.insert(victim.square, Unit::new(side, Kind(0)));
        setup.en_passant = Some(EnPassant { skipped: skipped.square, victim: victim.square });
    }
}

fn add_rights(setup: &mut Setup, variant: &Variant, random: &mut fastrand::Rng) {
    let (rule, files) = (variant.castling.as_ref().unwrap(), variant.geometry.files());
    for side in Side::BOTH {
        let king = if rule.shuffled { random.u8(1..files - 1) } else { rule.king_from };
        let partners =
            if rule.shuffled { [random.u8(..king), random.u8(king + 1..files)] } else { [0, files - 1] };
        for (file, kind) in [(king, rule.king), (partners[0], rule.partner), (partners[1], rule.partner)] {
            let square = variant.castling_square(side, file).unwrap();
            if !variant.geometry.is_hole(square) && random.u8(..3) > 0 {
                setup.units.insert(square, Unit::new(side, kind));
                setup.unmoved.insert(square);
            } else if kind == rule.king {
                break;
            }
        }
    }
}

#[test]
fn random_positions_survive_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let mut variant = random_variant(&mut random);
        let setup = random_setup(&variant, &mut random);
        let text = fen::write(&setup, &variant);
        assert_eq!(fen::read(&text, &mut variant), Ok(setup), "{text}");
    }
}

#[test]
fn a_damaged_fen_is_read_or_pointed_at() {
    let signs: Vec<_> = "KkPp0189/|* -e3é".chars().collect();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..5000 {
        let mut text: Vec<_> = ARRAY.chars().collect();
        let at = random.usize(..text.len() - 2);
        text.splice(at..at + random.usize(..3), [signs[random.usize(..signs.len())]]);
        let (text, mut variant) = (String::from_iter(text), Variant::chess());
        match fen::read(&text, &mut variant) {
            Ok(setup) => assert_eq!(fen::read(&fen::write(&setup, &variant), &mut variant), Ok(setup)),
            Err(fault) => assert!(text.get(fault.span.unwrap()).is_some(), "{text}"),
        }
    }
}

#[test]
fn neutral_units_and_attributes_round_trip() {
    let mut chess = Variant::chess();
    let text = "4k2=R/8/8/=P(h)7/8/8/1n(cu)6/Q(r)6P(v) w k a6 0 1";
    let setup = fen::read(text, &mut chess).unwrap();
    assert_eq!(fen::write(&setup, &chess), text);
    let neutral = setup.unit(chess.geometry.parse("a5").unwrap()).unwrap();
    assert_eq!(neutral.attributes, mab_model::Attributes::NEUTRAL | mab_model::Attributes::HALF_NEUTRAL);
    for bad in ["Q(w)2", "Q(r2", "2=", "=3", "*(r)2", "(r)3", "==Q2"] {
        assert!(fen::read(&format!("3/3/{bad}"), &mut chess).is_err(), "{bad}");
    }
}
