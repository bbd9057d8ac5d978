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
    moves("Pandemic Calvet").exits(3).says("Pandemic Calvet");
}

#[test]
fn pawns_promote_although_a_promotion_square_is_in_their_own_half() {
    let fen = "k7/5P2/8/8/8/8/2P5/K7 w - - 0 1";
    mab(&["moves", "--fen", fen, "--condition", "WhitePromSquares f8 c4"])
        .ok()
        .prints("f7f8q")
        .prints("c2c4q");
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

#[test]
fn explanations_give_the_reasons_of_conditions() {
    for (condition, fen, made, reason) in [
        ("Madrasi", "4k3/8/8/r7/8/8/8/R3K3", "a1a2", "paralysed by an enemy of its own kind"),
        ("AntiCirce", "4k3/8/8/8/8/8/r7/R3K2R", "a1a2", "rebirth square is not free"),
        ("Circe", "4k3/8/8/8/8/8/n7/R3K3", "a1a2", "puts a black knight on g8"),
        ("MarsCirce", "4k3/8/8/8/R6r/8/8/4K3", "a4h4", "path: a4-h1-h4"),
        ("AnnanChess", "4k3/8/8/8/8/8/P7/N3K3", "a2a3", "moves as a knight here"),
        ("WhiteMaximummer", "4k3/8/8/8/8/8/8/R3K3", "a1a2", "there is a longer move"),
        ("MonochromChess", "4k3/8/8/8/8/8/8/R3K3", "a1a2", "it ends on the other colour"),
    ] {
        mab(&["moves", "--condition", condition, "--fen", &format!("{fen} w -"), "--explain", made])
            .ok()
            .prints(reason);
    }
}

#[test]
fn units_are_reborn_on_a_board_without_a_game_array() {
    let problem = "variant chess\nfen 6/k5/6/2n3/6/K1R3\ncondition Circe\nstipulation x1";
    feed(&["solve"], problem).ok().prints("1.Rc1*c3[+bSb6]");
}

#[test]
fn a_victim_that_is_reborn_beneath_a_unit_is_not_won() {
    let keys = |condition| {
        let problem =
            format!("pieces white Sh8 Rg8 black Rb8 stipulation %1 option NoWk NoBk condition {condition}");
        feed(&["solve"], &problem).ok().solution().matches('!').count()
    };
    assert_eq!([keys("Circe"), keys("Circe Volcanic")], [1, 0]);
}

#[test]
fn twins_and_duplex_halves_remember_nothing_of_one_another() {
    let moves = |text: &str| {
        let run = feed(&["solve"], text).ok();
        let lines = run.solution().lines().filter(|line| line.trim_start().starts_with("1."));
        lines.map(str::to_string).collect::<Vec<_>>()
    };
    for condition in
        ["HaanerChess", "BGL 5", "Circe Parrain", "GhostChess", "Imitator e5", "Volage", "Maximummer"]
    {
        let problem = format!("pieces white Kb1 Rc3 black Kg7 Sc4 condition {condition} stipulation hx1.5");
        let halves = [moves(&problem), moves(&format!("{problem} option HalfDuplex"))].concat();
        assert!(!halves.is_empty(), "{condition}");
        assert_eq!(
            moves(&format!("{problem} option Duplex twin stipulation hx1.5")),
            [&halves[..], &halves].concat(),
            "{condition}"
        );
    }
}

#[test]
fn a_move_beyond_a_limit_is_reported() {
    let (imitators, fen) = ("Imitator a3b3c3d3e3f3g3h3a4b4c4d4", "7k/P7/8/8/8/8/8/K7 w - - 0 1");
    mab(&["moves", "--condition", imitators, "--fen", fen]).exits(3).says("more than twelve imitators");
    feed(&["replay", "--condition", imitators], &format!("[FEN \"{fen}\"]\n*"))
        .exits(3)
        .says("twelve imitators");
    let problem = format!("pieces white Ka1 Pa7 black Kh8 condition {imitators} stipulation ~1");
    feed(&["solve"], &problem).exits(3).says("twelve imitators").prints("Partial solution");
}

#[test]
fn questions_that_ask_one_another_come_to_an_end() {
    mab(&["moves", "--condition", "Circe Cage ChecklessChess", "--fen", "4k3/8/8/3q4/8/8/3Q4/4K3 w"])
        .ok()
        .prints("d2d5");
    let orphans =
        "pieces white Ka1 Oc3d3e3f3c5d5e5f5c7d7e7f7 black Kh1 Oc4d4e4f4c6d6e6f6c8d8e8f8 stipulation ~1";
    feed(&["solve"], orphans).ok().prints("Ka1-a2");
}
