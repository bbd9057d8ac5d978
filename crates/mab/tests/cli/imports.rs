//! Games from Fairy-Stockfish's `variants.ini`.

use crate::run::{Folder, examples, feed, mab};

fn design(game: &str) -> String {
    format!("{}{game}", examples().join("designs.ini").display())
}

fn result(game: &str, moves: &str) -> String {
    let record = feed(&["replay", "--json", "--variant", &design(game)], moves).ok().objects().remove(0);
    format!("{} {}", record["result"].as_str().unwrap(), record["reason"].as_str().unwrap_or_default())
}

/// The counts are pyffish's.
#[test]
fn imported_games_have_the_moves_of_fairy_stockfish() {
    for (game, nodes) in [
        ("#caravan", 1277),
        ("#oasis", 788),
        ("#archers", 1876),
        ("#patience", 617),
        ("#tether", 15206),
        ("#trio", 1468),
        ("#fuse", 8067),
        ("#horde", 1274),
        ("#clobber", 80063),
    ] {
        assert_eq!(
            mab(&["perft", "3", "--variant", &design(game)]).ok().stdout,
            format!("{nodes}\n"),
            "{game}"
        );
    }
}

#[test]
fn imported_games_end_by_their_own_rules() {
    assert_eq!(result("#caravan", "b1c4"), "* ");
    assert_eq!(result("#oasis", "b1c4"), "1-0 flag");
    assert_eq!(result("#trio", "a1b1 c1c2 b1a1 c2c1 a1b1 c1c2 b1a1 c2c1"), "0-1 repetition");
    assert_eq!(result("#fuse", "g1f3 a7a6 f3g5 a6a5 g5f7"), "1-0 explosion");
    assert_eq!(result("#3check", "e4 d5 Bb5+ c6 Bxc6+ Bd7 Bxd7+"), "1-0 checks");
    assert_eq!(result("#extinction", "e4 e5 Qh5 Qh4 Qxh4"), "1-0 extinction");
}

#[test]
fn a_pawn_promotes_in_its_region_and_within_its_limit() {
    let moves = |game, fen| mab(&["moves", "--variant", &design(game), "--fen", fen]).ok();
    moves("#horseshoe", "4k3/8/8/PP6/8/8/8/4K3").prints("a5a6q ").prints("b5b6 ");
    let run = moves("#patience", "4k/5/P4/5/KQ3").prints("a3a4 ").prints("a3a4r ");
    assert!(!run.stdout.contains("a3a4q"));
}

#[test]
fn a_file_is_listed_with_the_reason_for_each_refusal() {
    let run = mab(&["list", "variants", &design("")]).ok().prints("\n8 of 9 games import\n");
    run.prints("oasis                     imports\n")
        .prints("Mab lacks drops (pieceDrops, capturesToHand)\n");
    let objects = mab(&["list", "variants", &design(""), "--json"]).ok().objects();
    assert_eq!((&objects[8]["name"], &objects[8]["imports"]), (&"reserves".into(), &false.into()));
    mab(&["moves", "--variant", &design("#reserves")]).exits(3).says("| pieceDrops = true\n");
    mab(&["moves", "--variant", &design("")]).exits(2).says("designs.ini#caravan");
    mab(&["moves", "--variant", &design("#oasys")]).exits(2).says("did you mean \"oasis\"?");
}

#[test]
fn a_game_that_is_written_out_plays_the_same() {
    let folder = Folder::with(&[("t.toml", &mab(&["list", "variants", &design("#tether")]).ok().stdout)]);
    let [written, imported] =
        ["t.toml", &design("#tether")].map(|it| folder.mab(&["perft", "3", "--variant", it]).ok());
    assert_eq!(written.stdout, imported.stdout);
}

