use std::time::Duration;

use mab_model::{Coordinates, Formula, Goal, Language, Options, Play, Side, Sides};

use super::{KINGS, all, conditions, problem, units};

#[test]
fn three_languages_say_the_same_with_or_without_a_begin_word() {
    let texts = [
        (Language::English, "BEG", "pie whi Ke1 Sb1 Pa2 bla Ke8 Qd8 sti h#2 opt var cond royald END"),
        (Language::German, "anfang", "stei wei ke1 sb1 ba2 sch ke8 dd8 ford h#2 opt var bed koenigsd ende"),
        (Language::French, "Debut", "pieces bla Re1 Cb1 Pa2 noi Re8 Dd8 eno h#2 opt var cond dynastier fin"),
    ];
    for (language, begin, text) in texts {
        for problem in [problem(text), problem(&format!("{begin} {text}"))] {
            assert_eq!(problem.language, language);
            assert_eq!(units(&problem.diagram), "Nb1 Ke1 Pa2 qd8 ke8");
            assert_eq!(conditions(&problem.diagram), "RoyalDynasty");
            assert!(problem.options.variations);
        }
    }
}

#[test]
fn odd_blanks_are_harmless_and_credits_keep_their_text() {
    let text = "\u{feff}BeginProblem\r\nauthor  Jörg, next of kin \r\nremark\r\ntitle end\r\n\
                pieces\twhite\u{a0}Ke1;black Ke8,stip #2\r\nEndProblem";
    let problem = problem(text);
    assert_eq!(problem.credits.authors, ["Jörg, next of kin"]);
    assert_eq!(problem.credits.titles, ["end"]);
    assert!(problem.credits.remarks.is_empty());
    assert_eq!(units(&problem.diagram), "Ke1 ke8");
}

#[test]
fn every_stipulation_reads_as_it_is_written() {
    let read = |text: String| problem(&format!("{KINGS} stip {text}")).diagram.stipulation;
    let targets = [0, 7].map(|rank| Goal::Target(Coordinates { file: 1, rank, level: 0 }));
    for (play, _) in Play::ALL {
        for goal in Goal::PLAIN.into_iter().chain(targets) {
            let plain = Formula::new(play, goal, 3);
            let own_goal = play.is_reciprocal().then_some(targets[0]);
            let full =
                Formula { introduction: 10, exact: true, own_goal, moves: 12, half: play.is_help(), ..plain };
            for formula in [plain, full] {
                assert_eq!(read(formula.to_string().to_uppercase()), formula.into());
            }
        }
    }
    assert_eq!(read("h# 0.5".into()).to_string(), "h#0.5");
    assert_eq!(read("exact-2->ser-zg7 11".into()).to_string(), "2->exact-ser-zg711");
    assert_eq!(read("h=2.0".into()).to_string(), "h=2");
}

#[test]
fn a_structured_stipulation_can_say_what_a_formula_does() {
    let plan = |text: &str| problem(&format!("{KINGS} {text}\noption try")).diagram.stipulation.plan();
    for (formula, structured) in [
        ("#2", "white 3a[#]d"),
        ("sx2", "white 4ad[x]"),
        ("exact-h002", "black 4:4hh[00]"),
        ("hzg72.5", "black - 5h[zg7]h"),
        ("r#2", "white 3a [>1:1a[#]d] d { !1:1a[#]d }"),
        ("pser-##!8", "white 15A[##!]?+?D"),
        ("reci-h(=)#1", "black 2:2hh[#]\n& (1:1h[=]h)"),
        ("2->ser-h#3", "white 2s[3s[1:1a[#]d]]"),
    ] {
        assert_eq!(plan(&format!("stip {formula}")), plan(&format!("sstip {structured}")), "{formula}");
    }
}

#[test]
fn options() {
    let list =
        "set var defence 3 nothreat noshort matesin1 maxsol 4 maxtime 9 noboard beep 2 moven intel first b";
    let read = problem(&format!(
        "option postkey threat 2 maxflight 0 nontr 1 2 triv keep goal {list} stip #2 {KINGS}"
    ));
    let expected = Options {
        post_key_play: true,
        max_threat: Some(2),
        max_flights: Some(0),
        sides: Sides::FirstToMove(Side::Black),
        set_play: true,
        variations: true,
        refutations: 3,
        no_threat: true,
        no_short_variations: true,
        mates_in_one: true,
        max_solutions: Some(4),
        non_trivial: Some(mab_model::NonTrivial { spare: 1, length: 2 }),
        no_trivial_tries: true,
        keep_mating_piece: true,
        goal_is_end: true,
        ..Options::default()
    };
    assert_eq!(read.options, expected);
    assert_eq!((read.max_time, read.show_board), (Some(Duration::from_secs(9)), false));
    assert_eq!(read.warnings, []);
}

#[test]
fn what_has_no_effect_gives_a_warning() {
    let cases = [
        ("stip h#2 option white", 0),
        ("stip h#2.5 option white", 1),
        ("stip h#2 option white twin stip #2", 1),
        ("stip h#2 option intelligent 1", 1),
        ("stip #2 option nocastling a1b1", 1),
        ("stip #2 pieces white Qa1 Ra1", 1),
    ];
    for (text, count) in cases {
        assert_eq!(problem(&format!("{KINGS} {text}")).warnings.len(), count, "{text}");
    }
}

#[test]
fn variant_is_a_command_only_at_the_start_of_a_line_and_with_a_name() {
    let cases = [
        ("option try variant", true),
        ("option try\nvariant", true),
        ("option try\nvariant setplay", true),
        ("option try\nvariant stip #3", true),
        ("option try\nvariant chess", false),
    ];
    for (text, is_option) in cases {
        let problem = problem(&format!("{text}\nstip #2 {KINGS}"));
        assert_eq!(problem.options.variations, is_option, "{text}");
        assert_eq!(problem.diagram.variant.pawns.moves_from_baseline, !is_option, "{text}");
    }
}

#[test]
fn conditions_leave_popeye_its_abbreviations() {
    let read = |text| conditions(&problem(&format!("{KINGS} stip #2 condition {text}")).diagram);
    assert_eq!(read("pand rex sym ort rexm"), "Pandemic RexInclusive Symmetric OrthodoxChecks, RexMultiplex");
    assert_eq!(read("tor condition Torus nullmoves"), "Torus, NullMoves");
    assert_eq!(read("Pandemic or Symmetric Quarterly"), "Pandemic");
}

#[test]
fn every_block_counts_and_parked_text_does_not() {
    let text = format!(
        "begin {KINGS} stip #1 next {KINGS} stip #2 next end\nparked work\nremark begin again\n\
         AnfangProblem steine weiss ka1 schwarz ka3 ford #3\nbegin {KINGS} stip #4 end stip #5"
    );
    let problems: Vec<_> = all(&text).into_iter().map(Result::unwrap).collect();
    let moves: Vec<_> =
        problems.iter().map(|problem| problem.diagram.stipulation.formula().unwrap().moves).collect();
    assert_eq!(moves, [1, 2, 3, 4]);
    assert_eq!(problems[3].warnings.len(), 1);
    assert_eq!(all(&format!("{KINGS} stip #1 end {KINGS} stip #2 end")).len(), 2);
}
