//! Variant files, and `list`.

use crate::run::{Folder, mab};

#[test]
fn a_printed_variant_plays_as_the_built_in_one() {
    let folder = Folder::with(&[("mine.toml", &mab(&["list", "variants", "capablanca"]).ok().stdout)]);
    assert_eq!(folder.mab(&["perft", "2", "--variant", "mine.toml"]).ok().stdout, "784\n");
    mab(&["list", "pieces", "capablanca"]).ok().prints("\nC  chancellor      RN\n");
}

#[test]
fn a_path_starts_from_the_file_that_names_it() {
    let folder = Folder::with(&[
        ("work/a.inp", "variant games/heir.toml\nfen 7k/8/6K1/8/8/8/8/N7\nstipulation #1"),
        ("work/games/heir.toml", "name = 'heir'\ninherits = 'base.toml'"),
        ("work/games/base.toml", "name = 'base'\ninherits = 'chess'\n[pieces]\nN = { betza = 'R' }"),
    ]);
    folder.mab(&["solve", "work/a.inp"]).ok().prints("a1-a8 # !");
}

#[test]
fn a_fault_is_shown_in_its_own_file_and_in_those_that_led_there() {
    let folder = Folder::with(&[
        ("a.inp", "variant heir.toml\nstipulation #1"),
        ("heir.toml", "name = 'heir'\ninherits = 'base.toml'"),
        ("base.toml", "name = 'base'\ninherits = 'chess'\n[board]\nwarps = ['files']"),
        ("loop.toml", "name = 'loop'\ninherits = './loop.toml'"),
    ]);
    let run = folder.mab(&["solve", "a.inp", "--json"]).exits(2);
    let run = run.says("4 | warps = ['files']\n  | ^^^^^\n").says("heir.toml:2:").says("a.inp:1:");
    assert_eq!(run.objects()[0]["file"], "base.toml");
    folder.mab(&["moves", "--variant", "loop.toml"]).exits(2).says("inherits from itself");
}

#[test]
fn a_fen_is_read_against_the_board_as_the_conditions_leave_it() {
    let folder = Folder::with(&[
        ("round.toml", "name = 'round'\ninherits = 'berolina'\nconditions = ['VerticalCylinder']"),
        (
            "mid.toml",
            "name = 'mid'\ninherits = 'chess'\nconditions = ['MidlinePawns']\n[pawns]\ndouble-step = 2",
        ),
    ]);
    // The Berolina pawn came from h2 across the edge; the other from its first rank.
    let across = "4k3/8/8/8/pP6/8/8/4K3 b - a3";
    folder.mab(&["moves", "--variant", "round.toml", "--fen", across]).ok().prints("a4a3 ");
    folder.mab(&["moves", "--variant", "berolina", "--fen", across]).exits(2).says("en passant");
    folder
        .mab(&["moves", "--variant", "mid.toml", "--fen", "4k3/8/8/8/8/Pp6/8/4K3 b - a2"])
        .ok()
        .prints("b3a2 ");
}

#[test]
fn an_arrays_double_step_may_need_the_files_conditions() {
    let text = "name = 'a'\ninherits = 'berolina'\nconditions = ['VerticalCylinder']
        array = '4k3/8/8/8/pP6/8/8/4K3 b - a3'";
    Folder::with(&[("a.toml", text)]).mab(&["moves", "--variant", "a.toml"]).ok().prints("a4a3 ");
}

#[test]
fn infection_crosses_the_edges_of_a_torus() {
    let folder = Folder::with(&[("t.toml", "name = 't'\ninherits = 'pandemic'\nconditions = ['Torus']")]);
    let run = folder.mab(&[
        "moves",
        "--variant",
        "t.toml",
        "--fen",
        "7N/8/4k3/8/4K3/1n6/8/8 b",
        "--explain",
        "b3a1",
    ]);
    run.ok().prints("turns the white knight on h8 black");
}
