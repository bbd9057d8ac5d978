//! `perft`, `moves` and `replay`.

use crate::run::{feed, mab, objects};

#[test]
fn perft_ends_with_the_bare_count() {
    for flags in [&[][..], &["--threads", "1"], &["--plain"], &["--divide"]] {
        assert_eq!(mab(&[&["perft", "3"], flags].concat()).ok().stdout.lines().last(), Some("8902"));
    }
    assert_eq!(mab(&["perft", "0"]).ok().stdout, "1\n");
    assert_eq!(mab(&["perft", "2", "--after", "f3 e5 g4 Qh4"]).ok().stdout, "0\n");
}

#[test]
fn moves_start_with_their_coordinates() {
    let run = mab(&["moves", "--fen", "7k/P7/8/8/8/8/r7/7K w"]).ok();
    assert_eq!(run.stdout, "a7a8b a8=B\na7a8n a8=N\na7a8q a8=Q+\na7a8r a8=R+\nh1g1 Kg1\n");
    assert_eq!(
        mab(&["moves", "--after", "1. f3 e5 2. g4 Qh4#"]).exits(0).says("mate, Black wins").stdout,
        ""
    );
}

#[test]
fn after_takes_the_moves_of_one_game_from_the_fen() {
    let fen = "4k3/8/8/8/8/8/8/G3K3 b";
    mab(&["moves", "--variant", "punch", "--fen", fen, "--after", "1... Kd8 2. FtR a1-b5 Ke8"])
        .ok()
        .prints("b5a4 ");
    mab(&["moves", "--after", "e2e4 e7e5 e1e3"]).exits(2).says("--after:1:11");
    mab(&["moves", "--after", "e4 1-0 d4"]).exits(2).says("a second game");
    mab(&["moves", "--after", "[FEN \"4k3/8/8/8/8/8/8/4K3 w\"] Kd1"]).exits(2).says("a tag");
}

#[test]
fn a_fen_that_contradicts_its_board_is_refused() {
    mab(&["moves", "--fen", "4k3/8/8/8/8/8/8/4K2R w KQ - 0 1"]).exits(2).says("the castling field");
}

#[test]
fn explain_names_the_path_and_what_forbids_it() {
    for (variant, after, text, verdict, remark) in [
        ("torus-punch", "", "g1e5", "legal", "path: g1-f3-e5"),
        (
            "torus-punch",
            "g1e5",
            "g8e1",
            "illegal",
            "g8-a7-c6-e5-g4-a3-c2-e1 is blocked by the black pawn on a7",
        ),
        ("peace-bump", "", "a1a8", "illegal", "a1-a8 goes backwards over the peace bump"),
        ("pandemic", "e4", "d5", "legal", "turns the white pawn on e4 black"),
        ("pandemic", "e4 e6", "e4e5", "illegal", "distancing: e5 is next to the black pawn on e6"),
        ("chess", "e4 e5 f4 Qh4", "a3", "illegal", "from the black queen on h4, by h4-g3-f2-e1"),
    ] {
        let run = mab(&["moves", "--variant", variant, "--after", after, "--explain", text]).ok();
        run.prints(&format!("{text} is {verdict}\n")).prints(remark);
    }
}

#[test]
fn betzas_lines_replay_as_he_typed_them() {
    for line in objects(include_str!("../data/betza-lines.jsonl")) {
        let [variant, text, moves, board] =
            ["variant", "text", "moves", "board"].map(|field| line[field].as_str().unwrap());
        let game = &feed(&["replay", "-", "--variant", variant, "--json"], text).exits(0).objects()[0];
        assert_eq!(game["moves"], moves.split(' ').collect::<serde_json::Value>(), "{text}");
        assert_eq!(game["fen"].as_str().unwrap().split(' ').next(), Some(board), "{text}");
        let count = |list: &serde_json::Value| list.as_array().unwrap().len();
        assert_eq!(count(&game["warnings"]), count(&line["false_checks"]), "{text}");
    }
}

#[test]
fn replay_writes_pgn_that_it_reads_again() {
    let arguments = ["replay", "--variant", "torus-punch", "--pgn", "--long"];
    let pgn = feed(&arguments, "1. NNg1-e5 f6").ok().prints("1. Ng1-e5 f7-f6 *").stdout;
    feed(&["replay"], &pgn).ok().prints("game 1: 2 plies, *\n");
    mab(&["replay"]).exits(2).says("there is no game");
}
