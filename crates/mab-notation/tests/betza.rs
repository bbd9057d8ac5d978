//! Betza's notation, checked by the squares that a piece reaches.

use mab_board::{Bits, Geometry, Paths, Purpose, Side, Step, Walk};
use mab_model::{FaultKind, Variant};
use mab_notation::betza::parse;

fn walk(text: &str) -> Walk {
    parse(text).unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

fn reach_for(purpose: Purpose, text: &str, from: &str, others: &str) -> String {
    let board = Geometry::default();
    let square = |name| board.parse(name).unwrap();
    let occupied: Bits<1> = others.split_whitespace().map(square).collect();
    let reached = Paths::new(&board, &walk(text), Side::White, purpose).follow(square(from), occupied);
    let mut names: Vec<_> = reached.into_iter().map(|square| board.name(square)).collect();
    names.sort();
    names.join(" ")
}

fn reach(text: &str, from: &str, others: &str) -> String {
    reach_for(Purpose::Move, text, from, others)
}

#[test]
fn orthodox_pieces_are_those_of_chess() {
    for piece in Variant::chess().pieces {
        assert!(walk(&piece.betza).same_as(&piece.walk), "{}", piece.betza);
    }
    assert!(walk("mfWcfF").same_as(&Walk::pawn()));
}

#[test]
fn curved_and_bent_moves() {
    assert_eq!(reach("(4,1)", "a1", ""), "b5 e2");
    assert_eq!(reach("afsF", "a1", "a2 b1"), "b3 c2");
    assert_eq!(reach("afsF", "a1", "b2"), "");
    assert!(walk("afsW").same_as(&walk("nN")));
    assert_eq!(reach("zB", "a1", "a3 b2"), "b2");
    assert_eq!(reach("zB", "a1", "a3 d2"), "a3 b2 c1 d2");
    assert_eq!(reach("qN", "a1", "c2 d4"), "a5 b3 c2 d4");
    assert!(walk("cyafmR").routes.iter().all(|route| route.hop == mab_board::Hop::Capturing && !route.moves));
}

#[test]
fn atoms_and_ranges() {
    for (text, expected) in [
        ("W", "a2 b1"),
        ("F", "b2"),
        ("D", "a3 c1"),
        ("N", "b3 c2"),
        ("A", "c3"),
        ("H", "a4 d1"),
        ("C", "b4 d2"),
        ("Z", "c4 d3"),
        ("G", "d4"),
        ("CC", "b4 c7 d2 g3"),
        ("NN", "b3 c2 c5 d7 e3 g4"),
        ("NN2", "b3 c2 c5 e3"),
        ("W3", "a2 a3 a4 b1 c1 d1"),
        ("B2D", "a3 b2 c1 c3"),
    ] {
        assert_eq!(reach(text, "a1", ""), expected, "{text}");
    }
    assert_eq!(reach("RNB", "d4", "").split(' ').count(), 35);
}

#[test]
fn spellings_of_one_piece_give_one_walk() {
    for spellings in [
        &["R", "WW", "W0", "R0", "RW", "R4R", "mRcR", "mcR", "fRbRsR"][..],
        &["R4", "W4", "WW4"],
        &["K", "WF", "Q1", "WFW"],
        &["Q", "RB", "KK", "K0"],
        &["RNB", "QN"],
        &["C", "L"],
        &["Z", "J"],
        &["FtR", "t[FR]", "[F?R]", "[F?fsR]", "FyafsF", "Ft[FR]", "mt[FR]c[F?R]"],
        &["WtB", "t[WB]", "[W?B]", "[W?fsB]", "WyafsW"],
    ] {
        let first = walk(spellings[0]);
        for other in spellings.iter().map(|text| walk(text)) {
            assert!(first.same_as(&other) && first.routes.len() == other.routes.len(), "{spellings:?}");
        }
    }
}

#[test]
fn directions() {
    for (text, expected) in [
        ("fW", "d5"),
        ("fsW", "c4 d5 e4"),
        ("frW", "d5 e4"),
        ("vD", "d2 d6"),
        ("fF", "c5 e5"),
        ("lF", "c3 c5"),
        ("frF", "e5"),
        ("rfF", "e5"),
        ("flbrF", "c5 e3"),
        ("fN", "c6 e6"),
        ("ffN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("fhN", "b5 c6 e6 f5"),
        ("lhN", "b3 b5 c2 c6"),
        ("rN", "f3 f5"),
        ("rvN", "e2 e6"),
        ("frN", "f5"),
        ("rfN", "e6"),
        ("vN", "c2 c6 e2 e6"),
        ("fbN", "c2 c6 e2 e6"),
        ("sN", "b3 b5 f3 f5"),
        ("ffbsN", "b3 c6 e6 f3"),
        ("hrN", "b5 c2 e6 f3"),
        ("hlN", "b3 c6 e2 f5"),
        ("fC", "c7 e7"),
    ] {
        assert_eq!(reach(text, "d4", ""), expected, "{text}");
    }
}

#[test]
fn moves_and_captures_differ() {
    assert_eq!(reach_for(Purpose::Move, "mfFcfW", "d4", ""), "c5 e5");
    assert_eq!(reach_for(Purpose::Capture, "mfFcfW", "d4", ""), "d5");
    assert_eq!(reach_for(Purpose::Move, "mfRfW", "d6", ""), "d7 d8");
    assert_eq!(reach_for(Purpose::Capture, "mfRfW", "d6", ""), "d7");
}

#[test]
fn lame_pieces_are_blocked_on_their_way() {
    assert_eq!(reach("nN", "a1", "b2"), "b3 c2");
    assert_eq!(reach("nN", "a1", "a2"), "c2");
    assert_eq!(reach("nD", "a1", "b1"), "a3");
    assert_eq!(reach("nA", "c1", "b2"), "e3");
    assert_eq!(reach("nH", "a1", "a3"), "d1");
    assert_eq!(reach("nNN", "a1", "b4"), "b3 c2 e3 g4");
    assert_eq!(reach("nfN", "d4", "c4"), "c6 e6");
}

#[test]
fn hoppers_need_a_hurdle() {
    assert_eq!(reach("gQ", "a1", "a4 c3"), "a5 d4");
    assert_eq!(reach("pR", "a1", "a4 a7"), "a5 a6 a7");
    assert_eq!(reach("gNN", "a1", "b3"), "c5");
    assert_eq!(reach_for(Purpose::Move, "mRcpR", "a1", "a3 b1"), "a2 a3 b1");
    assert_eq!(reach_for(Purpose::Capture, "mRcpR", "a1", "a3 a5"), "a4 a5");
}

#[test]
fn bent_riders_ride_outwards() {
    assert_eq!(reach("FtR", "d4", "").split(' ').count(), 24);
    assert_eq!(reach("FtR", "a1", "b4 d2"), "b2 b3 b4 c2 d2");
    assert_eq!(reach("FtR", "a1", "b2"), "b2");
    assert_eq!(reach("yafsF", "a1", "b4 d2"), "b3 b4 c2 d2");
    assert_eq!(reach("WtB", "c1", "c2 e2"), "a2 b1 c2 d1 e2");
    assert_eq!(reach_for(Purpose::Capture, "mt[FR]", "a1", ""), "");
}

#[test]
fn upright_pieces_are_those_of_incubus() {
    for (text, routes) in [("K", 26), ("RNB", 26 + 24), ("NN", 24), ("FtR", 24), ("WtB", 24 + 8)] {
        assert_eq!(walk(text).upright().routes.len(), routes, "{text}");
    }
    let rises = |text| {
        let up = Step { file: 0, rank: 0, level: 1 };
        walk(text).upright().routes.iter().filter(|route| route.legs().next().unwrap().step == up).count()
    };
    assert_eq!(["WtB", "FtR", "WfR", "fsW"].map(rises), [4, 0, 1, 0]);
}

#[test]
fn what_is_not_understood_is_pointed_at() {
    use FaultKind::{Invalid, Unsupported};
    for (text, part, kind) in [
        ("", "", Invalid),
        ("NS", "S", Invalid),
        ("W F", " ", Invalid),
        ("Wé", "é", Invalid),
        ("4R", "4", Invalid),
        ("Wf", "f", Invalid),
        ("NNN", "NNN", Invalid),
        ("RR", "RR", Invalid),
        ("R04", "04", Invalid),
        ("R99999999999", "99999999999", Invalid),
        ("mmW", "m", Invalid),
        ("fmlF", "fml", Invalid),
        ("FnW", "nW", Invalid),
        ("pgR", "pgR", Invalid),
        ("npDD", "npDD", Invalid),
        ("fmWifmnD", "i", Unsupported),
        ("zN", "zN", Unsupported),
        ("qK", "qK", Unsupported),
        ("fqN", "fqN", Unsupported),
        ("cyafmN", "cyafmN", Unsupported),
        ("(1,4", "(1,4", Invalid),
        ("W(0,0)", "(0,0)", Invalid),
        ("(1,99)", "(1,99)", Invalid),
        ("KO2", "O", Unsupported),
        ("nZ", "nZ", Unsupported),
        ("pD", "pD", Unsupported),
        ("pR4", "pR4", Unsupported),
        ("fhNrlbK", "rlbK", Unsupported),
        ("fhW", "fhW", Unsupported),
        ("hN", "hN", Unsupported),
        ("hrF", "hrF", Unsupported),
        ("sfN", "sfN", Unsupported),
        ("ffrN", "ffrN", Unsupported),
        ("frrN", "frrN", Unsupported),
        ("WtR", "t", Unsupported),
        ("fFtR", "t", Unsupported),
        ("mFtR", "mFtR", Unsupported),
        ("FtR4", "FtR4", Unsupported),
        ("yafsFF", "yafsFF", Unsupported),
        ("W[F-R]", "[F-R]", Unsupported),
        ("afsN", "a", Unsupported),
    ] {
        let fault = parse(text).expect_err(text);
        assert_eq!((&text[fault.span.unwrap()], fault.kind), (part, kind), "{text}");
    }
}

#[test]
fn size_is_bounded() {
    assert!(parse(&"WF".repeat(101)).unwrap_err().message.contains("longer"));
    let everything: String = "WFDNAHCZG".chars().map(|atom| format!("{atom}p{atom}0g{atom}0")).collect();
    assert!(parse(&everything).unwrap_err().message.contains("144 directions"));
}

#[test]
fn random_text_gives_distinct_routes_or_a_place() {
    let signs: Vec<_> = "WFDNACKQRBWFNfblrvshmcnpgty[]?02é".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(1..7)).map(|_| signs[random.usize(..signs.len())]).collect();
        match parse(&text) {
            Ok(Walk { routes }) => {
                assert!(!routes.is_empty(), "{text}");
                for route in &routes {
                    assert_eq!(routes.iter().filter(|other| other.covers(route)).count(), 1, "{text}");
                }
            }
            Err(fault) => {
                assert!(text.get(fault.span.unwrap()).is_some_and(|part| !part.is_empty()), "{text}")
            }
        }
    }
}
