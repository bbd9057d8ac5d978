//! Sketches of unfinished problems, and edits to their text.

use mab_model::{Attributes, Side};

use super::{CONDITIONS, problem, units, variant};
use crate::popeye::{Context, Edit, Sketch, Stated, edit, sketch};

const CONTEXT: Context =
    Context { conditions: CONDITIONS, variant: &variant, with_board_of_conditions: |it| it };

fn entry(command: &str, index: usize, text: &str) -> Edit {
    Edit::Entry { command: command.into(), index, text: text.into() }
}

/// `wKe1 bGa8`
fn place(is_first: bool, units: &str) -> Edit {
    let stated = |unit: &str| Stated {
        square: unit[2..].into(),
        symbol: unit[1..2].into(),
        side: if unit.starts_with('w') { Side::White } else { Side::Black },
        attributes: Attributes::empty(),
    };
    Edit::Units { is_first, units: units.split_whitespace().map(stated).collect() }
}

#[track_caller]
fn edited(text: &str, edits: &[Edit]) -> String {
    edits.iter().fold(text.into(), |text, change| edit(&text, 1, change, &CONTEXT).unwrap())
}

fn sketched(text: &str) -> Sketch {
    sketch(text, 1, &CONTEXT).unwrap()
}

#[test]
fn a_problem_is_built_from_nothing_in_any_order() {
    let edits = [
        entry("twin", 0, "move a1 a2"),
        entry("condition", 0, "Circe Mirror"),
        entry("stipulation", 0, "#2"),
        place(false, "wRh1 bKe8 wKe1 wRa1 bGa8"),
        entry("author", 0, "A\nB"),
    ];
    let text = edited("", &edits);
    let expected = "Author      A B\nPieces      White Ke1 Ra1h1\n            Black Ke8 Ga8\n\
                    Stipulation #2\nCondition   Circe Mirror\nTwin        move a1 a2\n";
    assert_eq!(text, expected);
    assert_eq!(problem(&text).twins.len(), 2);
}

#[test]
fn an_unfinished_problem_has_a_board() {
    assert_eq!(sketched("").diagram.units.len(), 0);
    assert_eq!(sketched("begin pieces white Qd4 end").diagram.units.len(), 1);
    assert!(sketch("pieces white Qz9", 1, &CONTEXT).is_err());
}

#[test]
fn options_and_conditions_are_edited_one_by_one() {
    let text = "pieces white Ke1 black Ke8 stip #2 opt var defence 2 cond Circe Mirror Torus Hole a1 b2";
    let listed: Vec<_> = sketched(text).entries.into_iter().map(|entry| &text[entry.text]).collect();
    assert_eq!(listed[1..], ["#2", "var", "defence 2", "Circe Mirror", "Torus", "Hole a1 b2"]);
    let edits = [entry("condition", 1, ""), entry("option", 0, ""), entry("option", 0, "")];
    assert_eq!(edited(text, &edits), "pieces white Ke1 black Ke8 stip #2 cond Circe Mirror Hole a1 b2");
}

#[test]
fn a_german_problem_stays_german() {
    let text = "AnfangProblem\nSteine weiss Ke1 schwarz Ke8\nForderung #2\nEndeProblem\n";
    let edits =
        [place(false, "wKe1 wDd1 bKe8"), entry("option", 0, "SetPlay"), entry("twin", 0, "move d1 d2")];
    let text = edited(text, &edits);
    assert!(text.contains("Satzspiel") && text.contains("Zwilling    versetze d1 d2"), "{text}");
    assert_eq!(units(&problem(&text).diagram), "Qd1 Ke1 ke8");
}

#[test]
fn a_fen_keeps_its_board_and_the_rights_of_units_that_stay() {
    let text =
        edited("fen r3k3/8/8/8/8/8/8/R3K2R w KQq -\nstip #2", &[place(false, "wKe1 wRh1 bKe8 bRa8 wGd4")]);
    assert_eq!(text, "Fen         r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1\nPieces      White Gd4\nstip #2");
    let emptied = edited("fen k3/4/K3\nstip #2", &[place(false, "")]);
    assert_eq!(sketched(&emptied).variant.geometry.cells(), 12);
}

#[test]
fn each_of_two_positions_is_edited_alone() {
    let text = "pieces white Ke1 black Ke8\nstipulation a=>b1\n";
    let text = edited(text, &[place(false, "wKe2 bKe7"), place(true, "wKd1 bKd8")]);
    let twin = &problem(&text).twins[0];
    assert_eq!(units(twin), "Ke2 ke7");
    assert_eq!(
        twin.journey.as_ref().unwrap().start.units,
        sketched("pieces white Kd1 black Kd8").diagram.units
    );
}

#[test]
fn only_the_chosen_problem_changes() {
    let text = "begin\nforsyth k7/8/8/8/8/8/8/K7\nstip #1\nnext\nforsyth k7/8/8/8/8/8/8/K7\nstip #2\nend";
    assert_eq!(edit(text, 2, &entry("stipulation", 0, "h#3"), &CONTEXT).unwrap(), text.replace("#2", "h#3"));
    assert!(sketch(text, 4, &CONTEXT).is_err());
}
