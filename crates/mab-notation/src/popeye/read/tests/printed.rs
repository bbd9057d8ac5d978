use super::{KINGS, all, conditions, one, problem, units};

const CLEAN: &str = "pieces white Kf7 Qh1 Rc2c4 Sf1 Pc7 black Kf5 Bb1 stipulation h#2.5 condition Circe PWC";

fn gist(text: &str) -> (String, String, String) {
    let twin = problem(text).twins.remove(0);
    (units(&twin), twin.stipulation.to_string(), conditions(&twin))
}

#[test]
fn a_problem_may_be_pasted_from_print() {
    for text in [
        "white Kf7 Qh1 Rc2c4 Sf1 Pc7\nblack Kf5 Bb1\n\nh#2,5   (6+2)  C+\nCirce PWC",
        "H‡2½ white ♔f7 ♕h1 ♖c2c4 ♘ f1 ♙c7 black ♚f5 ♝\u{fe0e}b1 6+2 PWC",
        "Weiß Kf7 Dh1 Tc2c4 Sf1 Bc7 Schwarz Kf5 Lb1 h≠ 2,5 Bedingung Circe PWC",
        "pièces\u{a0}blanc Rf7 ♕h1 Tc2c4 ♘f1 Pc7 noir Rf5 Fb1\u{200b} Énoncé h#2,5, condition Circe PWC\u{1a}",
    ] {
        assert_eq!(gist(text), gist(CLEAN), "{text}");
    }
}

#[test]
fn a_stipulation_may_have_the_signs_of_print() {
    for (printed, plain) in [
        ("ser–h×3", "ser-hx3"),
        ("2→ser‑h‡4", "2->ser-h#4"),
        ("h0-0 2", "h002"),
        ("ser-O–O3", "ser-003"),
        ("s†2", "s+2"),
        ("h‡‡2", "h##2"),
    ] {
        let read = |text| gist(&format!("{KINGS} stipulation {text}"));
        assert_eq!(read(printed), read(plain), "{printed}");
    }
}

#[test]
fn the_printed_count_must_fit() {
    let fault = one("white Ke1 Ra1 black Ke8 neutral Pa4 #2 (3+1+1)").unwrap_err();
    assert_eq!(fault.message, "the diagram has 2+1+1 units, not (3+1+1)");
}

#[test]
fn lines_above_a_problem_are_its_title() {
    for text in [
        format!("François Labelle\r\n\r\nNo. 12, 2020\r\n{CLEAN}"),
        format!("François Labelle\nNo. 12, 2020\nBeginProblem {CLEAN} EndProblem"),
    ] {
        let problem = problem(&text);
        assert_eq!(problem.credits.titles, ["François Labelle", "No. 12, 2020"]);
        assert_eq!(problem.warnings.len(), 2);
        assert_eq!(gist(&text), gist(CLEAN));
    }
    assert_eq!(gist(&format!("My Circe problems\nBeginProblem\n{CLEAN}")), gist(CLEAN));
}

#[test]
fn what_may_be_a_rule_is_never_taken_for_a_title() {
    for line in ["Madrasi", "conditon Madrasi", "With Duplex", "varient tall", "8/8/8/8/8/8/8/N7"] {
        let read = all(&format!("{line}\n{KINGS} stipulation #2"));
        assert!(read.iter().all(Result::is_err), "{line}");
    }
    assert!(one("white Ke1 black Ke8 #2\nCirec").is_err());
}

#[test]
fn a_pasted_knight_that_is_read_as_a_nightrider_gets_a_warning() {
    let warnings = |position| problem(&format!("{position}\nstipulation #2")).warnings.len();
    assert_eq!(warnings("forsyth 4k3/8/8/8/8/8/8/4K1N1"), 1);
    assert_eq!(warnings("white Ke1 Ng1 black Ke8"), 1);
    assert_eq!(warnings("forsyth 4k3/8/8/8/8/8/8/S3K1N1"), 0);
    assert_eq!(warnings("pieces white Ke1 Ng1 black Ke8"), 0);
}
