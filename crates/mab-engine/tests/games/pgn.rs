//! The syntax of PGN, read and written.

use mab_notation::game::{Style, write};

use crate::common::{coordinates, game, only, place, read};

pub const ANNOTATED: &str = r#"% exported by a program
[White "O\"Kelly \\ Galway"]
[Annotator "A "plain" quote"]

{Before the game} 1.e4! $14 e5 ; a } brace
(1... c5 {Sicilian,
  sharp} 2. Nf3 (2. c3?! d5) 2. ... d6) (1...e6 +=) 2 Nf3 Nc6 1-0 {resigned}
"#;

#[test]
fn notes_survive_writing() {
    let read = game(ANNOTATED);
    assert_eq!(coordinates(&read), "e2e4 e7e5 g1f3 b8c6");
    assert_eq!(read.tags[0].1, r#"O"Kelly \ Galway"#);
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "O\"Kelly \\ Galway"]
[Black "?"]
[Result "1-0"]
[Annotator "A \"plain\" quote"]

{Before the game} 1. e4 $1 $14 e5 ; a } brace
(1... c5 {Sicilian, sharp} 2. Nf3 (2. c3 $6 d5) 2... d6) (1... e6 $14) 2. Nf3
Nc6 {resigned} 1-0

"#;
    assert_eq!(write(&read, Style::San), expected);
    assert_eq!(game(&write(&read, Style::Long)).line, read.line);
}

#[test]
fn users_text_stays_text() {
    let mut hostile = game("1. e4 (1. d4) e5");
    hostile.tags = vec![("Event".into(), "x\"]\n[FEN \"8".into()), ("a\"] b".into(), "\\".into())];
    for word in ["} 1-0 {", "%", "[Event \"x\"]", ") ; (", "1. d4"] {
        let comment = vec![word; 60].join(" ");
        hostile.line.comment.clone_from(&comment);
        hostile.line.plies[0].variations[0].comment.clone_from(&comment);
        hostile.line.plies[0].variations[0].plies[0].comment = comment;
        let text = write(&hostile, Style::San);
        assert!(text.lines().all(|row| row.len() <= 80 && !row.starts_with('%')), "{text}");
        let back = game(&text);
        assert_eq!(back.line, hostile.line);
        assert_eq!(back.tags[0].1, "x\"] [FEN \"8");
        assert_eq!(back.tags[6], ("a___b".into(), "\\".into()));
    }
}

#[test]
fn typesetting_is_harmless() {
    let read = game("\u{feff}[Event \"é\"]\r\n\r\n1.\u{a0}e2–e4 1…d5\r\n2. e4×d5 ½–½\r\n\u{1a}");
    assert_eq!(
        (coordinates(&read).as_str(), read.result.to_string().as_str()),
        ("e2e4 d7d5 e4d5", "1/2-1/2")
    );
}

#[test]
fn signs_may_stand_apart() {
    assert_eq!(game("1. e4 a6 2. e5 d5 3. exd6 e.p. ! *").line.plies[4].nags, [1]);
    let proof = "[Variant \"pandemic\"] 1.d3 e5 2.Bd2 Bb4 3.Bxb4 Kf8 4.Bc3 a5 5.Bxe5 Ra6 6.Bc3 Rb6 7.d4";
    for last in ["Rb4[c3=b]#", "Rb6-b4 [c3=b] #", "Rb4[c3=b, c3=b]#"] {
        let read = game(&format!("{proof} {last}"));
        assert_eq!((read.reason, read.warnings), (Some("mate"), vec![]));
    }
}

#[test]
fn a_game_that_is_cut_off_before_its_result_gets_a_warning() {
    let warnings = |moves| game(&format!("[Result \"0-1\"] 1. f3 e5 {moves}")).warnings.len();
    assert_eq!(["2. g4", "2. g4 0-1", "2. g4 Qh4#"].map(warnings), [1, 0, 0]);
}

