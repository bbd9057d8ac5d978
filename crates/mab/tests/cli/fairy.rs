//! Fairy pieces, attributes and conditions outside problems.

use crate::run::{Folder, feed, mab};

#[test]
fn a_variant_file_names_pieces_of_the_catalogue() {
    let file =
        "name = 'zoo'\ninherits = 'chess'\n[pieces]\nX = 'Grasshopper'\nY = { name = 'rose', royal = true }";
    let problem = "variant zoo.toml\npieces white Ka1 Gb1 Pb2 black Kh8 stipulation #1";
    let folder =
        Folder::with(&[("zoo.toml", file), ("a.inp", problem), ("b.toml", &file.replace("pp", "p"))]);
    folder.mab(&["moves", "--variant", "zoo.toml", "--fen", "7k/8/8/8/8/8/1P6/1X5Y"]).ok().prints("b1b3 Xb3");
    folder.mab(&["list", "pieces", "zoo.toml"]).ok().prints("Y  rose            qN          royal");
    folder.mab(&["solve", "a.inp", "--json"]).ok().prints("/1P6/KX6");
    folder.mab(&["moves", "--variant", "b.toml"]).exits(2).says("did you mean \"grasshopper\"?");
}

#[test]
fn a_flag_adds_conditions() {
    let moves = |condition| mab(&["moves", "--fen", "3/3/2k/3/K2", "--condition", condition]);
    moves("torus").ok().prints("a1c1 ");
    moves("Toru").exits(2).says("--condition").says("did you mean \"Torus\"?");
    moves("Pandemic Strict").exits(3).says("Pandemic Strict");
}

#[test]
fn a_game_keeps_its_conditions_in_a_tag() {
    let game = "1. g3 e5 2. Ba4";
    feed(&["replay"], game).exits(2);
    let pgn = feed(&["replay", "--pgn", "--condition", "VerticalCylinder"], game).ok();
    let pgn = pgn.prints("[Condition \"VerticalCylinder\"]").stdout;
    assert_eq!(feed(&["replay", "--pgn"], &pgn).ok().stdout, pgn);
    feed(&["replay"], &format!("{pgn}[Event \"plain\"]\n{game}")).exits(2).says("Ba4 is illegal");
}

#[test]
fn diagrams_show_neutral_units_and_attributes() {
    let draw = |format| mab(&["diagram", "--fen", "k2/1=Q1/N(rc)1=P(h)", "--format", format]).ok();
    draw("text").prints("  =Q").prints("1 + 1 + 2n").prints("Royal a1\n").prints("HalfNeutral c1\n");
    draw("svg").prints("clip-path").prints("(1+1+2)").prints(">Chameleon a1<");
    draw("latex").prints("pieces[1+1+2]").prints("nDb2").prints("Chameleon a1");
}

#[test]
fn a_choice_follows_a_comma() {
    let position = ["moves", "--condition", "Take&MakeChess", "--fen", "7k/8/8/8/8/8/n7/R6K"];
    let explain = |text| mab(&[&position[..], &["--explain", text]].concat());
    mab(&position).ok().prints("a1a2,c3 Rxa2,c3\n");
    explain("Rxa2,c3").ok().prints("c3");
    assert!(!explain("a1a2,b4").ok().prints("on to b4").stdout.contains("c3"));
    explain("Rxa2").exits(2).says("ambiguous").says("Rxa2,b4");
    explain("Rxa2,h5").exits(2).says("no such choice");
}

#[test]
fn a_game_has_the_effects_of_its_conditions() {
    let game = "[Condition \"Circe\"]\n1. d4 d5 2. e4 dxe4 3. Nc3 Qxd4 4. Nxe4";
    feed(&["replay"], game).ok().prints("rnb1kbnr/ppp1pppp/8/8/3qN3/8/PPPPPPPP/R1BQKBNR b");
}

#[test]
fn diagrams_show_the_squares_of_conditions() {
    let conditions = "Imitator b2 MagicSquares c3 Hole a3";
    let draw =
        |format| mab(&["diagram", "--fen", "2k/3/K2", "--condition", conditions, "--format", format]).ok();
    draw("text").prints("3       .  -K   3").prints("2   .   I   .   2").prints("MagicSquares c3");
    draw("svg").prints("= Imitator").prints("= MagicSquares").prints("= Hole");
    draw("latex").prints(r"\put(1.5,1.5){\circle*").prints(r"\put(2,2){\polygon");
}