#[test]
fn problems_and_variant_files_name_imported_games() {
    let folder = Folder::with(&[
        ("work/one.ini", "[rooks:chess]\r\ncustomPiece1 = n:R\r\n"),
        ("work/heir.toml", "name = 'heir'\ninherits = 'one.ini'"),
        ("work/a.inp", "variant one.ini#rooks\nfen 7k/8/6K1/8/8/8/8/N7\nstipulation #1"),
    ]);
    folder.mab(&["solve", "work/a.inp"]).ok().prints("a1-a8 # !");
    folder.mab(&["list", "pieces", "work/heir.toml"]).ok().prints("N  custom piece 1  R\n");
}

#[test]
fn uci_offers_the_games_that_import_and_says_why_another_does_not() {
    let orders = format!(
        "uci\nsetoption name VariantPath value {}\nsetoption name UCI_Variant value reserves\n\
         setoption name UCI_Variant value oasis\nposition startpos moves a2a3\ngo perft 1\n",
        design("")
    );
    let run = feed(&[], &orders).ok().prints(" var oasis ").prints("Mab lacks drops").prints("\nb6c3: 1\n");
    assert!(!run.prints("\n\nNodes searched: ").stdout.contains("var reserves"));
}

#[test]
fn a_fault_has_its_place_its_cause_and_its_status() {
    for (text, status, place, words) in [
        ("pawn = p", 2, "1:1", "belongs to no game"),
        ("[g:chess", 2, "1:1", "lacks its ]"),
        ("[g:ches]", 2, "1:4", "did you mean \"chess\"?"),
        ("[g:h]\n[h:g]", 2, "1:4", "no game \"h\" to inherit from"),
        ("[g:chess]\n[g:chess]", 2, "2:2", "already has a game"),
        ("[g:chess]\ncastling", 2, "2:1", "write key = value"),
        ("[g:chess]\ncastling = no", 2, "2:12", "write true or false"),
        ("[g:chess]\nstalemateValu = win", 2, "2:1", "did you mean \"stalemateValue\"?"),
        ("[g:chess]\nflagRegion = d4 z9", 2, "2:17", "is no square"),
        ("[g:chess]\npromotionPieceTypes = qx", 2, "2:24", "no piece has the letter \"x\""),
        ("[g:chess]\ncustomPiece1 = c:NoR", 2, "2:19", "would skip \"o\""),
        ("[g:chess]\nmaxRank = 7", 2, "1:2", "does not fit the board of 8x7"),
        ("[g:chess]\ngravity = true", 3, "2:1", "does not know the key \"gravity\""),
        ("[g:chess]\ncustomPiece1 = c:DD", 3, "2:18", "does not play \"DD\""),
        ("[g:chess]\ncustomPiece1 = c:fRW2", 3, "2:20", "mixes up"),
        ("[g:chess]\ncustomPiece1 = c:fnApB", 3, "2:21", "mixes up"),
        ("[g:chess]\ncustomPiece1 = n:NifD", 3, "2:1", "initial moves"),
        ("[g:chess]\njanggiCannon = c", 3, "2:1", "(janggiCannon)"),
        ("[f:chess]\npass = true\n[g:f]", 3, "2:1", "passing (pass)"),
        ("[g:shogi]", 3, "1:4", "drops, which shogi needs"),
        ("[g:makruk]", 3, "1:2", "(countingRule)"),
    ] {
        let run = Folder::with(&[("v.ini", text)]).mab(&["moves", "--variant", "v.ini#g"]);
        run.exits(status).says(&format!("v.ini:{place}")).says(words);
    }
}

#[test]
fn an_heir_may_switch_off_what_mab_lacks_and_a_fault_spoils_one_game() {
    let text = "[bad]\nnonsense\n[g:makruk]\ncountingRule = none\npieceToCharTable = -";
    let folder = Folder::with(&[("v.ini", text)]);
    assert_eq!(folder.mab(&["perft", "1", "--variant", "v.ini#g"]).ok().stdout, "23\n");
    folder.mab(&["list", "variants", "v.ini#g"]).ok().prints("they are no rules: pieceToCharTable\n");
}