#[test]
fn games_are_told_apart() {
    let moves = |text| read(text).iter().map(|it| coordinates(it.as_ref().unwrap())).collect::<Vec<_>>();
    assert_eq!(moves("e4 e5 * d4 1-0 1. c4"), ["e2e4 e7e5", "d2d4", "c2c4"]);
    assert_eq!(moves("1. e4\n1... e5\n1. d4\n1. ... d5"), ["e2e4 e7e5", "d2d4 d7d5"]);
    assert_eq!(
        moves("[Event \"a\"]\n\n[Event \"b\"]\n1. e4\n[Event \"c\"] d4\n\n1. c4"),
        ["", "e2e4", "d2d4", "c2c4"]
    );
    assert_eq!(moves("1. e4 (\n\n1. d4 1-0) e5 {see\n[Event \"b\"]} *"), ["e2e4 e7e5"]);
    assert_eq!(moves(" {nothing}\n"), [""; 0]);
}

#[test]
fn a_bad_game_is_placed_and_loses_no_other() {
    for (bad, at, why) in [
        ("1. e4 e5 2. Ke3 Nc6 *", "Ke3", "2.Ke3 is illegal"),
        ("1. e4 e5 (1... c5 2. Nf3 (2. Nf4)) *", "Nf4", "2.Nf4 is illegal"),
        ("1. e4 {open e5 *", "{", "never closed"),
        ("1. e4 (1. d4 d5 *", "(", "never closed"),
        ("1. e4 (1. d4 d5", "(", "never closed"),
        ("1. e4 ) e5 *", ")", "closes no variation"),
        ("1. e4 } e5 *", "}", "closes no comment"),
        ("(1. d4) 1. e4 *", "(", "follows no move"),
        ("1. e4 $256 *", "$", "no NAG"),
        ("1. e4 -- *", "--", "not a move"),
        ("[Event \"open]\n1. e4 *", "[Event \"open]", "tag is not understood"),
        ("[SetUp \"1\"]\n1. e4 *", "1", "no FEN tag"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w KQ - 0 1\"] *", "KQ", "castling field"),
        ("[FEN \"4k3/8/8/8/8/8/8/K3R3 w\"] *", "4k3/8/8/8/8/8/8/K3R3 w", "in check"),
        ("[Variant \"chess\"] [variant \"punch\"] *", "[variant \"punch\"]", "two variant tags"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "a3", "ended by mate"),
    ] {
        for next in ["[Event \"next\"]\n\n1. d4 {fine} *", "1. d4 {fine} *"] {
            let text = format!("1. c4 *\n\n{bad}\n\n{next}");
            let [Ok(_), Err(fault), Ok(last)] = &read(&text)[..] else { panic!("{bad}: {:?}", read(&text)) };
            assert!(fault.message.contains(why), "{bad}: {fault}");
            assert_eq!((place(&text, fault), coordinates(last).as_str()), (at, "d2d4"));
        }
    }
}

#[test]
fn nesting_is_bounded() {
    let nested = |depth| format!("e4 {}{} *", "(d4 ".repeat(depth), ")".repeat(depth));
    let deepest = game(&nested(100));
    assert_eq!(game(&write(&deepest, Style::San)).line, deepest.line);
    assert!(only(read(&nested(100_000))).unwrap_err().message.contains("nested"));
}

/// Quadratic time would take minutes on any of these.
#[test]
fn long_junk_is_read_at_once() {
    let junk = "{|[|[a \"|[a]|(|N |+ |1 |. |{}|{\n[a |e4[c3=b]|\"|%\n";
    for junk in junk.split('|') {
        let games = read(&format!("e4 e4 {}", junk.repeat(100_000)));
        assert!(games.iter().all(Result::is_err), "{junk}");
    }
    assert_eq!(game(&format!("e4 {}", "{word}".repeat(100_000))).line.plies[0].comment.len(), 499_999);
}
