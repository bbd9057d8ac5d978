//! Variant files and the built-in games.

use mab_model::{
    Axis, CastlingRule, ConditionEntry, DoubleStep, Ending, Fault, FaultKind, Keyword, Kind, PawnRule,
    Variant, Verdict, Wing,
};
use mab_notation::variant::{self, built_in_names, built_in_text};
use mab_notation::{betza, fen};

const fn word(name: &'static str) -> Keyword {
    Keyword::new(name, "")
}

const fn plain(name: &'static str) -> ConditionEntry {
    ConditionEntry { modifiers: &[], ..ConditionEntry::new(word(name)) }
}

const CONDITIONS: &[ConditionEntry] = &[
    ConditionEntry {
        modifiers: &[
            word("OrthodoxChecks"),
            word("WithoutDistancing"),
            word("Inverted"),
            word("Symmetric"),
            word("RexInclusive"),
        ],
        ..ConditionEntry::new(word("Pandemic"))
    },
    plain("NonRoyalKings"),
    plain("SiameseKings"),
    plain("RexMultiplex"),
    plain("RoyalDynasty"),
    plain("BareKing"),
    plain("NoChecks"),
    plain("KingRace"),
];

fn built_in(name: &str) -> Variant {
    variant::built_in(name, CONDITIONS).unwrap_or_else(|fault| panic!("{name}: {fault}"))
}

fn read(text: &str) -> Result<Variant, Fault> {
    variant::read(text, CONDITIONS, |it| it, &mut |name| variant::built_in(name, CONDITIONS))
}

fn child(parent: &str, body: &str) -> String {
    format!("name = 'child'\ninherits = '{parent}'\n{body}")
}

fn letters(variant: &Variant, kinds: impl IntoIterator<Item = Kind>) -> String {
    kinds.into_iter().map(|kind| variant.piece(kind).letter).collect()
}

