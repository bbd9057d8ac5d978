use mab_model::FaultKind;

use super::{KINGS, all, one};

/// Each case is a text, the part at fault, and something that the message or its help says.
#[track_caller]
fn check(kind: FaultKind, before: &str, cases: &[(&str, &str, &str)]) {
    for (text, place, saying) in cases {
        let text = format!("{before}{text}");
        let fault = one(&text).expect_err(&text);
        assert_eq!((fault.kind, &text[fault.span.clone().unwrap()]), (kind, *place), "{text}: {fault}");
        assert!(fault.to_string().contains(saying), "{text}: {fault}");
    }
}

#[test]
fn what_mab_lacks_is_named() {
    let cases = [
        ("condition madr", "madr", "condition Madrasi"),
        ("condition Torus maxi", "maxi", "condition Maximummer"),
        ("condition RoyalDynasty TypeB", "TypeB", "RoyalDynasty TypeB"),
        ("condition AddPieces", "AddPieces", "Jacobi's AddPieces"),
        ("option upto 3", "upto", "option UpToMoveNumber"),
        ("option start 3", "start", "option StartMoveNumber"),
        ("stip ser-h#3 option white", "white", "WhiteToPlay with ser-h#3"),
        ("stip sdia2", "sdia2", "a proof game in this kind of play"),
        ("stip sdia 4", "sdia", "proof game"),
        ("stip #1000", "1000", "999"),
        ("stip 1->2->ser-#3", "1->2->ser-#3", "second introductory"),
        ("stip 990->ser-#10", "10", "999"),
        ("sstip white 1999h[3a[#]d]h", "1999h[3a[#]d]h", "999"),
        ("sstip white 2hh[dia]", "dia]", "a proof game"),
        ("protocol out.txt", "protocol", "protocol"),
    ];
    check(FaultKind::Unsupported, &format!("{KINGS} stip #2 "), &cases);
}

#[test]
fn bad_words_are_pointed_at() {
    let cases = [
        ("condition Circee", "Circee", "unknown condition \"Circee\"; did you mean \"Circe\""),
        ("condition Pandemic Symetric", "Symetric", "\"Symmetric\""),
        ("condition Torus Symmetric", "Symmetric", "right after Pandemic"),
        ("condition pa", "pa", "Patrouille"),
        ("option try stiplation #3", "stiplation", "unknown command \"stiplation\"; did you mean"),
        ("option no", "no", "NoBk, NoBoard"),
        ("option", "option", "needs an option"),
        ("option maxtime 0", "0", "from 1"),
        ("option duplex first white", "first", "contradicts"),
        ("Try", "Try", "belongs after \"option\""),
        ("Forderung #3", "Forderung", "German"),
        ("fen 8/8", "fen", "start a line"),
        ("stip #2.5", "2.5", "half a move"),
        ("stip h#0", "0", "at least one"),
        ("stip reci-h#0.5", "0.5", "at least one"),
        ("stip reci-h(=#2", "reci-h(=#2", "bracket"),
        ("stip hz2", "hz2", "needs a square"),
        ("sstip red 3a[#]d", "red", "white or black"),
        ("sstip white #", "#", "no moves"),
        ("sstip white 3ad", "3ad", "no end"),
        ("sstip white 3a[#]h", "h", "needs d"),
        ("sstip white 3a[#}d", "}d", "needs ]"),
        ("sstip white 5:3a[#]d", "5:3a[#]d", "least length"),
        ("sstip white 3a[#]d&=", "=", "join two goals"),
        ("stip #2x", "2x", "number"),
        ("stip mate", "mate", "unknown stipulation"),
        ("\u{1b}[2J", "\u{1b}[2J", "\\u{1b}"),
        ("\nvariant nonesuch", "nonesuch", "no such variant"),
        ("\ndefine GG N", "GG", "one letter"),
        ("\ndefine G N royl", "royl", "\"royal\""),
        ("\ndefine G N gnu condition Torus", "condition", "one word"),
    ];
    check(FaultKind::Invalid, &format!("begin {KINGS} stip #2 "), &cases);
}

#[test]
fn bad_positions_and_twins_are_refused() {
    let cases = [
        ("pieces white Ra1i9", "i9", "a1 to h8"),
        ("pieces white Ya1", "Y", "unknown piece"),
        ("pieces white Qd1 R Bc1", "R", "no squares"),
        ("pieces Ra1", "Ra1", "colour"),
        ("forsyth 8/p6/8", "p6", "8 squares"),
        ("forsyth 64p", "p", "more than"),
        ("option enpassant b6", "b6", "three squares"),
        ("option enpassant b7b6b5", "b7b6b5", "no pawn on b5"),
        ("pieces black Pb4 option enpassant b6b5b4", "b6b5b4", "no such move"),
        ("twin move a1 a2", "a1", "no unit on a1"),
        ("twin shift a1 a2", "a2", "bKe8 would leave"),
        ("twin rotate 45", "45", "90, 180 or 270"),
        (
            "twin remove e8",
            "twin remove e8",
            "in twin b) Black has no king; if that is meant, add: option NoBk",
        ),
        ("twin polish continued", "continued", "first"),
        ("twin mvoe e1 e2", "mvoe", "\"move\""),
        ("twin polish option try", "option", "cannot follow a twin"),
    ];
    check(FaultKind::Invalid, &format!("{KINGS} stip #2 "), &cases);
    let cases = [
        ("variant tall\npieces white Ka1 twin rotate 90", "90", "square board"),
        ("variant tower\npieces white R1a111b1", "111", "one rank and one level"),
        ("variant my files/holed.toml\npieces white Kd4 twin rotate 180", "180", "hole"),
    ];
    check(FaultKind::Invalid, "stip #2\n", &cases);
    check(
        FaultKind::Invalid,
        "",
        &[
            (KINGS, KINGS, "no stipulation"),
            ("stip #2", "stip #2", "no position"),
            ("Bedingung Circee", "Circee", "Circe"),
            ("define T C\nenonce #2", "T C", "would both be R"),
        ],
    );
}

#[test]
fn input_without_a_problem_is_a_fault() {
    for text in ["", " \n", "BeginProblem\nEndProblem", "remark nothing yet"] {
        assert!(one(text).unwrap_err().message.contains("no problem"));
    }
}

#[test]
fn a_bad_problem_loses_no_other() {
    let bad = [
        "condition Madrasi\nremark the end of it\nauthor next door\npieces white n a1 stip #2",
        "remrk see the next one\nstip #2",
        "stip #2 twin move e1",
        "stip",
        "option",
    ];
    for text in bad {
        for boundary in ["next", "\nNextProblem\n", "end begin", "begin"] {
            let results = all(&format!("begin\n{text} {boundary} {KINGS} stip #3 end"));
            assert!(matches!(results[..], [Err(_), Ok(_)]), "{text} {boundary}: {results:?}");
        }
    }
    let german = all("Bedingung Circe\nsteine\nwei\nka1 WeiteresProblem steine wei ka1 sch ka3 ford #2");
    assert!(matches!(german[..], [Err(_), Ok(_)]), "{german:?}");
}
