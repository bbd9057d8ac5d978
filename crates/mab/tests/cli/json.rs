//! The shapes of the JSON objects, on which scripts depend.

use serde_json::{Value, json};

use crate::run::{MATE_IN_ONE, feed, mab};

fn solve(input: &str) -> Vec<Value> {
    feed(&["solve", "--json"], input).ok().objects()
}

fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

#[test]
fn a_direct_mate() {
    let expected = [
        json!({
            "type": "problem", "problem": 1, "file": "<stdin>", "authors": ["A \"B\""], "origins": [],
            "awards": [], "titles": [], "remarks": ["new"], "warnings": [],
        }),
        json!({
            "type": "twin", "problem": 1, "twin": null, "changes": "", "continued": false, "stipulation": "#1",
            "variant": "chess", "conditions": [], "board": "7k/8/6K1/8/8/8/8/R7",
            "pieces": {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"},
        }),
        json!({
            "type": "solution", "problem": 1, "twin": null, "first": "white",
            "tree": {
                "type": "move", "move": "a1a8", "text": "Ra1-a8 #", "capture": false, "check": true,
                "effects": [], "role": "key", "goal": true, "zugzwang": false, "next": [],
            },
        }),
        json!({ "type": "end", "problem": 1, "complete": true }),
    ];
    assert_eq!(solve(&format!("author A \"B\"\nremark new\n{MATE_IN_ONE}")), expected);
}

#[test]
fn a_tree_nests_threats_defences_and_refutations() {
    let found = solve("pieces white Kc2 Rb2 Se2 black Ka1 Pb4 stipulation #2 option Variations");
    let key = &found.iter().find(|object| object["tree"]["move"] == "e2c1").unwrap()["tree"];
    assert_eq!(
        column(key["next"].as_array().unwrap(), "role"),
        json!(["threat", "threat", "threat", "defence"])
    );
    assert_eq!(key["next"][3]["next"][0]["role"], "continuation");

    let found = solve("pieces white Ka2 Re5 Sc4 black Kb4 Pc3 stipulation #2 option Try");
    assert_eq!(column(&found, "type"), json!(["problem", "twin", "try", "end"]));
    assert_eq!(found[2]["tree"]["next"][0]["role"], "refutation");

    let found = solve("pieces white Kb3 Re5 black Ka1 Ra5 stipulation r#1 option Variations");
    assert_eq!(column(&found, "type"), json!(["problem", "twin", "obligation", "end"]));
}

#[test]
fn help_play_comes_in_lines() {
    let found = solve("pieces white Kb3 Se1 black Ka1 Rc1 stipulation h#2 option SetPlay");
    assert_eq!(column(&found, "type"), json!(["problem", "twin", "set_play", "solution", "end"]));
    assert_eq!(found[3]["first"], "black");
    assert_eq!(
        column(found[3]["moves"].as_array().unwrap(), "move"),
        json!(["c1d1", "b3a3", "d1b1", "e1c2"])
    );
}

#[test]
fn twins_carry_their_labels() {
    let found = solve(&format!("{MATE_IN_ONE}twin continued move a1 b2"));
    assert_eq!(column(&found, "twin"), json!([null, "a", "a", "b", "b", null]));
    assert_eq!((&found[3]["changes"], &found[3]["continued"]), (&json!("wRa1-->b2"), &json!(true)));
}

#[test]
fn a_partial_solution_says_so() {
    let found = feed(&["solve", "--json", "--time", "0"], MATE_IN_ONE).exits(4).objects();
    assert_eq!(found.last().unwrap(), &json!({ "type": "end", "problem": 1, "complete": false }));
}

#[test]
fn errors_are_objects_too() {
    let input = format!("{MATE_IN_ONE}NextProblem\n{MATE_IN_ONE}condition AddPieces");
    let expected = json!({
        "type": "error", "status": 3, "message": "Jacobi's AddPieces is not supported", "help": null,
        "file": "<stdin>", "line": 8, "column": 11, "problem": 2,
    });
    assert_eq!(
        feed(&["solve", "--json"], &input).exits(3).says("AddPieces").objects().last(),
        Some(&expected)
    );
    for (arguments, status) in [
        (&["perft", "many", "--json"][..], 2),
        (&["--json", "replay", "--pgn"], 2),
        (&["list", "variants", "none", "--json"], 2),
        (&["merge", "--json"], 2),
    ] {
        let found = mab(arguments).exits(status).objects();
        assert_eq!((column(&found, "type"), column(&found, "status")), (json!(["error"]), json!([status])));
    }
}

#[test]
fn an_explanation_holds_the_move_and_its_effects() {
    let expected = json!({
        "type": "explanation", "text": "d7d5", "legal": true, "path": ["d7", "d6", "d5"],
        "remarks": ["turns the white pawn on e4 black"],
        "played": {
            "type": "move", "move": "d7d5", "text": "d5", "capture": false, "check": false,
            "effects": [{ "type": "side", "square": "e4", "side": "black" }],
        },
    });
    let moves = ["moves", "--json", "--variant", "pandemic", "--after", "e4"];
    assert!(mab(&moves).ok().objects().contains(&expected["played"]));
    assert_eq!(mab(&[&moves[..], &["--explain", "d7d5"]].concat()).ok().objects(), [expected]);
}

#[test]
fn perft_counts() {
    let found = mab(&["perft", "2", "--divide", "--json"]).ok().objects();
    assert_eq!(found[0], json!({ "type": "divide", "move": "a2a3", "nodes": 20 }));
    assert_eq!(found[20..], [json!({ "type": "perft", "depth": 2, "nodes": 400, "complete": true })]);
}

#[test]
fn a_bad_game_keeps_its_place_among_the_others() {
    let found = feed(&["replay", "--json"], "1. Bc4 *\n\n1. f3 e5 2. g4 Qh4#").exits(2).objects();
    let expected = json!({
        "type": "game", "game": 2, "variant": "chess", "moves": ["f2f3", "e7e5", "g2g4", "d8h4"],
        "fen": "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
        "result": "0-1", "reason": "mate", "warnings": [],
    });
    assert_eq!((&found[0]["type"], &found[0]["game"]), (&json!("error"), &json!(1)));
    assert_eq!(found[1..], [expected]);
}

#[test]
fn lists_and_diagrams() {
    let found = mab(&["list", "--json"]).ok().objects();
    let named = |name: &str| found.iter().find(|object| object["name"] == name).unwrap();
    let gryphon = json!({
        "type": "piece", "letter": "G", "name": "gryphon", "betza": "FtR", "royal": false, "pawn": false,
        "variants": ["punch", "torus-punch", "incubus"],
    });
    assert_eq!(named("gryphon"), &gryphon);
    assert_eq!(named("incubus")["type"], "variant");
    assert_eq!(named("rotate 90")["spellings"]["german"], "Drehung 90");
    assert_eq!(named("Pandemic")["modifiers"][0]["name"], "OrthodoxChecks");

    let text = mab(&["diagram"]).ok().stdout;
    assert_eq!(
        mab(&["diagram", "--json"]).ok().objects(),
        [json!({ "type": "diagram", "text": text, "file": null })]
    );
}