fn conditions(variant: &Variant) -> String {
    variant.conditions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// White's castlings in the array.
fn castlings(variant: &Variant) -> String {
    let white = variant.castlings(&variant.start).into_iter().take(2).map(|castling| {
        let squares = [castling.king_from, castling.king_to, castling.partner_from, castling.partner_to];
        squares.map(|square| variant.geometry.name(square)).join("-")
    });
    white.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_file_for_chess_is_chess() {
    let (mut file, chess) = (built_in("chess"), Variant::chess());
    for (read, piece) in file.pieces.iter_mut().zip(&chess.pieces) {
        assert!(read.walk.same_as(&piece.walk), "{}", piece.name);
        read.walk = piece.walk.clone();
    }
    assert_eq!(file, chess);
}

#[test]
fn every_built_in_file_reads_as_a_users_file() {
    for name in built_in_names() {
        let variant = read(built_in_text(name).unwrap()).unwrap();
        assert_eq!(variant, built_in(&name.to_uppercase()));
        assert_eq!(variant.name, name);
        assert!(variant.description.ends_with('.'), "{name}");
        assert_eq!(variant.resizable, name == "chess" || name.starts_with("pandemic"), "{name}");
    }
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/variants")).unwrap();
    assert_eq!(files.count(), built_in_names().count());
}

#[test]
fn built_in_armies_and_castlings() {
    for (name, army, promotions, castles) in [
        ("racing-kings", "PNBRQK", "QRBN", ""),
        ("torus-punch", "PNKAGZ", "ZGAN", "e1-g1-h1-f1 e1-c1-a1-d1"),
        ("incubus", "PNKACGZ", "ZGAN", "4e1-4g1-4h1-4f1 4e1-4c1-4a1-4d1"),
        ("capablanca", "PNBRQKAC", "QCARBN", "f1-i1-j1-h1 f1-c1-a1-d1"),
        ("los-alamos", "PNRQK", "QRN", ""),
        ("shako", "PNBRQKCE", "QRBNCE", "f2-h2-i2-g2 f2-d2-b2-e2"),
    ] {
        let variant = built_in(name);
        assert_eq!(letters(&variant, variant.kinds()), army);
        assert_eq!(letters(&variant, variant.pawns.promotions.clone()), promotions);
        assert_eq!(castlings(&variant), castles);
    }
    let incubus = built_in("incubus").start;
    assert_eq!((incubus.units.len(), incubus.unmoved.len()), (256, 6));
}

#[test]
fn format_1_is_still_read() {
    let text = include_str!("fixtures/format-1.toml");
    let variant = read(text).unwrap();
    let board = &variant.geometry;
    assert_eq!((&*variant.name, &*variant.description), ("every-key", "A game that exists to be read."));
    assert_eq!(conditions(&variant), "Pandemic Inverted, BareKing");
    assert!(text.contains(&fen::write(&variant.start, &variant)));
    assert_eq!((board.files(), board.ranks(), board.levels(), board.holes().len()), (9, 7, 2, 2));
    assert!([Axis::Files, Axis::Ranks, Axis::Levels].into_iter().all(|axis| board.wraps(axis)));
    assert!(board.peace_bump && board.null_moves && variant.resizable);

    let kind = |letter| variant.kind_of(letter).unwrap();
    assert_eq!(letters(&variant, variant.kinds()), "PNBRKES");
    assert_eq!(letters(&variant, variant.kinds().filter(|&kind| variant.piece(kind).royal)), "E");
    assert_eq!(letters(&variant, variant.kinds().filter(|&kind| variant.piece(kind).pawn)), "PS");
    assert_eq!([&variant.piece(kind('K')).name, &variant.piece(kind('N')).name], ["commoner", "knight"]);
    assert_eq!(variant.piece(kind('N')).walk, betza::parse("nN").unwrap());
    let pawns = PawnRule {
        moves_from_baseline: false,
        double_step: DoubleStep::FromRank(3),
        promotions: vec![kind('R'), kind('K')],
        promotion_ranks: 2,
        ..PawnRule::default()
    };
    let castling = CastlingRule {
        king: kind('E'),
        partner: kind('R'),
        level: 1,
        rank: 1,
        king_from: 4,
        short: Wing { partner_from: 7, king_to: 7, partner_to: 5 },
        long: Wing { partner_from: 1, king_to: 0, partner_to: 2 },
        shuffled: true,
        across_edge: true,
        king_renews: false,
    };
    assert_eq!((variant.pawns, variant.castling), (pawns, Some(castling)));
    assert_eq!(
        variant.ending,
        Ending { stalemate: Verdict::Loss, repetition: None, move_rule: Some(75), ..Ending::default() }
    );
}

#[test]
fn format_2_is_still_read() {
    let variant = read(include_str!("fixtures/format-2.toml")).unwrap();
    let chess = built_in("chess");
    let pawns = PawnRule {
        double_step: DoubleStep::Between(2, 3),
        doubles_aslant: false,
        passing: mab_model::Passing::Never,
        moves_from_last_rank: true,
        ..chess.pawns
    };
    let ending = Ending {
        mate: Verdict::Win,
        stalemate_counts_units: true,
        kingless_loses: false,
        repetition_result: Verdict::Loss,
        move_rule_pieces: Some(variant.piece(variant.kind_of('N').unwrap()).bit()),
        draw_odds: Some(mab_model::Side::Black),
        ..chess.ending
    };
    assert_eq!((variant.pawns, variant.ending), (pawns, ending));
}

#[test]
fn a_child_keeps_all_that_it_does_not_change() {
    let fixture = read(include_str!("fixtures/format-1.toml")).unwrap();
    for parent in built_in_names().map(built_in).chain([fixture]) {
        let heir = variant::read(&child("parent.toml", ""), CONDITIONS, |it| it, &mut |_| Ok(parent.clone()));
        assert_eq!(
            heir,
            Ok(Variant { name: "child".into(), description: String::new(), resizable: false, ..parent })
        );
    }
}

#[test]
fn an_inherited_array_follows_the_letters() {
    let variant = read(&child(
        "punch",
        "castling = false\nboard.holes = ['d4']\npieces.B = { name = 'Bull', betza = 'C' }",
    ))
    .unwrap();
    assert_eq!(
        fen::write(&variant.start, &variant),
        "gnazkang/pppppppp/8/8/3*4/8/PPPPPPPP/GNAZKANG w - - 0 1"
    );
    assert_eq!(variant.pieces[2].name, "bull");
}

#[test]
fn a_file_without_a_parent_has_defaults() {
    let text = "name = 'small'\narray = 'r2k1r/6/6/P5/R2K1R w KQkq'\ncastling = true\nboard.size = '6x5'
        [pieces]
        R = { name = 'rook', betza = 'R' }
        F = { name = 'fers', betza = 'F' }
        K = { name = 'king', betza = 'K', royal = true }
        P = { name = 'pawn', betza = 'mfWcfF', pawn = true }";
    let variant = read(text).unwrap();
    assert_eq!(letters(&variant, variant.pawns.promotions.clone()), "RF");
    assert_eq!(castlings(&variant), "d1-f1-f1-e1 d1-b1-a1-c1");
    assert_eq!((variant.pawns.double_step, variant.ending), (DoubleStep::Midline, Variant::chess().ending));
    assert_eq!(read(&text.replace("castling = true", "").replace(" w KQkq", "")).unwrap().castling, None);
}

#[test]
fn conditions_add_to_the_inherited_ones() {
    let text = child("pandemic-inverted", "conditions = ['bareking', 'Pandemic RexInclusive  SiameseKings']");
    assert_eq!(conditions(&read(&text).unwrap()), "Pandemic Inverted RexInclusive, BareKing, SiameseKings");
}

#[test]
fn faults_point_at_their_cause() {
    for (body, part, words) in [
        ("name = 'twice'", "name", "not TOML"),
        ("aray = ''", "aray", "did you mean \"array\"?"),
        ("[board]\npeace_bump = true", "peace_bump", "did you mean \"peace-bump\"?"),
        ("[board]\ncastling = false", "castling", "above the first"),
        ("description = \"\\u001b[2J\"", "\"\\u001b[2J\"", "plain text"),
        ("board = 8", "8", "a table"),
        ("board.size = 8", "8", "10x8"),
        ("board.size = '17x8'", "'17x8'", "out of range"),
        ("board.size = '10x8'", "'chess'", "another size"),
        ("board.wraps = ['files', 'rows']", "'rows'", "\"ranks\""),
        ("board.wraps = ['levels']", "['levels']", "flat board"),
        ("board.holes = ['i9']", "'i9'", "a1 to h8"),
        ("board.holes = ['a2']", "'chess'", "pawn on a2 stands in a hole"),
        ("pieces.n = false", "n", "no piece letter"),
        ("pieces.X = false", "false", "no piece X is inherited"),
        ("pieces.Q = false", "'chess'", "queen on d1"),
        ("pieces.X = 'NN'", "'NN'", "betza ="),
        ("pieces.X.name = 'x'", "'x'", "betza"),
        ("pieces.N.betza = 'WjN'", "j", "modifier j"),
        ("pieces.N.betza = \"\\u0057jN\"", "\"\\u0057jN\"", "modifier j"),
        ("pieces = { N = false, B = false, R = false, Q = false }", "'chess'", "promoted to is dropped"),
        ("pawns.promotions = ['Q', 'X']", "'X'", "P N B R Q K"),
        ("pawns.promotions = ['P']", "'P'", "to a pawn"),
        ("pawns.promotions = ['Q', \"Q\"]", "\"Q\"", "twice"),
        ("pawns.promotion-ranks = 8", "8", "every rank"),
        ("pawns.double-step = 7", "7", "from rank 7"),
        ("pawns.double-step = true", "true", "midline"),
        ("castling.partner = 'K'", "'K'", "his own partner"),
        ("castling.partner = 'P'", "'P'", "pawn cannot castle"),
        ("castling.partner = 'N'", "'chess'", "castling rights"),
        ("castling.level = 2", "2", "1 to 1"),
        ("castling.rank = 5", "5", "1 to 4"),
        ("castling.king-from = 'i'", "'i'", "\"a\" to \"h\""),
        ("castling.king-from = 'g'", "castling", "runs off the board"),
        ("castling.long.partner-from = 'f'", "castling", "between his partners"),
        ("castling.short = { partner-to = 'g' }", "{ partner-to = 'g' }", "one square"),
        ("castling.short = { king-to = 'e' }", "{ king-to = 'e' }", "without moving"),
        ("castling.long = { king-to = 'g' }", "{ king-to = 'g' }", "nearer the a-file"),
        ("array = '8/8/8/8/8/8/8/3S4 w -'", "S", "letter 'S'"),
        ("array = '3/3/3 w -'\nboard.resizable = true", "3/3/3", "the variant's is 8x8"),
        ("array = '8/8/8/8/8/8/8/R3K2R'", "'8/8/8/8/8/8/8/R3K2R'", "who may castle"),
        ("conditions = 'Pandemic'", "'Pandemic'", "a list"),
        ("conditions = ['']", "''", "name of a condition"),
        ("conditions = ['Pandemic Invertd']", "Invertd", "did you mean \"Inverted\"?"),
        ("conditions = ['Pandemic', 'Inverted']", "Inverted", "right after Pandemic"),
        ("ending.stalemate = 'tie'", "'tie'", "\"draw\""),
        ("ending.repetition = 1", "1", "from 2"),
        ("ending.move-rule = 99999999999999999999", "99999999999999999999", "from 1"),
    ] {
        let text = child("chess", body);
        let fault = read(&text).expect_err(body);
        assert!(fault.to_string().contains(words) && fault.help.is_some(), "{body}: {fault}");
        assert_eq!(&text[fault.span.expect(body)], part, "{body}");
    }
}

#[test]
fn what_is_missing_is_named() {
    let king = "name = 'a'\npieces.K = { name = 'king', betza = 'K' }";
    for (text, words) in
        [("", "no name"), ("name = 'a b'", "one word"), ("name = 'a'", "no pieces"), (king, "no array")]
    {
        assert!(read(text).unwrap_err().to_string().contains(words), "{text}");
    }
    let text = child("cylindre", "");
    let fault = read(&text).unwrap_err();
    assert_eq!(fault.help.unwrap(), "did you mean \"cylinder\"?");
    assert_eq!(&text[fault.span.unwrap()], "'cylindre'");
}

#[test]
fn a_real_condition_that_is_lacking_is_no_misspelling() {
    let kind = |name| read(&child("chess", &format!("conditions = ['{name}']"))).unwrap_err().kind;
    assert_eq!(["circe", "circee"].map(kind), [FaultKind::Unsupported, FaultKind::Invalid]);
}

#[test]
fn a_newer_format_is_refused_before_its_keys() {
    let fault = read("drops = true\nformat = 3").unwrap_err();
    assert_eq!((fault.kind, fault.span), (FaultKind::Unsupported, Some(22..23)));
}

#[test]
fn a_damaged_file_is_coherent_or_pointed_at() {
    let signs: Vec<_> = "0129aAKPx\"=[]{}# \né".chars().collect();
    let mut random = fastrand::Rng::with_seed(5);
    for file in [include_str!("fixtures/format-1.toml"), built_in_text("chess").unwrap()] {
        for _ in 0..2000 {
            let mut text: Vec<_> = file.chars().collect();
            let at = random.usize(..text.len());
            text[at] = signs[random.usize(..signs.len())];
            let text = String::from_iter(text);
            match read(&text) {
                Ok(mut game) => {
                    assert_eq!(fen::read(&fen::write(&game.start, &game), &mut game), Ok(game.start))
                }
                Err(fault) => assert!(fault.span.is_none_or(|span| text.get(span).is_some()), "{text}"),
            }
        }
    }
}
