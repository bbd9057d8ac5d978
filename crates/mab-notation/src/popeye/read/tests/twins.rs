use super::{KINGS, conditions, problem, units};

#[test]
fn each_change_and_its_wording() {
    let cases = [
        ("move a2 a3", "wPa2-->a3", "Kb1 Pa3 kc5"),
        ("move b1 a2", "-wPa2  wKb1-->a2", "Ka2 kc5"),
        ("exchange a2 c5", "wPa2<-->bKc5", "Kb1 ka2 Pc5"),
        ("remove a2", "-wPa2", "Kb1 kc5"),
        ("add black Qa2 Sh8", "bQa2  +bSh8", "Kb1 qa2 kc5 nh8"),
        ("remove a2 add white Ra2", "wRa2", "Kb1 Ra2 kc5"),
        ("substitute p S", "P ==> S", "Kb1 Na2 kc5"),
        ("rotate 90", "rotate 90", "Pg1 Kh2 kd3"),
        ("rotate 180", "rotate 180", "kf4 Ph7 Kg8"),
        ("rotate 270", "rotate 270", "ke6 Ka7 Pb8"),
        ("mirror a1<-->h1", "mirror a1<-->h1", "Kg1 Ph2 kf5"),
        ("mirror a1<-->a", "mirror a1<-->a8", "kc4 Pa7 Kb8"),
        ("mirror a1<-->h8", "mirror a1<-->h8", "kd6 Kh7 Pg8"),
        ("mirror a8<-->h1", "mirror a8<-->h1", "Pb1 Ka2 ke3"),
        ("shift a1 b3", "shift a1 ==> b3", "Kc3 Pb4 kd7"),
        ("polish stip H=2", "PolishType  h=2", "kb1 pa2 Kc5"),
    ];
    for (change, wording, position) in cases {
        let twins = problem(&format!("pieces white Kb1 Pa2 black Kc5 stip #2 twin {change}")).twins;
        assert_eq!((twins[1].changes.as_str(), units(&twins[1]).as_str()), (wording, position));
    }
}

#[test]
fn changes_are_worded_in_the_problems_language() {
    let twins = problem("steine weiss kb1 schwarz kc5 la1 ford #2 zwil entf a1 dreh 90 bed koenigsd").twins;
    assert_eq!(twins[1].changes, "-sLa1  Drehung 90  KoenigsDynastie");
}

#[test]
fn white_to_play_shortens_a_stipulation_only_in_the_wording() {
    let twins = problem(&format!("{KINGS} stip h#3 option white twin stip h=2")).twins;
    assert_eq!((twins[1].changes.as_str(), twins[1].stipulation.to_string().as_str()), ("h=1.5", "h=2"));
}

#[test]
fn only_a_continued_twin_builds_on_the_last() {
    let text =
        format!("{KINGS} stip #2 cond Torus twin move e1 e2 cond Pandemic twin cont move e2 e3 twin polish");
    let twins = problem(&text).twins;
    let seen: Vec<_> =
        twins.iter().map(|twin| format!("{} {} {}", twin.label, units(twin), conditions(twin))).collect();
    assert_eq!(seen, ["a) Ke1 ke8 Torus", "b) Ke2 ke8 Pandemic", "+c) Ke3 ke8 Pandemic", "d) ke1 Ke8 Torus"]);
    assert_eq!(&text[twins[2].span.clone()], "twin cont move e2 e3");
}

#[test]
fn a_zero_position_is_shown_but_not_solved() {
    let problem = problem("pieces white Ke1 stip #2 zeroposition add black Ka8 twin add black Kh8\nremark b");
    assert!(problem.zero_position);
    assert_eq!(units(&problem.diagram), "Ke1");
    assert_eq!(problem.twins.iter().map(|twin| twin.label.as_str()).collect::<Vec<_>>(), ["a)", "b)"]);
    assert_eq!(problem.credits.remarks, ["b"]);
}

#[test]
fn labels_go_on_after_z() {
    let twins = problem(&format!("{KINGS} stip #2 {}", "twin polish ".repeat(27))).twins;
    assert_eq!(twins[25..].iter().map(|twin| twin.label.as_str()).collect::<Vec<_>>(), ["z)", "z1)", "z2)"]);
    assert_eq!(problem(&format!("{KINGS} stip #2")).twins[0].label, "");
}

#[test]
fn other_boards_turn_about_their_own_corners() {
    let twins = problem(
        "variant tall\npieces white Ka2 stip #2 twin mirror a1<-->a12 twin mirror a1<-->h1 twin rotate 180",
    )
    .twins;
    assert_eq!(twins.iter().map(units).collect::<Vec<_>>(), ["Ka2", "Ka11", "Kf2", "Kf11"]);
    assert_eq!(twins[2].changes, "mirror a1<-->f1");
}
